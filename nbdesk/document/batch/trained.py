"""Finds the rows of a sheet that the training table has already."""

import math

import numpy as np

from nbdesk.document.sheet import NO_ROW
from nbdesk.table import Column, Rows
from nbdesk.table.checksums import Checksums, cell_checksums, equal_pairs, row_checksums, times_in

_NEARLY_ALL = 0.9
_DEVIATIONS = 3
_ENOUGH_ROWS = 100
_LEAST_COPIED_ROWS = 5


def training_rows(pairs: list[tuple[Column, Column]], known: Rows) -> Rows:
    """For each row of the sheet, its row in the table or `NO_ROW`.

    `pairs` has each column of the table with the sheet's, and `known` the rows that are known by their ids.
    Equal cells make the same row only where rows are seldom equal by chance.
    """
    own_columns = [own for own, _theirs in pairs]
    own = row_checksums(own_columns, len(own_columns[0]))
    theirs = row_checksums((theirs for _own, theirs in pairs), len(known))
    sought = np.flatnonzero(known == NO_ROW)
    is_free = np.isin(own, theirs[sought])
    is_free[known[known != NO_ROW]] = False
    free = np.flatnonzero(is_free)
    if not len(free):
        return known
    are_copies = _starts_alike(own, theirs) or (
        _are_told_apart(own, own_columns) and _exceed_chance(own, theirs)
    )
    if not are_copies:
        return known
    here, there = equal_pairs(theirs[sought], own[free])
    rows = known.copy()
    rows[sought[here]] = free[there]
    return rows


def _starts_alike(own: Checksums, theirs: Checksums) -> bool:
    """Whether both start with the same rows, as the sheet that the table was read from does."""
    length = min(len(own), len(theirs))
    is_long_enough = length >= _LEAST_COPIED_ROWS or len(own) == len(theirs)
    return is_long_enough and bool((own[:length] == theirs[:length]).all())


def _exceed_chance(own: Checksums, theirs: Checksums) -> bool:
    """Whether more rows are in the table than chance explains.

    By chance, a new row has a twin there about as often as one of the table's own has.
    """
    expected = len(theirs) * float(np.mean(times_in(own, own) > 1))
    return bool(np.isin(theirs, own).sum() > expected + _DEVIATIONS * math.sqrt(expected))


def _are_told_apart(checksums: Checksums, columns: list[Column]) -> bool:
    """Whether rows are seldom equal by chance.

    A few rows can all differ by luck, so a short table needs a column that tells them apart, as an ID does.
    """
    if len(checksums) >= _ENOUGH_ROWS:
        return _are_distinct(checksums)
    return len(checksums) >= _LEAST_COPIED_ROWS and any(
        _are_distinct(cell_checksums(each)) for each in columns
    )


def _are_distinct(checksums: Checksums) -> bool:
    return len(np.unique(checksums)) >= _NEARLY_ALL * len(checksums)
