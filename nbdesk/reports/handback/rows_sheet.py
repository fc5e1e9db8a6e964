"""The first sheet of the workbook that is handed back: the rows, ready to filter and to print."""

import math
from typing import Any

import numpy as np

from nbdesk.language import _
from nbdesk.language.phrases import printed_width
from nbdesk.notices import Progress
from nbdesk.reports.handback.content import Handback
from nbdesk.reports.handback.styles import CELL, HEADING, LINE_POINTS, MARKED, line_count, set_up_page
from nbdesk.sheets.writing import CellWriter, watched_rows, write_text_cell
from nbdesk.table import Column

_PERCENTAGE = '[<0.0005]"< 0.1%";[>=0.9995]"> 99.9%";0.0%'
"""As in the window, it is never 0 % or 100 % unless it is exactly that."""
_CERTAIN = ("0", "1")
_MEASURED_ROWS = 500
_NARROWEST = 6
_WIDEST = 40
_SHARE_WIDTH = 9
_MOST_LINES = 12
_FILTER_BUTTON = 14
_PORTRAIT_WIDTH = 100
"""The characters that fit across an upright page."""
_LEGIBLE_WIDTH = 300
"""Across a page on its side, at nearly half their size."""


def write_rows(book: Any, handback: Handback, progress: Progress) -> None:
    table = handback.table
    sheet = book.add_worksheet(handback.name)
    widths = [_width(column, column.name in handback.shares) for column in table.columns]
    _lay_out(book, sheet, handback, widths)
    wrapping = [position for position, width in enumerate(widths) if width >= _WIDEST]
    plain = CellWriter(book, sheet, CELL)
    marked = CellWriter(book, sheet, CELL | MARKED)
    writers = [marked if column.name in handback.marked else plain for column in table.columns]
    is_share = [column.name in handback.shares for column in table.columns]
    rounded = book.add_format(CELL | {"num_format": _PERCENTAGE, "align": "right", "indent": 1})
    exact = book.add_format(CELL | {"num_format": "0%", "align": "right", "indent": 1})
    for row, cells in enumerate(watched_rows(table, progress), 1):
        # Not every spreadsheet fits a row to its wrapped text on opening.
        lines = max((line_count(cells[position], _WIDEST) for position in wrapping), default=1)
        if lines > 1:
            sheet.set_row(row, LINE_POINTS * min(lines, _MOST_LINES))
        for position, text in enumerate(cells):
            if text and is_share[position]:
                sheet.write_number(row, position, float(text), exact if text in _CERTAIN else rounded)
            else:
                writers[position].write(row, position, text, table.columns[position].decimal_mark)


def _lay_out(book: Any, sheet: Any, handback: Handback, widths: list[float]) -> None:
    table = handback.table
    shown = {}
    for position, (column, width) in enumerate(zip(table.columns, widths, strict=True)):
        sheet.set_column(position, position, width, None, {"hidden": column.name in handback.hidden})
        if column.name not in handback.hidden:
            shown[column.name] = width
    lines = max(line_count(name, width) for name, width in shown.items())
    sheet.set_row(0, LINE_POINTS * lines + _FILTER_BUTTON)
    heading = book.add_format(HEADING)
    for position, name in enumerate(table.names):
        write_text_cell(sheet, 0, position, name, heading)
    sheet.freeze_panes(1, 1)
    sheet.autofilter(0, 0, len(table), len(table.columns) - 1)
    sheet.repeat_rows(0)
    set_up_page(sheet)
    if sum(shown.values()) > _PORTRAIT_WIDTH:
        sheet.set_landscape()
    if sum(shown.values()) > _LEGIBLE_WIDTH and (essential := handback.essential):
        identity = table.positions[essential.identity]
        sheet.repeat_columns(identity, identity)
        sheet.print_area(0, table.positions[essential.first_result], len(table), len(table.columns) - 1)
        sheet.set_header(
            "&L" + _("The sheet's other columns are in the file, and would be too small to print.")
        )


def _width(column: Column, is_share: bool) -> float:
    """A long name goes on two lines, and long texts on several."""
    widest = _SHARE_WIDTH
    if not is_share:
        filled = np.flatnonzero(column.codes)
        measured = filled[:: len(filled) // _MEASURED_ROWS + 1]
        widest = max(map(printed_width, column.cells(measured)), default=0)
    words = column.name.split() if column.name.isascii() else column.name
    for_name = max(math.ceil(printed_width(column.name) / 2), *map(printed_width, words), _NARROWEST)
    # Capitals, and bold letters, are wider than the digit that Excel measures in.
    return min(max(widest, for_name) * 1.1, _WIDEST) + 1.5
