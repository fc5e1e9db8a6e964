"""A document's tie to the file that it came from."""

from dataclasses import replace
from pathlib import Path

import numpy as np

from nbdesk.document.document import Edit
from nbdesk.document.edits.basic import Replace
from nbdesk.document.state import Source, State
from nbdesk.model.fitting.count_column import counts_in
from nbdesk.model.guessing.column_kind import guess_kind
from nbdesk.model.guessing.start import starting_settings
from nbdesk.model.kinds import Guess, Kind
from nbdesk.model.settings import ColumnSettings
from nbdesk.notices import Notice, Progress
from nbdesk.notices.layout import sheet_without_class, sheets_alike
from nbdesk.sheets import Imported, ImportOptions, read_file, read_pasted
from nbdesk.sheets.layout.imported import Declared
from nbdesk.sheets.shelving import shelving_of
from nbdesk.table import Column, Reading

_GONE = (0, 0)
_SETTLED = {
    Declared.TEXT: ColumnSettings(Kind.TEXT),
    Declared.IGNORED: ColumnSettings(Kind.IGNORE),
    Declared.ROW_NAMES: ColumnSettings(Kind.IGNORE, Guess.ID),
    Declared.OVERFLOW: ColumnSettings(Kind.IGNORE, Guess.OVERFLOW),
}


def stamp_of(path: Path | None) -> tuple[int, int]:
    """A file's size and time. A folder has those of its classes' folders, which change with each mail."""
    if path is None:
        return _GONE
    try:
        statuses = [part.stat() for part in (shelving_of(path).folders() if path.is_dir() else [path])]
    except OSError:
        return _GONE
    return sum(each.st_size for each in statuses), max(each.st_mtime_ns for each in statuses)


def has_changed(source: Source) -> bool:
    """A file that has gone has nothing to reload, so it does not count as changed."""
    return stamp_of(source.path) not in (source.stamp, _GONE)


def read_source(origin: Path | str, options: ImportOptions, progress: Progress) -> tuple[Source, Imported]:
    """Reads a file, or text that was pasted."""
    path = origin.absolute() if isinstance(origin, Path) else None
    stamp = stamp_of(path)
    imported = read_file(path, options, progress) if path else read_pasted(str(origin), options, progress)
    options = replace(options.applied(imported.found), sheet=imported.found.sheet)
    row_ids = np.arange(len(imported.table))
    pasted = "" if path else str(origin)
    source = Source(
        path, stamp, options, imported.notices, imported.table, row_ids, pasted, imported.like_sheets
    )
    return source, imported


def sheet_offers(state: State) -> list[Notice]:
    """A sheet like the table's can be added to it or, if it has no classes, be classified."""
    if state.source is None or not state.source.like_sheets:
        return []
    read = state.source.table
    column = state.settings.class_column
    class_name = read[column].name if column in read and column is not None else None
    unlabelled = [sheet.name for sheet in state.source.like_sheets if class_name in sheet.lacks]
    labelled = [sheet.name for sheet in state.source.like_sheets if sheet.name not in unlabelled]
    offers = [sheet_without_class(sheet=name) for name in unlabelled]
    return [sheets_alike(sheets=labelled), *offers] if labelled else offers


def starting_state(source: Source, imported: Imported, reading: Reading | None = None) -> State:
    table = source.table
    declarations = imported.declared
    if reading is None or reading == Reading():
        reading = Reading(tuple(word for word in Reading().missing_words if word not in declarations.values))
    known = {name: _as_declared(table[name], each, reading) for name, each in declarations.columns.items()}
    return State.of(table, starting_settings(table, reading, known, declarations.class_column), source)


def _as_declared(column: Column, declared: Declared, reading: Reading) -> ColumnSettings:
    if declared in _SETTLED:
        return _SETTLED[declared]
    if declared is Declared.WEIGHTS:
        _counts, is_bad = counts_in(column, reading)
        if is_bad.any():
            return ColumnSettings(Kind.IGNORE, Guess.WEIGHTS)
        return ColumnSettings(Kind.COUNT, Guess.FREQUENCIES)
    guessed = guess_kind(column, reading)
    if declared is Declared.TEXT_OR_IGNORED:
        return guessed if guessed.kind in (Kind.TEXT, Kind.IGNORE) else _SETTLED[Declared.IGNORED]
    # An ID is declared as a number or a category like any other column.
    if guessed.guess in (Guess.ID, Guess.CONSTANT, Guess.BLANK):
        return guessed
    if declared is Declared.NUMBER:
        return ColumnSettings(Kind.NUMBER, Guess.VALUES)
    return guessed if guessed.kind is Kind.CATEGORY else ColumnSettings(Kind.CATEGORY, Guess.DECLARED)


def adopted(state: State, path: Path) -> Edit:
    """Makes the file that the table has just been written to its source, with nothing left to merge."""
    return Replace(
        source=Source(path.absolute(), stamp_of(path), ImportOptions(), (), state.table, state.row_ids)
    )
