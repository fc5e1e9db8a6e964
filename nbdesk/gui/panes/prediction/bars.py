"""The posteriors of the likeliest classes, as bars."""

from PySide6.QtCore import QRect, QRectF
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from nbdesk.gui.widgets import theme
from nbdesk.gui.widgets.painting import RIGHT, draw_bar, draw_text
from nbdesk.gui.widgets.theme import px
from nbdesk.language import _
from nbdesk.model.working import Working
from nbdesk.wording.working import posterior_text

_MOST = 3
_LINE = 19


class PosteriorBars(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName(_("Posteriors"))
        self._bars: list[tuple[int, str, float, str]] = []

    def show_working(self, working: Working | None) -> None:
        self._bars = []
        if working and working.posteriors:
            names = working.classes if len(working.classes) <= _MOST else working.ranked()[:_MOST]
            self._bars = [
                (working.classes.index(n), n, working.posteriors[n], posterior_text(working, n))
                for n in names
            ]
        self.setAccessibleDescription(
            ", ".join(f"{name} {text}" for _place, name, _share, text in self._bars)
        )
        self.setFixedHeight(len(self._bars) * px(_LINE))
        self.update()

    def paintEvent(self, _event: QPaintEvent) -> None:
        widest = max((self.fontMetrics().horizontalAdvance(bar[1]) for bar in self._bars), default=0)
        names = min(widest + px(10), self.width() * 2 // 5)
        figures = px(70)
        height = px(_LINE)
        colour = theme.colours().text if self.isEnabled() else theme.colours().muted
        with QPainter(self) as painter:
            for line, (class_index, name, share, text) in enumerate(self._bars):
                top = line * height
                draw_text(painter, QRect(0, top, names - px(6), height), name, colour)
                bar = QRectF(names, top + px(5), self.width() - names - figures, height - px(9))
                draw_bar(painter, bar, share, theme.class_colour(class_index))
                draw_text(painter, QRect(self.width() - figures, top, figures, height), text, colour, RIGHT)
