"""Everything that undo restores, as one value that is never changed in place."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np

from nbdesk.document.history import Record
from nbdesk.model.settings import Settings
from nbdesk.notices import Notice
from nbdesk.sheets import ImportOptions
from nbdesk.table import Rows, Table
from nbdesk.table.column import Mask


@dataclass(frozen=True, eq=False)
class Source:
    """The file that the table came from, and what it held then."""

    path: Path | None
    """None for a table that was pasted."""
    stamp: tuple[int, int]
    """Its size and modification time."""
    options: ImportOptions
    notices: tuple[Notice, ...]
    table: Table
    renamed: dict[str, str] = field(default_factory=dict)
    """The file's name for each column that has another here."""
    pasted: str = ""


@dataclass(frozen=True, eq=False)
class State:
    table: Table
    settings: Settings
    row_ids: Rows
    """A number that stays with each row: its place in `source.table`, or a larger one if added here."""
    source: Source | None = None
    history: tuple[Record, ...] = ()

    @classmethod
    def of(cls, table: Table, settings: Settings, source: Source | None = None) -> "State":
        return cls(table, settings, np.arange(len(table)), source)

    def has_rows(self, ids: Iterable[int | None]) -> Mask:
        """For each id, whether the table has that row now."""
        wanted = np.array([-1 if each is None else each for each in ids], np.intp)
        return np.isin(wanted, self.row_ids[np.isin(self.row_ids, wanted)])

    def new_ids(self, count: int) -> Rows:
        first = max(int(self.row_ids.max(initial=-1)) + 1, len(self.source.table) if self.source else 0)
        # An id that the history remembers is not given to another row.
        first = max([first, *(record.row_id + 1 for record in self.history if record.row_id is not None)])
        return np.arange(first, first + count)
