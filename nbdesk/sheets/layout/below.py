"""The rows below a table's start that belong to another block: tallies, working, or a second table."""

from collections import Counter
from functools import cache

import numpy as np

from nbdesk.sheets.layout.grid import Grid
from nbdesk.sheets.layout.header import Header
from nbdesk.sheets.layout.likeness import Survey, is_figure
from nbdesk.table import Reading, Rows

_MOST_COLUMNS = 60
_TYPICAL_ROWS = 30
_JUDGED_ROWS = 12
_JUDGED_BANDS = 30
"""So many bands are judged at each end of the sheet."""
_LEAST_ROWS = 4
_SURELY_DATA = 5
_LONGEST_TAIL = 300
_LEAST_EXCERPT = 3
_MOST_EXCERPTED = 500


def rows_of_other_blocks(survey: Survey, header: Header, rows: Rows) -> Rows:
    """Blank rows cut the `rows` into bands. Each is part of the table if its rows fit the table's columns."""
    blanks_so_far = np.cumsum(survey.filled == 0)
    starts = np.flatnonzero(np.diff(blanks_so_far[rows])) + 1
    is_double_spaced = len(starts) > len(rows) / 2
    bands = [rows] if is_double_spaced else np.split(rows, starts)
    first = rows[rows < survey.sampled_until]
    if len(first) < _LEAST_ROWS:
        return rows[:0]
    fit = _Fit(survey, header, first)
    others = [fit.foreign_end(bands[0])]
    later = bands[1:]
    may_be_excerpted = bool(later) and len(bands[0]) <= _MOST_EXCERPTED
    whole = _counted(survey.grid, bands[0]) if may_be_excerpted else Counter()
    for band in later[:_JUDGED_BANDS] + later[_JUDGED_BANDS:][-_JUDGED_BANDS:]:
        titles = fit.titles(band)
        is_own = fit.goes_on_in(band) and not _is_excerpt(survey.grid, band[len(titles) :], whole)
        others += [titles, fit.foreign_end(band)] if is_own else [band]
    return np.concatenate(others)


def _counted(grid: Grid, rows: Rows) -> Counter[tuple[str, ...]]:
    return Counter(tuple(grid.row(row)) for row in rows.tolist())


def _is_excerpt(grid: Grid, band: Rows, whole: Counter[tuple[str, ...]]) -> bool:
    """Whether a band is a copy of all the table's rows that have some value, as people make to count them."""
    if not _LEAST_EXCERPT <= len(band) < whole.total():
        return False
    own = _counted(grid, band)
    return any(
        own == {cells: count for cells, count in whole.items() if cells[position] == value}
        for position, value in enumerate(next(iter(own))[:_MOST_COLUMNS])
    )


class _Fit:
    """Judges rows by what the table's first rows hold in each column: figures, or words."""

    def __init__(self, survey: Survey, header: Header, rows: Rows) -> None:
        self._survey = survey
        self._grid = grid = survey.grid
        self._is_missing = cache(Reading().is_missing)
        # Working may follow without a blank row, so the last third is not trusted.
        rows = rows[: max(2 * len(rows) // 3, _LEAST_ROWS)]
        rows = rows[:: len(rows) // _TYPICAL_ROWS + 1]
        self._least_filled = int(np.quantile(survey.filled[rows], 0.1, method="lower"))
        self._names = {name for row in header.rows for name in grid.row(row) if name and not is_figure(name)}
        self._holds_figures: dict[int, bool] = {}
        self._has_no_working = set()
        for position, column in enumerate(grid.columns[:_MOST_COLUMNS]):
            texts = [text for text in column.cells(rows) if not self._is_missing(text)]
            self._names -= set(texts)
            if len(sorts := set(map(is_figure, texts))) == 1:
                self._holds_figures[position] = sorts.pop()
            if not any(grid.is_working(row, position) for row in rows.tolist()):
                self._has_no_working.add(position)

    def _misfits(self, row: int) -> list[bool]:
        """Whether each filled cell is out of place.

        That is a figure among words or the reverse, a column's name, or working.
        """
        return [
            text in self._names
            or is_figure(text) != self._holds_figures.get(position, is_figure(text))
            or (position in self._has_no_working and self._grid.is_working(row, position))
            for position, text in enumerate(self._grid.row(row)[:_MOST_COLUMNS])
            if not self._is_missing(text)
        ]

    def _is_sparse(self, row: int) -> bool:
        """Whether a row is mostly blank, and not just a case with only a few of the usual words."""
        filled = self._survey.filled[row]
        if 2 * filled >= self._least_filled:
            return False
        has_figures = any(map(is_figure, self._grid.row(row)))
        return bool(filled < 2 or has_figures or self._survey.likeness(row, False).like < filled)

    def _is_heading(self, row: int) -> bool:
        misfits = self._misfits(row)
        return self._survey.is_alien(row, below=False) or (len(misfits) > 1 and all(misfits))

    def _is_foreign(self, row: int) -> bool:
        misfits = self._misfits(row)
        is_short = self._survey.filled[row] < self._least_filled
        is_half_wrong = sum(misfits) >= max(2, len(misfits) / 2)
        return any(misfits) and (is_short or is_half_wrong)

    def goes_on_in(self, band: Rows) -> bool:
        rows = band[:_JUDGED_ROWS].tolist()
        first_wide = next((row for row in rows if self._survey.is_wide(row)), None)
        if first_wide is not None and self._is_heading(first_wide):
            return False
        # Set apart, even a row with a label such as "sd" before its figures is not data.
        odd = sum(
            self._is_sparse(row) or self._is_foreign(row) or self._misfits(row)[:1] == [True] for row in rows
        )
        return 2 * odd < len(rows)

    def titles(self, band: Rows) -> Rows:
        """What stands alone above a part of the table, such as "Test data"."""
        first = int(band[0])
        is_title = self._survey.filled[first] == 1 and self._is_sparse(first)
        return band[:1] if is_title else band[:0]

    def foreign_end(self, band: Rows) -> Rows:
        """The band's last rows, from where most are foreign.

        One alone may just be a case with a slip in it.
        """
        # From the bottom up, a foreign row counts −1 and a full one +1. The cut is at the lowest sum.
        balance = lowest = length = 0
        for count, row in enumerate(band[:0:-1][:_LONGEST_TAIL].tolist(), 1):
            balance += -1 if self._is_foreign(row) else int(not self._is_sparse(row))
            if balance < lowest:
                lowest = balance
                length = count
            if balance - lowest >= _SURELY_DATA:
                break
        return band[len(band) - length :] if lowest < -1 else band[:0]
