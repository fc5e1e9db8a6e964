"""The sheets of an xlsx, xlsm, xlsb, xls or ods file as grids. Runs only in the child process."""

import re
import shutil
import tempfile
import zipfile
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import replace
from itertools import islice
from pathlib import Path

import python_calamine as calamine

from nbdesk.notices import Progress, Refusal
from nbdesk.notices.files import damaged, not_a_table, password, sheet_too_large, unpacks_too_large
from nbdesk.sheets.formats.marks import marks_of
from nbdesk.sheets.layout.grid import Area, Grid, letters
from nbdesk.table import limits
from nbdesk.table.builder import ColumnBuilder
from nbdesk.table.cells import cell_text
from nbdesk.table.column import Column

ZIP = b"PK\x03\x04"
OLE = b"\xd0\xcf\x11\xe0"
_BLOCK_CELLS = 500_000
_KEPT_DIGITS = 15


def unpacked_size(path: Path) -> int:
    with path.open("rb") as file:
        if file.read(4) != ZIP:
            return path.stat().st_size
    with _refusing(), zipfile.ZipFile(path) as archive:
        size = sum(member.file_size for member in archive.infolist())
        is_workbook = any(name.startswith("xl/") or name == "content.xml" for name in archive.namelist())
    if not is_workbook:
        raise Refusal(not_a_table())
    if size > limits.UNPACKED_BYTES:
        raise Refusal(unpacks_too_large(limit=limits.UNPACKED_BYTES >> 20))
    return size


@contextmanager
def _refusing() -> Iterator[None]:
    try:
        yield
    except calamine.PasswordError:
        raise Refusal(password()) from None
    except (Refusal, MemoryError, KeyboardInterrupt):
        raise
    except BaseException as error:  # A Rust panic arrives as a BaseException.
        if "limit exceeded" in str(error):
            raise MemoryError from None
        raise Refusal(damaged(detail=str(error)[:200])) from None


def _look_for_password(path: Path) -> None:
    """The library tells a password from damage only in a file with the right extension, in small letters."""
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        copy = Path(shutil.copyfile(path, Path(folder, "copy")))
        for suffix in (".xlsx", ".xls", ".ods"):
            copy = copy.rename(copy.with_suffix(suffix))
            try:
                calamine.CalamineWorkbook.from_path(copy).close()
            except calamine.PasswordError:
                raise
            except calamine.CalamineError:
                continue


class Workbook:
    def __init__(self, path: Path) -> None:
        self._path = path
        self._rounded: set[str] = set()
        """The texts of the numbers that had more digits than a workbook keeps."""
        with _refusing():
            self._book = self._open()
        sheets = [s for s in self._book.sheets_metadata if s.typ == calamine.SheetTypeEnum.WorkSheet]
        self.sheets = tuple(sheet.name for sheet in sheets)
        self.visible = [s.name for s in sheets if s.visible == calamine.SheetVisibleEnum.Visible]

    def _open(self) -> calamine.CalamineWorkbook:
        """By content, since extensions lie."""
        try:
            with self._path.open("rb") as file:
                return calamine.CalamineWorkbook.from_filelike(file)
        except calamine.CalamineError:
            _look_for_password(self._path)
            raise

    def grid(self, name: str, progress: Progress) -> Grid:
        """The whole sheet. Its marks are read on another core while the library reads the values."""
        with ThreadPoolExecutor(1) as beside:
            marks = beside.submit(marks_of, self._path, name)
            return replace(self.values(name, progress), marks=marks.result())

    def values(self, name: str, progress: Progress, first_rows: int | None = None) -> Grid:
        """The sheet without its marks or, for a glance, just its `first_rows`."""
        with _refusing():
            sheet = self._book.get_sheet_by_name(name)
            if sheet.start is None or sheet.end is None:
                return Grid([])
            _, left = sheet.start
            bottom, right = sheet.end
            try:
                limits.check_grid(bottom + 1, sheet.width)
            except Refusal:
                raise Refusal(sheet_too_large(cell=f"{letters(right)}{bottom + 1}")) from None
            builders = [ColumnBuilder() for _ in range(sheet.width)]
            rows = islice(sheet.iter_rows(), first_rows)
            if first_rows:
                bottom = min(bottom, first_rows - 1)
            done = 0
            while block := list(islice(rows, _BLOCK_CELLS // sheet.width + 1)):
                for builder, cells in zip(builders, zip(*block, strict=True), strict=True):
                    builder.add_typed(cells, self._text)
                done += len(block)
                progress(done / (bottom + 1))
            merges = tuple(
                Area(top, first - left, min(end, bottom), min(last, right) - left)
                for (top, first), (end, last) in sheet.merged_cell_ranges or ()
                if left <= first <= right and top <= bottom
            )
        columns = [builder.column(letters(left + position)) for position, builder in enumerate(builders)]
        return Grid(columns, merges, left)

    def _text(self, cell: object) -> str:
        text = cell_text(cell)
        if len(text) > _KEPT_DIGITS and text.isdigit() and text.endswith("0"):
            self._rounded.add(text)
        return text

    def has_rounded(self, column: Column) -> bool:
        return bool(self._rounded) and not self._rounded.isdisjoint(column.texts.all)


def _sheet_xml(path: Path) -> Iterator[bytes]:
    """The first megabytes of each sheet of an xlsx file."""
    if zipfile.is_zipfile(path):
        with zipfile.ZipFile(path) as archive:
            for name in archive.namelist():
                if re.fullmatch(r"xl/worksheets/[^/]+\.xml", name):
                    with archive.open(name) as part:
                        yield part.read(1 << 22)


def farthest_cell(path: Path) -> str | None:
    """The far corner that an xlsx file claims for its largest sheet."""
    corners = [
        (26 ** len(match[1]) * int(match[2]), (match[1] + match[2]).decode())
        for xml in _sheet_xml(path)
        if (match := re.search(rb'<dimension ref="\w+:([A-Z]{1,3})([0-9]{1,7})"', xml))
    ]
    return max(corners)[1] if corners else None
