"""What reading the source again would undo."""

from collections.abc import Iterator

import numpy as np

from nbdesk.document.sources.reloading import added_rows, column_identities
from nbdesk.document.state import Source, State
from nbdesk.notices import Notice
from nbdesk.notices.editing import (
    added_rows_going,
    columns_going,
    deleted_columns,
    deleted_rows,
    edited_cells,
    moved_columns,
)
from nbdesk.table import Column, ColumnId, Rows, Table


def local_edits(state: State, fresh: Table, name_lost_columns: bool = True) -> list[Notice]:
    """`fresh` is the table that reloading would bring."""
    assert state.source
    before = state.source.table
    added = added_rows(state)
    coming = set(column_identities(state, fresh).values())
    notices = list(_edited_cells(state, state.source))
    if deleted := len(before) - (len(state.table) - len(added)):
        notices.append(deleted_rows(count=deleted))
    going = [column for column in state.table.columns if column.id not in coming]
    # Other import options are expected to bring other columns; only those made here are a loss.
    if lost := [column.name for column in going if name_lost_columns or column.id not in before]:
        notices.append(columns_going(columns=lost))
    if back := [
        column.name for column in before.columns if column.id not in state.table and column.id in coming
    ]:
        notices.append(deleted_columns(columns=back))
    if _shared_columns(state.table, before) != _shared_columns(before, state.table):
        notices.append(moved_columns())
    if len(added) and len(going) == len(state.table.columns):
        notices.append(added_rows_going(count=len(added)))
    return notices


def _shared_columns(table: Table, other: Table) -> list[ColumnId]:
    return [column.id for column in table.columns if column.id in other]


def _edited_cells(state: State, source: Source) -> Iterator[Notice]:
    _ids, rows, source_rows = np.intersect1d(state.row_ids, source.row_ids, return_indices=True)
    for column in state.table.columns:
        # A column that was made here may stand in for one of the file's.
        original = column.id if column.id in source.table else None
        if (
            original is None
            and column.name in source.table
            and source.table[column.name].id not in state.table
        ):
            original = source.table[column.name].id
        if original is None:
            continue
        differs = _differing(column, rows, source.table[original], source_rows)
        if len(differs):
            first = differs[rows[differs].argmin()]
            row = int(rows[first])
            old = source.table[original].text(source_rows[first])
            yield edited_cells(column=column.name, count=len(differs), row=row, old=old, new=column.text(row))


def _differing(here: Column, rows: Rows, there: Column, source_rows: Rows) -> Rows:
    """The indices into `rows` at which the cells differ."""
    suspects = np.arange(len(rows))
    if here.texts is there.texts:
        # A new value is always written as a code, so equal codes are equal cells, packed or not.
        suspects = np.flatnonzero(here.codes[rows] != there.codes[source_rows])
    pairs = zip(here.cells(rows[suspects]), there.cells(source_rows[suspects]), strict=True)
    return suspects.compress([ours != theirs for ours, theirs in pairs])
