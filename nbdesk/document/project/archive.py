"""Tables inside a project file."""

import io
import zipfile
from dataclasses import replace
from typing import Any

import msgspec
import numpy as np
from numpy.typing import NDArray

from nbdesk.document.project import schema
from nbdesk.notices import Progress
from nbdesk.table import Column, ColumnId, Rows, Table, limits
from nbdesk.table.column import PACKED, Packed, narrow
from nbdesk.table.texts import Texts

_TEXTS_PER_LINE = 20_000
"""One JSON value for a million texts would hold Python's lock long enough to stall the window."""


def write_array(archive: zipfile.ZipFile, name: str, array: NDArray[Any]) -> None:
    data = io.BytesIO()
    np.save(data, array, allow_pickle=False)
    # Measurements hardly compress, and trying is slow.
    archive.writestr(name, data.getbuffer(), zipfile.ZIP_STORED if array.dtype.kind == "f" else None)


def read_array(archive: zipfile.ZipFile, name: str, kind: str, length: int | None = None) -> NDArray[Any]:
    data = archive.read(name)
    header = io.BytesIO(data)
    try:
        np.lib.format.read_magic(header)
        shape, _, dtype = np.lib.format.read_array_header_1_0(header)
    except Exception as error:  # NumPy lets the errors of Python's own parser through.
        raise ValueError(f"{name}: {error}") from None
    if dtype.kind != kind or len(shape) != 1 or length not in (None, shape[0]):
        raise ValueError(f"{name} has the wrong shape or type")
    return np.frombuffer(data, dtype, shape[0], header.tell())


class TableWriter:
    """Writes a column once, however many tables have it."""

    def __init__(self, archive: zipfile.ZipFile) -> None:
        self._archive = archive
        self._folders: dict[int, str] = {}

    def write(self, table: Table, progress: Progress) -> list[schema.Column]:
        stored = []
        for done, column in enumerate(table.columns):
            progress(done / len(table.columns))
            if id(column.codes) not in self._folders:
                self._folders[id(column.codes)] = f"columns/{len(self._folders)}"
                self._write(column, self._folders[id(column.codes)])
            folder = self._folders[id(column.codes)]
            stored.append(
                schema.Column(
                    column.id, column.name, folder, schema.mark(column.decimal_mark), bool(column.packed)
                )
            )
        return stored

    def write_row_ids(self, name: str, ids: Rows) -> None:
        write_array(self._archive, name, ids.astype(np.int32))

    def _write(self, column: Column, folder: str) -> None:
        # Texts that no cell has any more stay out: what was typed and undone is not in the file.
        used = np.append(0, np.flatnonzero(column.text_counts()[1:]) + 1)
        renumbered = np.full(int(used[-1]) + 2, PACKED)
        renumbered[used] = np.arange(len(used))
        write_array(self._archive, f"{folder}/codes.npy", narrow(renumbered, len(used))[column.codes])
        with self._archive.open(f"{folder}/texts.jsonl", "w", force_zip64=True) as file:
            for start in range(0, len(used), _TEXTS_PER_LINE):
                texts = [column.texts.all[code] for code in used[start : start + _TEXTS_PER_LINE].tolist()]
                file.write(msgspec.json.encode(texts) + b"\n")
        if column.packed:
            write_array(self._archive, f"{folder}/values.npy", column.packed.values)
            write_array(self._archive, f"{folder}/decimals.npy", column.packed.decimals)


class TableReader:
    def __init__(self, archive: zipfile.ZipFile) -> None:
        self._archive = archive
        self._read: dict[str, Column] = {}

    def read(self, stored: list[schema.Column], progress: Progress) -> Table:
        columns = []
        for done, entry in enumerate(stored):
            progress(done / len(stored))
            if entry.folder not in self._read:
                self._read[entry.folder] = self._column(entry)
            cells = self._read[entry.folder]
            limits.check_size(len(cells), len(stored))
            columns.append(
                replace(cells, id=ColumnId(entry.id), name=entry.name, decimal_mark=entry.decimal_mark)
            )
        table = Table(tuple(columns))
        are_distinct = len(table.names) == len({column.id for column in columns}) == len(columns)
        if len({len(column) for column in columns}) != 1 or not are_distinct:
            raise ValueError("the columns do not make a table")
        return table

    def read_row_ids(self, name: str, length: int) -> Rows:
        ids = read_array(self._archive, name, "i", length).astype(np.intp)
        if ids.min(initial=0) < 0:
            raise ValueError("a negative row id")
        return ids

    def _column(self, entry: schema.Column) -> Column:
        codes = read_array(self._archive, f"{entry.folder}/codes.npy", "i")
        lines = self._archive.read(f"{entry.folder}/texts.jsonl").splitlines()
        texts = Texts(text for line in lines for text in msgspec.json.decode(line, type=list[str]))
        packed = None
        if entry.is_packed:
            values = read_array(self._archive, f"{entry.folder}/values.npy", "f", len(codes))
            decimals = read_array(self._archive, f"{entry.folder}/decimals.npy", "i", len(codes))
            packed = Packed(values.astype(float, copy=False), decimals.astype(np.int8), entry.decimal_mark)
            if packed.decimals[codes == PACKED].min(initial=0) < -1 or not np.isfinite(values).all():
                raise ValueError(f"{entry.folder} has impossible numbers")
        if codes.min(initial=0) < (PACKED if packed else 0) or codes.max(initial=0) >= len(texts):
            raise ValueError(f"{entry.folder} has codes without a text")
        return Column(entry.name, narrow(codes, len(texts)), texts, packed)
