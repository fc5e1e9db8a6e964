"""What the menus do to the selected cells and rows. Hidden rows are never among them."""

import numpy as np

from nbdesk.document.edits import cells
from nbdesk.document.edits.basic import DeleteRows, Steps
from nbdesk.gui.clipboard import pasted_cells
from nbdesk.gui.grid.grid import Grid
from nbdesk.gui.panes.data.typed_tools import TypedTools
from nbdesk.gui.session.session import Session
from nbdesk.gui.widgets.dialogs import ask_value
from nbdesk.language import _
from nbdesk.language.phrases import quoted
from nbdesk.model.typed.arranging import is_whole_table
from nbdesk.model.typed.block import cut_at_spaces
from nbdesk.table import Item
from nbdesk.table.item import Cell


class CellCommands:
    def __init__(self, session: Session, grid: Grid, typed: TypedTools) -> None:
        self._typed = typed
        self._session = session
        self._grid = grid
        self._view = grid.view

    def cut(self) -> None:
        if self._grid.copy():
            self.clear(_("Cut"))

    def clear(self, label: str = "") -> None:
        self._fill(label or _("Clear cells"), "")

    def _fill(self, label: str, text: str, decimal_mark: str | None = None) -> None:
        if blocks := self._view.selected_blocks():
            self._session.edit_grid(
                label, Steps(*(cells.fill(rows, names, text, decimal_mark) for rows, names in blocks))
            )

    def paste(self) -> None:
        block, marks = pasted_cells()
        view = self._view
        lines = view.selected_lines()
        if self._session.settings.is_typed and is_whole_table(whole := cut_at_spaces(block)):
            self._typed.take_whole(whole)
        elif len(block) == 1 and len(block[0]) == 1 and len(lines):
            self._fill(_("Paste"), block[0][0], marks[0] if marks else None)
        elif block:
            line = 0
            position = 0
            if len(lines):
                line = int(lines[0])
                position = self._session.state.in_grid.table.positions[view.selected_names()[0]]
            rows = view.cells.view.rows_at(np.arange(line, view.cells.rowCount()))
            if self._session.edit_grid(_("Paste"), cells.paste(rows, position, block, marks)):
                view.go_to(line, position, len(block), max(map(len, block)))

    def fill_down(self) -> None:
        """From the first selected row or, as in Excel, from the row above a single one."""
        state = self._session.state.in_grid
        lines = self._view.selected_lines()
        blocks = self._view.selected_blocks()
        if len(lines) == 1 and lines[0]:
            rows = self._view.cells.view.rows_at(np.array([lines[0] - 1, lines[0]]))
            blocks = [(rows, names) for _rows, names in blocks]
        if steps := [cells.fill_down(state, rows, names) for rows, names in blocks if len(rows) > 1]:
            self._session.edit_grid(_("Fill down"), Steps(*steps))

    def add_row(self) -> None:
        self._insert(len(self._session.state.in_grid.table), 1, position=0)

    def insert_rows(self) -> None:
        rows = self._view.selected_rows()
        self._insert(int(rows[0]) if len(rows) else 0, max(len(rows), 1))

    def _insert(self, row: int, count: int, position: int | None = None) -> None:
        self._view.settle()
        position = self._view.currentIndex().column() if position is None else position
        if self._session.edit_grid(_("Insert rows"), cells.insert_blank_rows(row, count)):
            self._view.go_to(self._view.cells.view.line_of(row) or 0, position)
            self._view.setFocus()

    def duplicate_rows(self) -> None:
        if len(rows := self._view.selected_rows()):
            self._session.edit_grid(_("Duplicate rows"), cells.repeat_rows(self._session.state.in_grid, rows))

    def delete_rows(self) -> None:
        self._view.settle()
        if len(lines := self._view.selected_lines()):
            position = self._view.currentIndex().column()
            self._session.edit_grid(_("Delete rows"), DeleteRows(np.sort(self._view.selected_rows())))
            self._view.go_to(int(lines[0]), position)

    def use_row(self) -> None:
        self._view.settle()
        if not len(rows := self._view.selected_rows()):
            return
        settings = self._session.settings
        columns = [self._session.state.table[column] for column in settings.inputs()]
        answers = {}
        for column in columns:
            text = column.text(int(rows[0]))
            is_missing = settings.reading.is_missing(text, column.decimal_mark)
            answers[column.id] = Cell("" if is_missing else text, column.decimal_mark)
        self._session.set_item(Item(answers))

    def rename_value(self) -> None:
        index = self._view.currentIndex()
        session = self._session
        if not index.isValid():
            return
        name = self._view.cells.name(index.column())
        old = self._view.cells.text(index.row(), index.column())
        prompt = _(
            "Every {value} in {column} becomes this. Choose another of its values to merge the two."
        ).format(value=quoted(old or None), column=quoted(name))
        choices = session.snapshot.choices.get(session.state.table[name].id, []) if session.snapshot else []
        if new := ask_value(self._view, _("Rename or merge a value"), prompt, choices, old):
            session.do_slowly(
                _("Rename value"), lambda state, _progress: cells.rename_value(state, name, old, new)
            )
