"""A line for each of the cheapest decisions: its costs times the posteriors, added up."""

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QGridLayout, QWidget

from nbdesk.gui.session.classes import FEW
from nbdesk.gui.widgets import theme
from nbdesk.gui.widgets.basics import OneLine, label, tooltip
from nbdesk.gui.widgets.painting import RIGHT
from nbdesk.gui.widgets.theme import px
from nbdesk.gui.widgets.wrapping import Wrapped, text_width
from nbdesk.language import _
from nbdesk.model.working import Working
from nbdesk.wording.deciding import cheapest_first, expected_text, sum_text

_ALL_TERMS = 40
_GAP = 10


class ExpectedCosts(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.setObjectName("expectedCosts")
        self.setAccessibleName(_("Expected costs"))
        self._working: Working | None = None
        self._lines = [(OneLine(), Wrapped().give_way(), label()) for _decision in range(FEW)]
        self._caption = OneLine(role="muted")
        self._grid = QGridLayout(self)
        self._grid.setContentsMargins(0, px(4), 0, 0)
        self._grid.setHorizontalSpacing(px(_GAP))
        self._grid.setVerticalSpacing(px(1))
        self._grid.setColumnStretch(1, 1)
        self._grid.addWidget(self._caption, 0, 0, 1, -1)
        for number, line in enumerate(self._lines, 1):
            line[-1].setAlignment(RIGHT)
            for column, part in enumerate(line):
                self._grid.addWidget(part, number, column)
        self.hide()

    def resizeEvent(self, event: QResizeEvent) -> None:
        if event.size().width() != event.oldSize().width():
            self._fill()

    def show_working(self, working: Working | None) -> None:
        """While costs decide it keeps its height, so that the form below does not move."""
        self._working = working
        self.setVisible(bool(working and working.costs))
        self._fill()

    def _fill(self) -> None:
        working = self._working
        if not (working and working.costs):
            return
        names = list(working.costs.names)
        caption = _("Expected cost: the sum of cost × posterior")
        if len(names) > FEW:
            caption = _("The least {shown} of {count} expected costs").format(shown=FEW, count=len(names))
            names = (cheapest_first(working) or names)[:FEW]
        self._caption.setText(caption)
        widest = min(max(text_width(name, theme.font(bold=True)) for name in names), self.width() // 3)
        for number, line in enumerate(self._lines):
            for part in line:
                part.setVisible(number < len(names))
        for (name, products, total), decision in zip(self._lines, names, strict=False):
            name.setText(decision)
            name.setFixedWidth(widest)
            total.setText(f"≈ {expected_text(working, decision)}" if working.posteriors else "–")
            for part in (name, total):
                part.setFont(theme.font(bold=decision in working.leaders))
            room = self.width() - widest - total.sizeHint().width() - px(3 * _GAP)
            products.setText(_fitting_sum(working, decision, room))
            products.setToolTip(
                tooltip(sum_text(working, decision, _ALL_TERMS) if working.posteriors else "")
            )


def _fitting_sum(working: Working, decision: str, room: int) -> str:
    if not working.posteriors:
        return ""
    sums = (sum_text(working, decision, terms) for terms in range(FEW, 1, -1))
    return next((each for each in sums if text_width(each, theme.font()) <= room), "…")
