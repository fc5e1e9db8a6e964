"""The table as a Qt model. Cells are looked up when they are painted; nothing is made per cell."""

from typing import Any

import numpy as np
from PySide6.QtCore import QAbstractTableModel, QObject, Qt, Signal

from nbdesk.document.edits.cells import fill
from nbdesk.gui.panes.data.row_view import RowView
from nbdesk.gui.session.session import Session
from nbdesk.gui.widgets.basics import ROOT, Index, tooltip
from nbdesk.language import _
from nbdesk.model.kinds import Kind
from nbdesk.table import ColumnId

Role = Qt.ItemDataRole
_FLAGS = Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable | Qt.ItemFlag.ItemIsEditable
_TEXT_ROLES = (int(Role.DisplayRole), int(Role.EditRole))
_LONG_CELL = 24


class CellsModel(QAbstractTableModel):
    view_changed = Signal()

    def __init__(self, session: Session, parent: QObject) -> None:
        super().__init__(parent)
        self.session = session
        self.state = session.state
        self.view = RowView(self.state.row_ids)
        session.reset.connect(self._start_afresh)
        session.changed.connect(self._follow)

    def _start_afresh(self) -> None:
        self.set_view(RowView(self.session.state.row_ids))

    def set_view(self, view: RowView) -> None:
        self.beginResetModel()
        self.state = self.session.state
        self.view = view.following(self.session.state.row_ids)
        self.endResetModel()
        self.view_changed.emit()

    def _follow(self) -> None:
        old = self.state
        new = self.session.state
        if old.source and new.source and old.source.table is not new.source.table:
            self.set_view(RowView(new.row_ids))
        elif new.row_ids is not old.row_ids or new.table.names != old.table.names:
            self.set_view(self.view)
        else:
            self.state = new
            last = self.columnCount() - 1
            self.headerDataChanged.emit(Qt.Orientation.Horizontal, 0, last)
            if len(self.view):
                self.dataChanged.emit(self.index(0, 0), self.index(len(self.view) - 1, last))

    def name(self, position: int) -> str:
        return self.state.table.columns[position].name

    def column_id(self, position: int) -> ColumnId:
        return self.state.table.columns[position].id

    def kind(self, position: int) -> Kind:
        return self.state.settings.kind_of(self.column_id(position))

    def text(self, line: int, position: int) -> str:
        return self.state.table.columns[position].text(self.view.row_at(line))

    def is_misfit(self, line: int, position: int) -> bool:
        snapshot = self.session.snapshot
        if snapshot is None or snapshot.state.row_ids is not self.state.row_ids:
            return False
        misfits = snapshot.misfits.get(self.column_id(position))
        return misfits is not None and bool(misfits[self.view.row_at(line)])

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.view)

    def columnCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.state.table.columns)

    def flags(self, index: Index) -> Qt.ItemFlag:
        return _FLAGS if index.isValid() else Qt.ItemFlag.NoItemFlags

    def data(self, index: Index, role: int = Role.DisplayRole) -> Any:
        if not index.isValid():
            return None
        if role in _TEXT_ROLES:
            return self.text(index.row(), index.column())
        if role == Role.ToolTipRole:
            if self.is_misfit(index.row(), index.column()):
                return tooltip(_("This is not one of the column's numbers, so it counts as missing."))
            text = self.text(index.row(), index.column())
            return tooltip(text) if len(text) > _LONG_CELL else None
        return None

    def setData(self, index: Index, value: Any, role: int = Role.EditRole) -> bool:
        if not index.isValid() or role != Role.EditRole:
            return False
        if str(value).strip() != self.text(index.row(), index.column()):
            rows = np.array([self.view.row_at(index.row())])
            self.session.do(_("Edit cell"), fill(rows, [self.name(index.column())], str(value)))
        return True

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = Role.DisplayRole) -> Any:
        if orientation == Qt.Orientation.Vertical:
            is_wanted = role == Role.DisplayRole and 0 <= section < len(self.view)
            return str(self.view.row_at(section) + 1) if is_wanted else None
        if role not in (Role.DisplayRole, Role.ToolTipRole) or not 0 <= section < self.columnCount():
            return None
        return self.name(section) if role == Role.DisplayRole else tooltip(self.name(section))
