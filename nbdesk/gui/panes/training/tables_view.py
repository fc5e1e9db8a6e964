"""The probability tables, with each number column's curves drawn across their row."""

from bisect import bisect_left

from PySide6.QtCore import QRect
from PySide6.QtGui import QPainter, QPaintEvent

from nbdesk.gui.panes.training.curves import draw_curves
from nbdesk.gui.panes.training.tables import TablesModel
from nbdesk.gui.session.session import Session
from nbdesk.gui.session.tracing import show_rows_behind
from nbdesk.gui.widgets.figures.view import FigureView
from nbdesk.gui.widgets.theme import px
from nbdesk.language import _
from nbdesk.model.factors.factor import Density


class TablesView(FigureView):
    def __init__(self, session: Session) -> None:
        self._tables = TablesModel(session)
        super().__init__(self._tables, _("Probability tables"), least_bar=36)
        self.setObjectName("probabilityTables")
        self._session = session
        self._search = ""
        self._measured: tuple[object, ...] = ()
        self._tall_rows: list[int] = []
        self._marks: dict[str | None, float] = {}
        session.trained.connect(self._refresh)
        session.worked.connect(self._mark)
        self.traced.connect(self._show_rows)

    def search(self, text: str) -> None:
        self._search = text
        self._refresh()
        self.scrollToTop()

    def _refresh(self) -> None:
        self._tables.show(self._session.model, self._search)
        tall = self._tables.curve_rows
        for row in set(self._tall_rows) - set(tall):
            self.setRowHeight(row, px(24))
        for row in tall:
            self.setRowHeight(row, px(96))
        self._tall_rows = tall
        # One changed count hardly changes a width, and steady columns are easier on the eye.
        model = self._session.model
        shape = (
            self._search,
            self._tables.length,
            self._tables.classes,
            model and model.settings,
            model and model.row_count,
        )
        if shape != self._measured:
            self._measured = shape
            self.measure()
        self.verticalHeader().viewport().update()

    def _mark(self) -> None:
        lines = self._session.working.lines if self._session.working else ()
        self._marks = {
            line.column: first.x for line in lines if isinstance(first := line.factors[0], Density)
        }
        self.viewport().update()

    def _show_rows(self, row: int, class_index: int) -> None:
        likelihood, slot = self._tables.locate(row)
        show_rows_behind(self._session, likelihood, slot, class_index, self._tables.condition(row))

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        rows = self._tables.curve_rows
        viewport = self.viewport()
        with QPainter(viewport) as painter:
            for row in rows[bisect_left(rows, self.rowAt(0)) :]:
                top = self.rowViewportPosition(row)
                if top > viewport.height():
                    break
                likelihood, _slot = self._tables.locate(row)
                assert likelihood
                width = min(viewport.width(), self.horizontalHeader().length())
                rect = QRect(0, top, width, self.rowHeight(row))
                draw_curves(painter, rect, likelihood, self._marks.get(likelihood.name))

    def scrollContentsBy(self, dx: int, dy: int) -> None:
        super().scrollContentsBy(dx, dy)
        if dx:
            self.viewport().update()
