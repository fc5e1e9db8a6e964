"""Notices inside a pane: the first few in sight, the rest one click away."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import partial

from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QFrame, QLabel, QPlainTextEdit, QWidget

from nbdesk.gui.widgets import theme
from nbdesk.gui.widgets.basics import STRETCH, button, clear, framed, label, row, scrolled, stack
from nbdesk.gui.widgets.theme import px
from nbdesk.language import _

_MOST = 100


@dataclass(frozen=True)
class Remedy:
    label: str
    apply: Callable[[], object] = field(compare=False)
    tip: str = ""


@dataclass(frozen=True)
class Entry:
    text: str
    is_warning: bool = True
    remedies: tuple[Remedy, ...] = ()


class NoticeList(QWidget):
    def __init__(self, in_sight: int = 1) -> None:
        super().__init__()
        self.entries: list[Entry] = []
        self._in_sight = in_sight
        self._rows = stack(gap=3)
        self.setLayout(self._rows)
        self.hide()

    def show_entries(self, entries: Sequence[Entry]) -> None:
        is_same = list(entries) == self.entries
        self.entries = list(entries)
        if is_same:
            return
        clear(self._rows)
        shown = min(len(entries), self._in_sight)
        for number in range(shown):
            self._rows.addWidget(self._row(number, len(entries) - shown if number == shown - 1 else 0))
        self.setVisible(bool(entries))

    def _row(self, number: int, more: int = 0, popup: QWidget | None = None) -> QFrame:
        entry = self.entries[number]
        colours = theme.colours()
        sign = QLabel()
        icon = theme.icon("warning", colours.warning) if entry.is_warning else theme.icon("info")
        sign.setPixmap(icon.pixmap(px(16)))
        text = label(entry.text, wrap=True)
        layout = row(sign, text, grow=text)
        layout.setContentsMargins(px(6), px(2), px(4), px(2))

        def apply(position: int) -> None:
            if popup:
                popup.close()
            if number < len(self.entries) and self.entries[number] == entry:
                self.entries[number].remedies[position].apply()

        for position, remedy in enumerate(entry.remedies):
            layout.addWidget(button(remedy.label, partial(apply, position), "link", remedy.tip))
        if more:
            layout.addWidget(button(_("{count} more").format(count=more), self._show_all, "link"))
        return framed(layout, "warning" if entry.is_warning else "info")

    def _show_all(self) -> None:
        popup = QFrame(self, Qt.WindowType.Popup)
        popup.setProperty("role", "popup")
        popup.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        rows: list[QWidget] = [
            self._row(number, popup=popup) for number in range(min(len(self.entries), _MOST))
        ]
        if rest := self.entries[_MOST:]:
            listing = QPlainTextEdit("\n".join(entry.text for entry in rest), readOnly=True)
            rows.append(listing)
        content = framed(stack(*rows, STRETCH, gap=3))
        popup.setLayout(stack(scrolled(content), margin=4))
        popup.resize(self.width(), min(content.heightForWidth(self.width() - px(24)) + px(14), px(320)))
        corner = self.mapToGlobal(QPoint(0, 0))
        corner.setY(min(corner.y(), self.screen().availableGeometry().bottom() - popup.height()))
        popup.move(corner)
        popup.show()
