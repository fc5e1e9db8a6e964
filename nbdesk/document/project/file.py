"""Saves and opens a project: a zip of JSON and NumPy arrays."""

import zipfile
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

import msgspec

from nbdesk import __version__
from nbdesk.document.cover import Cover
from nbdesk.document.document import Document
from nbdesk.document.edits.typed import with_typed
from nbdesk.document.fingerprint import Fingerprint, fingerprint_of_archive
from nbdesk.document.project import schema
from nbdesk.document.project.archive import TableReader, TableWriter
from nbdesk.document.project.classifier import as_classifier, stored_classifier
from nbdesk.document.project.items import (
    restored_item,
    restored_record,
    stored_item,
    stored_record,
    with_rulings_from_table,
)
from nbdesk.document.project.migrations import FORMAT, Json, migrated
from nbdesk.document.project.migrations.format_6 import with_given_as_typed
from nbdesk.document.project.settings import (
    restored_judging,
    restored_settings,
    stored_judging,
    stored_settings,
)
from nbdesk.document.project.sheet import restored_sheet, stored_sheet
from nbdesk.document.project.source import restored_source, stored_source
from nbdesk.document.sheet import Sheet
from nbdesk.document.state import RowCounter, State
from nbdesk.notices import Progress, Refusal, no_progress
from nbdesk.notices.files import cannot_read, damaged, newer_project, no_such_file, unpacks_too_large
from nbdesk.sheets.files import refusing_os_errors, replacing
from nbdesk.table import ColumnId, Item, limits

SUFFIX = ".nbdesk"
_ROW_IDS = "row_ids.npy"
_MANIFEST = "project.json"
_FIRST_WITH_RULINGS = 5


def save_project(
    state: State,
    item: Item,
    path: Path,
    progress: Progress = no_progress,
    pinned: Iterable[ColumnId] = (),
    *,
    last_look: Callable[[], object] | None = None,
    comment: bytes = b"",
) -> Fingerprint:
    """`last_look` is called just before the old file is replaced. The `comment` is the zip file's."""
    with (
        replacing(path, last_look) as file,
        zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive,
    ):
        archive.comment = comment
        writer = TableWriter(archive)

        def stored(sheet: Sheet | None, role: str) -> schema.Sheet | None:
            return stored_sheet(sheet, role, archive, writer, path, progress) if sheet else None

        project = schema.Project(
            format=FORMAT,
            written_by=__version__,
            columns=writer.write(state.table, progress),
            settings=stored_settings(state.settings),
            form=stored_item(item),
            pinned=sorted(pinned),
            history=[stored_record(record) for record in state.history],
            source=stored_source(state.source, writer, path, progress) if state.source else None,
            sheet=stored(state.sheet, "sheet"),
            judging=stored_judging(state.judging),
            test=stored(state.test, "test"),
            typed=None if state.settings.typed is None else writer.write(state.settings.typed, no_progress),
            title=state.cover.title,
            note=state.cover.note,
            leaves_out_rare=state.cover.leaves_out_rare,
            classifier=stored_classifier(state, archive),
        )
        writer.write_row_ids(_ROW_IDS, state.row_ids)
        archive.writestr(_MANIFEST, msgspec.json.format(msgspec.json.encode(project)))
        return fingerprint_of_archive(archive)


def open_project(path: Path, progress: Progress = no_progress) -> Document:
    if not path.exists():
        raise Refusal(no_such_file())
    with (
        refusing_os_errors(cannot_read, path),
        path.open("rb") as file,
        _refusing(),
        zipfile.ZipFile(file) as archive,
    ):
        if sum(member.file_size for member in archive.infolist()) > limits.UNPACKED_BYTES:
            raise Refusal(unpacks_too_large(limit=limits.UNPACKED_BYTES >> 20))
        version, stored = _current(archive.read(_MANIFEST))
        project = msgspec.convert(stored, schema.Project, str_keys=True)
        state = _restored_state(project, archive, path, progress)
        if (prior_column := stored["settings"].get("prior_column")) is not None:
            state = with_given_as_typed(state, ColumnId(msgspec.convert(prior_column, int)))
        if project.classifier:
            state = as_classifier(state, project.classifier, archive)
    if version < _FIRST_WITH_RULINGS:
        state = with_rulings_from_table(state)
    document = Document(state, path.name, path, restored_item(project.form))
    document.fingerprint = fingerprint_of_archive(archive)
    document.pinned = set(map(ColumnId, project.pinned))
    return document


def comment_of(path: Path) -> bytes | None:
    """That of the zip file, which is quick to read. None if there is no such file."""
    try:
        with zipfile.ZipFile(path) as archive:
            return archive.comment
    except (OSError, zipfile.BadZipFile, ValueError, NotImplementedError):
        return None


def _current(text: bytes) -> tuple[int, Json]:
    """The format that it was written in, and the project in the current one."""
    version = msgspec.json.decode(text, type=schema.Version)
    if version.format > FORMAT:
        raise Refusal(newer_project(format=version.format, version=version.written_by, known=FORMAT))
    return version.format, migrated(msgspec.json.decode(text))


def _restored_state(
    project: schema.Project, archive: zipfile.ZipFile, path: Path, progress: Progress
) -> State:
    reader = TableReader(archive)
    table = reader.read(project.columns, progress)
    settings = restored_settings(project.settings, [column.id for column in table.columns])
    row_ids = reader.read_row_ids(_ROW_IDS, len(table))
    source = restored_source(project.source, reader, path) if project.source else None
    sheet = restored_sheet(project.sheet, "sheet", archive, reader, path) if project.sheet else None
    test = restored_sheet(project.test, "test", archive, reader, path) if project.test else None
    history = tuple(map(restored_record, project.history))
    # A new row must not get an id that anything still remembers.
    remembered = [int(row_ids.max(initial=-1)), *(record.row_id or 0 for record in history)]
    if source:
        remembered.append(int(source.row_ids.max(initial=-1)))
    if sheet:
        remembered.append(int(sheet.row_ids.max(initial=-1)))
    if settings.tuning:
        remembered += settings.tuning.witnesses
    counter = RowCounter(max(remembered) + 1)
    judging = restored_judging(project.judging)
    cover = Cover(project.title, project.note, project.leaves_out_rare)
    state = State(table, settings, row_ids, counter, source, history, sheet, judging, test, cover)
    if project.typed is None:
        return state
    if len(table) or settings.class_column is None or settings.tuning:
        raise ValueError("typed figures beside rows")
    return with_typed(state, reader.read(project.typed, no_progress))


@contextmanager
def _refusing() -> Iterator[None]:
    try:
        yield
    except Refusal:
        raise
    except (
        zipfile.BadZipFile,
        zlib.error,
        msgspec.MsgspecError,
        KeyError,
        ValueError,
        EOFError,
        RuntimeError,
    ) as error:
        raise Refusal(damaged(detail=str(error)[:200])) from None
