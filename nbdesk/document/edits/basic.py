"""The edits that all others are made of."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from nbdesk.document.document import Edit, Location
from nbdesk.document.state import State
from nbdesk.table import Column, Rows, Table, limits


@dataclass(frozen=True, eq=False)
class SetCells:
    changes: Sequence[tuple[Rows, Column]]
    """Rows, and their new cells in a column of the same identity; a single cell fills all the rows."""

    def apply(self, state: State) -> tuple[State, Edit]:
        columns = list(state.table.columns)
        before = []
        for rows, cells in self.changes:
            position = state.table.position_of(cells.id)
            before.append((rows, columns[position].take(rows)))
            columns[position] = columns[position].with_cells(rows, cells)
        return replace(state, table=Table(tuple(columns))), SetCells(before[::-1])

    @property
    def location(self) -> Location | None:
        return next(((int(rows[0]), cells.name) for rows, cells in self.changes if len(rows)), None)


@dataclass(frozen=True, eq=False)
class InsertRows:
    rows: Rows
    """Where the new rows will stand, ascending."""
    cells: Table
    """Their cells, in columns of the same identities; a column that is not here stays blank."""
    ids: Rows | None = None

    def apply(self, state: State) -> tuple[State, Edit]:
        limits.check_size(len(state.table) + len(self.rows), len(state.table.columns))
        grown = (column.with_blank_rows(self.rows) for column in state.table.columns)
        columns = (c.with_cells(self.rows, self.cells[c.id]) if c.id in self.cells else c for c in grown)
        ids = state.row_counter.take(len(self.rows)) if self.ids is None else self.ids
        row_ids = np.insert(state.row_ids, self.rows - np.arange(len(self.rows)), ids)
        return replace(state, table=Table(tuple(columns)), row_ids=row_ids), DeleteRows(self.rows)

    @property
    def location(self) -> Location | None:
        return (int(self.rows[0]), None) if len(self.rows) else None


@dataclass(frozen=True, eq=False)
class DeleteRows:
    rows: Rows
    """Ascending."""

    def apply(self, state: State) -> tuple[State, Edit]:
        table = Table(tuple(column.without_rows(self.rows) for column in state.table.columns))
        undo = InsertRows(self.rows, state.table.take(self.rows), state.row_ids[self.rows])
        return replace(state, table=table, row_ids=np.delete(state.row_ids, self.rows)), undo

    @property
    def location(self) -> Location | None:
        return (int(self.rows[0]), None) if len(self.rows) else None


class Replace:
    """New values for whole parts of the state. Tables share the columns that they have in common."""

    location = None

    def __init__(self, **parts: Any) -> None:
        self.parts = parts

    def apply(self, state: State) -> tuple[State, Edit]:
        return replace(state, **self.parts), Replace(**{name: getattr(state, name) for name in self.parts})


@dataclass(frozen=True, eq=False)
class Change:
    """An edit that is worked out from the state that it is applied to, and so is never out of date."""

    make: Callable[[State], Edit]
    location = None

    def apply(self, state: State) -> tuple[State, Edit]:
        return self.make(state).apply(state)


@dataclass(frozen=True, eq=False)
class Unseen:
    """An edit that is made from another pane, so that undoing it does not scroll the table."""

    edit: Edit
    location = None

    def apply(self, state: State) -> tuple[State, Edit]:
        state, inverse = self.edit.apply(state)
        return state, Unseen(inverse)


class Steps:
    """Several edits as one undo step."""

    def __init__(self, *edits: Edit) -> None:
        self.edits = edits

    def apply(self, state: State) -> tuple[State, Edit]:
        undo = []
        for edit in self.edits:
            state, inverse = edit.apply(state)
            undo.append(inverse)
        return state, Steps(*undo[::-1])

    @property
    def location(self) -> Location | None:
        return next((edit.location for edit in self.edits if edit.location), None)
