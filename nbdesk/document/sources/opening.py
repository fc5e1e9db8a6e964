"""Makes a document from a file of any sort, from pasted text, or from nothing."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from nbdesk.document.document import Document
from nbdesk.document.project.file import SUFFIX, open_project
from nbdesk.document.sources.reloading import read_source, starting_state
from nbdesk.document.state import State
from nbdesk.model.guessing.start import starting_settings, with_choices
from nbdesk.model.settings import ColumnSettings, Kind, Settings
from nbdesk.notices import Notice, Progress, no_progress
from nbdesk.notices.reading import ambiguous_number
from nbdesk.sheets import ImportOptions
from nbdesk.table import Column, Table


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


def given_document(name: str, table: Table) -> Document:
    """For a table whose columns are the class, its prior, and pieces of evidence."""
    settings = Settings(
        dict.fromkeys(table.names, ColumnSettings()), table.names[0], prior_column=table.names[1]
    )
    return Document(State.of(table, settings), name)


def read_rows(
    origin: Path | str, like: Table, options: ImportOptions | None = None, progress: Progress = no_progress
) -> tuple[Table, tuple[Notice, ...]]:
    """Just the table of a file or of pasted text, and what was skipped or guessed in reading it.

    Numbers that could be read two ways are read as they are in the table that it is `like`.
    """
    if isinstance(origin, Path) and origin.suffix.lower() == SUFFIX:
        return open_project(origin, progress).state.table, ()
    source, _ = read_source(origin, options or ImportOptions(), progress)
    doubtful = {each.args["column"]: each for each in source.notices if each.is_a(ambiguous_number)}
    marks = {name: like[own].decimal_mark for name in doubtful if (own := like.find(name))}
    columns = (
        replace(c.unpacked(), decimal_mark=marks[c.name]) if c.name in marks else c
        for c in source.table.columns
    )
    settled = [doubtful[name] for name in marks]
    return Table(tuple(columns)), tuple(each for each in source.notices if each not in settled)
