"""A document's tie to the file that it came from: noticing a change, and reading it again."""

from dataclasses import replace
from pathlib import Path

import numpy as np

from nbdesk.document.document import Edit
from nbdesk.document.edits.basic import Replace
from nbdesk.document.edits.cells import append_rows
from nbdesk.document.edits.columns import rename_column
from nbdesk.document.history import Record
from nbdesk.document.state import Source, State
from nbdesk.model.guessing.start import starting_settings
from nbdesk.model.settings import ColumnSettings, Kind
from nbdesk.notices import Notice, Progress
from nbdesk.notices.editing import (
    added_rows_going,
    columns_going,
    deleted_columns,
    deleted_rows,
    edited_cells,
    moved_columns,
)
from nbdesk.sheets import Imported, ImportOptions, read_file, read_pasted
from nbdesk.sheets.folder import CLASS, FILE, TEXT
from nbdesk.table import Column, Reading, Rows, Table


def stamp_of(path: Path | None) -> tuple[int, int]:
    """Adding or removing a mail changes the time of its class's folder."""
    try:
        parts = (
            [path, *(part for part in path.iterdir() if part.is_dir())] if path and path.is_dir() else [path]
        )
        statuses = [part.stat() for part in parts if part]
    except OSError:
        statuses = []
    return sum(each.st_size for each in statuses), max((each.st_mtime_ns for each in statuses), default=0)


def has_changed(source: Source) -> bool:
    """A file that has gone has nothing to reload, so it does not count as changed."""
    return stamp_of(source.path) not in (source.stamp, (0, 0))


def read_source(origin: Path | str, options: ImportOptions, progress: Progress) -> tuple[Source, Imported]:
    """Reads a file, or text that was pasted."""
    path = origin.absolute() if isinstance(origin, Path) else None
    stamp = stamp_of(path)
    imported = read_file(path, options, progress) if path else read_pasted(str(origin), options, progress)
    options = replace(options.applied(imported.found), sheet=imported.found.sheet)
    return Source(
        path, stamp, options, imported.notices, imported.table, pasted="" if path else str(origin)
    ), imported


def starting_state(source: Source, imported: Imported, reading: Reading | None = None) -> State:
    known = dict.fromkeys(imported.overflow, ColumnSettings(Kind.IGNORE, "overflow"))
    if imported.is_mail:
        known = {FILE: ColumnSettings(Kind.IGNORE), TEXT: ColumnSettings(Kind.TEXT), CLASS: ColumnSettings()}
    return State.of(source.table, starting_settings(source.table, reading, known), source)


def reloaded(state: State, fresh: State, keep_guesses: bool) -> Edit:
    """Takes the cells from `fresh`, and keeps names, kinds, settings and the rows that were added here.

    After a correction to the import options the old guesses rest on a misreading, and are not kept.
    """
    assert state.source and fresh.source
    for here, there in state.source.renamed.items():
        if there in fresh.table and here not in fresh.table:
            fresh, _ = rename_column(there, here).apply(fresh)
    old, new = state.settings, fresh.settings
    kept = {
        name: own
        for name, own in old.columns.items()
        if name in fresh.table and (keep_guesses or not own.guess)
    }
    settings = replace(old, reading=new.reading).for_columns(new.columns | kept)
    if settings.class_column is None or (old.class_is_guess and not keep_guesses):
        settings = replace(
            settings,
            class_column=new.class_column,
            class_is_guess=new.class_is_guess,
            smoothing=new.smoothing,
        )
    if settings.tuning:
        # Rows get new ids, so from here on only their number tells how much has changed.
        settings = replace(settings, tuning=replace(settings.tuning, witnesses={}))
    added = state.table.take(_added_rows(state))
    ids = {}
    if len(added) and any(name in fresh.table for name in added.names):
        ids = dict(
            zip(state.row_ids[_added_rows(state)].tolist(), fresh.new_ids(len(added)).tolist(), strict=True)
        )
        fresh, _ = append_rows(fresh, added).apply(fresh)
    history = _renumbered(state, ids)
    return Replace(
        table=fresh.table, settings=settings, row_ids=fresh.row_ids, source=fresh.source, history=history
    )


def _renumbered(state: State, ids: dict[int, int]) -> tuple[Record, ...]:
    return tuple(
        each if each.row_id is None else replace(each, row_id=ids.get(each.row_id)) for each in state.history
    )


def adopted(state: State, path: Path) -> Edit:
    """The table has been written over its source, which now holds exactly these rows."""
    source = Source(path.absolute(), stamp_of(path), ImportOptions(), (), state.table)
    history = _renumbered(state, {old: new for new, old in enumerate(state.row_ids.tolist())})
    return Replace(source=source, row_ids=np.arange(len(state.table)), history=history)


def _added_rows(state: State) -> Rows:
    return np.flatnonzero(state.row_ids >= len(state.source.table if state.source else ()))


def local_edits(state: State, fresh: Table, name_lost_columns: bool = True) -> list[Notice]:
    """What reloading, which would bring the table `fresh`, would undo."""
    assert state.source
    before, renamed = state.source.table, state.source.renamed
    rows = np.flatnonzero(state.row_ids < len(before))
    pairs = {name: renamed.get(name, name) for name in state.table.names}
    notices = []
    for here, there in pairs.items():
        if there in before and len(
            changed := _differing(state.table[here], rows, before[there], state.row_ids[rows])
        ):
            row = int(changed[0])
            old, new = before[there].text(state.row_ids[row]), state.table[here].text(row)
            notices.append(edited_cells(column=here, count=len(changed), row=row, old=old, new=new))
    if deleted := len(before) - len(rows):
        notices.append(deleted_rows(count=deleted))
    going = [here for here, there in pairs.items() if there not in fresh and here not in fresh]
    # Other import options are expected to bring other columns; only those made here are a loss.
    if lost := [name for name in going if name_lost_columns or pairs[name] not in before]:
        notices.append(columns_going(columns=lost))
    if back := [name for name in before.names if name not in pairs.values() and name in fresh]:
        notices.append(deleted_columns(columns=back))
    if [name for name in pairs.values() if name in before] != [
        n for n in before.names if n in pairs.values()
    ]:
        notices.append(moved_columns())
    if len(added := _added_rows(state)) and len(going) == len(pairs):
        notices.append(added_rows_going(count=len(added)))
    return notices


def _differing(here: Column, rows: Rows, there: Column, places: Rows) -> Rows:
    if here.texts is there.texts:
        # A new value is always written as a code, so equal codes are equal cells, packed or not.
        suspect = here.codes[rows] != there.codes[places]
        rows, places = rows[suspect], places[suspect]
    return rows.compress([a != b for a, b in zip(here.cells(rows), there.cells(places), strict=True)])
