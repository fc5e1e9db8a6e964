"""The data pane."""

from dataclasses import replace

from PySide6.QtCore import QTimer

from nbdesk.gui.grid.cells_view import CellsView
from nbdesk.gui.grid.grid import Grid
from nbdesk.gui.panes.data.cell_commands import CellCommands
from nbdesk.gui.panes.data.column_commands import ColumnCommands
from nbdesk.gui.panes.data.remarks import Remarks
from nbdesk.gui.panes.data.replace_bar import ReplaceBar
from nbdesk.gui.panes.data.table_model import TableModel
from nbdesk.gui.panes.data.typed_tools import TypedTools
from nbdesk.gui.session.session import Session
from nbdesk.gui.widgets.basics import Choice, OneLine, button, framed, label, row, stack, tool, tooltip
from nbdesk.gui.widgets.notices.entry import Entry, Remedy
from nbdesk.gui.widgets.notices.notice_list import NoticeList
from nbdesk.gui.widgets.pane import Pane
from nbdesk.gui.widgets.theme import px
from nbdesk.language import _
from nbdesk.language.phrases import row_count
from nbdesk.model.typed.layout import FIRST_CLASS
from nbdesk.notices import Severity
from nbdesk.table import Rows


class DataPane(Pane):
    def __init__(self, session: Session) -> None:
        super().__init__(_("Data"))
        self._session = session
        self.cells = TableModel(session, self)
        self.view = CellsView(session, self.cells, has_captions=True)
        self.view.setObjectName("dataTable")
        self.view.setAccessibleName(_("Data table"))
        self.find_bar = ReplaceBar(session, self.view)
        self.grid = Grid(session, self.view, self.find_bar)
        self.typed = TypedTools(session, self.view)
        self.commands = CellCommands(session, self.grid, self.typed)
        self.columns = ColumnCommands(session, self.grid)
        self.grid.fill_menu = self.columns.fill_menu
        self.remarks = Remarks(session, self)
        self.view_line = NoticeList()
        self._summary = OneLine(role="muted")
        self.class_column = Choice(_("Column to predict"), 10)
        self.class_column.setMinimumWidth(px(70))
        self.class_column.setObjectName("classColumn")
        self.class_column.setPlaceholderText(_("choose…"))
        self.class_column.currentIndexChanged.connect(self._choose_class)
        self.class_column.activated.connect(self._choose_class)
        self._undo = tool("undo", _("Undo"), session.undo)
        self._redo = tool("redo", _("Redo"), session.redo)
        self._add = tool("add", _("Add a row"), self.commands.add_row)
        use = button(_("Use this row"), self.commands.use_row, tip=_("Fill the form from the selected row"))
        tools = row(self._undo, self._redo, self._add, gap=0)
        self._for_rows = framed(row(use, label(_("Predict:")), self.class_column))
        self._how_to_type = label(
            _(
                "Type probabilities, fractions or counts, a row for each value, or paste the book's whole "
                "table. The last of a set fills itself in. Double-click a class to name it."
            ),
            "muted",
            wrap=True,
        )
        for part in (self.typed, self._how_to_type):
            part.hide()
        top = row(self.title, self._summary, tools, self._for_rows, self.typed, self.more, grow=self._summary)
        parts = self.remarks.details, self.remarks.notices, self._how_to_type, self.find_bar, self.view_line
        self.setLayout(stack(top, *parts, self.view, grow=self.view, margin=8, gap=4))
        self.view.header.sectionDoubleClicked.connect(self.columns.rename)
        self.view.row_wanted.connect(self.commands.add_row)
        self.view.clear_wanted.connect(self.commands.clear)
        self.cells.view_changed.connect(self._describe_view)
        session.changed.connect(self.refresh)
        self.remarks.class_chosen.connect(self._choose_class_named)
        self.remarks.other_class_wanted.connect(self.class_column.showPopup)
        session.location_wanted.connect(self._show_place)
        session.row_added.connect(self._go_to)
        session.reset.connect(self._show_guessed_class)
        session.reset.connect(self._start_at_figures)
        session.rows_wanted.connect(self._show_rows)

    def take_focus(self) -> None:
        self.wanted.emit()
        self.view.setFocus()

    def add_column(self) -> None:
        if self._session.settings.is_typed:
            self.typed.offer_additions()
        else:
            self.columns.insert()

    def _choose_class(self) -> None:
        if self.class_column.currentIndex() >= 0:
            self._choose_class_named(self.class_column.currentText())

    def refresh(self) -> None:
        document = self._session.document
        table = self._session.state.table
        rows = row_count(len(table))
        self._summary.setText(
            f"{document.name} · {rows}" if self._session.has_training_rows else document.name
        )
        self._for_rows.setVisible(self._session.has_training_rows)
        for part in (self.typed, self._how_to_type):
            part.setVisible(self._session.settings.is_typed)
        self._undo.setEnabled(document.undo_label is not None)
        self._redo.setEnabled(document.redo_label is not None)
        # Most tables are only read, so the tools for editing come with the first change.
        is_edited = document.undo_label is not None or document.redo_label is not None
        self._undo.setVisible(is_edited)
        self._redo.setVisible(is_edited)
        self._add.setVisible(is_edited or not len(table))
        target = self._session.settings.class_column
        self.class_column.offer(table.names, -1 if target is None else table.position_of(target))
        self.class_column.setToolTip(tooltip(self.class_column.currentText()))

    def _show_guessed_class(self) -> None:
        """Whoever is asked about a column should see it. By then the table has its place and size."""
        if self._session.settings.class_is_guess:
            QTimer.singleShot(0, self, self._scroll_to_class)

    def _start_at_figures(self) -> None:
        if self._session.settings.is_typed:
            self.view.go_to(0, FIRST_CLASS)

    def _scroll_to_class(self) -> None:
        if (target := self._session.settings.class_column) is not None:
            self.view.scrollTo(self.cells.index(0, self._session.state.table.position_of(target)))

    def _choose_class_named(self, name: str) -> None:
        self.columns.set_class(name)
        self._scroll_to_class()

    def _describe_view(self) -> None:
        view = self.cells.view
        text = ""
        if view.filters:
            text = _("Showing {shown} of {count} rows: {filters}. Hidden rows still train.").format(
                shown=f"{len(view):,}",
                count=f"{len(view.ids):,}",
                filters=view.filters_text,
            )
        elif view.sorted_by and (column := self.grid.column(view.sorted_by.key)):
            text = _("Sorted by {column}, in this view only.").format(column=column.name)
        remedy = Remedy(_("Show all") if view.filters else _("Unsort"), self.grid.show_all)
        self.view_line.show_entries([Entry(text, Severity.INFO, (remedy,))] if text else [])

    def _show_place(self, row_number: int, name: str | None) -> None:
        self.wanted.emit()
        self._go_to(row_number, name)
        self.view.setFocus()

    def _go_to(self, row_number: int, name: str | None) -> None:
        table = self.cells.state.table
        row_number = min(row_number, len(table) - 1)
        if row_number >= 0 and self.cells.view.line_of(row_number) is None:
            self.cells.set_view(replace(self.cells.view, filters=()))
        position = table.positions.get(name or "", self.view.currentIndex().column())
        self.view.go_to(self.cells.view.line_of(row_number) or 0, position)

    def _show_rows(self, rows: Rows, description: str) -> None:
        self.wanted.emit()
        self.view.settle()
        self.cells.set_view(self.cells.view.only(rows, description))
        self.view.scrollToTop()
