"""The form with the working woven in: a column of factors for each leading class, and the totals below."""

from dataclasses import replace

from PySide6.QtCore import Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QWidget

from nbdesk.gui.panes.prediction.form.factors import Columns, figures_of, mark_width
from nbdesk.gui.panes.prediction.form.form import SCROLL_BAR, Form
from nbdesk.gui.panes.prediction.form.margins import ClassNames
from nbdesk.gui.session.session import Session
from nbdesk.gui.widgets import theme
from nbdesk.gui.widgets.basics import STRETCH, framed, row, stack
from nbdesk.gui.widgets.figures.cells import MARGIN, Widths
from nbdesk.gui.widgets.figures.working_rows import Row, WorkingRows
from nbdesk.gui.widgets.theme import px
from nbdesk.gui.widgets.wrapping import text_width
from nbdesk.language import _

_SHARE_FOR_FACTORS = 0.36
_LEAST_COLUMN = 84
_WIDEST_COLUMN = 170
_ROOM_FOR_CLASS_NAME = 96
_ROOM_FOR_LEAN = 130


class FormPanel(QWidget):
    traced = Signal(object, int)

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._working: WorkingRows | None = None
        self._has_factors = False
        self._widest = Widths(0, 0)
        """Since the model last changed. Columns that shrank again would shift the fields as one types."""
        self.form = Form(session)
        self._names = ClassNames()
        self._head_row = row(STRETCH, self._names, gap=0)
        self._head = framed(self._head_row)
        self.setLayout(stack(self._head, self.form, grow=self.form, gap=2))
        self.form.traced.connect(self.traced)
        self.form.fields_made.connect(self._refresh)
        self.form.verticalScrollBar().rangeChanged.connect(self._show_head)
        session.trained.connect(self._forget_widths)

    def show_working(self, working: WorkingRows | None) -> None:
        self._working = working
        self._refresh()

    def show_factors(self, are_wanted: bool) -> None:
        if are_wanted != self._has_factors:
            self._has_factors = are_wanted
            self._refresh()

    def resizeEvent(self, event: QResizeEvent) -> None:
        if event.size().width() != event.oldSize().width():
            self._refresh()

    def _forget_widths(self) -> None:
        self._widest = Widths(0, 0)

    def _show_head(self) -> None:
        is_scrolled = self.form.verticalScrollBar().maximum() > 0
        self._head_row.setContentsMargins(0, 0, SCROLL_BAR if is_scrolled else 0, 0)

    def _refresh(self) -> None:
        working = self._working if self._has_factors else None
        self._head.setVisible(working is not None)
        self._show_head()
        if working:
            self._show_with_factors(working)
            return
        columns = Columns(whole=mark_width() if len(self.form.fields) > 1 else 0)
        for field in self.form.fields.values():
            field.strip.show_figures(columns, [], None)
        self.form.first_rows.show_rows(columns, [])
        self.form.last_rows.show_rows(columns, [])
        self.form.leave_room(columns.whole)

    def _show_with_factors(self, working: WorkingRows) -> None:
        model = self._session.model
        by_column: dict[str, list[Row]] = {name: [] for name in (model.asked if model else ())}
        others: list[Row] = []
        for line in working.lines:
            by_column.get(line.column or "", others).append(line)
        others += working.steps

        classes = self._classes_that_fit(working)
        shown = [class_index for class_index, _name in classes]
        rows_of = {field: by_column.get(column.name, []) for column, field in self.form.fields.items()}
        of_fields = {field: figures_of(working, rows, shown) for field, rows in rows_of.items()}
        of_others = [(each, working.heading(each), figures_of(working, [each], shown)) for each in others]
        measured = [(figure, False) for figures in of_fields.values() for figure in figures]
        measured += [
            (figure, heading.is_strong) for _row, heading, figures in of_others for figure in figures
        ]
        widths = Widths.of(measured)
        self._widest = Widths(max(widths.text, self._widest.text), max(widths.decimal, self._widest.decimal))
        if len(self._classes_that_fit(working)) < len(classes):
            # The figures have turned out wider than any before them.
            self._show_with_factors(working)
            return

        columns = self._columns(working, classes)
        for field, rows in rows_of.items():
            field.strip.show_figures(columns, of_fields[field], rows[0] if rows else None)
        self.form.first_rows.show_rows(columns, of_others[:1])
        self.form.last_rows.show_rows(columns, of_others[1:])
        self._names.show_columns(columns, working.working.classes)
        self.form.leave_room(columns.whole)

    def _room(self) -> int:
        return int(self.width() * _SHARE_FOR_FACTORS)

    def _least_width(self, working: WorkingRows) -> int:
        """Of one class's column."""
        longest_name = max(working.working.classes, key=len)
        for_name = min(text_width(longest_name, theme.font(bold=True)) + px(MARGIN), px(_ROOM_FOR_CLASS_NAME))
        return max(self._widest.text + px(MARGIN), for_name, px(_LEAST_COLUMN))

    def _classes_that_fit(self, working: WorkingRows) -> list[tuple[int, str]]:
        """The likeliest of those that are shown, in their own order. Two always fit."""
        needed = working.classes[: working.columns_needed]
        names = {name for _class_index, name in needed}
        ranked = [name for name in working.working.ranked() if name in names]
        likeliest = ranked[: max(self._room() // self._least_width(working), 2)]
        return [(class_index, name) for class_index, name in needed if name in likeliest]

    def _columns(self, working: WorkingRows, classes: list[tuple[int, str]]) -> Columns:
        each = min(self._room() // len(classes), px(_WIDEST_COLUMN))
        if working.working.is_in_points and len(classes) == 1:
            each = px(_ROOM_FOR_LEAN)
            classes = [
                (class_index, _("points for {name}").format(name=name)) for class_index, name in classes
            ]
        each = max(each, self._least_width(working))
        widths = self._widest if self._widest.whole - px(MARGIN) <= each else replace(self._widest, decimal=0)
        return Columns(tuple(classes), each, widths, max(each * len(classes), mark_width()))
