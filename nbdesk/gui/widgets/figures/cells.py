"""Paints one figure: its text, its decimal and its bar."""

from dataclasses import dataclass

from PySide6.QtCore import QRect, QRectF
from PySide6.QtGui import QPainter

from nbdesk.gui.widgets import theme
from nbdesk.gui.widgets.figures.figure import Figure
from nbdesk.gui.widgets.painting import CENTRE, LEFT, RIGHT, draw_bar, draw_lean, draw_text
from nbdesk.gui.widgets.theme import px
from nbdesk.gui.widgets.wrapping import text_width

MARGIN = 8
SMALL = 0.85
"""The size of the type in a compact table."""
_LEAST_BAR = 20
_PALEST_TINT = 0.12
_RANGE_OF_TINTS = 0.4


@dataclass(frozen=True)
class Widths:
    """Of the parts of the figures in one column. A decimal's is 0 where decimals are left out."""

    text: int
    decimal: int

    @classmethod
    def of(cls, figures: list[tuple[Figure, bool]]) -> "Widths":
        """Each figure comes with whether it is bold."""
        texts = (text_width(figure.text, theme.font(bold=is_strong)) for figure, is_strong in figures)
        decimals = (
            text_width(figure.decimal, theme.font()) for figure, _is_strong in figures if figure.decimal
        )
        return cls(max(texts, default=0), max(decimals, default=0))

    @property
    def whole(self) -> int:
        for_decimal = self.decimal + px(MARGIN) if self.decimal else 0
        return self.text + for_decimal + 2 * px(MARGIN)


def draw_figure(
    painter: QPainter,
    rect: QRect,
    figure: Figure,
    widths: Widths,
    class_index: int,
    is_strong: bool = False,
    is_enabled: bool = True,
) -> None:
    colours = theme.colours()
    colour = colours.error if figure.is_zero else colours.text
    if not is_enabled:
        colour = colours.muted
    font = theme.font(bold=is_strong)
    box = rect.adjusted(px(MARGIN), 0, 0, 0)
    box.setWidth(min(max(widths.text, text_width(figure.text, font)), box.width()))
    draw_text(painter, box, figure.text, colour, RIGHT if figure.is_summed else LEFT, font)

    left = box.right() + px(MARGIN)
    if widths.decimal:
        width = max(widths.decimal, text_width(figure.decimal, theme.font()))
        if left + width <= rect.right():
            box = QRect(left, rect.y(), width, rect.height())
            draw_text(painter, box, figure.decimal, colours.muted, font=theme.font())
        left += width + px(MARGIN)

    bar = QRectF(left, rect.center().y() - px(3), rect.right() - px(MARGIN) - left, px(8))
    if bar.width() < px(_LEAST_BAR):
        return
    if figure.share is not None:
        draw_bar(painter, bar, figure.share, theme.class_colour(class_index))
    elif figure.lean is not None:
        favoured = class_index if figure.favoured is None else figure.favoured
        draw_lean(painter, bar, figure.lean, theme.class_colour(favoured))


def draw_tile(painter: QPainter, rect: QRect, figure: Figure) -> None:
    """A figure of a compact table. Its share is the depth of a tint."""
    colours = theme.colours()
    if figure.share:
        painter.save()
        painter.setOpacity(_PALEST_TINT + _RANGE_OF_TINTS * figure.share)
        painter.fillRect(rect.adjusted(1, 1, 0, 0), colours.error if figure.is_mistake else colours.accent)
        painter.restore()
    is_nothing = figure.share == 0
    text = "·" if is_nothing else figure.text
    colour = colours.faint if is_nothing else colours.text
    draw_text(painter, rect, text, colour, CENTRE, theme.font(SMALL))
