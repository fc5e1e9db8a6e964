"""Reading the source again, and merging it with what has been done to the table since."""

from dataclasses import dataclass, replace

import numpy as np

from nbdesk.document.document import Edit
from nbdesk.document.edits.basic import Replace
from nbdesk.document.merge.columns import match_columns, merged_order, overlap, with_merged_names
from nbdesk.document.merge.losses import losses
from nbdesk.document.merge.merged import Merge
from nbdesk.document.merge.own_changes import origins_of, own_changes, replaced_values
from nbdesk.document.merge.pairing import NOWHERE, gathered_rows
from nbdesk.document.state import RowCounter, State
from nbdesk.model.guessing.class_column import guess_class_column
from nbdesk.model.settings import Settings
from nbdesk.notices import Notice
from nbdesk.notices.reloading import added_rows_in_file, deleted_columns, rows_reloaded
from nbdesk.table import Table, limits
from nbdesk.table.attributes import ColumnId
from nbdesk.table.column import Column, Rows


@dataclass(frozen=True)
class Reload:
    edit: Edit
    losses: list[Notice]
    """What the user must agree to before the edit is made."""
    summary: list[Notice]


def reloaded(state: State, fresh: State, keep_guesses: bool) -> Reload:
    """Merges the `fresh` reading into the state.

    `keep_guesses` is false after a correction to the import options, since the old guesses rest on a
    misreading.
    """
    assert state.source and fresh.source
    columns = match_columns(state.source.table, fresh.table, state.table)
    in_file = Table(tuple(replace(column, id=columns.ids[column.id]) for column in fresh.table.columns))
    merge = _merge_with(state, in_file)
    order = merged_order(merge.old, merge.new, merge.own)
    # A table needs a column, so the deleted ones come back if no other is left.
    returning = [] if order else [deleted_columns(columns=in_file.names)]
    order = order or [column.id for column in in_file.columns]
    table = with_merged_names(list(map(merge.column, order)), merge.old, merge.new, merge.own)
    limits.check_size(len(table), len(order))

    file_ids = _file_row_ids(merge, state.source.row_ids, state.row_ids, state.row_counter)
    new_rows, own_rows = merge.layout
    old_settings = state.settings if keep_guesses else _with_guess_marked(state)
    edit = Replace(
        table=table,
        settings=_kept_settings(old_settings, fresh.settings, columns.ids, order, keep_guesses),
        row_ids=np.where(
            new_rows == NOWHERE, gathered_rows(state.row_ids, own_rows), gathered_rows(file_ids, new_rows)
        ),
        source=replace(fresh.source, table=in_file, row_ids=file_ids),
    )
    return Reload(
        edit, [*losses(merge, table, columns.guessed, not keep_guesses), *returning], _summary(merge)
    )


def _merge_with(state: State, new: Table) -> Merge:
    assert state.source
    origins = origins_of(state.row_ids, state.source.row_ids)
    marks = _corrected_marks(state.source.table, new)
    old = _with_marks(state.source.table, marks)
    own = _with_marks(state.table, marks)
    if renamed := _renamed_classes(state, origins):
        old = _with_classes_renamed(old, state.settings, renamed)
        new = _with_classes_renamed(new, state.settings, renamed)
    return Merge(old, new, own, own_changes(old, own, origins))


def _corrected_marks(old: Table, new: Table) -> dict[ColumnId, str]:
    """The new decimal mark of each column whose texts are unchanged, but are now read with the other one."""
    marks = {}
    for column in new.columns:
        if column.id not in old or old[column.id].decimal_mark == column.decimal_mark:
            continue
        was = old[column.id]
        if overlap(was.with_decimal_mark(column.decimal_mark), column) > overlap(was, column):
            marks[column.id] = column.decimal_mark
    return marks


def _with_marks(table: Table, marks: dict[ColumnId, str]) -> Table:
    return Table(
        tuple(each.with_decimal_mark(marks.get(each.id, each.decimal_mark)) for each in table.columns)
    )


def _renamed_classes(state: State, origins: Rows) -> dict[str, str]:
    """The new name of each class that the file calls otherwise. It holds for the file's new rows too."""
    assert state.source
    own = state.class_column
    if own is None or own.id not in state.source.table or not state.settings.class_renames:
        return {}
    key = state.settings.reading.key
    once_renamed = {key(name) for rename in state.settings.class_renames for name in rename}
    replaced = replaced_values(own, state.source.table[own.id], origins)
    renamed = {key(old): new for old, new in replaced.items() if key(old) in once_renamed}
    # Where names were swapped, there is no telling which way round the file's new rows mean them.
    is_swap = any(key(new) in renamed and key(new) != old for old, new in renamed.items())
    return {} if is_swap else renamed


def _with_classes_renamed(table: Table, settings: Settings, renamed: dict[str, str]) -> Table:
    def rename(column: Column) -> Column:
        if column.id != settings.class_column:
            return column
        cells = column.cells()
        names = {text: renamed.get(settings.reading.key(text), text) for text in set(cells)}
        return column.holding(map(names.__getitem__, cells))

    return Table(tuple(map(rename, table.columns)))


def _file_row_ids(merge: Merge, old_ids: Rows, own_ids: Rows, counter: RowCounter) -> Rows:
    ids = np.full(len(merge.new), NOWHERE)
    for new_rows, known in ((merge.matches.partners, old_ids), (merge.new_rows, own_ids)):
        is_found = new_rows != NOWHERE
        ids[new_rows[is_found]] = known[is_found]
    is_new = ids == NOWHERE
    ids[is_new] = counter.take(int(is_new.sum()))
    return ids


def _with_guess_marked(state: State) -> Settings:
    """The settings, with a class column that was taken without asking marked as a guess.

    It is one no longer once priors, a rule or a tuning rest on it.
    """
    settings = state.settings
    likeliest, is_asked = guess_class_column(state.table, settings.columns, settings.reading)
    is_built_on = settings.priors or settings.threshold or settings.costs or settings.tuning
    is_plain_guess = settings.class_column == likeliest and not is_asked and not is_built_on
    return replace(settings, class_is_guess=True) if is_plain_guess else settings


def _kept_settings(
    old: Settings, new: Settings, ids: dict[ColumnId, ColumnId], order: list[ColumnId], keep_guesses: bool
) -> Settings:
    """The old settings for the merged table, with the `new` guesses wherever the old are not kept."""
    columns = {ids[column]: guessed for column, guessed in new.columns.items()}
    for column, own in old.columns.items():
        if keep_guesses or not own.guess or column not in columns:
            columns[column] = own
    settings = replace(old, reading=new.reading).for_columns({column: columns[column] for column in order})
    if settings.class_column is not None and (keep_guesses or not old.class_is_guess):
        return settings
    class_column = None
    if new.class_column is not None and ids[new.class_column] in settings.columns:
        class_column = ids[new.class_column]
    if class_column == settings.class_column and not new.class_is_guess:
        return replace(settings, class_is_guess=False)
    if class_column != settings.class_column:
        settings = settings.for_class(class_column)
    return replace(settings.with_smoothing(new.smoothing), class_is_guess=new.class_is_guess)


def _summary(merge: Merge) -> list[Notice]:
    found = int(np.count_nonzero(merge.matches.partners != NOWHERE))
    unchanged = int(np.count_nonzero(merge.matches.is_unchanged))
    twins = int(np.count_nonzero(merge.matches.twins != NOWHERE))
    rows = rows_reloaded(
        added=len(merge.new) - found, changed=found - unchanged, removed=len(merge.old) - found
    )
    return [rows, added_rows_in_file(count=twins)] if twins else [rows]
