"""What can be done to any grid: sorting, filtering, finding and copying."""

from collections.abc import Callable, Hashable
from functools import partial

from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QMenu

from nbdesk.gui.clipboard import copy_rows
from nbdesk.gui.grid.cells_view import CellsView
from nbdesk.gui.grid.columns import GridColumn
from nbdesk.gui.grid.filters import ask_filter, listed_values
from nbdesk.gui.grid.find_bar import FindBar
from nbdesk.gui.grid.row_view import RowView
from nbdesk.gui.jobs import Job
from nbdesk.gui.session.session import Session
from nbdesk.gui.widgets.basics import temporary_menu
from nbdesk.language import _
from nbdesk.notices.editing import too_much_to_copy
from nbdesk.table import Rows
from nbdesk.table.values import Values

_MOST_COPIED = 2_000_000
_PATIENCE = 0.02


class Grid:
    def __init__(self, session: Session, view: CellsView, find_bar: FindBar) -> None:
        self._session = session
        self.view = view
        self.cells = view.cells
        self.find_bar = find_bar
        self.arranging = Job(view)
        self.fill_menu: Callable[[QMenu, int], object] = self.add_commands
        """Fills the menu of the column at a position."""
        self.plain_view: Callable[[Rows], RowView] = RowView
        """Makes the view of those row ids that has no sorting or filter."""
        self.copies_names = False
        """Whether whole columns are copied with their names."""
        view.header.menu_wanted.connect(self._show_menu)
        session.reset.connect(self.arranging.cancel)
        session.reset.connect(find_bar.job.cancel)

    def _show_menu(self, position: int, point: QPoint) -> None:
        self.view.settle()
        menu = temporary_menu(self.view)
        self.fill_menu(menu, position)
        menu.popup(point)

    def fill_current_menu(self, menu: QMenu) -> None:
        if self.cells.columns:
            self.fill_menu(menu, max(self.view.currentIndex().column(), 0))

    def add_commands(self, menu: QMenu, position: int) -> None:
        key = self.cells.columns[position].key
        menu.addAction(_("Sort ascending"), partial(self.sort, key, False))
        menu.addAction(_("Sort descending"), partial(self.sort, key, True))
        menu.addAction(_("Filter…"), partial(self.filter, key))

    def column(self, key: Hashable) -> GridColumn | None:
        position = self.cells.position_of(key)
        return None if position is None else self.cells.columns[position]

    def arrange(self, change: Callable[[RowView], RowView], then: Callable[[], object] | None = None) -> None:
        """Works another view out in the background. It is dropped if rows come or go meanwhile."""
        view = self.cells.view

        def work() -> RowView:
            changed = change(view)
            # Cached here, off the UI thread.
            _ready = changed.rows
            return changed

        def show(changed: RowView) -> None:
            if self.cells.view.ids is view.ids:
                self.view.settle()
                self.cells.set_view(changed)
                if then:
                    then()

        self.arranging.start(lambda _progress: work(), show, patience=_PATIENCE)

    def arrange_afresh(self, then: Callable[[], object] | None = None) -> None:
        """Sorts and filters as before, by what the columns hold now."""
        columns = self.cells.columns
        if self.cells.view.sorted_by or self.cells.view.filters:
            self.arrange(lambda view: view.afresh(columns), then)

    def sort(self, key: Hashable, descends: bool) -> None:
        if column := self.column(key):
            self.arrange(lambda view: view.sorted(column, descends), self.view.go_to_top)

    def filter(self, key: Hashable) -> None:
        if column := self.column(key):
            self.arranging.start(lambda _progress: listed_values(column), partial(self._ask_filter, column))

    def _ask_filter(self, asked: GridColumn, values: Values | None) -> None:
        wanted = ask_filter(self.view.window(), asked, values)
        # The cells may have changed while the question was open.
        column = self.column(asked.key)
        if not (wanted and column):
            return
        if test := wanted.test:
            self.arrange(lambda view: view.filtered(column, wanted.description, test))
        else:
            self.arrange(lambda view: view.unfiltered(column.key))

    def show_all(self) -> None:
        self.view.settle()
        self.arranging.cancel()
        self.cells.set_view(self.plain_view(self.cells.view.ids))

    def copy(self) -> bool:
        rows = self.view.selected_rows()
        columns = self.view.selected_columns()
        if len(rows) * len(columns) > _MOST_COPIED:
            self._session.announced.emit(too_much_to_copy(limit=_MOST_COPIED))
            return False
        lines = list(zip(*(column.texts(rows) for column in columns), strict=True))
        are_whole_columns = len(rows) > 1 and len(rows) == self.cells.rowCount()
        if self.copies_names and are_whole_columns:
            lines.insert(0, tuple(column.name for column in columns))
        copy_rows(lines, [column.decimal_mark for column in columns])
        return True
