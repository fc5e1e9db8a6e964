"""Tables as spreadsheets put them on the clipboard, and take them from it."""

import csv
import html
import io
import re
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import chain, repeat

from nbdesk.sheets.formats.dialect import guard_formula, unguard_formula, with_stray_quotes_escaped
from nbdesk.sheets.writing import fixed_decimals, typed_value

Block = list[list[str]]
_QUOTED_CELL = re.compile(r'"((?:[^"]++|"")*+)"(\t|\r?\n|\Z)')
_PLAIN_CELL = re.compile(r"([^\t\r\n]*)(\t|\r\n?|\n|\Z)")
_LINE_BREAK = '<br style="mso-data-placement:same-cell">'


def as_clipboard_text(rows: Iterable[Sequence[str]]) -> str:
    """Rows as Excel puts them on the clipboard."""
    text = io.StringIO()
    csv.writer(text, "excel-tab", lineterminator="\n").writerows(map(guard_formula, row) for row in rows)
    return text.getvalue()


def as_clipboard_html(rows: Iterable[Sequence[str]], marks: Sequence[str] = ()) -> str:
    """Each cell with its format, so that a spreadsheet does not read 007 as 7, or 4/6 as a date."""
    cell = lru_cache(1 << 16)(_html_cell)
    lines = ("<tr>" + "".join(map(cell, row, chain(marks, repeat(".")))) + "</tr>\n" for row in rows)
    body = "".join(lines)
    return f'<html><head><meta charset="utf-8"></head><body><table>\n{body}</table></body></html>'


def _html_cell(text: str, decimal_mark: str) -> str:
    """Excel reads `x:num` and `mso-number-format`; LibreOffice reads `sdval` and `sdnum`."""
    value = typed_value(text, decimal_mark)
    if isinstance(value, float):
        decimals = fixed_decimals(text, decimal_mark)
        shape = "0." + "0" * decimals if decimals else "General"
        style = f"mso-number-format:'{shape}'"
        return f'<td x:num="{value}" style="{style}" sdval="{value}" sdnum="1033;1033;{shape}">{text}</td>'
    if value is not None or not text:
        return f"<td>{text}</td>"
    lines = _LINE_BREAK.join(map(html.escape, text.splitlines()))
    # HTML folds spaces, unless they are spelled out.
    lines = lines.replace("  ", "&#32;&#32;")
    return f"""<td style="mso-number-format:'\\@';white-space:pre-wrap" sdnum="1033;0;@">{lines}</td>"""


def spreadsheet_block(text: str, page: str) -> Block:
    """The cells of a spreadsheet's text. Its HTML `page` tells which quotes are a cell's own.

    A spreadsheet quotes only a cell with a tab or a line break. So one cell that begins with a quote
    and a later one that ends with one look just like a single cell of several lines.
    """
    shown = _cells_of_page(page) if '"' in text else set()
    block: Block = []
    row: list[str] = []
    position = 0
    while position < len(text) or row:
        found = _QUOTED_CELL.match(text, position)
        if found and re.search(r'["\t\n]', found[1]) and _unspaced(found[1].replace('""', '"')) in shown:
            row.append(found[1].replace('""', '"'))
        else:
            found = _PLAIN_CELL.match(text, position)
            assert found
            row.append(found[1])
        position = found.end()
        if found[2] != "\t":
            block.append(row)
            row = []
    return block


def _cells_of_page(page: str) -> set[str]:
    from selectolax.lexbor import LexborHTMLParser

    return {_unspaced(cell.text()) for cell in LexborHTMLParser(page).css("td, th")}


def _unspaced(text: str) -> str:
    return "".join(text.split())


def text_block(text: str) -> Block:
    """The cells of a text from anywhere else, nbdesk included."""
    escaped, _strays = with_stray_quotes_escaped(text.encode("utf-8", "replace"), "\t")
    lines = csv.reader(io.StringIO(escaped.decode(), newline=""), "excel-tab")
    return [list(map(unguard_formula, line)) or [""] for line in lines]
