"""Reads a file of any supported format in this process."""

from dataclasses import replace
from pathlib import Path

import numpy as np

from nbdesk.notices import Progress, Refusal
from nbdesk.notices.files import no_data, no_such_sheet, not_a_table
from nbdesk.notices.reading import digits_lost, encoding_guessed, sheet_chosen, uncomputed_formulas
from nbdesk.sheets.formats.decoding import as_utf8, detect
from nbdesk.sheets.formats.delimited import read_delimited
from nbdesk.sheets.formats.dialect import start_of
from nbdesk.sheets.formats.html import is_markup, read_html
from nbdesk.sheets.formats.workbook import Workbook
from nbdesk.sheets.layout.finding import find_table
from nbdesk.sheets.layout.imported import Imported, ImportOptions
from nbdesk.table.cells import name_key

_SUBSTANTIAL_ROWS = 5
_PIVOT_CORNERS = ("Row Labels", "行标签")


def read_text_file(path: Path, options: ImportOptions, progress: Progress) -> Imported:
    data = path.read_bytes()
    encoding = options.encoding or detect(data)
    # Every encoding agrees on ASCII, and the Unicode forms identify themselves.
    is_guess = not (options.encoding or encoding.lower().startswith("utf") or data.isascii())
    if options.encoding or encoding != "utf-8":
        data = as_utf8(data, encoding, progress)
    try:
        imported = read_text(data, replace(options, sheet=None, encoding=encoding), progress)
    except UnicodeDecodeError:
        # UTF-8 is checked only as its cells are read. This finds the line to name in the refusal.
        as_utf8(data, encoding, progress)
        raise
    guessed = (encoding_guessed(encoding=encoding),) if is_guess else ()
    return replace(imported, notices=guessed + imported.notices)


def read_text(data: bytes, options: ImportOptions, progress: Progress) -> Imported:
    """`data` is UTF-8."""
    if not data or data.isspace():
        raise Refusal(no_data())
    if is_markup(start_of(data)):
        return find_table(read_html(data.decode()), replace(options, separator=None))
    if data.startswith((b"%PDF", b"{\\rtf", b'{"', b"[{", b"{\n", b"[\n")) or data.count(0, 0, 4096) > 3:
        raise Refusal(not_a_table())
    grid, separator, notices = read_delimited(data, options.separator, progress)
    imported = find_table(grid, replace(options, separator=separator))
    return replace(imported, notices=(*imported.notices, *notices))


def read_workbook(path: Path, options: ImportOptions, progress: Progress) -> Imported:
    """The chosen sheet, or the first with a real table on it, or else the one with the most cells."""
    options = replace(options, encoding=None, separator=None)
    book = Workbook(path)
    names = book.visible
    if options.sheet is not None:
        names = [name for name in book.sheets if name_key(name) == name_key(options.sheet)]
        names = [options.sheet] if options.sheet in names else names
        if not names:
            raise Refusal(no_such_sheet(sheet=options.sheet, sheets=list(book.sheets)))
    candidates = []
    for name in names:
        try:
            candidates.append(find_table(book.grid(name, progress), replace(options, sheet=name)))
        except Refusal as refusal:
            if not refusal.notice.is_a(no_data):
                raise
        else:
            if _is_substantial(candidates[-1]):
                del candidates[:-1]
                break
    if not candidates:
        raise Refusal(no_data())
    best = max(candidates, key=_cells)
    notices = list(best.notices)
    if len(book.sheets) > 1 and options.sheet is None:
        notices.insert(0, sheet_chosen(sheet=best.found.sheet, count=len(book.sheets)))
    if rounded := [each.name for each in best.table.columns if book.has_rounded(each)]:
        notices.append(digits_lost(columns=rounded))
    if book.has_uncomputed_formulas():
        notices.append(uncomputed_formulas())
    return replace(best, notices=tuple(notices), sheets=book.sheets)


def _cells(imported: Imported) -> int:
    return sum(int(np.count_nonzero(column.codes)) for column in imported.table.columns)


def _is_substantial(imported: Imported) -> bool:
    """Not a cover page, a legend or a pivot table."""
    table = imported.table
    if table.names[0] in _PIVOT_CORNERS:
        return False
    if len(table) < _SUBSTANTIAL_ROWS or _cells(imported) < len(table) * len(table.columns) / 2:
        return False
    return len(table.columns) > 2 or (len(table.columns) == 2 and len(table) > 4 * _SUBSTANTIAL_ROWS)
