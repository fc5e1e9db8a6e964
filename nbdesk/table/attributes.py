"""Columns without their cells: what each is called, and the identity that outlives its name."""

import random
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import NewType

from nbdesk.notices import Refusal
from nbdesk.notices.options import no_such_column
from nbdesk.table.cells import name_key

ColumnId = NewType("ColumnId", int)
_RANDOM = random.Random()


def new_column_id() -> ColumnId:
    """Random, since columns are also made by other processes and read from files. 53 bits fit JSON."""
    return ColumnId(_RANDOM.getrandbits(53))


@dataclass(frozen=True)
class Attribute:
    id: ColumnId
    name: str
    decimal_mark: str = "."


class Attributes:
    """Those of one table, in order, by name or by identity."""

    def __init__(self, attributes: Iterable[Attribute]) -> None:
        self._by_name = {each.name: each for each in attributes}
        self._by_id = {each.id: each for each in self._by_name.values()}

    def __iter__(self) -> Iterator[Attribute]:
        return iter(self._by_name.values())

    def __contains__(self, column: object) -> bool:
        return column in self._by_name or column in self._by_id

    def __getitem__(self, column: str | ColumnId) -> Attribute:
        return self._by_name[column] if isinstance(column, str) else self._by_id[column]

    def find(self, name: str) -> Attribute | None:
        """The column that someone means by a name, whatever its case and spacing."""
        return self._by_name.get(name) or self._by_key.get(name_key(name))

    def require(self, name: str) -> Attribute:
        found = self.find(name)
        if found is None:
            raise Refusal(no_such_column(column=name, columns=list(self._by_name)))
        return found

    @cached_property
    def _by_key(self) -> dict[str, Attribute]:
        return {name_key(name): each for name, each in reversed(self._by_name.items())}
