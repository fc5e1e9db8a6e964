"""The probability tables, with each number column's curves drawn across their row."""

from PySide6.QtGui import QPainter, QPaintEvent

from nbdesk.gui.panes.training.curves import draw_curves
from nbdesk.gui.panes.training.tables import TablesModel
from nbdesk.gui.session.classes import shown_classes
from nbdesk.gui.session.session import Session
from nbdesk.gui.session.tracing import show_rows_behind
from nbdesk.gui.widgets.figures.view import FigureView
from nbdesk.gui.widgets.theme import px
from nbdesk.language import _
from nbdesk.model.factors.factor import Density

_HEIGHT_OF_CURVES = 96


class TablesView(FigureView):
    def __init__(self, session: Session) -> None:
        self._tables = TablesModel(session)
        super().__init__(self._tables, _("Probability tables"))
        self.setObjectName("probabilityTables")
        self._session = session
        self._search = ""
        self._shape: tuple[object, ...] = ()
        self._marks: dict[str | None, float] = {}
        session.trained.connect(self._refresh)
        session.worked.connect(self._mark)
        session.worked.connect(self._follow_classes)
        session.classes_picked.connect(self._follow_classes)
        self.traced.connect(self._show_rows)

    def search(self, text: str) -> None:
        self._search = text
        self._refresh()
        self.scrollToTop()

    def least_height(self, row: int) -> int:
        return px(_HEIGHT_OF_CURVES) if row in self._tables.curve_rows else 0

    def _follow_classes(self) -> None:
        if shown_classes(self._session) != self._tables.classes:
            self._refresh()

    def _refresh(self) -> None:
        snapshot = self._session.snapshot
        model = self._session.model
        scrolled = self.verticalScrollBar().value()
        self._tables.split_names = snapshot.split_names if snapshot else {}
        self._tables.show(model, self._search, shown_classes(self._session))
        # One changed count hardly changes a width, and steady columns are easier on the eye.
        shape = (
            self._search,
            self._tables.length,
            self._tables.classes,
            model and model.settings,
            model and model.row_count,
            self._tables.split_names,
        )
        if shape == self._shape:
            self.reread_headings()
        else:
            self._shape = shape
            self.measure()
        self.verticalScrollBar().setValue(scrolled)

    def _mark(self) -> None:
        lines = self._session.working.lines if self._session.working else ()
        marks = {line.column: first.x for line in lines if isinstance(first := line.factors[0], Density)}
        if marks != self._marks:
            self._marks = marks
            self.viewport().update()

    def _show_rows(self, row: int, class_index: int) -> None:
        likelihood, slot = self._tables.locate(row)
        show_rows_behind(self._session, likelihood, slot, class_index, self._tables.condition(row))

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        class_indices = [class_index for class_index, _name in self._tables.classes]
        with QPainter(self.viewport()) as painter:
            for row in self._tables.curve_rows.intersection(self.rows_in_sight()):
                likelihood, _slot = self._tables.locate(row)
                assert likelihood
                draw_curves(
                    painter, self.row_rect(row), likelihood, class_indices, self._marks.get(likelihood.name)
                )
