"""The .nbdesk project file: a zip of JSON and NumPy arrays. docs/project-format.md describes it."""

import os
import zipfile
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path

import msgspec
import numpy as np

from nbdesk import __version__
from nbdesk.document.document import Document
from nbdesk.document.history import Record
from nbdesk.document.state import Source, State
from nbdesk.document.stored import StoredColumn, TableReader, TableWriter, read_array, write_array
from nbdesk.model.settings import Settings
from nbdesk.sheets import ImportOptions
from nbdesk.sheets.files import refusing_os_errors, replacing
from nbdesk.table import Notice, Progress, Refusal, limits, no_progress

SUFFIX = ".nbdesk"
FORMAT = 1
_MANIFEST = "project.json"


@dataclass(frozen=True)
class _Version:
    format: int
    written_by: str = ""


@dataclass(frozen=True)
class _StoredSource:
    path: str | None
    beside: str | None
    """The path from the project's folder, which finds the source when both have been moved."""
    stamp: tuple[int, int]
    options: ImportOptions
    notices: tuple[Notice, ...]
    columns: list[StoredColumn]
    renamed: dict[str, str]
    pasted: str


@dataclass(frozen=True)
class _Manifest:
    format: int
    written_by: str
    columns: list[StoredColumn]
    settings: Settings
    form: dict[str, str] = field(default_factory=dict)
    source: _StoredSource | None = None
    pinned: tuple[str, ...] = ()
    history: tuple[Record, ...] = ()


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
        columns = writer.write(state.table, progress)
        source = _stored(state.source, writer, path, progress) if state.source else None
        write_array(archive, "row_ids.npy", state.row_ids.astype(np.int32))
        manifest = _Manifest(
            FORMAT, __version__, columns, state.settings, item, source, tuple(pinned), state.history
        )
        archive.writestr(_MANIFEST, msgspec.json.format(msgspec.json.encode(manifest)))


def open_project(path: Path, progress: Progress = no_progress) -> Document:
    if not path.exists():
        raise Refusal("no_such_file")
    with (
        refusing_os_errors("cannot_read", path),
        path.open("rb") as file,
        _refusing(),
        zipfile.ZipFile(file) as archive,
    ):
        if sum(member.file_size for member in archive.infolist()) > limits.UNPACKED_BYTES:
            raise Refusal("unpacks_too_large", limit=limits.UNPACKED_BYTES >> 20)
        text = archive.read(_MANIFEST)
        version = msgspec.json.decode(text, type=_Version)
        if version.format > FORMAT:
            raise Refusal("newer_project", format=version.format, version=version.written_by, known=FORMAT)
        manifest = msgspec.json.decode(text, type=_Manifest)
        reader = TableReader(archive)
        table = reader.read(manifest.columns, progress)
        source = _restored(manifest.source, reader, path) if manifest.source else None
        row_ids = read_array(archive, "row_ids.npy", "i", len(table)).astype(np.intp)
        if row_ids.min(initial=0) < 0:
            raise ValueError("a negative row id")
        manifest.settings.check(table.names)
    document = Document(
        State(table, manifest.settings, row_ids, source, manifest.history), path.name, path, manifest.form
    )
    document.pinned = set(manifest.pinned)
    return document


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
        raise Refusal("damaged", detail=str(error)[:200]) from None


def _stored(source: Source, writer: TableWriter, project: Path, progress: Progress) -> _StoredSource:
    path, beside = (str(source.path), _relative(source.path, project)) if source.path else (None, None)
    columns = writer.write(source.table, lambda _: progress(1))
    return _StoredSource(
        path, beside, source.stamp, source.options, source.notices, columns, source.renamed, source.pasted
    )


def _restored(stored: _StoredSource, reader: TableReader, project: Path) -> Source:
    path, table = _located(stored, project), reader.read(stored.columns, no_progress)
    return Source(path, stored.stamp, stored.options, stored.notices, table, stored.renamed, stored.pasted)


def _relative(source: Path, project: Path) -> str | None:
    try:
        return Path(os.path.relpath(source, project.absolute().parent)).as_posix()
    except ValueError:  # They are on different drives.
        return None


def _located(stored: _StoredSource, project: Path) -> Path | None:
    if stored.path is None:
        return None
    if stored.beside and not stored.beside.startswith(("/", "\\")):
        beside = Path(os.path.normpath(project.absolute().parent / stored.beside))
        if beside.exists():
            return beside
    return Path(stored.path)
