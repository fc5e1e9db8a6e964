"""Bayes' rule as areas: a strip per class as wide as its prior, shaded as high as its conditional.

A rare class leaves only slivers. So a bar below enlarges the shaded parts, and the figures stand apart.
"""

import math

from PySide6.QtCore import QRect, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPolygonF
from PySide6.QtWidgets import QWidget

from nbdesk.gui.widgets import theme
from nbdesk.gui.widgets.painting import CENTRE, RIGHT, draw_swatch, draw_text
from nbdesk.gui.widgets.theme import px
from nbdesk.language import _
from nbdesk.model.factors.factor import Density
from nbdesk.model.working import Working
from nbdesk.wording.numerators import numerators_alike
from nbdesk.wording.working import line_text, posterior_text

_FUNNEL = 16
_BAR = 20
_LINE = 18
_THINNEST = 2
_MOST_LINES = 4


class AreaDiagram(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName(_("Area diagram"))
        self._working: Working | None = None

    def minimumSizeHint(self) -> QSize:
        return QSize(px(220), px(110))

    def show_working(self, working: Working | None) -> None:
        self._working = working
        self.setAccessibleDescription(
            "; ".join(_product(working, name) for name in working.classes) if working else ""
        )
        self.update()

    def _square(self) -> QRectF:
        lines = min(len(self._working.classes), _MOST_LINES) if self._working else 0
        return QRectF(self.rect().adjusted(1, 1, -1, -px(_FUNNEL + _BAR + 4 + lines * _LINE)))

    def strips(self) -> list[tuple[QRectF, QRectF]]:
        """Each class's whole strip, and the part of it that has the evidence."""
        if self._working is None:
            return []
        priors, conditionals = (
            [line.log(each) for each in range(len(line.factors))] for line in self._working.lines
        )
        # A density has no natural top, so the greatest is given the whole height.
        top = max(conditionals)
        if top <= 0 and not isinstance(self._working.lines[1].factors[0], Density):
            top = 0
        square = self._square()
        strips = []
        left = square.left()
        for prior, conditional in zip(priors, conditionals, strict=True):
            width = square.width() * math.exp(prior)
            height = square.height() * math.exp(conditional - top)
            whole = QRectF(left, square.top(), width, square.height())
            strips.append((whole, QRectF(left, square.bottom() - height, width, height)))
            left += width
        return strips

    def shares(self) -> list[QRectF]:
        """Each class's part of the bar: its posterior."""
        square = self._square()
        shares = []
        left = square.left()
        posteriors = self._working.posteriors if self._working else None
        for posterior in (posteriors or {}).values():
            shares.append(QRectF(left, square.bottom() + px(_FUNNEL), square.width() * posterior, px(_BAR)))
            left = shares[-1].right()
        return shares

    def paintEvent(self, _event: QPaintEvent) -> None:
        if working := self._working:
            with QPainter(self) as painter:
                painter.setRenderHint(QPainter.RenderHint.Antialiasing)
                painter.setFont(theme.font(0.95))
                self._paint_square(painter)
                self._paint_bar(painter, working)
                self._paint_figures(painter, working)

    def _paint_square(self, painter: QPainter) -> None:
        strips = self.strips()
        for class_index, (whole, _shaded) in enumerate(strips):
            painter.fillRect(whole, theme.class_colour(class_index, 0.12))
        painter.setPen(QColor(theme.colours().border))
        painter.drawRect(self._square())
        for class_index, (_whole, shaded) in enumerate(strips):
            if not shaded.isEmpty():
                wider = max(px(_THINNEST) - shaded.width(), 0) / 2
                higher = max(px(_THINNEST) - shaded.height(), 0)
                painter.fillRect(
                    shaded.adjusted(-wider, -higher, wider, 0), theme.class_colour(class_index, 0.8)
                )

    def _paint_bar(self, painter: QPainter, working: Working) -> None:
        for class_index, ((whole, _shaded), share) in enumerate(
            zip(self.strips(), self.shares(), strict=False)
        ):
            if share.isEmpty():
                continue
            corners = [whole.bottomLeft(), whole.bottomRight(), share.topRight(), share.topLeft()]
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(theme.class_colour(class_index, 0.22))
            painter.drawPolygon(QPolygonF(corners))
            painter.fillRect(share, theme.class_colour(class_index, 0.55))
            posterior = posterior_text(working, working.classes[class_index])
            if painter.fontMetrics().horizontalAdvance(posterior) < share.width() - px(4):
                draw_text(painter, share.toRect(), posterior, theme.colours().text, CENTRE)

    def _paint_figures(self, painter: QPainter, working: Working) -> None:
        """A line for each of the likeliest classes."""
        likeliest = working.ranked()[:_MOST_LINES]
        line = QRect(0, int(self._square().bottom()) + px(_FUNNEL + _BAR + 4), self.width(), px(_LINE))
        colour = theme.colours().text
        for class_index, name in enumerate(working.classes):
            if name in likeliest:
                posterior = posterior_text(working, name)
                beside = painter.fontMetrics().horizontalAdvance(posterior) + px(8)
                box = draw_swatch(painter, line, class_index).adjusted(0, 0, -beside, 0)
                draw_text(painter, box, _product(working, name), colour)
                draw_text(painter, line, posterior, colour, RIGHT)
                line.translate(0, px(_LINE))


def _product(working: Working, name: str) -> str:
    factors = (line_text(line, working.classes.index(name)) for line in working.lines)
    (numerator,) = numerators_alike(working, [name])
    return f"{name}: {' × '.join(factors)} {'=' if numerator.is_exact else '≈'} {numerator.text}"
