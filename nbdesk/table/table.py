"""A table: named columns of one length, never changed in place."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from nbdesk.notices import Refusal
from nbdesk.notices.options import no_such_column
from nbdesk.table.cells import name_key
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

    def __contains__(self, name: object) -> bool:
        return name in self.positions

    def __getitem__(self, name: str) -> Column:
        return self.columns[self.positions[name]]

    def find(self, name: str) -> str | None:
        """The column that someone means by a name, whatever its case and spacing."""
        return name if name in self else self._by_key.get(name_key(name))

    def require(self, name: str) -> str:
        found = self.find(name)
        if found is None:
            raise Refusal(no_such_column(column=name, columns=self.names))
        return found

    @cached_property
    def _by_key(self) -> dict[str, str]:
        return {name_key(name): name for name in reversed(self.names)}

    def row(self, row: int) -> dict[str, str]:
        return {column.name: column.text(row) for column in self.columns}

    def rows(self) -> Iterator[tuple[str, ...]]:
        for start in range(0, len(self), _ROWS_AT_ONCE):
            block = np.arange(start, min(start + _ROWS_AT_ONCE, len(self)))
            yield from zip(*(column.cells(block) for column in self.columns), strict=True)

    def take(self, rows: Rows | slice) -> "Table":
        return Table(tuple(column.take(rows) for column in self.columns))


def unused_name(name: str, taken: Iterable[str]) -> str:
    """The name itself or, if it is taken, the first free one of "name 2", "name 3"…"""
    taken = taken if isinstance(taken, set | dict) else set(taken)
    number, free = 1, name
    while free in taken:
        number += 1
        free = f"{name} {number}"
    return free
