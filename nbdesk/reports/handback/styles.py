"""How both sheets of the workbook that is handed back look."""

import math
from typing import Any

from nbdesk.language.phrases import printed_width

Style = dict[str, object]
BLUE = "#1F5C99"
CELL: Style = {"valign": "top", "text_wrap": True, "border": 1, "border_color": "#D9DDE3"}
HEADING: Style = {"bold": True, "text_wrap": True, "valign": "top", "font_color": "#FFFFFF", "bg_color": BLUE}
MARKED: Style = {"bold": True, "bg_color": "#E8F0F9", "align": "center"}
LINE_POINTS = 15
_A4 = 9
_MARGIN_INCHES = 0.4


def set_up_page(sheet: Any) -> None:
    """One page wide, and as many long as it takes."""
    sheet.set_paper(_A4)
    sheet.fit_to_pages(1, 0)
    sheet.set_margins(_MARGIN_INCHES, _MARGIN_INCHES, 1.5 * _MARGIN_INCHES, 1.5 * _MARGIN_INCHES)
    sheet.set_footer("&C&P / &N")


def line_count(text: str, width: float) -> int:
    """In a cell that is so many characters wide. A tenth is allowed for where the words break."""
    return sum(max(math.ceil(1.1 * printed_width(line) / width), 1) for line in text.split("\n"))
