"""A report on pages, for a PDF file or a printer.

Qt's rich text has no fractions, and would break a page between the halves of a makeshift one. So
`parts/lines.py` sets the lines, and a page ends only between two lines or two rows of a table.
"""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path

from PySide6.QtCore import QBuffer, QIODevice, QMarginsF, QPointF, QRectF
from PySide6.QtGui import (
    QColor,
    QFont,
    QFontMetricsF,
    QPagedPaintDevice,
    QPageLayout,
    QPageRanges,
    QPageSize,
    QPainter,
    QPdfWriter,
    QPen,
)

from nbdesk.reports.charts.drawing import Drawing, Inks
from nbdesk.reports.charts.painting import paint, paper_font, start_fonts
from nbdesk.reports.parts.blocks import (
    Block,
    Charts,
    EndOfFirstPage,
    Grid,
    Heading,
    Pieces,
    Strong,
    title_of,
)
from nbdesk.reports.parts.lines import Box, LineSetter
from nbdesk.sheets.files import replacing

_SCALE = 10
"""Lengths are in tenths of a point, fine enough for whole-pixel fonts to keep their spacing."""
_BODY = 105
_SMALL = 90
_HEADINGS = {1: 170, 2: 125, 3: 105}
_PADDING = 45
_FOOT = 240
_CHART_HEIGHT = 1550
_CHART_SCALE = 6.6
_WIDEST_SHARE = 0.64
_FORMULA_INDENT = 160
_ABOVE_HEADING = 90
_BELOW_HEADING = 30
_BELOW_PARAGRAPH = 40
_BELOW_FIGURE = 80
_LINES_PER_ROW = 12
"""A cell with more lines goes on in a further row, so that a page can end inside it."""


@cache
def _font(size: int, is_bold: bool) -> tuple[QFont, QFontMetricsF]:
    font = paper_font()
    font.setPixelSize(size)
    font.setBold(is_bold)
    font.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
    return font, QFontMetricsF(font)


def _width_of(text: str, size: int, is_bold: bool) -> float:
    _typeface, metrics = _font(size, is_bold)
    return metrics.horizontalAdvance(text)


_SETTER = LineSetter(_width_of)


def _levelled(least: Sequence[float], most: Sequence[float], room: float) -> list[float]:
    """Widths that are as equal as their bounds allow, and as large as the room does."""

    def widths(level: int) -> list[float]:
        return [min(max(level, low), high) for low, high in zip(least, most, strict=True)]

    too_high = bisect_right(range(int(room) + 1), room, key=lambda level: sum(widths(level)))
    return widths(too_high - 1)


class _Pages:
    def __init__(self, device: QPagedPaintDevice, painter: QPainter, wanted: QPageRanges) -> None:
        self._device = device
        self._painter = painter
        self._wanted = wanted
        self._has_printed = False
        scale = device.logicalDpiX() / 72 / _SCALE
        painter.scale(scale, scale)
        self._width = device.width() / scale
        self._height = device.height() / scale - _FOOT
        self._y = 0.0
        self._number = 1
        self._headings: list[Heading] = []
        self._begin_page()

    def add(self, block: Block) -> None:
        if isinstance(block, Heading):
            self._headings.append(block)
        elif isinstance(block, Grid):
            self._grid(block)
        elif isinstance(block, Charts):
            self._charts(block)
        elif isinstance(block, EndOfFirstPage):
            if self._number == 1:
                self._y = self._height
        else:
            indent = _FORMULA_INDENT if block.is_formula else 0
            for line in _SETTER.lines(block.pieces, _BODY, self._width - indent):
                self._make_room(line.height)
                self._line(line, indent)
            self._y += _BELOW_PARAGRAPH

    def _make_room(self, height: float) -> bool:
        """Turns the page if need be, and returns whether it did.

        Headings are drawn only now, so that they stay with what follows them.
        """
        headings = [_SETTER.lines([Strong(h.text)], _HEADINGS[h.level], self._width) for h in self._headings]
        self._headings = []
        margins = _ABOVE_HEADING + _BELOW_HEADING
        needed = height + sum(line.height + margins for lines in headings for line in lines)
        if is_full := bool(self._y and self._y + needed > self._height):
            self._y = 0
            self._number += 1
            self._begin_page()
        for lines in headings:
            if self._y:
                self._y += _ABOVE_HEADING
            for line in lines:
                self._line(line, 0)
            self._y += _BELOW_HEADING
        return is_full

    def _charts(self, block: Charts) -> None:
        width = self._width / 2 - _PADDING
        captions = [_SETTER.lines([chart.reading], _SMALL, width) for chart in block.charts]
        height = _CHART_HEIGHT + _PADDING + max(sum(line.height for line in lines) for lines in captions)
        self._make_room(height)
        top = self._y
        for position, (chart, lines) in enumerate(zip(block.charts, captions, strict=True)):
            left = position * (self._width - width)
            if self._is_wanted:
                drawing = Drawing(chart, width / _CHART_SCALE, _CHART_HEIGHT / _CHART_SCALE, Inks())
                self._painter.translate(left, top)
                paint(self._painter, drawing, _font(_SMALL, False)[0], _CHART_SCALE)
                self._painter.translate(-left, -top)
            self._y = top + _CHART_HEIGHT + _PADDING
            for line in lines:
                self._line(line, left)
        self._y = top + height + _BELOW_FIGURE

    def _grid(self, grid: Grid) -> None:
        header: list[Pieces] = [[Strong(text)] for text in grid.header]
        widths = self._column_widths([header, *grid.rows], grid.widest_column)
        header_cells, header_height = next(self._rows(header, widths))
        rows = (part for row in grid.rows for part in self._rows(row, widths))
        for number, (cells, height) in enumerate(rows):
            is_first = number == 0
            is_new_page = self._make_room(height + header_height if is_first else height)
            if is_first or is_new_page:
                self._row(header_cells, header_height, widths, QColor("#f2f4f7"))
            self._row(cells, height, widths, None)
        self._y += _BELOW_FIGURE

    def _column_widths(self, rows: Sequence[Sequence[Pieces]], widest: int | None) -> list[float]:
        """Where the page is too narrow, the widest columns give way: at spaces first, then within words."""
        unwrapped = []
        widest_words = []
        for column in zip(*rows, strict=True):
            cells = [[box.width for piece in cell for box in _SETTER.boxes(piece, _SMALL)] for cell in column]
            unwrapped.append(max(map(sum, cells)) + 2 * _PADDING + 1)
            widest_words.append(max(max(cell, default=0) for cell in cells) + 2 * _PADDING + 1)
        if widest is not None:
            widest_words[widest] = min(unwrapped[widest], _WIDEST_SHARE * self._width)
        if sum(widest_words) <= self._width:
            return _levelled(widest_words, unwrapped, self._width)
        return _levelled([0] * len(widest_words), widest_words, self._width)

    def _rows(self, row: Sequence[Pieces], widths: list[float]) -> Iterator[tuple[list[list[Box]], float]]:
        """A row's cells as lines, and its height; a row with a long text goes on as further rows."""
        cells = [
            _SETTER.lines(cell, _SMALL, width - 2 * _PADDING) for cell, width in zip(row, widths, strict=True)
        ]
        for start in range(0, max(map(len, cells)), _LINES_PER_ROW):
            part = [lines[start : start + _LINES_PER_ROW] for lines in cells]
            yield part, max(sum(line.height for line in lines) for lines in part) + _PADDING

    def _row(self, cells: list[list[Box]], height: float, widths: list[float], shade: QColor | None) -> None:
        top = self._y
        left = 0.0
        for lines, width in zip(cells, widths, strict=True):
            self._frame(QRectF(left, top, width, height), shade)
            self._y = top + (height - sum(line.height for line in lines)) / 2
            for line in lines:
                self._line(line, left + _PADDING)
            left += width
        self._y = top + height

    def _frame(self, cell: QRectF, shade: QColor | None) -> None:
        if not self._is_wanted:
            return
        if shade:
            self._painter.fillRect(cell, shade)
        self._painter.setPen(QPen(QColor("#b8bec7"), 4))
        self._painter.drawRect(cell)

    def _line(self, line: Box, left: float) -> None:
        self._draw(line, left, self._y + line.height / 2)
        self._y += line.height

    @property
    def _is_wanted(self) -> bool:
        """A page that is not wanted is still laid out, so that the others stay as they are."""
        return self._wanted.isEmpty() or self._wanted.contains(self._number)

    def _begin_page(self) -> None:
        if not self._is_wanted:
            return
        if self._has_printed:
            self._device.newPage()
        self._has_printed = True
        number = _SETTER.text(str(self._number), _SMALL)
        self._draw(number, (self._width - number.width) / 2, self._height + _FOOT * 0.7)

    def _draw(self, box: Box, left: float, middle: float) -> None:
        if not self._is_wanted:
            return
        self._painter.setPen(QPen(QColor("black"), 5))
        for x, y, text, size, is_bold in box.runs:
            self._painter.setFont(_font(size, is_bold)[0])
            self._painter.drawText(QPointF(left + x, middle + y + 0.35 * size), text)
        for x, y, length in box.bars:
            self._painter.drawLine(QPointF(left + x, middle + y), QPointF(left + x + length, middle + y))


def print_report(blocks: Sequence[Block], device: QPagedPaintDevice) -> None:
    """Only the device's range of pages, if it has one."""
    device.setPageMargins(QMarginsF(20, 18, 20, 12), QPageLayout.Unit.Millimeter)
    with QPainter(device) as painter:
        pages = _Pages(device, painter, device.pageRanges())
        for block in blocks:
            pages.add(block)


def write_pdf(blocks: Sequence[Block], path: Path) -> None:
    start_fonts()
    buffer = QBuffer()
    buffer.open(QIODevice.OpenModeFlag.WriteOnly)
    writer = QPdfWriter(buffer)
    writer.setTitle(title_of(blocks))
    writer.setCreator("nbdesk")
    writer.setPageSize(QPageSize(QPageSize.PageSizeId.A4))
    print_report(blocks, writer)
    with replacing(path) as file:
        file.write(buffer.data().data())
