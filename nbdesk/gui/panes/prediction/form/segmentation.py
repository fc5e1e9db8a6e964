"""A text as the model sees it: cut into words, each tinted by the class that it favours."""

import math
from bisect import bisect_left
from functools import lru_cache

from PySide6.QtCore import QEvent, QRect, Qt
from PySide6.QtGui import QColor, QHelpEvent, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QAbstractScrollArea, QFrame, QToolTip

from nbdesk.gui.widgets import theme
from nbdesk.gui.widgets.basics import tooltip
from nbdesk.gui.widgets.painting import CENTRE, draw_text
from nbdesk.gui.widgets.theme import px
from nbdesk.language import _
from nbdesk.language.numbers import from_log
from nbdesk.model.factors.line import Line, Subject
from nbdesk.model.working import Working

_LINE = 23
_LINES_IN_SIGHT = 3
_MEASURED_CHARACTERS = 80
"""More than fill a line. A word without spaces can be very long, and slow to measure."""
_FULL_TINT = math.log(30)


class Segmentation(QAbstractScrollArea):
    def __init__(self, column: str) -> None:
        super().__init__()
        self.setAccessibleName(_("Segmentation of {column}").format(column=column))
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._column = column
        self.words: tuple[str, ...] = ()
        self._lines: dict[str | None, Line] = {}
        self._classes: tuple[str, ...] = ()
        self._boxes: list[tuple[int, int, int]] = []
        """The top, left and width of each word."""
        metrics = self.fontMetrics()
        # Given Qt's method itself, the cache would copy its documentation, which PySide is slow to load.
        self._width_of = lru_cache(1 << 14)(lambda word: metrics.horizontalAdvance(word))
        self.hide()

    def show_working(self, working: Working | None) -> None:
        self.words = working.words.get(self._column, ()) if working else ()
        lines = working.lines if working else ()
        self._lines = {
            line.value: line for line in lines if line.column == self._column and line.subject is Subject.WORD
        }
        self._classes = working.classes if working else ()
        self.setAccessibleDescription(" / ".join(self.words[:200]))
        self.setVisible(bool(self.words))
        self._flow()

    def leaning(self, word: str) -> tuple[int, float] | None:
        """None for a word that the model does not know."""
        return self._lines[word].leaning() if word in self._lines else None

    def _flow(self) -> None:
        room = self.width() - px(14)
        height = px(_LINE)
        padding = px(8)
        gap = px(3)
        self._boxes = []
        top = 0
        left = 0
        for word in self.words:
            width = min(self._width_of(word[:_MEASURED_CHARACTERS]) + padding, room)
            if left and left + width > room:
                top += height
                left = 0
            self._boxes.append((top, left, width))
            left += width + gap
        self.setFixedHeight(min(top + height, _LINES_IN_SIGHT * height))
        self.verticalScrollBar().setRange(0, top + height - self.height())
        self.verticalScrollBar().setSingleStep(height)
        self.verticalScrollBar().setPageStep(self.height())
        self.viewport().update()

    def resizeEvent(self, event: QResizeEvent) -> None:
        if event.size().width() != event.oldSize().width():
            self._flow()

    def _in_sight(self) -> list[tuple[str, QRect]]:
        scrolled = self.verticalScrollBar().value()
        first, end = (
            bisect_left(self._boxes, (top, 0, 0)) for top in (scrolled - px(_LINE), scrolled + self.height())
        )
        return [
            (word, QRect(left, top - scrolled + 1, width, px(_LINE - 3)))
            for word, (top, left, width) in zip(self.words[first:end], self._boxes[first:end], strict=True)
        ]

    def paintEvent(self, _event: QPaintEvent) -> None:
        colours = theme.colours()
        with QPainter(self.viewport()) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for word, box in self._in_sight():
                if leaning := self.leaning(word):
                    class_index, strength = leaning
                    painter.setPen(Qt.PenStyle.NoPen)
                    tint = theme.class_colour(class_index, 0.08 + 0.5 * min(strength / _FULL_TINT, 1))
                    painter.setBrush(tint if strength else QColor(colours.line))
                    painter.drawRoundedRect(box, 4, 4)
                draw_text(painter, box, word, colours.text if leaning else colours.faint, CENTRE)

    def viewportEvent(self, event: QEvent) -> bool:
        if not isinstance(event, QHelpEvent):
            return super().viewportEvent(event)
        word = next((word for word, box in self._in_sight() if box.contains(event.pos())), None)
        QToolTip.showText(event.globalPos(), tooltip(self._describe(word)) if word else "", self)
        return True

    def _describe(self, word: str) -> str:
        if (leaning := self.leaning(word)) is None:
            return _("Not among the known words, so it adds no factor.")
        class_index, strength = leaning
        times = "∞" if strength == math.inf else from_log(strength, 3)
        return _("Favours {name}: {times} times the factor of the next class.").format(
            name=self._classes[class_index], times=times
        )
