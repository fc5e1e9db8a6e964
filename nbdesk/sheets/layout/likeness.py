"""Whether a row is like the data around it: the one test behind finding a table's top and bottom."""

import re
from functools import cache, cached_property
from statistics import median
from typing import NamedTuple

import numpy as np

from nbdesk.sheets.layout.grid import Grid
from nbdesk.table import Reading, Rows
from nbdesk.table.cells import is_date
from nbdesk.table.column import PACKED
from nbdesk.table.numbers import parse_number

ENOUGH_ROWS = 8
_SAMPLE_ROWS = 150
_SAMPLE_COLUMNS = 100
WORD_AMONG_NUMBERS = 3
"""Such a cell counts as this many that do not belong."""
_LIKE_PER_UNLIKE = 3
_ALIEN_SHARE = 0.6
_MOSTLY_FIGURES = 0.6
_MOSTLY_RECURRING = 0.7
_FAR_SHORTER = 5
"""A single word that is this many times shorter than its column's texts may be their heading."""
_YEARS = range(1901, 2100)
_NOTE = re.compile(r"# ?\w+\W|\*|[^:：]{1,20}(?:：|: |:$)|(?:notes?|source)\b|备?注[\s\d]|说明")

_HEADING = re.compile(
    r"class|label|target|outcome|text|message|name|id|类别|标签|结果|判定|序号|编号|姓名|内容", re.IGNORECASE
)


class Likeness(NamedTuple):
    like: int
    """Cells that belong in their column: numbers among numbers, values that recur."""
    unlike: int
    """Cells that do not."""
    has_heading_word: bool = False

    @property
    def is_data(self) -> bool:
        return self.like > 0 and self.like >= _LIKE_PER_UNLIKE * self.unlike and not self.has_heading_word

    @property
    def is_foreign(self) -> bool:
        return self.has_heading_word or (self.unlike > 0 and self.like == 0)


class _SampledCell(NamedTuple):
    row: int
    is_figure: bool
    recurs: bool
    length: int


def is_figure(text: str) -> bool:
    return bool(parse_number(text)) or is_date(text)


class Survey:
    """What the rows of a grid usually look like."""

    def __init__(self, grid: Grid, sampled_until: int | None = None) -> None:
        self.grid = grid
        self.sampled_until = len(grid) if sampled_until is None else sampled_until
        """Rows from here on may belong to something else, and are not taken as usual."""
        self.filled = np.zeros(len(grid), np.int16)
        for column in grid.columns:
            self.filled += column.codes != 0
        self.rows = np.flatnonzero(self.filled)
        first_rows = self.rows[:_SAMPLE_ROWS]
        self._first_rows = first_rows[first_rows < self.sampled_until]
        self._columns = [column for column in grid.columns if column.codes.any()][:_SAMPLE_COLUMNS]
        self.likeness = cache(self._likeness)

    @cached_property
    def typical(self) -> int:
        """How many cells a row of the table fills."""
        return int(np.quantile(self.filled[self._first_rows], 0.75, method="higher"))

    def is_wide(self, row: int) -> bool:
        return bool(self.filled[row] >= max(min(2, self.typical), self.typical / 2))

    def is_note(self, row: int) -> bool:
        """Whether the row starts the way remarks do: "Source: …", "备注：…", "# exported…"."""
        return bool(_NOTE.match(next(filter(None, self.grid.row(row))).casefold()))

    def _has_heading_word(self, row: int) -> bool:
        """Whether a cell is a word such as Class or 序号, which seldom is a value, and here is not."""
        copies = len(self.copies(row))
        return any(
            _HEADING.fullmatch(c.text(row)) and c.text_counts()[c.codes[row]] <= copies + 1
            for c in self._columns
        )

    def is_alien(self, row: int, below: bool = True) -> bool:
        """Whether hardly any cell of a row could be data, among enough rows to be sure."""
        likeness = self.likeness(row, below)
        return (
            len(self.rows) >= ENOUGH_ROWS
            and likeness.is_foreign
            and likeness.unlike >= max(2, _ALIEN_SHARE * self.filled[row])
        )

    def copies(self, row: int) -> Rows:
        """The rows that have this row's cells, itself included."""
        if any(column.codes[row] == PACKED for column in self._columns):
            return np.array([row])
        first, *others = self._columns
        rows = np.flatnonzero(first.codes == first.codes[row])
        for column in others:
            rows = rows[column.codes[rows] == column.codes[row]]
        return rows

    @cached_property
    def _sample(self) -> list[list[_SampledCell]]:
        """For each column, its filled cells in the first wide rows."""
        rows = np.array([row for row in self._first_rows if self.is_wide(row)], np.intp)
        missing = cache(Reading().is_missing)
        figure = cache(is_figure)
        return [
            [
                _SampledCell(row, figure(text), code > 0 and column.text_counts()[code] > 1, len(text))
                for row, code, text in zip(rows, column.codes[rows], column.cells(rows), strict=True)
                if not missing(text)
            ]
            for column in self._columns
        ]

    def _likeness(self, row: int, below: bool = True) -> Likeness:
        """The row against those below it, or else against those above it."""
        like = unlike = 0
        copies = len(self.copies(row))
        texts = [column.text(row) for column in self._columns]
        numbering = _numbers_the_columns(texts)
        for column, text, cells in zip(self._columns, texts, self._sample, strict=True):
            others = [cell for cell in cells if (cell.row > row if below else cell.row < row)]
            if not others or Reading().is_missing(text):
                continue
            holds_figures = sum(cell.is_figure for cell in others) / len(others) > _MOSTLY_FIGURES
            values_recur = sum(cell.recurs for cell in others) / len(others) >= _MOSTLY_RECURRING
            code = column.codes[row]
            # A name that spans both rows of a header does not recur by standing in each.
            own = copies + bool(below and row and column.codes[row - 1] == code)
            if holds_figures:
                if is_figure(text):
                    like += not numbering
                    continue
                if column.text_counts()[code] <= own:
                    unlike += WORD_AMONG_NUMBERS
                    continue
            if code > 0 and column.text_counts()[code] > own:
                like += 1
            elif values_recur or _is_word_among_texts(text, others):
                unlike += 1
        return Likeness(like, unlike, self._has_heading_word(row))


def _is_word_among_texts(text: str, others: list[_SampledCell]) -> bool:
    return " " not in text and len(text) * _FAR_SHORTER < median(cell.length for cell in others)


def _numbers_the_columns(texts: list[str]) -> bool:
    """Whether the numbers in a row run 0, 1, 2… or 2019, 2020…, as the names of columns do."""
    figures = [text for text in texts if is_figure(text)]
    if len(figures) < 2 or not all(re.fullmatch(r"[0-9]{1,4}", text) for text in figures):
        return False
    first = int(figures[0])
    in_a_run = [int(text) for text in figures] == list(range(first, first + len(figures)))
    return in_a_run and (first in _YEARS or (first < 2 and len(figures) > 2))
