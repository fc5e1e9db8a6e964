"""A row of buttons that shows as many as fit, and has the rest in a menu."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QIcon, QResizeEvent
from PySide6.QtWidgets import QPushButton, QWidget

from nbdesk.gui.widgets.basics import STRETCH, button, literal, row, temporary_menu, tooltip
from nbdesk.gui.widgets.painting import swatch
from nbdesk.gui.widgets.theme import px
from nbdesk.language import _

_GAP = 4


class Offer(NamedTuple):
    text: str
    act: Callable[[], object]
    class_index: int | None = None
    tip: str = ""
    is_checked: bool = False


class ButtonRow(QWidget):
    """Its buttons stay while their texts change, so none is lost under a click."""

    def __init__(self, takes_focus: bool) -> None:
        super().__init__()
        self._focus = Qt.FocusPolicy.TabFocus if takes_focus else Qt.FocusPolicy.NoFocus
        self._offers: Sequence[Offer] = ()
        self._buttons: list[QPushButton] = []
        self._in_sight = 0
        self._more = button("", self._show_rest, "link")
        self._more.setFocusPolicy(self._focus)
        self._row = row(self._more, STRETCH, gap=_GAP)
        self.setLayout(self._row)
        self._more.hide()

    def minimumSizeHint(self) -> QSize:
        return QSize(px(60), super().minimumSizeHint().height())

    def resizeEvent(self, _event: QResizeEvent) -> None:
        self.offer(self._offers)

    def offer(self, offers: Sequence[Offer]) -> None:
        self._offers = offers
        while len(self._buttons) > len(offers):
            spare = self._buttons.pop()
            self._row.removeWidget(spare)
            spare.hide()
            spare.deleteLater()
        # It is measured with the longest text that it can get.
        self._more.setText(_("{count} more").format(count=len(offers)))
        self._in_sight = self._dress_while_they_fit(offers)
        for position, each in enumerate(self._buttons):
            each.setVisible(position < self._in_sight)
        self._more.setText(_("{count} more").format(count=len(offers) - self._in_sight))
        self._more.setVisible(self._in_sight < len(offers))

    def _dress_while_they_fit(self, offers: Sequence[Offer]) -> int:
        """How many fit. All but the last must leave room for the button that opens the menu."""
        room = self.width()
        for position, offer in enumerate(offers):
            room -= self._dressed(position, offer).sizeHint().width()
            is_last = position == len(offers) - 1
            for_menu = 0 if is_last else px(_GAP) + self._more.sizeHint().width()
            if room < for_menu:
                return position
            room -= px(_GAP)
        return len(offers)

    def _dressed(self, position: int, offer: Offer) -> QPushButton:
        if position == len(self._buttons):
            new = button("", partial(self._act, position), "chip")
            new.setCheckable(True)
            new.setFocusPolicy(self._focus)
            new.setIconSize(QSize(px(9), px(9)))
            self._buttons.append(new)
            self._row.insertWidget(position, new)
            new.ensurePolished()
        dressed = self._buttons[position]
        dressed.setText(literal(offer.text if offer.class_index is None else f" {offer.text}"))
        dressed.setIcon(_icon(offer))
        dressed.setToolTip(tooltip(offer.tip))
        dressed.setChecked(offer.is_checked)
        return dressed

    def _act(self, position: int) -> None:
        # A click toggles the button, but only its offer says whether it is checked.
        self._buttons[position].setChecked(self._offers[position].is_checked)
        self._offers[position].act()

    def _show_rest(self) -> None:
        menu = temporary_menu(self)
        menu.setStyleSheet("QMenu { menu-scrollable: 1; }")
        for offer in self._offers[self._in_sight :]:
            menu.addAction(_icon(offer), literal(offer.text), offer.act)
        menu.popup(self._more.mapToGlobal(self._more.rect().bottomLeft()))


def _icon(offer: Offer) -> QIcon:
    return QIcon() if offer.class_index is None else swatch(offer.class_index)
