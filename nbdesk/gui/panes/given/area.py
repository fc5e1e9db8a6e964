"""Bayes' rule as areas: a strip per class as wide as its prior, shaded as high as its conditional."""

from PySide6.QtCore import QRect, QRectF, QSize
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from nbdesk.gui.widgets import theme
from nbdesk.gui.widgets.painting import CENTRE, draw_text
from nbdesk.gui.widgets.theme import px
from nbdesk.language import _
from nbdesk.model.working import Working
from nbdesk.wording.working import line_text, short_numerator


class AreaDiagram(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName(_("Area diagram"))
        self._working: Working | None = None

    def minimumSizeHint(self) -> QSize:
        return QSize(px(220), px(150))

    def show_working(self, working: Working | None) -> None:
        self._working = working
        strips = (f"{name}: {_product(working, name)}" for name in working.classes) if working else iter(())
        self.setAccessibleDescription("; ".join(strips))
        self.update()

    def strips(self) -> list[tuple[QRectF, QRectF]]:
        """Each class's whole strip, and the part of it that has the evidence."""
        square = QRectF(self.rect().adjusted(1, 1, -1, -px(38)))
        strips = []
        left = 1.0
        for prior, conditional in (
            zip(*(line.factors for line in self._working.lines), strict=True) if self._working else ()
        ):
            width = square.width() * float(prior.exact or 0)
            height = square.height() * float(conditional.exact or 0)
            strips.append(
                (
                    QRectF(left, square.top(), width, square.height()),
                    QRectF(left, square.bottom() - height, width, height),
                )
            )
            left += width
        return strips

    def paintEvent(self, _event: QPaintEvent) -> None:
        if not (working := self._working):
            return
        colours = theme.colours()
        prior, _evidence = working.lines
        strips = self.strips()
        has_sliver = any(whole.width() < px(40) for whole, _shaded in strips)
        with QPainter(self) as painter:
            for class_index, (whole, shaded) in enumerate(strips):
                painter.fillRect(whole, theme.class_colour(class_index, 0.1))
                painter.fillRect(shaded, theme.class_colour(class_index, 0.55))
                painter.setPen(QColor(colours.muted))
                painter.drawRect(whole)
                name = working.classes[class_index]
                joint = short_numerator(working, name)
                product = _product(working, name)
                painter.setFont(theme.font(0.95))
                fits = painter.fontMetrics().horizontalAdvance(product) < whole.width() - px(4)
                box = shaded if shaded.height() > px(18) else shaded.adjusted(0, -px(20), 0, -shaded.height())
                draw_text(painter, box.toRect(), product if fits else joint, colours.text, CENTRE)
                # Under a sliver there is no room for a name, so then the names share the width evenly.
                even = self.width() // len(strips)
                left, width = (
                    (class_index * even, even) if has_sliver else (int(whole.left()), int(whole.width()))
                )
                below = QRect(left, int(whole.bottom()) + px(2), width, px(18))
                draw_text(painter, below, name, colours.text, CENTRE, theme.font(0.95, bold=True))
                draw_text(
                    painter,
                    below.translated(0, px(17)),
                    line_text(prior, class_index),
                    colours.muted,
                    CENTRE,
                    theme.font(0.95),
                )


def _product(working: Working, name: str) -> str:
    factors = (line_text(line, working.classes.index(name)) for line in working.lines)
    return f"{' × '.join(factors)} = {short_numerator(working, name)}"
