"""Saves and opens a project: a zip of JSON and NumPy arrays."""

import zipfile
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

import msgspec
import numpy as np

from nbdesk import __version__
from nbdesk.document.document import Document
from nbdesk.document.project import schema
from nbdesk.document.project.archive import TableReader, TableWriter, write_array
from nbdesk.document.project.items import restored_record, stored_record
from nbdesk.document.project.migrations import FORMAT, migrated
from nbdesk.document.project.settings import restored_settings, stored_settings
from nbdesk.document.project.source import restored_source, stored_source
from nbdesk.document.state import State
from nbdesk.notices import Progress, Refusal, no_progress
from nbdesk.notices.files import cannot_read, damaged, newer_project, no_such_file, unpacks_too_large
from nbdesk.sheets.files import refusing_os_errors, replacing
from nbdesk.table import limits

SUFFIX = ".nbdesk"
_MANIFEST = "project.json"


def save_project(
    state: State,
    item: dict[str, str],
    path: Path,
    progress: Progress = no_progress,
    pinned: Iterable[str] = (),
) -> None:
    with (
        replacing(path) as file,
        zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive,
    ):
        writer = TableWriter(archive)
        project = schema.Project(
            format=FORMAT,
            written_by=__version__,
            columns=writer.write(state.table, progress),
            settings=stored_settings(state.settings),
            form=item,
            pinned=sorted(pinned),
            history=[stored_record(record) for record in state.history],
            source=stored_source(state.source, writer, path, progress) if state.source else None,
        )
        write_array(archive, "row_ids.npy", state.row_ids.astype(np.int32))
        archive.writestr(_MANIFEST, msgspec.json.format(msgspec.json.encode(project)))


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
        project = _current(archive.read(_MANIFEST))
        state = _restored_state(project, archive, path, progress)
    document = Document(state, path.name, path, project.form)
    document.pinned = set(project.pinned)
    return document


def _current(text: bytes) -> schema.Project:
    """The project in the current format, whichever it was written in."""
    version = msgspec.json.decode(text, type=schema.Version)
    if version.format > FORMAT:
        raise Refusal(newer_project(format=version.format, version=version.written_by, known=FORMAT))
    return msgspec.convert(migrated(msgspec.json.decode(text)), schema.Project, str_keys=True)


def _restored_state(
    project: schema.Project, archive: zipfile.ZipFile, path: Path, progress: Progress
) -> State:
    reader = TableReader(archive)
    table = reader.read(project.columns, progress)
    return State(
        table,
        restored_settings(project.settings, table.names),
        reader.read_row_ids("row_ids.npy", len(table)),
        restored_source(project.source, reader, path) if project.source else None,
        tuple(map(restored_record, project.history)),
    )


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
