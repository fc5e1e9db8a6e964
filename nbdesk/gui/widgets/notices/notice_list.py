"""Notices inside a pane: the first few in sight, the rest one click away."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import QPoint, QSize, Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QFrame, QLabel, QPlainTextEdit, QWidget

from nbdesk.gui.widgets import theme
from nbdesk.gui.widgets.basics import STRETCH, button, clear, framed, row, scrolled, stack, tool
from nbdesk.gui.widgets.notices.entry import Entry
from nbdesk.gui.widgets.theme import px
from nbdesk.gui.widgets.wrapping import Wrapped
from nbdesk.language import _
from nbdesk.notices import Severity

_MOST_ROWS = 100
"""In the list of all notices, those after so many are plain lines of text, without buttons."""
_LEAST_TEXT = 230
"""Where its buttons would leave a sentence less width than this, they go below it."""
_ROLES = {Severity.DETAIL: "", Severity.INFO: "info", Severity.WARNING: "warning", Severity.ERROR: "error"}


class NoticeList(QWidget):
    def __init__(self, in_sight: int = 1, dismiss: Callable[[Entry], object] | None = None) -> None:
        super().__init__()
        self.entries: list[Entry] = []
        self._in_sight = in_sight
        self._dismiss = dismiss
        self._rows = stack(gap=3)
        self.setLayout(self._rows)
        self.hide()

    def minimumSizeHint(self) -> QSize:
        return QSize(px(200), super().minimumSizeHint().height())

    def resizeEvent(self, event: QResizeEvent) -> None:
        if event.size().width() != event.oldSize().width():
            self._draw()

    def keep_in_sight(self, count: int) -> None:
        if count != self._in_sight:
            self._in_sight = count
            self._draw()

    def show_entries(self, entries: Sequence[Entry]) -> None:
        is_same = list(entries) == self.entries
        self.entries = list(entries)
        if not is_same:
            self._draw()
            self.setVisible(bool(entries))

    def _draw(self) -> None:
        clear(self._rows)
        shown = min(len(self.entries), self._in_sight)
        for number in range(shown):
            more = len(self.entries) - shown if number == shown - 1 else 0
            line = self._row(number, more)
            self._rows.addWidget(line)
            line.show()

    def _row(self, number: int, more: int = 0, popup: QWidget | None = None) -> QFrame:
        entry = self.entries[number]

        def act(action: Callable[[], object]) -> None:
            if popup:
                popup.close()
            if entry in self.entries:
                action()

        links = [button(each.label, partial(act, each.apply), "link", each.tip) for each in entry.remedies]
        if more:
            links.append(button(_("{count} more").format(count=more), self._show_all, "link"))
            if any(_is_graver(each, than=entry) for each in self.entries[-more:]):
                links[-1].setIcon(theme.icon("warning", theme.colours().warning))
        text = Wrapped(entry.text, "muted" if entry.severity is Severity.DETAIL else "")
        left_for_text = self.width() - px(70) - sum(link.sizeHint().width() for link in links)
        if left_for_text < min(px(_LEAST_TEXT), text.natural_width()):
            body = stack(text, row(*links, STRETCH, gap=2), gap=0)
            layout = row(body, grow=body)
        else:
            layout = row(text, *links, grow=text, gap=4)
        if entry.severity is not Severity.DETAIL:
            layout.insertWidget(0, _sign(entry.severity))
            layout.setContentsMargins(px(6), px(2), 0, px(2))
        if dismiss := self._dismiss:
            cross = tool("close", _("Dismiss"), partial(act, partial(dismiss, entry)))
            cross.setIconSize(QSize(px(14), px(14)))
            layout.addWidget(cross)
        return framed(layout, _ROLES[entry.severity])

    def _show_all(self) -> None:
        popup = QFrame(self, Qt.WindowType.Popup)
        popup.setProperty("role", "popup")
        popup.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        rows: list[QWidget] = [
            self._row(number, popup=popup) for number in range(min(len(self.entries), _MOST_ROWS))
        ]
        if rest := self.entries[_MOST_ROWS:]:
            listing = QPlainTextEdit("\n".join(entry.text for entry in rest), readOnly=True)
            rows.append(listing)
        content = framed(stack(*rows, STRETCH, gap=3))
        popup.setLayout(stack(scrolled(content), margin=4))
        popup.resize(self.width(), min(content.heightForWidth(self.width() - px(24)) + px(14), px(320)))
        corner = self.mapToGlobal(QPoint(0, 0))
        corner.setY(min(corner.y(), self.screen().availableGeometry().bottom() - popup.height()))
        popup.move(corner)
        popup.show()


def _is_graver(entry: Entry, than: Entry) -> bool:
    """Only a warning or an error counts."""
    return entry.severity.value > max(than.severity.value, Severity.INFO.value)


def _sign(severity: Severity) -> QLabel:
    colours = theme.colours()
    icons = {
        Severity.INFO: theme.icon("info"),
        Severity.WARNING: theme.icon("warning", colours.warning),
        Severity.ERROR: theme.icon("error", colours.error),
    }
    sign = QLabel()
    sign.setPixmap(icons[severity].pixmap(px(16)))
    return sign
