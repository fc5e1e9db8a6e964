"""Why this item: what speaks for each of the two leading classes, in points, strongest first."""

import math

from PySide6.QtCore import QRect
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QWidget

from nbdesk.gui.widgets import theme
from nbdesk.gui.widgets.basics import tooltip
from nbdesk.gui.widgets.painting import LEFT, RIGHT, draw_text
from nbdesk.gui.widgets.theme import px
from nbdesk.gui.widgets.wrapping import LONGEST_CLASS, draw_wrapped, text_width, wrapped_height
from nbdesk.language import _
from nbdesk.language.phrases import shortened
from nbdesk.model.working import Working
from nbdesk.wording.points import points_text, signed
from nbdesk.wording.working import line_label

_LINE = 22
_MOST = 40
_GAP = 8
_PADDING = 4


class Reasons(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName(_("Why this item"))
        self.setToolTip(tooltip(_("Points are 10 × log₂ of a factor, so ten points double the odds.")))
        self.bars: list[tuple[str, float]] = []
        self._rivals: list[tuple[int, str]] = []

    def show_working(self, working: Working | None) -> None:
        self.bars = []
        self._rivals = []
        if working and working.posteriors:
            strongest = sorted(working.log_ratios(), key=lambda entry: -abs(entry[1]))[:_MOST]
            self.bars = [(line_label(line), log_ratio) for line, log_ratio in strongest]
            self._rivals = [(class_index, working.classes[class_index]) for class_index in working.rivals]
        spoken = (f"{text} {_points(log_ratio)} {self._favoured(log_ratio)}" for text, log_ratio in self.bars)
        self.setAccessibleDescription(", ".join(spoken))
        self.setMinimumHeight(self._places()[-1].bottom())
        self.update()

    def _favoured(self, log_ratio: float) -> str:
        return self._rivals[log_ratio < 0][1]

    def resizeEvent(self, _event: QResizeEvent) -> None:
        self.setMinimumHeight(self._places()[-1].bottom())

    def _label_width(self) -> int:
        widest = max((text_width(text, theme.font()) for text, _log_ratio in self.bars), default=0)
        return min(max(widest, text_width(_("Points"), theme.font())) + px(_GAP), self.width() * 48 // 100)

    def _rivals_texts(self) -> list[str]:
        """The one on the left, and the one on the right."""
        names = [shortened(name, LONGEST_CLASS) for _class_index, name in self._rivals]
        return [f"← {names[1]}", f"{names[0]} →"] if names else []

    def _places(self) -> list[QRect]:
        """Of the heading and of each label. One that would take over two lines stands above its bar."""
        left = self._label_width()
        half = (self.width() - left) // 2
        heights = [
            wrapped_height(text, theme.font(bold=True), half - px(_GAP)) for text in self._rivals_texts()
        ]
        places = [QRect(0, 0, left, max(heights, default=0) + px(_PADDING))]
        for text, _log_ratio in self.bars:
            width = left - px(_GAP)
            height = wrapped_height(text, theme.font(), width)
            if height > 2 * self.fontMetrics().height():
                width = self.width()
                height = wrapped_height(text, theme.font(), width) + px(_LINE)
            places.append(QRect(0, places[-1].bottom() + 1, width, height + px(_PADDING)))
        return places

    def paintEvent(self, _event: QPaintEvent) -> None:
        if not self.bars:
            return
        colours = theme.colours()
        heading, *places = self._places()
        half = (self.width() - heading.width()) // 2
        middle = heading.width() + half
        with QPainter(self) as painter:
            draw_text(painter, heading, _("Points"), colours.muted)
            away, toward = self._rivals_texts()
            box = QRect(heading.width(), 0, half - px(_GAP), heading.height())
            draw_wrapped(painter, box, away, colours.text, theme.font(bold=True), RIGHT)
            draw_wrapped(
                painter, box.translated(half + px(_GAP), 0), toward, colours.text, theme.font(bold=True)
            )
            for (text, log_ratio), place in zip(self.bars, places, strict=True):
                band = QRect(heading.width(), place.top(), 2 * half, place.height())
                if place.width() > heading.width():
                    band.setTop(band.bottom() - px(_LINE))
                    place.setBottom(band.top())
                draw_wrapped(painter, place, text, colours.text, theme.font())
                self._draw_bar(painter, band, log_ratio)
                painter.setPen(QColor(colours.border))
                painter.drawLine(middle, band.top(), middle, band.bottom())

    def _draw_bar(self, painter: QPainter, band: QRect, log_ratio: float) -> None:
        """From the middle of the band, with its points beyond its end."""
        log_ratios = [each for _text, each in self.bars]
        strongest = max((abs(each) for each in log_ratios if math.isfinite(each)), default=1) or 1
        for_points = max(text_width(_points(each), theme.font()) for each in (*log_ratios[:2], -strongest))
        half = band.width() // 2
        middle = band.left() + half
        length = round(min(abs(log_ratio) / strongest, 1) * (half - for_points - px(_GAP)))
        is_right = log_ratio > 0
        bar = QRect(middle if is_right else middle - length, band.center().y() - px(5), length, px(12))
        painter.fillRect(bar, theme.class_colour(self._rivals[not is_right][0]))
        width = half - length - px(4)
        box = QRect(middle + half - width if is_right else band.left(), band.top(), width, band.height())
        draw_text(
            painter, box, _points(log_ratio), theme.colours().muted, LEFT if is_right else RIGHT, theme.font()
        )


def _points(log_ratio: float) -> str:
    """What the line gives the class on the right over the one on the left."""
    return signed("∞", log_ratio) if math.isinf(log_ratio) else points_text(log_ratio)
