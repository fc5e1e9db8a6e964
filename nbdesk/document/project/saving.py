"""Writing a project where a file may be that someone else has saved since it was read.

The window can ask, so it refuses. A command cannot, and must not fail a script, so it keeps both.
"""

import shutil
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from nbdesk.document.document import Document
from nbdesk.document.fingerprint import NO_FILE, Fingerprint, fingerprint_of
from nbdesk.document.project.file import comment_of, save_project
from nbdesk.document.state import State
from nbdesk.notices import Notice, Progress, Refusal
from nbdesk.notices.files import changed_underneath, project_set_aside
from nbdesk.paths import unused_path
from nbdesk.sheets.files import is_same_file
from nbdesk.table.attributes import ColumnId
from nbdesk.table.item import Item

_EXPORTED = b"exported"
"""The comment of a project that a command made, and so could make again."""
_CLASSIFIER = b"classifier"


class Project(NamedTuple):
    """What is saved of a document, as it was at one moment."""

    state: State
    item: Item
    pinned: Sequence[ColumnId]

    @classmethod
    def of(cls, document: Document) -> "Project":
        return cls(document.state, document.item, sorted(document.pinned))


def save_unless_changed(
    project: Project, path: Path, expected: Fingerprint | None, progress: Progress
) -> Fingerprint:
    """Saves, unless the file there no longer has the `expected` fingerprint. None replaces any file."""

    def last_look() -> None:
        if expected is not None and fingerprint_of(path) not in (expected, NO_FILE):
            raise Refusal(changed_underneath(file=path.name))

    return save_project(project.state, project.item, path, progress, project.pinned, last_look=last_look)


def export_project(document: Document, item: Item, path: Path) -> Notice | None:
    """Saves without asking.

    If that replaces work that is nowhere else, a copy is kept, and the notice says where.
    """
    aside = unused_path(path.with_stem(f"{path.stem} (replaced)"))
    is_update = is_same_file(path, document.path)

    def last_look() -> None:
        is_known = fingerprint_of(path) in (NO_FILE, document.fingerprint)
        if not is_known and _holds_own_work(path):
            shutil.copyfile(path, aside)

    comment = b"" if is_update and _holds_own_work(path) else _EXPORTED
    if document.state.is_classifier:
        comment = _CLASSIFIER
    save_project(document.state, item, path, pinned=document.pinned, last_look=last_look, comment=comment)
    return project_set_aside(file=path.name, copy=aside.name) if aside.exists() else None


def export_classifier(classifier: State, path: Path) -> Notice | None:
    return export_project(Document(classifier, path.name), Item(), path)


def seems_classifier(path: Path) -> bool:
    """Tells by the zip file's comment, without opening the project."""
    return comment_of(path) == _CLASSIFIER


def _holds_own_work(path: Path) -> bool:
    return comment_of(path) not in (None, _EXPORTED, _CLASSIFIER)
