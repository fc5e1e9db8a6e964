"""The open table as the columns of a grid."""

from collections.abc import Mapping

import numpy as np
from PySide6.QtCore import QObject

from nbdesk.document.edits.cells import fill
from nbdesk.gui.grid.cells_model import CellsModel
from nbdesk.gui.grid.columns import Heading, Look, StoredColumn
from nbdesk.gui.grid.row_view import RowView
from nbdesk.gui.panes.data.typed_columns import TypedColumn
from nbdesk.gui.session.session import Session
from nbdesk.language import _
from nbdesk.model.kinds import KINDS, Kind
from nbdesk.table import Column


class TableModel(CellsModel):
    def __init__(self, session: Session, parent: QObject) -> None:
        super().__init__(parent)
        self.session = session
        self.state = session.state.in_grid
        self.class_indices: Mapping[str, int] = {}
        """By the key of each class's name."""
        self._start_afresh()
        session.reset.connect(self._start_afresh)
        session.changed.connect(self._follow)
        session.trained.connect(self._learn_classes)
        self.edited.connect(self._edit)

    def _start_afresh(self) -> None:
        self._show_state(RowView(self.session.state.in_grid.row_ids))

    def _follow(self) -> None:
        old = self.state.source
        new = self.session.state.source
        if old and new and old.table is not new.table:
            self._start_afresh()
        else:
            self._show_state(self.view.following(self.session.state.in_grid.row_ids))

    def _show_state(self, view: RowView) -> None:
        earlier = self.state
        self.state = self.session.state.in_grid
        columns = self.state.table.columns
        if self.session.settings.is_typed:
            self.show([TypedColumn(self.session, *placed) for placed in enumerate(columns)], view)
        else:
            shown = self.columns if earlier.settings is self.state.settings else ()
            unchanged = {each.column: each for each in shown if isinstance(each, _TableColumn)}
            self.show([unchanged.get(column) or _TableColumn(self, column) for column in columns], view)

    def _learn_classes(self) -> None:
        model = self.session.model
        classes = model.classes if model else ()
        key = self.state.settings.reading.key
        self.class_indices = {key(name): class_index for class_index, name in enumerate(classes)}

    def _edit(self, row: int, position: int, text: str) -> None:
        self.session.edit_grid(_("Edit cell"), fill(np.array([row]), [self.name(position)], text))


class _TableColumn(StoredColumn):
    is_editable = True

    def __init__(self, table: TableModel, column: Column) -> None:
        self._settings = table.state.settings
        self._kind = self._settings.kind_of(column.id)
        super().__init__(column, self._settings.reading, self._kind.is_numeric)
        self._table = table

    def heading(self) -> Heading:
        if self._settings.is_tuned_out(self.column.id):
            return Heading(_("unused"), is_faint=True)
        kind = self._kind
        return Heading(_(KINDS[kind].name), is_faint=kind is Kind.IGNORE, is_starred=kind is Kind.CLASS)

    def look(self, row: int) -> Look:
        text = self.text(row)
        class_index = None
        if self._kind is Kind.CLASS:
            class_index = self._table.class_indices.get(self.reading.key(text))
        warning = ""
        if self._is_misfit(row):
            warning = _("This is not one of the column's numbers, so it counts as missing.")
        is_faint = self._kind is Kind.IGNORE or text in self.reading.missing_words
        return Look(class_index, is_faint, warning=warning)

    def _is_misfit(self, row: int) -> bool:
        snapshot = self._table.session.snapshot
        if snapshot is None or snapshot.state.row_ids is not self._table.state.row_ids:
            return False
        misfits = snapshot.misfits.get(self.column.id)
        return misfits is not None and bool(misfits[row])

    def choices(self) -> list[str]:
        snapshot = self._table.session.snapshot
        return snapshot.choices.get(self.column.id, []) if snapshot else []
