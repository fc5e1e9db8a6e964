"""Tables to and from the system's clipboard."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from PySide6.QtCore import QMimeData
from PySide6.QtWidgets import QApplication

from nbdesk.sheets import ImportOptions
from nbdesk.sheets.clipboard import (
    Block,
    as_clipboard_html,
    as_clipboard_text,
    spreadsheet_block,
    text_block,
)

_DECIMAL_MARKS = "application/x-nbdesk-decimal-marks"
"""Goes with copied cells, one mark per column, so that 1,625 means the same wherever it is pasted."""
_FROM_CALC = "application/x-libreoffice-tsvc"
"""Calc's plain text has spaces for a cell's line breaks, which this keeps."""


class PastedTable(NamedTuple):
    text: str
    options: ImportOptions


def copy_rows(rows: Sequence[Sequence[str]], decimal_marks: Sequence[str] = ()) -> None:
    data = QMimeData()
    data.setText(as_clipboard_text(rows))
    data.setHtml(as_clipboard_html(rows, decimal_marks))
    data.setData(_DECIMAL_MARKS, ("".join(decimal_marks) or "-").encode())
    QApplication.clipboard().setMimeData(data)


def pasted_cells() -> tuple[Block, list[str]]:
    """The cells, and their columns' decimal marks if they were copied in nbdesk."""
    data = QApplication.clipboard().mimeData() or QMimeData()
    marks = [mark for mark in data.data(_DECIMAL_MARKS).toStdString() if mark in ".,"]
    return _spreadsheet_block(data) or text_block(data.text()), marks


def pasted_table() -> PastedTable | None:
    """For the reader of files. Cells from a spreadsheet are never cut at their commas."""
    data = QApplication.clipboard().mimeData() or QMimeData()
    block = _spreadsheet_block(data)
    text = as_clipboard_text(block) if block else data.text()
    if not text.strip():
        return None
    return PastedTable(text, ImportOptions(separator="\t" if block else None))


def _spreadsheet_block(data: QMimeData) -> Block | None:
    text = data.text()
    if data.hasFormat(_DECIMAL_MARKS):
        return text_block(text)
    if data.hasFormat(_FROM_CALC):
        text = data.data(_FROM_CALC).toStdString().rstrip("\0")
    page = data.html()
    return spreadsheet_block(text, page) if re.search("<t[dh]", page, re.IGNORECASE) else None
