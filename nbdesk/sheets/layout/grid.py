"""The cells of a sheet before anything is known about where its table is."""

from dataclasses import dataclass
from typing import NamedTuple

from nbdesk.table import Column


class Merge(NamedTuple):
    """A merged range, with both ends included."""

    top: int
    left: int
    bottom: int
    right: int


@dataclass(frozen=True, eq=False)
class Grid:
    columns: list[Column]
    """Named by their letters. Row 0 is the sheet's first row."""
    merges: tuple[Merge, ...] = ()

    def __len__(self) -> int:
        return len(self.columns[0]) if self.columns else 0

    def row(self, row: int) -> list[str]:
        return [column.text(row) for column in self.columns]


def letters(position: int) -> str:
    """A, B, … Z, AA: the name that a spreadsheet gives a column."""
    return (letters(position // 26 - 1) if position >= 26 else "") + chr(ord("A") + position % 26)
