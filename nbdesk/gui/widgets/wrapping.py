"""Text that wraps and is never cut, with its exponents set in the figures' own typeface."""

import heapq
import math
import re
from collections.abc import Iterable
from functools import lru_cache

from PySide6.QtCore import QPointF, QRect, QSize, Qt
from PySide6.QtGui import (
    QColor,
    QFont,
    QFontMetrics,
    QPainter,
    QPaintEvent,
    QTextCharFormat,
    QTextLayout,
    QTextOption,
)
from PySide6.QtWidgets import QLabel, QSizePolicy

from nbdesk.gui.widgets.theme import px
from nbdesk.language.phrases import shortened

EXPONENT = re.compile("[⁻⁰¹²³⁴⁵⁶⁷⁸⁹]+")
_LOWERED = str.maketrans("⁻⁰¹²³⁴⁵⁶⁷⁸⁹", "−0123456789")
_INSIDE_NAME = re.compile(r"(?<=[^_]_)(?=[^_])|(?<=[a-z]{3})(?=[A-Z][a-z])")
_WORD = re.compile(r"[A-Z]*[^\sA-Z_/\-\u2e80-\uffff]+[_/-]?|\S")
_WIDEST_WORD = 100
_MAY_BREAK = "\u200b"
_ENDLESS = 1 << 20
LONGEST_CLASS = 100
"""Characters. A class's name heads columns, and must leave room for what is below it."""
_LONGEST = 1000
"""Characters. Whatever is longer is no name, and would fill the screen."""


def _laid_out(text: str, font: QFont, width: int, align: Qt.AlignmentFlag) -> tuple[QTextLayout, int]:
    """Lines break between words, then inside checking_status or MonthlyCharges, then anywhere."""
    text = _INSIDE_NAME.sub(_MAY_BREAK, " ".join(shortened(text, _LONGEST).splitlines()))
    layout = QTextLayout(text.translate(_LOWERED), font)
    layout.setFormats([_raised(text, match) for match in EXPONENT.finditer(text)])
    option = QTextOption(align & Qt.AlignmentFlag.AlignHorizontal_Mask)
    option.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
    layout.setTextOption(option)
    metrics = QFontMetrics(font)
    height = 0
    layout.beginLayout()
    while (line := layout.createLine()).isValid():
        line.setLineWidth(width)
        # A fallback typeface would otherwise move the baseline, and make the line taller.
        line.setPosition(QPointF(0, height + metrics.ascent() - line.ascent()))
        height += metrics.height()
    layout.endLayout()
    return layout, height


def _raised(text: str, match: re.Match[str]) -> QTextLayout.FormatRange:
    """Many typefaces have only some of the raised digits, and the rest would come in another size."""
    style = QTextCharFormat()
    style.setVerticalAlignment(QTextCharFormat.VerticalAlignment.AlignSuperScript)
    part = QTextLayout.FormatRange()
    part.start = len(text[: match.start()].encode("utf-16-le", "surrogatepass")) // 2
    part.length = len(match[0])
    part.format = style
    return part


@lru_cache(4096)
def text_width(text: str, font: QFont) -> int:
    """On one line."""
    if not EXPONENT.search(text):
        return QFontMetrics(font).horizontalAdvance(text[:_LONGEST]) + 2
    layout, _height = _laid_out(text, font, _ENDLESS, Qt.AlignmentFlag.AlignLeft)
    return math.ceil(layout.lineAt(0).naturalTextWidth()) + 2


def widest_word(texts: Iterable[str], font: QFont) -> int:
    """The least width at which the texts break only between words, if those are of any usual length."""
    words = (word for text in texts for word in _WORD.findall(text))
    longest = heapq.nlargest(3, words, key=len)
    return min(max((text_width(word, font) for word in longest), default=0), px(_WIDEST_WORD))


@lru_cache(1024)
def wrapped_height(text: str, font: QFont, width: int) -> int:
    if text_width(text, font) <= width:
        return QFontMetrics(font).height()
    return _laid_out(text, font, width, Qt.AlignmentFlag.AlignLeft)[1]


def draw_wrapped(
    painter: QPainter,
    rect: QRect,
    text: str,
    colour: str | QColor,
    font: QFont,
    align: Qt.AlignmentFlag = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter,
) -> None:
    layout, height = _laid_out(text, font, rect.width(), align)
    top = rect.top()
    if align & Qt.AlignmentFlag.AlignVCenter:
        top += max(rect.height() - height, 0) // 2
    painter.setPen(QColor(colour))
    layout.draw(painter, QPointF(rect.left(), top))


class Wrapped(QLabel):
    """A label for users' names. It takes the width that it is given, and the lines that it then needs."""

    def __init__(self, text: str = "", role: str = "") -> None:
        super().__init__(textFormat=Qt.TextFormat.PlainText, wordWrap=True)
        self.setProperty("role", role)
        self.setText(text)

    def give_way(self) -> "Wrapped":
        """For a layout that is told its widths, and is not to ask the label."""
        policy = self.sizePolicy()
        policy.setHorizontalPolicy(QSizePolicy.Policy.Ignored)
        self.setSizePolicy(policy)
        return self

    def natural_width(self) -> int:
        return text_width(self.text(), self.font())

    def heightForWidth(self, width: int) -> int:
        margins = self.contentsMargins()
        height = wrapped_height(self.text(), self.font(), width - margins.left() - margins.right())
        return height + margins.top() + margins.bottom()

    def sizeHint(self) -> QSize:
        return QSize(self.natural_width(), self.fontMetrics().height())

    def minimumSizeHint(self) -> QSize:
        return QSize(min(px(30), self.natural_width()), self.fontMetrics().height())

    def paintEvent(self, _event: QPaintEvent) -> None:
        colour = self.palette().color(self.foregroundRole())
        with QPainter(self) as painter:
            draw_wrapped(painter, self.contentsRect(), self.text(), colour, self.font(), self.alignment())
