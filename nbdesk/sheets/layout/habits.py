"""Two habits of people who type tables, which are undone on request: lying sideways, and ditto by blank."""

from collections import Counter
from collections.abc import Iterable, Sequence

import numpy as np

from nbdesk.notices import Notice
from nbdesk.notices.layout import filled_down, group_labels
from nbdesk.sheets.layout.grid import Area, Grid
from nbdesk.sheets.layout.likeness import is_figure
from nbdesk.table import Column, Reading, Table
from nbdesk.table.cells import is_date

_MOST_FEATURES = 60
_COMPARED_CASES = 60
_LEAST_CASES = 5
_STEADY = 0.6
_STEADIER = 0.4
_GROUPED_ROWS = 2000
_FOLLOWED_BY_BLANKS = 0.6


def lies_sideways(grid: Grid, area: Area) -> bool:
    """Whether each row, more than each column, holds values of one sort."""
    height = area.bottom - area.top + 1
    width = area.right - area.left + 1
    if not 2 <= height <= min(_MOST_FEATURES, 2 * width) or width <= _LEAST_CASES:
        return False
    # The first column would hold the names, and the first row may name the cases.
    cases = slice(area.left - grid.left + 1, area.right - grid.left + 1)
    top = area.top + 1 if height > 2 else area.top
    rows = [grid.row(row)[cases][:_COMPARED_CASES] for row in range(top, area.bottom + 1)]
    along_rows = _share_steady(rows)
    return along_rows >= _STEADY and along_rows - _share_steady(zip(*rows, strict=True)) >= _STEADIER


def _share_steady(lines: Iterable[Sequence[str]]) -> float:
    """The share of the lines that are all figures, or all words that mostly recur."""
    steady = []
    for line in lines:
        cells = [text for text in line if not Reading().is_missing(text)]
        figures = sum(map(is_figure, cells))
        recurring = sum(count for count in Counter(cells).values() if count > 1)
        steady.append(bool(cells) and (figures == len(cells) or (not figures and recurring > len(cells) / 2)))
    return sum(steady) / len(steady)


def with_groups_filled(table: Table, names: Sequence[str]) -> tuple[Table, list[Notice]]:
    """Fills those of the columns down, and points out others that look as if they should be."""
    chosen = set(map(table.require, names))
    columns = []
    notices = []
    for column in table.columns:
        if column.name in chosen:
            last_filled = np.maximum.accumulate(np.where(column.codes != 0, np.arange(len(column)), 0))
            filled = column.take(last_filled)
            count = np.count_nonzero(filled.codes) - np.count_nonzero(column.codes)
            notices.append(filled_down(column=column.name, count=int(count)))
            columns.append(filled)
            continue
        if _labels_groups(column):
            notices.append(group_labels(column=column.name))
        columns.append(column)
    return Table(tuple(columns)), notices


def _labels_groups(column: Column) -> bool:
    """Whether a column names each group once, above blanks that mean ditto."""
    codes = column.codes[:_GROUPED_ROWS]
    rows = np.flatnonzero(codes)
    if len(rows) < 2 or rows[0] or len(rows) > len(codes) / 2 or not np.diff(codes[rows]).all():
        return False
    group_sizes = np.diff(rows, append=len(codes))
    labels = column.cells(rows)
    are_amounts = all(is_figure(text) and not text.isdigit() for text in labels)
    return bool(np.mean(group_sizes > 1) > _FOLLOWED_BY_BLANKS) and not are_amounts and not is_date(labels[0])
