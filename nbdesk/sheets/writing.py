"""Tables to CSV and xlsx, with every text staying text."""

import csv
import datetime
import io
import re
import traceback
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from functools import lru_cache
from pathlib import Path
from typing import Any

from nbdesk.language.phrases import printed_width
from nbdesk.notices import Progress, Refusal
from nbdesk.notices.files import cell_too_long, too_long_for_excel
from nbdesk.sheets.drafts import new_draft, remove_draft
from nbdesk.sheets.files import replacing
from nbdesk.sheets.formats.dialect import guard_formula
from nbdesk.table import Table

EXCEL_ROWS = 1_048_576
EXCEL_CHARACTERS = 32_767
_LONGEST_DECIMAL = 16
_LONGEST_WHOLE = 11
"""In characters. Excel keeps 15 digits, and shows a longer whole number as 1.38E+10."""
_PROGRESS_ROWS = 2000
_NUMBER = re.compile(r"-?(?:0|[1-9][0-9]*)(?:\.([0-9]+))?")
_DATE = re.compile(r"(?:19[0-9][1-9]|19[1-9]0|2[0-9]{3})-[0-9]{2}-[0-9]{2}(?: [0-9]{2}:[0-9]{2}:[0-9]{2})?")
_SCIENTIFIC = re.compile(r"-?[1-9](?:\.[0-9]{1,14})?e-[0-9]{2}")


def watched_rows(table: Table, progress: Progress) -> Iterator[tuple[str, ...]]:
    for number, row in enumerate(table.rows()):
        if number % _PROGRESS_ROWS == 0:
            progress(number / len(table))
        yield row


def write_csv(table: Table, path: Path, progress: Progress) -> None:
    guard = lru_cache(1 << 16)(guard_formula)
    with replacing(path) as file:
        # Without the byte-order mark, Chinese Excel reads the file as GBK.
        text = io.TextIOWrapper(file, "utf-8-sig", newline="")
        writer = csv.writer(text)
        writer.writerow(map(guard, table.names))
        writer.writerows(map(guard, row) for row in watched_rows(table, progress))
        text.detach()


@contextmanager
def new_workbook(path: Path, in_order: bool = False) -> Iterator[Any]:
    """An XlsxWriter workbook. One whose rows are written `in_order` needs no memory for them."""
    import xlsxwriter

    packed = io.BytesIO()
    with replacing(path) as file, _scratch_folder(Path(file.name).parent) as scratch:
        book = xlsxwriter.Workbook(
            packed, {"tmpdir": str(scratch), "constant_memory": in_order, "use_zip64": True}
        )
        yield book
        try:
            book.close()
        except xlsxwriter.exceptions.FileCreateError as error:
            # The library leaves its zip open in those frames; it must go while its buffer is still there.
            traceback.clear_frames(error.args[0].__traceback__)
            raise error.args[0] from None
        file.write(packed.getbuffer())


@contextmanager
def _scratch_folder(parent: Path) -> Iterator[Path]:
    folder = new_draft(parent)
    folder.mkdir()
    try:
        yield folder
    finally:
        remove_draft(folder)


def write_text_cell(sheet: Any, row: int, column: int, text: str, style: Any = None) -> None:
    if len(text) > EXCEL_CHARACTERS:
        raise Refusal(cell_too_long(row=row - 1, limit=EXCEL_CHARACTERS))
    if text.startswith("<r>") and text.endswith("</r>"):
        # XlsxWriter would take it for ready-made XML; in pieces it is escaped.
        sheet.write_rich_string(row, column, text[0], text[1], text[2:], *([style] if style else []))
    else:
        sheet.write_string(row, column, text, style)


class CellWriter:
    """Writes a text as the number, date or truth value that it spells, so that it looks the same."""

    def __init__(self, book: Any, sheet: Any, style: Mapping[str, object] | None = None) -> None:
        self._sheet = sheet
        self._format = lru_cache(None)(lambda shape: book.add_format({**(style or {}), "num_format": shape}))
        self._plain = book.add_format(style) if style else None

    def write(self, row: int, position: int, text: str, mark: str) -> None:
        value = typed_value(text, mark)
        if isinstance(value, float):
            places = fixed_decimals(text, mark)
            style = self._format("0." + "0" * places) if places else self._plain
            self._sheet.write_number(row, position, value, style)
        elif isinstance(value, datetime.datetime):
            self._sheet.write_datetime(row, position, value, self._format("yyyy-mm-dd hh:mm:ss"[: len(text)]))
        elif isinstance(value, bool):
            self._sheet.write_boolean(row, position, value, self._plain)
        elif text:
            write_text_cell(self._sheet, row, position, text, self._plain)
        elif self._plain:
            self._sheet.write_blank(row, position, None, self._plain)


def check_fits_excel(table: Table) -> None:
    if len(table) >= EXCEL_ROWS:
        raise Refusal(too_long_for_excel(limit=EXCEL_ROWS - 1))


def write_xlsx(table: Table, path: Path, progress: Progress) -> None:
    check_fits_excel(table)
    with new_workbook(path, in_order=True) as book:
        sheet = book.add_worksheet()
        bold = book.add_format({"bold": True})
        sheet.freeze_panes(1, 0)
        for position, column in enumerate(table.columns):
            longest = max(map(printed_width, [column.name, *column.texts.all[:200]]))
            sheet.set_column(position, position, min(max(longest + 2, 10), 50))
            write_text_cell(sheet, 0, position, column.name, bold)
        writer = CellWriter(book, sheet)
        marks = [column.decimal_mark for column in table.columns]
        for row, cells in enumerate(watched_rows(table, progress), 1):
            for position, text in enumerate(cells):
                writer.write(row, position, text, marks[position])


def typed_value(text: str, mark: str) -> float | bool | datetime.datetime | None:
    """The value that Excel would show as this very text, if there is one."""
    pointed = text if mark == "." else text.translate(str.maketrans(",.", ".,"))
    number = _NUMBER.fullmatch(pointed)
    if number and len(text) <= (_LONGEST_DECIMAL if number[1] else _LONGEST_WHOLE):
        return float(pointed)
    if _SCIENTIFIC.fullmatch(text):
        return float(text)
    if _DATE.fullmatch(text):
        with suppress(ValueError):
            return datetime.datetime.fromisoformat(text)
    return {"TRUE": True, "FALSE": False}.get(text)


def fixed_decimals(number: str, mark: str) -> int:
    """How many decimals a spreadsheet must be told to show, where it would drop zeros at the end."""
    return len(number.partition(mark)[2]) if number[-1] == "0" and "e" not in number else 0
