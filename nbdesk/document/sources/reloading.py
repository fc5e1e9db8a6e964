"""Reading the source again, with its columns, rows and classes keeping their identities."""

from dataclasses import replace

import numpy as np

from nbdesk.document.document import Edit
from nbdesk.document.edits.basic import Replace
from nbdesk.document.edits.cells import append_rows
from nbdesk.document.state import RowCounter, Source, State
from nbdesk.model.classes import ClassId, Rename, present_name
from nbdesk.model.settings import Settings
from nbdesk.table import ColumnId, Rows, Table
from nbdesk.table.checksums import Checksums, occurrence_numbers, row_checksums
from nbdesk.table.column import Column
from nbdesk.table.table import unused_name
from nbdesk.table.values import values_of


def reloaded(state: State, fresh: State, keep_guesses: bool) -> Edit:
    """Takes the cells from `fresh`, and keeps names, kinds, settings and the rows that were added here.

    After a correction to the import options the old guesses rest on a misreading, and are not kept.
    """
    assert state.source and fresh.source
    ids = column_identities(state, fresh.table)
    in_file = Table(tuple(replace(column, id=ids[column.id]) for column in fresh.table.columns))
    row_ids = _row_identities(state.source, in_file, state.row_counter)
    new = replace(
        state,
        table=_with_own_names(in_file, state.table),
        settings=_kept_settings(state.settings, fresh.settings, ids, keep_guesses),
        row_ids=row_ids,
        source=replace(fresh.source, table=in_file, row_ids=row_ids),
    )
    names_in_file = _renames_to_undo(new)
    added = added_rows(state)
    if len(added) and any(column.id in in_file for column in state.table.columns):
        rows = _with_classes_renamed(state.table.take(added), new.settings, names_in_file)
        new, _undo = append_rows(new, rows, state.row_ids[added]).apply(new)
    settings = new.settings.with_classes_renamed(names_in_file) if names_in_file else new.settings
    return Replace(table=new.table, settings=settings, row_ids=new.row_ids, source=new.source)


def added_rows(state: State) -> Rows:
    assert state.source
    return np.flatnonzero(~np.isin(state.row_ids, state.source.row_ids))


def column_identities(state: State, fresh: Table) -> dict[ColumnId, ColumnId]:
    """For each column of the file as it is now, the column that it is in the document, or else itself."""
    assert state.source
    before = state.source.table
    ids = {column.id: column.id for column in fresh.columns}
    for column in fresh.columns:
        if column.name in before:
            ids[column.id] = before[column.name].id
    # A column may also have been added, or renamed, both here and in the file.
    taken = set(ids.values())
    for column in fresh.columns:
        if ids[column.id] not in state.table and column.name in state.table:
            namesake = state.table[column.name].id
            if namesake not in taken:
                ids[column.id] = namesake
    return ids


def _row_identities(source: Source, fresh: Table, counter: RowCounter) -> Rows:
    """A row whose cells have not changed keeps its id. Of equal rows, the first is the first, and so on."""
    shared = [column.id for column in fresh.columns if column.id in source.table]

    def keys(table: Table) -> Checksums:
        checksums = row_checksums((table[column] for column in shared), len(table))
        return checksums + occurrence_numbers(checksums).astype(np.uint64)

    ids = np.full(len(fresh), -1)
    if shared:
        _keys, old_rows, new_rows = np.intersect1d(keys(source.table), keys(fresh), return_indices=True)
        ids[new_rows] = source.row_ids[old_rows]
    is_new = ids < 0
    ids[is_new] = counter.take(int(is_new.sum()))
    return ids


def _with_own_names(in_file: Table, own: Table) -> Table:
    names = {column.id: own[column.id].name for column in in_file.columns if column.id in own}
    taken = set(names.values())
    for column in in_file.columns:
        if column.id not in names:
            names[column.id] = unused_name(column.name, taken)
            taken.add(names[column.id])
    return Table(tuple(replace(column, name=names[column.id]) for column in in_file.columns))


def _kept_settings(
    old: Settings, new: Settings, ids: dict[ColumnId, ColumnId], keep_guesses: bool
) -> Settings:
    columns = {ids[column]: own for column, own in new.columns.items()}
    for column, own in old.columns.items():
        if column in columns and (keep_guesses or not own.guess):
            columns[column] = own
    settings = replace(old, reading=new.reading).for_columns(columns)
    if settings.class_column is not None and (keep_guesses or not old.class_is_guess):
        return settings
    class_column = None if new.class_column is None else ids[new.class_column]
    if class_column != settings.class_column:
        settings = settings.for_class(class_column)
    return replace(settings, class_is_guess=new.class_is_guess, smoothing=new.smoothing)


def _renames_to_undo(state: State) -> Rename:
    """A class that was renamed here has its old name again if the file still uses that."""
    settings = state.settings
    if state.class_column is None or not settings.class_renames:
        return {}
    key = settings.reading.key
    values = values_of(state.class_column, settings.reading)
    present = {key(name): name for name in values.labels(np.flatnonzero(values.counts()))}
    back = {}
    for renames, rename in enumerate(settings.class_renames):
        for old in rename:
            now = settings.class_name(ClassId(old, renames))
            if key(old) in present and key(now) not in present:
                back[now] = present[key(old)]
    return back


def _with_classes_renamed(rows: Table, settings: Settings, rename: Rename) -> Table:
    def renamed(column: Column) -> Column:
        if column.id != settings.class_column or not rename:
            return column
        return column.holding(
            present_name(ClassId(text), [rename], settings.reading) for text in column.cells()
        )

    return Table(tuple(map(renamed, rows.columns)))
