"""The largest table of a web page as a grid. Many systems export one and call it .xls."""

import re

from nbdesk.notices import Refusal
from nbdesk.notices.files import page_without_table
from nbdesk.sheets.layout.grid import Area, Grid, letters
from nbdesk.table import Column, limits

_START = re.compile(r"\s*<(?:!doctype|html|head|meta|body|table|style|div|\?xml|!--)", re.IGNORECASE)


def is_markup(text: str) -> bool:
    return bool(_START.match(text))


def read_html(text: str) -> Grid:
    from selectolax.lexbor import LexborHTMLParser, SelectolaxError

    # A parsed page takes hundreds of bytes for each cell.
    limits.check_grid(text.count("<tr") + text.count("<TR"), 1)
    try:
        page = LexborHTMLParser(text)
    except SelectolaxError:
        # Any text at all is HTML to a parser, so only memory can have failed.
        raise MemoryError from None
    page.strip_tags(["script", "style"])
    for line_break in page.css("br"):
        line_break.replace_with("\n")
    tables = [table.css("tr") for table in page.css("table") if len(table.css("table")) == 1]
    if not any(tables):
        raise Refusal(page_without_table())
    rows = max(tables, key=len)
    columns: list[list[str]] = []
    covered_until: list[int] = []
    merges = []
    for top, row in enumerate(rows):
        left = 0
        for cell in (node for node in row.iter() if node.tag in ("td", "th")):
            while left < len(columns) and covered_until[left] > top:
                left += 1
            down, across = (_span(cell.attributes.get(name)) for name in ("rowspan", "colspan"))
            limits.check_grid(len(rows), left + across)
            while len(columns) < left + across:
                columns.append([""] * len(rows))
                covered_until.append(0)
            columns[left][top] = cell.text().strip()
            covered_until[left : left + across] = [top + down] * across
            if down > 1 or across > 1:
                merges.append(Area(top, left, min(top + down, len(rows)) - 1, left + across - 1))
            left += across
    return Grid(
        [Column.of(letters(position), cells) for position, cells in enumerate(columns)], tuple(merges)
    )


def _span(text: str | None) -> int:
    return max(int(text), 1) if text and re.fullmatch(r"[0-9]{1,7}", text) else 1
