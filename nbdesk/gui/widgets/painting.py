"""Drawing that the tables and plots share."""

from PySide6.QtCore import QRect, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QIcon, QPainter, QPixmap

from nbdesk.gui.widgets import theme
from nbdesk.gui.widgets.wrapping import EXPONENT, draw_wrapped, text_width
from nbdesk.language.phrases import shortened

LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
CENTRE = Qt.AlignmentFlag.AlignCenter
IN_THE_MIDDLE = Qt.TextElideMode.ElideMiddle
"""For columns' names, which often differ only at their ends."""
_LONGEST = 400
_SHORTEST_BAR = 2


def draw_text(
    painter: QPainter,
    rect: QRect,
    text: str,
    colour: str,
    align: Qt.AlignmentFlag = LEFT,
    font: QFont | None = None,
    cut: Qt.TextElideMode = Qt.TextElideMode.ElideRight,
) -> None:
    """On one line. What does not fit is cut off."""
    if font:
        painter.setFont(font)
    painter.setPen(QColor(colour))
    line = " ".join(shortened(text, _LONGEST).splitlines())
    if EXPONENT.search(line) and text_width(line, painter.font()) <= rect.width():
        draw_wrapped(painter, rect, line, colour, painter.font(), align)
    else:
        painter.drawText(rect, align, painter.fontMetrics().elidedText(line, cut, rect.width()))


def draw_bar(painter: QPainter, rect: QRectF, share: float, colour: QColor) -> None:
    """A share of the rectangle, from the left. Anything above zero is visible."""
    painter.save()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(QColor(theme.colours().line))
    painter.drawRoundedRect(rect, 2, 2)
    if share > 0:
        painter.setBrush(colour)
        length = max(rect.width() * min(share, 1), _SHORTEST_BAR)
        painter.drawRoundedRect(QRectF(rect.x(), rect.y(), length, rect.height()), 2, 2)
    painter.restore()


def draw_lean(painter: QPainter, rect: QRectF, lean: float, colour: QColor) -> None:
    """A bar from the middle of the rectangle: to its right end for 1, and to its left end for −1."""
    middle = rect.center().x()
    painter.fillRect(QRectF(middle, rect.y(), lean * rect.width() / 2, rect.height()).normalized(), colour)
    painter.fillRect(QRectF(middle - 0.5, rect.y() - 2, 1, rect.height() + 4), QColor(theme.colours().border))


def draw_swatch(painter: QPainter, rect: QRect, class_index: int) -> QRect:
    """A class's colour at the left of a rectangle; gives what is left of it."""
    size = theme.px(9)
    square = QRectF(rect.x(), rect.center().y() - size / 2 + 1, size, size)
    draw_bar(painter, square, 1, theme.class_colour(class_index))
    return rect.adjusted(size + theme.px(5), 0, 0, 0)


def swatch(class_index: int) -> QIcon:
    square = QPixmap(theme.px(9), theme.px(9))
    square.fill(theme.class_colour(class_index))
    return QIcon(square)


def draw_header_cell(painter: QPainter, rect: QRect, colour: str | None = None) -> None:
    colours = theme.colours()
    painter.fillRect(rect, QColor(colour or colours.raised))
    painter.setPen(QColor(colours.line))
    painter.drawLine(rect.topRight(), rect.bottomRight())
    painter.drawLine(rect.bottomLeft(), rect.bottomRight())
