"""Everything that undo restores, as one value that is never changed in place."""

import threading
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path

import numpy as np

from nbdesk.document.cover import Cover, Handover
from nbdesk.document.history import Record
from nbdesk.document.sheet import NO_ROW, Sheet
from nbdesk.model.evaluation.judging import Judging
from nbdesk.model.kinds import Kind
from nbdesk.model.settings import ColumnSettings, Settings
from nbdesk.model.typed.arranging import by_class
from nbdesk.notices import Notice
from nbdesk.sheets import ImportOptions
from nbdesk.sheets.layout.imported import LikeSheet
from nbdesk.table import Column, ColumnId, Rows, Table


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
    """Its columns have the file's names, and the identities of the columns that they became."""
    row_ids: Rows
    pasted: str = ""
    like_sheets: tuple[LikeSheet, ...] = ()

    @property
    def origin(self) -> Path | str:
        """The file, or the text that was pasted."""
        return self.path or self.pasted


class RowCounter:
    """Gives out row ids. All the states of a document share one, so not even undo frees an id."""

    def __init__(self, first: int) -> None:
        self._next = first
        self._lock = threading.Lock()

    def take(self, count: int) -> Rows:
        with self._lock:
            first = self._next
            self._next += count
        return np.arange(first, first + count)


@dataclass(frozen=True, eq=False)
class State:
    table: Table
    settings: Settings
    row_ids: Rows
    """Each row's identity."""
    row_counter: RowCounter
    source: Source | None = None
    history: tuple[Record, ...] = ()
    sheet: Sheet | None = None
    judging: Judging = field(default_factory=Judging)
    test: Sheet | None = None
    """Labelled rows that the model is judged on, in place of its own."""
    cover: Cover = field(default_factory=Cover)
    handover: Handover | None = None
    """Only a classifier has one. Its model cannot be changed, and its history is not kept in its file."""

    @classmethod
    def of(cls, table: Table, settings: Settings, source: Source | None = None) -> "State":
        return cls(table, settings, np.arange(len(table)), RowCounter(len(table)), source)

    @property
    def is_classifier(self) -> bool:
        return self.handover is not None

    @property
    def class_column(self) -> Column | None:
        return None if self.settings.class_column is None else self.table[self.settings.class_column]

    @property
    def in_grid(self) -> "State":
        """What the data pane edits: the state itself or, for a typed model, its figures as a table."""
        typed = self.settings.typed
        if typed is None:
            return self
        settings = Settings({column.id: ColumnSettings() for column in typed.columns})
        return State(typed, settings, _numbered(len(typed)), RowCounter(len(typed)))

    @property
    def as_rows(self) -> Table:
        """The table as a script reads it. A typed model's has a row for each class."""
        if self.settings.typed is None or self.class_column is None:
            return self.table
        return by_class(self.settings.typed, self.class_column.name)

    @property
    def is_judged_as_usual(self) -> bool:
        """Whether the check is the default cross-validation, which is also how tuning judges a model."""
        return self.test is None and self.judging == Judging()

    def kind_of(self, name: str) -> Kind:
        return self.settings.kind_of(self.table[name].id)

    def ids_of(self, names: Iterable[str]) -> list[ColumnId]:
        """The identities of those columns, passing over names that the table lacks."""
        return [self.table[name].id for name in names if name in self.table]

    def rows_of(self, ids: Rows) -> Rows:
        """For each id, where the table has that row now, or `NO_ROW`."""
        rows = np.full(len(ids), NO_ROW)
        present = np.flatnonzero(np.isin(self.row_ids, ids[ids != NO_ROW]))
        present = present[np.argsort(self.row_ids[present])]
        is_there = np.isin(ids, self.row_ids[present])
        rows[is_there] = present[np.searchsorted(self.row_ids[present], ids[is_there])]
        return rows


@lru_cache(1)
def _numbered(count: int) -> Rows:
    """Row ids from 0. The same count gives the very same array, so that a grid keeps its selection."""
    return np.arange(count)
