"""A table: named columns of one length, never changed in place."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from nbdesk.table.attributes import Attributes, ColumnId
from nbdesk.table.column import Column, Rows

_ROWS_AT_ONCE = 10_000


@dataclass(frozen=True, eq=False)
class Table:
    columns: tuple[Column, ...]

    @classmethod
    def of(cls, names: Sequence[str], rows: Sequence[Sequence[str]]) -> "Table":
        return cls(tuple(Column.of(name, (row[i] for row in rows)) for i, name in enumerate(names)))

    @cached_property
    def positions(self) -> dict[str, int]:
        return {column.name: position for position, column in enumerate(self.columns)}

    @property
    def names(self) -> list[str]:
        return list(self.positions)

    def __len__(self) -> int:
        return len(self.columns[0]) if self.columns else 0

    @cached_property
    def attributes(self) -> Attributes:
        return Attributes(column.attribute for column in self.columns)

    def __contains__(self, column: object) -> bool:
        return column in self.attributes

    def __getitem__(self, column: str | ColumnId) -> Column:
        """By name or by identity."""
        return self._by_name_or_id[column]

    @cached_property
    def _by_name_or_id(self) -> dict[str | ColumnId, Column]:
        return {key: column for column in self.columns for key in (column.name, column.id)}

    def position_of(self, column: str | ColumnId) -> int:
        return self.positions[column if isinstance(column, str) else self.attributes[column].name]

    def find(self, name: str) -> str | None:
        """The name of the column that someone means, whatever its case and spacing."""
        found = self.attributes.find(name)
        return found.name if found else None

    def require(self, name: str) -> str:
        return self.attributes.require(name).name

    def row(self, row: int) -> dict[str, str]:
        return {column.name: column.text(row) for column in self.columns}

    def rows(self) -> Iterator[tuple[str, ...]]:
        for start in range(0, len(self), _ROWS_AT_ONCE):
            block = np.arange(start, min(start + _ROWS_AT_ONCE, len(self)))
            yield from zip(*(column.cells(block) for column in self.columns), strict=True)

    def blank_rows(self) -> Rows:
        """Each column is asked only about the rows that are blank so far, since every save waits for this."""
        rows = np.flatnonzero(self.columns[0].codes == 0) if self.columns else np.arange(0)
        for column in self.columns[1:]:
            rows = rows[column.codes[rows] == 0]
        return rows

    def filled_rows(self) -> Rows:
        """Those that are not blank altogether."""
        return np.delete(np.arange(len(self)), self.blank_rows())

    def take(self, rows: Rows | slice) -> "Table":
        return Table(tuple(column.take(rows) for column in self.columns))


def unused_name(name: str, taken: Iterable[str]) -> str:
    """The name itself or, if it is taken, the first free one of "name 2", "name 3"…"""
    taken = taken if isinstance(taken, set | dict) else set(taken)
    number = 1
    free = name
    while free in taken:
        number += 1
        free = f"{name} {number}"
    return free
