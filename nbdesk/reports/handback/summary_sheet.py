"""The second sheet of the workbook that is handed back: counts, a chart, and how far to trust them."""

import math
from typing import Any

from nbdesk.language import _
from nbdesk.language.phrases import shortened
from nbdesk.reports.handback.content import Figures, Section, Summary
from nbdesk.reports.handback.styles import BLUE, CELL, HEADING, LINE_POINTS, line_count, set_up_page
from nbdesk.sheets.writing import write_text_cell

_NAME_WIDTH = 30
_FIGURE_WIDTH = 15
_FIGURES_ACROSS = 4
_ROW_PIXELS = 20
_CHART_PIXELS = 640
_BAR_PIXELS = 24
_AROUND_BARS = 60
_MOST_BARS = 15
_LONGEST_SENTENCE = 2000


def write_summary(book: Any, summary: Summary) -> None:
    page = _Page(book)
    page.write_section(summary.opening, size=15)
    first_row = page.write_figures(summary.counts)
    page.add_chart(summary.counts, first_row)
    for part in summary.more:
        if isinstance(part, Section):
            page.write_section(part)
        else:
            page.write_figures(part)


class _Page:
    """Written from top to bottom."""

    def __init__(self, book: Any) -> None:
        self._book = book
        self._sheet = book.add_worksheet(_("Summary"))
        self._row = 0
        self._sheet.hide_gridlines(2)
        self._sheet.set_column(0, 0, _NAME_WIDTH)
        self._sheet.set_column(1, _FIGURES_ACROSS, _FIGURE_WIDTH)
        set_up_page(self._sheet)

    def _write_line(self, text: str, size: int = 11, is_bold: bool = False) -> None:
        text = shortened(text, _LONGEST_SENTENCE)
        style = self._book.add_format(
            {"text_wrap": True, "valign": "top", "bold": is_bold, "font_size": size}
        )
        scale = size / 11
        lines = line_count(text, (_NAME_WIDTH + _FIGURES_ACROSS * _FIGURE_WIDTH) / scale)
        # A spreadsheet does not fit the height of a row to merged cells.
        self._sheet.set_row(self._row, LINE_POINTS * scale * lines + 3)
        self._sheet.merge_range(self._row, 0, self._row, _FIGURES_ACROSS, "", style)
        write_text_cell(self._sheet, self._row, 0, text, style)
        self._row += 1

    def write_section(self, section: Section, size: int = 12) -> None:
        self._write_line(section.title, size, is_bold=True)
        for sentence in section.sentences:
            self._write_line(sentence)
        self._row += 1

    def write_figures(self, figures: Figures) -> int:
        """Returns the row in which its figures start."""
        if figures.title:
            self._write_line(figures.title, 12, is_bold=True)
        lines = max(line_count(heading, _FIGURE_WIDTH) for heading in figures.headings)
        self._sheet.set_row(self._row, LINE_POINTS * lines + 3)
        for position, heading in enumerate(figures.headings):
            style = self._book.add_format(HEADING | {"align": "right" if position else "left"})
            write_text_cell(self._sheet, self._row, position, heading, style)
        first_row = self._row + 1
        name_style = self._book.add_format(CELL)
        count_style = self._book.add_format(CELL | {"num_format": "#,##0"})
        share_style = self._book.add_format(CELL | {"num_format": "0.0%"})
        for row, (name, numbers) in enumerate(figures.rows, first_row):
            write_text_cell(self._sheet, row, 0, name, name_style)
            for position, number in enumerate(numbers, 1):
                self._sheet.write(
                    row, position, number, share_style if isinstance(number, float) else count_style
                )
        self._row = first_row + len(figures.rows) + 1
        return first_row

    def add_chart(self, figures: Figures, first_row: int) -> None:
        bars = min(len(figures.rows), _MOST_BARS)
        if not bars:
            return
        last_row = first_row + bars - 1
        chart = self._book.add_chart({"type": "bar"})
        chart.add_series(
            {
                "name": figures.headings[1],
                "categories": [self._sheet.name, first_row, 0, last_row, 0],
                "values": [self._sheet.name, first_row, 1, last_row, 1],
                "data_labels": {"value": True},
                "fill": {"color": BLUE},
                "gap": 50,
            }
        )
        chart.set_title({"none": True})
        chart.set_legend({"none": True})
        chart.set_y_axis({"reverse": True, "interval_unit": 1})
        chart.set_x_axis({"visible": False, "min": 0, "major_gridlines": {"visible": False}})
        height = _AROUND_BARS + bars * _BAR_PIXELS
        chart.set_size({"width": _CHART_PIXELS, "height": height})
        self._sheet.insert_chart(self._row, 0, chart, {"description": figures.title})
        self._row += math.ceil(height / _ROW_PIXELS) + 1
