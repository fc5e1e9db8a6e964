"""The answer: the chosen class, why, and how likely each class is."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from nbdesk.gui.panes.prediction.bars import PosteriorBars
from nbdesk.gui.widgets import theme
from nbdesk.gui.widgets.basics import STRETCH, OneLine, label, row, stack
from nbdesk.model.working import Working
from nbdesk.wording.working import posterior_text, product_text, reason_text, verdict_text

_LONGEST_PRODUCT = 64
"""Characters. A longer product reads better as the table below it."""


class Verdict(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.chosen = OneLine()
        self.share = label()
        self.reason = OneLine(role="muted")
        self.chosen.setObjectName("chosenClass")
        self.chosen.setFont(theme.font(1.75, bold=True))
        self.share.setFont(theme.font(1.75))
        self.products = label(wrap=True)
        self.products.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self._bars = PosteriorBars()
        top = row(self.chosen, self.share, STRETCH, gap=12)
        self.reason_row = row(self.reason, grow=self.reason)
        self.setLayout(stack(top, self.reason_row, self._bars, self.products, gap=3))

    def show_working(self, working: Working | None) -> None:
        self.chosen.setText(verdict_text(working) if working else "–")
        self.share.setText(posterior_text(working, working.chosen) if working and working.chosen else "")
        self.reason.setText(reason_text(working) if working else "")
        self._bars.show_working(working)
        products = []
        if working and not working.is_in_points and 1 < len(working.lines) < 10:
            products = [f"{name[:24]}:  {product_text(working, name)}" for name in working.ranked()[:2]]
        is_short = bool(products) and max(map(len, products)) <= _LONGEST_PRODUCT
        self.products.setText("\n".join(products) if is_short else "")
        self.products.setVisible(is_short)
