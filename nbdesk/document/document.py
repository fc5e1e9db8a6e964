"""The open document: its state, what can be undone, and whether it is saved."""

from dataclasses import dataclass, replace
from pathlib import Path
from typing import Protocol

from nbdesk.document.fingerprint import NO_FILE
from nbdesk.document.state import State
from nbdesk.paths import printable
from nbdesk.table import ColumnId, Item

Location = tuple[int, str | None]
"""A row, and perhaps a column."""


class Edit(Protocol):
    def apply(self, state: State) -> tuple[State, "Edit"]:
        """The new state, and the edit that undoes this one."""

    @property
    def location(self) -> Location | None:
        """Where in the table to look to see it."""


@dataclass(frozen=True, eq=False)
class _Step:
    label: str
    edit: Edit
    version: object
    """The document's version once the edit has been applied."""


class Document:
    def __init__(self, state: State, name: str, path: Path | None = None, item: Item | None = None) -> None:
        self.state = state
        self.name = printable(name)
        self.path = path
        """The project file, once there is one."""
        self.fingerprint = NO_FILE
        """The fingerprint of that file, as this document last read or wrote it."""
        self.is_file_intact = True
        """False while that file is gone or holds something else."""
        self.item = item or Item()
        """What the form holds. It is saved, but typing in it is not an edit."""
        self.pinned: set[ColumnId] = set()
        """The fields that keep their value from one recorded item to the next."""
        self.version = object()
        self.saved_version: object = self.version
        self._undo: list[_Step] = []
        self._redo: list[_Step] = []

    @property
    def is_modified(self) -> bool:
        return self.version is not self.saved_version or not self.is_file_intact

    @property
    def undo_label(self) -> str | None:
        return self._undo[-1].label if self._undo else None

    @property
    def redo_label(self) -> str | None:
        return self._redo[-1].label if self._redo else None

    def forget_labels(self) -> None:
        """Blanks the names of the undo steps, which are in a language that the user has left."""
        for steps in (self._undo, self._redo):
            steps[:] = [replace(step, label="") for step in steps]

    def do(self, label: str, edit: Edit) -> None:
        self._take(_Step(label, edit, object()), self._undo)
        self._redo.clear()

    def undo(self) -> Location | None:
        return self._take(self._undo.pop(), self._redo) if self._undo else None

    def redo(self) -> Location | None:
        return self._take(self._redo.pop(), self._undo) if self._redo else None

    def _take(self, step: _Step, way_back: list[_Step]) -> Location | None:
        self.state, inverse = step.edit.apply(self.state)
        way_back.append(_Step(step.label, inverse, self.version))
        self.version = step.version
        return step.edit.location
