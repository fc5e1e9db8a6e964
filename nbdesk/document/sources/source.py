"""A document's tie to the file that it came from."""

from dataclasses import replace
from pathlib import Path

import numpy as np

from nbdesk.document.document import Edit
from nbdesk.document.edits.basic import Replace
from nbdesk.document.state import Source, State
from nbdesk.model.guessing.start import starting_settings
from nbdesk.model.kinds import Kind
from nbdesk.model.settings import ColumnSettings
from nbdesk.notices import Progress
from nbdesk.sheets import Imported, ImportOptions, read_file, read_pasted
from nbdesk.sheets.folder import CLASS, FILE, TEXT
from nbdesk.table import Reading

_GONE = (0, 0)


def stamp_of(path: Path | None) -> tuple[int, int]:
    """Adding or removing a mail changes the time of its class's folder."""
    if path is None:
        return _GONE
    try:
        folders = [part for part in path.iterdir() if part.is_dir()] if path.is_dir() else []
        statuses = [part.stat() for part in (path, *folders)]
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
    return Source(path, stamp, options, imported.notices, imported.table, row_ids, pasted), imported


def starting_state(source: Source, imported: Imported, reading: Reading | None = None) -> State:
    known = dict.fromkeys(imported.overflow, ColumnSettings(Kind.IGNORE, "overflow"))
    if imported.is_mail:
        known = {FILE: ColumnSettings(Kind.IGNORE), TEXT: ColumnSettings(Kind.TEXT), CLASS: ColumnSettings()}
    return State.of(source.table, starting_settings(source.table, reading, known), source)


def adopted(state: State, path: Path) -> Edit:
    """The table has been written over its source, which now holds exactly these rows."""
    return Replace(
        source=Source(path.absolute(), stamp_of(path), ImportOptions(), (), state.table, state.row_ids)
    )
