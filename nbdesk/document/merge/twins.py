"""Finds the user's own rows among the file's new ones: the same change may have been made in both."""

from collections.abc import Iterator

import numpy as np

from nbdesk.document.merge.comparing import HALF, agreement, checksums_of
from nbdesk.document.merge.key import Key
from nbdesk.document.merge.pairing import Pairing
from nbdesk.table import Table
from nbdesk.table.attributes import ColumnId
from nbdesk.table.checksums import equal_pairs
from nbdesk.table.column import Mask, Rows

_MOST_PATTERNS = 100
"""Ways of leaving cells blank that are tried, each of which is a pass over the file's new rows."""


def find_twins(own: Table, is_added: Mask, new: Table, columns: list[ColumnId], key: Key | None) -> Pairing:
    """Pairs rows of `own` with rows of `new`. A row that was only edited must be equal in every cell."""
    twins = Pairing(len(own), len(new))
    columns = [column for column in columns if column in own]
    others = [column for column in columns if not (key and column == key.column)]

    def added_left() -> Rows:
        return twins.old_left.compress(is_added[twins.old_left])

    def pair_equal(rows: Rows, compared: list[ColumnId]) -> None:
        new_rows = twins.new_left
        here, there = equal_pairs(
            checksums_of(own.take(rows), compared), checksums_of(new.take(new_rows), compared)
        )
        twins.pair(rows[here], new_rows[there], True)

    if not columns:
        return twins
    pair_equal(twins.old_left, columns)
    if key and key.is_row_number and others:
        pair_equal(added_left(), others)
    # A cell that was left blank here may have been filled in there.
    for rows, filled in _by_filled_columns(own, added_left(), columns):
        pair_equal(rows, filled)
    if key and key.column in columns:
        rows, new_rows = key.pairs(own, added_left(), new, twins.new_left)
        # Both sides may have given the next number to cases of their own.
        is_alike = agreement(own.take(rows), new.take(new_rows), others) > HALF
        twins.pair(rows[is_alike], new_rows[is_alike], True)
    return twins


def _by_filled_columns(
    table: Table, rows: Rows, columns: list[ColumnId]
) -> Iterator[tuple[Rows, list[ColumnId]]]:
    """Groups of rows that have the same few cells blank, each with the columns that it has filled."""
    is_filled = np.column_stack([table[column].codes[rows] != 0 for column in columns])
    patterns, groups, sizes = np.unique(is_filled, axis=0, return_inverse=True, return_counts=True)
    for group in np.argsort(-sizes)[:_MOST_PATTERNS]:
        if HALF < patterns[group].mean() < 1:
            yield rows[groups == group], [columns[position] for position in np.flatnonzero(patterns[group])]
