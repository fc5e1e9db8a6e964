"""A line for each leading class: its numerator, a bar and its posterior."""

import math

from PySide6.QtCore import QRectF, QSize
from PySide6.QtGui import QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QGridLayout, QWidget

from nbdesk.gui.session.classes import FEW, leading_classes
from nbdesk.gui.widgets import theme
from nbdesk.gui.widgets.basics import button, label, tooltip
from nbdesk.gui.widgets.painting import RIGHT, draw_bar
from nbdesk.gui.widgets.theme import px
from nbdesk.gui.widgets.wrapping import LONGEST_CLASS, Wrapped, text_width
from nbdesk.language import _, ngettext
from nbdesk.language.numbers import percent
from nbdesk.language.phrases import shortened
from nbdesk.model.working import Working
from nbdesk.wording.numerators import Written, numerators_alike
from nbdesk.wording.points import total_text
from nbdesk.wording.working import line_text, posterior_text

_NAME, _NUMERATOR, _DECIMAL, _BAR, _POSTERIOR = range(5)
_GAP = 10
_LEAST_BAR = 40
_MORE_BAR_FOR_PRODUCT = 80
"""A product is a luxury, for which the bars are not made that short."""
_MOST_FACTORS = 9
"""A longer product reads better as a column."""


class _Bar(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._share = 0.0
        self._class_index = 0

    def show_share(self, share: float, class_index: int) -> None:
        self._share = share
        self._class_index = class_index
        self.update()

    def paintEvent(self, _event: QPaintEvent) -> None:
        bar = QRectF(0, (self.height() - px(10)) / 2, self.width(), px(10))
        with QPainter(self) as painter:
            draw_bar(painter, bar, self._share, theme.class_colour(self._class_index))


class _Line:
    def __init__(self) -> None:
        self.name = Wrapped().give_way()
        self.numerator = Wrapped().give_way()
        self.decimal = Wrapped(role="muted").give_way()
        self.bar = _Bar()
        self.posterior = label()
        self.posterior.setAlignment(RIGHT)
        self.parts: tuple[QWidget, ...] = (self.name, self.numerator, self.decimal, self.bar, self.posterior)


class Numerators(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.setObjectName("numerators")
        self.setAccessibleName(_("Numerators"))
        self.setToolTip(tooltip(_("Each class's numerator, and its share of them all: the posterior.")))
        self._working: Working | None = None
        self._lines = [_Line() for _class in range(FEW)]
        self.others = button("", role="link", tip=_("See every class, and pick those that the tables show"))
        self._grid = QGridLayout(self)
        self._grid.setContentsMargins(0, 0, 0, 0)
        self._grid.setHorizontalSpacing(0)
        self._grid.setVerticalSpacing(px(1))
        self._grid.setColumnStretch(_BAR, 1)
        for number, line in enumerate(self._lines):
            for column, part in enumerate(line.parts):
                self._grid.addWidget(part, number, column)
        self._grid.addWidget(self.others, FEW, 0, 1, -1, RIGHT)
        self.show_working(None)

    def minimumSizeHint(self) -> QSize:
        return QSize(px(200), super().minimumSizeHint().height())

    def resizeEvent(self, event: QResizeEvent) -> None:
        if event.size().width() != event.oldSize().width():
            self.show_working(self._working)

    def show_working(self, working: Working | None) -> None:
        self._working = working
        leaders = leading_classes(working) if working else []
        for number, line in enumerate(self._lines):
            for part in line.parts:
                part.setVisible(number < len(leaders))
        self.others.setVisible(bool(working and len(leaders) < len(working.classes)))
        if working is None:
            self.setAccessibleDescription("")
            return

        names = [working.classes[class_index] for class_index in leaders]
        written = numerators_alike(working, names)
        spoken = []
        for line, class_index, name, own in zip(self._lines, leaders, names, written, strict=False):
            line.name.setText(shortened(name, LONGEST_CLASS))
            line.numerator.setText(_with_points(working, name, own) if working.is_in_points else own.text)
            # A prior's decimal is its percentage over again.
            line.decimal.setText(own.decimal if len(working.lines) > 1 else "")
            line.bar.show_share(working.posteriors[name] if working.posteriors else 0, class_index)
            line.posterior.setText(posterior_text(working, name))
            spoken.append(f"{name} {line.numerator.text()} {line.posterior.text()}")
        self.setAccessibleDescription(", ".join(spoken))
        self.others.setText(_others_text(working, names))
        self._share_out(working, self._lines[: len(leaders)], _products(working, leaders, written))

    def _share_out(self, working: Working, lines: list[_Line], products: list[str]) -> None:
        """The numerators are products, in place of decimals, if there is room. Names wrap if there is not."""

        def widest(texts: list[str]) -> int:
            width = max(text_width(text, theme.font()) for text in texts)
            return width + px(_GAP) if any(texts) else 0

        numerators = widest([line.numerator.text() for line in lines])
        decimals = widest([line.decimal.text() for line in lines])
        posteriors = widest(["> 99.9 %"])
        # Of all the classes, so that the bars stay where they are while the leaders change.
        of_any = min(widest(sorted(working.classes, key=len)[-FEW:]), self.width() * 35 // 100)
        names = max(of_any, widest([line.name.text() for line in lines]))
        room = self.width() - posteriors - px(_LEAST_BAR)
        if products and names + widest(products) <= room - px(_MORE_BAR_FOR_PRODUCT):
            numerators = widest(products)
            decimals = 0
            for line, product in zip(lines, products, strict=True):
                line.numerator.setText(product)
                line.decimal.setText("")
        names = max(min(names, room - numerators - decimals), px(60))
        widths = {_NAME: names, _NUMERATOR: numerators, _DECIMAL: decimals, _POSTERIOR: posteriors}
        for column, width in widths.items():
            self._grid.setColumnMinimumWidth(column, width)


def _with_points(working: Working, name: str, written: Written) -> str:
    if working.log_numerators[name] == -math.inf:
        return written.text
    return _("{points} points → {numerator}").format(points=total_text(working, name), numerator=written.text)


def _products(working: Working, leaders: list[int], written: list[Written]) -> list[str]:
    """6/10 × 4/6 × 4/6 × 2/6 = 4/45"""
    if working.is_in_points or not 1 < len(working.lines) <= _MOST_FACTORS:
        return []
    return [
        " × ".join(line_text(line, class_index) for line in working.lines)
        + (" = " if own.is_exact else " ≈ ")
        + own.text
        for class_index, own in zip(leaders, written, strict=True)
    ]


def _others_text(working: Working, leaders: list[str]) -> str:
    others = [name for name in working.classes if name not in leaders]
    text = ngettext("{count} other class", "{count} other classes", len(others)).format(count=len(others))
    if working.posteriors is None:
        return text
    share = math.fsum(working.posteriors[name] for name in others)
    are_ruled_out = all(working.log_numerators[name] == -math.inf for name in others)
    return f"{text}   {percent(share, are_ruled_out)}"
