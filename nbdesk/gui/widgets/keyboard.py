"""Editors that an input method can compose in, and that leave the menus their keys."""

from collections.abc import Collection, Iterable
from typing import TypeGuard

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QAction, QInputMethodEvent, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QApplication, QLineEdit, QWidget

ENTER = (Qt.Key.Key_Return, Qt.Key.Key_Enter)


def is_press_of(event: QEvent, keys: Collection[Qt.Key]) -> TypeGuard[QKeyEvent]:
    return isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress and event.key() in keys


class CompletingLine(QLineEdit):
    """A line for a completer. Opening the list of matches ends a composition, so that waits for its end."""

    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.setMaxLength(2**30)

    def inputMethodEvent(self, event: QInputMethodEvent) -> None:
        if event.preeditString() and self.hasSelectedText():
            # Qt would delete the selection as an edit, which opens the list.
            start = self.selectionStart()
            # Its positions count UTF-16 units.
            units = self.text().encode("utf-16-le")
            self.setText((units[: 2 * start] + units[2 * self.selectionEnd() :]).decode("utf-16-le"))
            self.setCursorPosition(start)
        super().inputMethodEvent(event)
        self.setModified(bool(event.preeditString() or self.text()))


class MenuKeys(QObject):
    """On Linux a text field takes Ctrl+E, Ctrl+K, Ctrl+U and more for itself, as a terminal does."""

    def __init__(self, actions: Iterable[QAction], parent: QObject) -> None:
        super().__init__(parent)
        self._keys = [keys for action in actions for keys in action.shortcuts()]
        app = QApplication.instance()
        assert isinstance(app, QApplication)
        app.focusChanged.connect(self._follow)

    def _follow(self, old: QWidget | None, new: QWidget | None) -> None:
        if old:
            old.removeEventFilter(self)
        if new and not new.window().isModal():
            new.installEventFilter(self)

    def eventFilter(self, _watched: QObject, event: QEvent) -> bool:
        if event.type() != QEvent.Type.ShortcutOverride or not isinstance(event, QKeyEvent):
            return False
        return QKeySequence(event.keyCombination()) in self._keys
