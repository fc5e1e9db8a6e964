"""Columns as a Qt model. Cells are looked up when they are painted; nothing is made per cell."""

from collections.abc import Hashable, Sequence
from typing import Any

import numpy as np
from PySide6.QtCore import QAbstractTableModel, QObject, Qt, Signal

from nbdesk.gui.grid.columns import GridColumn, Look
from nbdesk.gui.grid.row_view import RowView
from nbdesk.gui.widgets.basics import ROOT, Index, tooltip
from nbdesk.table import Rows

Role = Qt.ItemDataRole
_READ_ONLY = Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable
_EDITABLE = _READ_ONLY | Qt.ItemFlag.ItemIsEditable
_TEXT_ROLES = (int(Role.DisplayRole), int(Role.EditRole))
_LONG_CELL = 12
"""A cell with more characters may be cut off, so its tooltip has them all."""


class CellsModel(QAbstractTableModel):
    view_changed = Signal()
    edited = Signal(int, int, str)
    """A row, a column's position, and what was typed."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.columns: Sequence[GridColumn] = ()
        self.view = RowView(np.zeros(0, np.intp))
        self.row_numbers: Rows | None = None
        """Each row's number, or None to number them 1, 2, 3 and so on. A 0 is shown as no number."""

    def set_view(self, view: RowView) -> None:
        self.show(self.columns, view)

    def show(self, columns: Sequence[GridColumn], view: RowView) -> None:
        """The selection, and a cell that is being edited, outlast a change that is only to cells."""
        names = [column.name for column in columns]
        if view is self.view and names == [column.name for column in self.columns]:
            self.columns = columns
            self._repaint()
            return
        self.beginResetModel()
        self.columns = columns
        self.view = view
        self.endResetModel()
        self.view_changed.emit()

    def _repaint(self) -> None:
        last = len(self.columns) - 1
        if last >= 0:
            self.headerDataChanged.emit(Qt.Orientation.Horizontal, 0, last)
        if last >= 0 and len(self.view):
            self.dataChanged.emit(self.index(0, 0), self.index(len(self.view) - 1, last))

    def position_of(self, key: Hashable) -> int | None:
        return next((position for position, column in enumerate(self.columns) if column.key == key), None)

    def name(self, position: int) -> str:
        return self.columns[position].name

    def text(self, line: int, position: int) -> str:
        return self.columns[position].text(self.view.row_at(line))

    def look(self, line: int, position: int) -> Look:
        return self.columns[position].look(self.view.row_at(line))

    def largest_row_number(self) -> int:
        return len(self.view.ids) if self.row_numbers is None else int(self.row_numbers.max(initial=0))

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.view)

    def columnCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.columns)

    def flags(self, index: Index) -> Qt.ItemFlag:
        if not index.isValid():
            return Qt.ItemFlag.NoItemFlags
        return _EDITABLE if self.columns[index.column()].is_editable else _READ_ONLY

    def data(self, index: Index, role: int = Role.DisplayRole) -> Any:
        if not index.isValid():
            return None
        if role in _TEXT_ROLES:
            return self.text(index.row(), index.column())
        if role == Role.ToolTipRole:
            if warning := self.look(index.row(), index.column()).warning:
                return tooltip(warning)
            text = self.text(index.row(), index.column())
            return tooltip(text) if len(text) > _LONG_CELL else None
        return None

    def setData(self, index: Index, value: Any, role: int = Role.EditRole) -> bool:
        if not index.isValid() or role != Role.EditRole or not self.columns[index.column()].is_editable:
            return False
        if str(value).strip() != self.text(index.row(), index.column()):
            self.edited.emit(self.view.row_at(index.row()), index.column(), str(value))
        return True

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = Role.DisplayRole) -> Any:
        if orientation == Qt.Orientation.Vertical:
            is_wanted = role == Role.DisplayRole and 0 <= section < len(self.view)
            return self._row_number(self.view.row_at(section)) if is_wanted else None
        if role not in (Role.DisplayRole, Role.ToolTipRole) or not 0 <= section < self.columnCount():
            return None
        return self.name(section) if role == Role.DisplayRole else tooltip(self.name(section))

    def _row_number(self, row: int) -> str:
        number = row + 1 if self.row_numbers is None else self.row_numbers[row]
        return str(number) if number else ""
