"""The cells of a sheet before anything is known about where its table is."""

import re
from dataclasses import dataclass, field, replace
from typing import NamedTuple

import numpy as np

from nbdesk.notices import Refusal
from nbdesk.notices.options import bad_range
from nbdesk.table import Column, limits
from nbdesk.table.cells import tidy

_RANGE = re.compile(r"([A-Z]{1,3})([1-9][0-9]{0,7})?:([A-Z]{1,3})([1-9][0-9]{0,7})?")
_LONGEST_STEP = 120
_WORKING = re.compile(r"(?i)(^|[^a-z])pr?\s?[(（][^)）]*[)）]|^=\s?[\w(]|[)）0-9]\s*=\s*$")
"""P(yes), =B2/B3 or "9/14 =": what people write when they work a problem out."""


class Area(NamedTuple):
    """A range of cells, counted from 0, with both ends included."""

    top: int
    left: int
    bottom: int
    right: int

    def __str__(self) -> str:
        return f"{letters(self.left)}{self.top + 1}:{letters(self.right)}{self.bottom + 1}"


def parse_range(text: str) -> Area:
    """B3:F40. In B3:F or B:F, the rows that are not given are all that there are."""
    if not (match := _RANGE.fullmatch(re.sub(r"[\s$]", "", tidy(text)).upper())):
        raise Refusal(bad_range(value=text))
    left, right = sorted((position_of(match[1]), position_of(match[3])))
    top, bottom = sorted((int(match[2] or 1), int(match[4] or limits.last_file_row())))
    return Area(top - 1, left, bottom - 1, right)


@dataclass(frozen=True)
class Marks:
    """What a workbook says of its cells besides their values, by their places in the sheet."""

    hidden_rows: frozenset[int] = frozenset()
    hidden_columns: frozenset[int] = frozenset()
    formulas: frozenset[tuple[int, int]] = frozenset()
    uncomputed: frozenset[tuple[int, int]] = frozenset()
    """Programs that write formulas often store no results, and those cells read as blank."""


@dataclass(frozen=True, eq=False)
class Grid:
    columns: list[Column]
    """Named by their letters. Row 0 is the sheet's first row."""
    merges: tuple[Area, ...] = ()
    """Their columns count from the grid's first."""
    left: int = 0
    """Where its first column stands in the sheet."""
    is_ragged: bool = False
    """Whether it is a text whose lines have different numbers of cells, which may then have shifted."""
    marks: Marks = field(default_factory=Marks)

    def __len__(self) -> int:
        return len(self.columns[0]) if self.columns else 0

    def row(self, row: int) -> list[str]:
        return [column.text(row) for column in self.columns]

    def is_working(self, row: int, position: int) -> bool:
        """Whether a cell is a formula, or reads like a step of a calculation."""
        is_formula = (row, self.left + position) in self.marks.formulas
        return is_formula or reads_as_working(self.columns[position].text(row))

    def above(self, row: int) -> "Grid":
        return self.within(Area(0, self.left, row - 1, self.left + len(self.columns) - 1))

    def from_row(self, row: int) -> "Grid":
        return self.within(Area(row, self.left, len(self) - 1, self.left + len(self.columns) - 1))

    def within(self, area: Area) -> "Grid":
        """Only that area of the sheet. The rows above it stay, blank, so that every row keeps its number."""
        first = max(area.left - self.left, 0)
        columns = self.columns[first : max(area.right - self.left + 1, 0)]
        if area.bottom + 1 < len(self):
            columns = [column.take(slice(area.bottom + 1)) for column in columns]
        if area.top:
            columns = [_blank_above(column, area.top) for column in columns]
        merges = tuple(
            Area(top, left - first, min(bottom, area.bottom), min(right - first, len(columns) - 1))
            for top, left, bottom, right in self.merges
            if area.top <= top <= area.bottom and 0 <= left - first < len(columns)
        )
        return replace(self, columns=columns, merges=merges, left=self.left + first)

    def turned(self) -> "Grid":
        """Its rows as columns, less those that are blank or, like a title, have just one cell."""
        rows = np.flatnonzero(sum(np.asarray(column.codes != 0, int) for column in self.columns) > 0)
        limits.check_grid(len(self.columns), len(rows))
        lines = {row: cells for row in rows.tolist() if any((cells := self.row(row))[1:])}
        place_of = {row: position for position, row in enumerate(lines)}
        merges = tuple(
            Area(left, place_of[top], right, place_of[top])
            for top, left, _bottom, right in self.merges
            if top in place_of
        )
        return Grid([Column.of(letters(place_of[row]), cells) for row, cells in lines.items()], merges)


def reads_as_working(text: str) -> bool:
    return len(text) < _LONGEST_STEP and bool(_WORKING.search(text))


def _blank_above(column: Column, top: int) -> Column:
    if not column.codes[:top].any():
        return column
    codes = column.codes.copy()
    codes[:top] = 0
    return replace(column, codes=codes)


def letters(position: int) -> str:
    """A, B, … Z, AA: the name that a spreadsheet gives a column."""
    return (letters(position // 26 - 1) if position >= 26 else "") + chr(ord("A") + position % 26)


def position_of(name: str) -> int:
    """The inverse of `letters`."""
    return (26 * (position_of(name[:-1]) + 1) if len(name) > 1 else 0) + ord(name[-1]) - ord("A")
