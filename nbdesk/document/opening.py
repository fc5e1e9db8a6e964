"""Makes a document from a file of any sort, from pasted text, or from nothing."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from nbdesk.document.document import Document
from nbdesk.document.project import SUFFIX, open_project
from nbdesk.document.source import read_source, starting_state
from nbdesk.document.state import State
from nbdesk.model.settings import Kind
from nbdesk.model.start import starting_settings, with_choices
from nbdesk.sheets import ImportOptions
from nbdesk.table import Column, Progress, Table, no_progress


def open_document(
    path: Path, options: ImportOptions | None = None, progress: Progress = no_progress
) -> Document:
    if path.suffix.lower() == SUFFIX:
        return open_project(path, progress)
    return Document(starting_state(*read_source(path, options or ImportOptions(), progress)), path.name)


def pasted_document(text: str, name: str, progress: Progress = no_progress) -> Document:
    document = Document(starting_state(*read_source(text, ImportOptions(), progress)), name)
    document.saved_version = None
    return document


def new_document(
    name: str, columns: Sequence[str], rows: int = 0, kinds: Mapping[str, Kind] | None = None
) -> Document:
    """An empty table whose last column is the class."""
    table = Table(tuple(Column.blank(name, rows) for name in columns))
    return Document(
        State.of(table, with_choices(table, starting_settings(table), columns[-1], kinds or {})), name
    )
