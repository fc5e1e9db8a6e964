"""Names whatever a merge cannot carry over, or carries over on a guess."""

from collections.abc import Collection, Iterator
from itertools import islice

import numpy as np

from nbdesk.document.merge.merged import Merge
from nbdesk.document.merge.own_changes import replaced_values
from nbdesk.document.merge.pairing import NOWHERE
from nbdesk.notices import Notice
from nbdesk.notices.reloading import (
    added_rows_going,
    cell_replaced,
    column_guessed,
    columns_going,
    deleted_row_returns,
    deleted_rows_return,
    deletion_guessed,
    edited_row_gone,
    id_given_twice,
    more_losses,
    row_guessed,
    value_returns,
)
from nbdesk.table import Table
from nbdesk.table.attributes import ColumnId

_SHOWN_CELLS = 8
_COLUMNS_PER_NOTICE = 6
"""A sentence cuts a longer list short, and every column that goes must be named."""
_MOST_NAMED = 1000
"""So many losses of each sort are named. The rest are counted."""


def losses(merge: Merge, merged: Table, guessed: Collection[ColumnId], is_new_reading: bool) -> list[Notice]:
    """What the user must agree to before the merge.

    After a change of import options (`is_new_reading`), columns are expected to go, and only those that the
    user has worked on are named.
    """
    notices = list(_of_columns(merge, merged, guessed, is_new_reading))
    for find_losses in (_replaced_cells, _gone_rows, _deleted_rows, _guessed_rows, _returning_values):
        found = find_losses(merge)
        notices += islice(found, _MOST_NAMED)
        if rest := sum(1 for _notice in found):
            notices.append(more_losses(count=rest))
    return notices


def _of_columns(
    merge: Merge, merged: Table, guessed: Collection[ColumnId], is_new_reading: bool
) -> Iterator[Notice]:
    going = []
    for column in merge.own.columns:
        is_renamed = column.id in merge.old and column.name != merge.old[column.id].name
        has_work = is_renamed or len(merge.changes.cells[column.id]) > 0
        if column.id not in merged and (has_work or not is_new_reading):
            going.append(column.name)
        if column.id in guessed and has_work:
            yield column_guessed(column=column.name, heading=merge.new[column.id].name)
    for start in range(0, len(going), _COLUMNS_PER_NOTICE):
        yield columns_going(columns=going[start : start + _COLUMNS_PER_NOTICE])
    if lost := np.count_nonzero(merge.merged_rows[merge.changes.added] == NOWHERE):
        yield added_rows_going(count=int(lost))


def _replaced_cells(merge: Merge) -> Iterator[Notice]:
    for column in merge.own.columns:
        if column.id not in merge.new:
            continue
        for row in merge.conflicts(column.id).tolist():
            in_file = merge.new[column.id].text(merge.new_rows[row])
            yield cell_replaced(
                column=column.name, row=row, own=column.text(row) or None, new=in_file or None
            )


def _gone_rows(merge: Merge) -> Iterator[Notice]:
    is_gone = (merge.changes.origins != NOWHERE) & (merge.new_rows == NOWHERE)
    for column in merge.own.columns:
        rows = merge.changes.cells[column.id]
        for row in rows[is_gone[rows]].tolist():
            yield edited_row_gone(column=column.name, row=row, own=column.text(row) or None)


def _deleted_rows(merge: Merge) -> Iterator[Notice]:
    matches = merge.matches
    deleted = merge.changes.deleted
    if len(deleted) and not any(column.id in merge.old for column in merge.new.columns):
        yield deleted_rows_return(count=len(deleted))
    deleted = deleted[matches.partners[deleted] != NOWHERE]
    is_unchanged = matches.is_unchanged[deleted]
    new_rows, _own_rows = merge.layout
    for row in np.flatnonzero(np.isin(new_rows, matches.partners[deleted[~is_unchanged]])).tolist():
        yield deleted_row_returns(row=row)
    if doubtful := np.count_nonzero(is_unchanged & ~matches.is_sure[deleted]):
        yield deletion_guessed(count=int(doubtful))


def _guessed_rows(merge: Merge) -> Iterator[Notice]:
    rows = merge.changes.rows
    rows = rows[(merge.changes.origins[rows] != NOWHERE) & (merge.new_rows[rows] != NOWHERE)]
    for row in rows[~merge.matches.is_sure[merge.changes.origins[rows]]].tolist():
        likeliest = ", ".join(column.text(merge.new_rows[row]) for column in merge.new.columns[:_SHOWN_CELLS])
        yield row_guessed(row=row, merged_row=int(merge.merged_rows[row]), cells=likeliest)
    for row in merge.changes.added[merge.matches.namesakes].tolist():
        yield id_given_twice(row=row)


def _returning_values(merge: Merge) -> Iterator[Notice]:
    """A value that the user replaced throughout is not replaced in the rows that the file brings."""
    new_rows, own_rows = merge.layout
    arriving = new_rows[own_rows == NOWHERE]
    for column in merge.own.columns:
        edits = len(merge.changes.cells[column.id])
        if edits < 2 or not len(arriving) or column.id not in merge.old or column.id not in merge.new:
            continue
        texts = set(merge.new[column.id].cells(arriving))
        for old, new in replaced_values(column, merge.old[column.id], merge.changes.origins, least=2).items():
            if old in texts:
                yield value_returns(column=column.name, old=old, new=new)
