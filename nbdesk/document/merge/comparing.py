"""Compares rows by some of their columns."""

from collections.abc import Sequence

import numpy as np

from nbdesk.table import Table
from nbdesk.table.attributes import ColumnId
from nbdesk.table.checksums import Checksums, cell_checksums, row_checksums
from nbdesk.table.column import Floats

HALF = 0.5
"""Two rows may be one if this share of their cells is equal, and probably are if more is."""


def agreement(one: Table, other: Table, columns: Sequence[ColumnId]) -> Floats:
    """For each row, the share of those cells that are equal."""
    equal = np.zeros(len(one))
    for column in columns:
        equal += cell_checksums(one[column]) == cell_checksums(other[column])
    return equal / max(len(columns), 1)


def checksums_of(table: Table, columns: Sequence[ColumnId]) -> Checksums:
    return row_checksums((table[column] for column in columns), len(table))
