"""Why this item: what speaks for each of the two leading classes, in points, strongest first."""

import math

from PySide6.QtCore import QRect, QRectF
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from nbdesk.gui.widgets import theme
from nbdesk.gui.widgets.basics import tooltip
from nbdesk.gui.widgets.painting import LEFT, RIGHT, draw_text
from nbdesk.gui.widgets.theme import px
from nbdesk.language import _
from nbdesk.model.working import Working
from nbdesk.wording.points import points_text, signed
from nbdesk.wording.working import line_label

_LINE = 22
_MOST = 40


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
        self.setMinimumHeight(px(_LINE) * (len(self.bars) + 1))
        self.update()

    def _favoured(self, log_ratio: float) -> str:
        return self._rivals[log_ratio < 0][1]

    def paintEvent(self, _event: QPaintEvent) -> None:
        if not self.bars:
            return
        colours = theme.colours()
        height = px(_LINE)
        left = min(
            max(self.fontMetrics().horizontalAdvance(text) for text, _log_ratio in self.bars) + px(10),
            self.width() * 42 // 100,
        )
        half = (self.width() - left) // 2
        middle = left + half
        labels = (self.fontMetrics().horizontalAdvance(_points(log_ratio)) for _text, log_ratio in self.bars)
        reach = half - max(labels) - px(8)
        scale = (
            max((abs(log_ratio) for _text, log_ratio in self.bars if math.isfinite(log_ratio)), default=1)
            or 1
        )
        (toward, first), (away, second) = self._rivals
        with QPainter(self) as painter:
            draw_text(
                painter,
                QRect(left, 0, half - px(6), height),
                f"← {second}",
                colours.text,
                RIGHT,
                theme.font(bold=True),
            )
            draw_text(
                painter, QRect(middle + px(6), 0, half - px(6), height), f"{first} →", colours.text, LEFT
            )
            painter.setFont(theme.font())
            draw_text(painter, QRect(0, 0, left - px(6), height), _("Points"), colours.muted)
            for number, (text, log_ratio) in enumerate(self.bars, 1):
                top = number * height
                length = min(abs(log_ratio) / scale, 1) * reach
                draw_text(painter, QRect(0, top, left - px(6), height), text, colours.text)
                bar = QRectF(
                    middle if log_ratio > 0 else middle - length, top + px(5), length, height - px(10)
                )
                painter.fillRect(bar, theme.class_colour(toward if log_ratio > 0 else away))
                width = max(half - int(length) - px(4), 0)
                box = QRect(middle + half - width if log_ratio > 0 else left, top, width, height)
                draw_text(painter, box, _points(log_ratio), colours.muted, LEFT if log_ratio > 0 else RIGHT)
            painter.setPen(QColor(colours.border))
            painter.drawLine(middle, 0, middle, height * (len(self.bars) + 1))


def _points(log_ratio: float) -> str:
    """What the line gives the class on the right over the one on the left."""
    return signed("∞", log_ratio) if math.isinf(log_ratio) else points_text(log_ratio)
