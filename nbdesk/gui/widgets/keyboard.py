"""Who gets a key: the editor, an input method, the list of matches or a menu."""

from collections.abc import Collection, Iterable
from typing import TypeGuard

from PySide6.QtCore import QEvent, QObject, QStringListModel, Qt, QTimer, Signal
from PySide6.QtGui import QAction, QInputMethodEvent, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QApplication, QCompleter, QLineEdit, QListView, QWidget

ENTER = (Qt.Key.Key_Return, Qt.Key.Key_Enter)
UP_AND_DOWN = (Qt.Key.Key_Up, Qt.Key.Key_Down, Qt.Key.Key_PageUp, Qt.Key.Key_PageDown)
_LIST_KEYS = (*UP_AND_DOWN, Qt.Key.Key_Escape)
_CLOSING = (QEvent.Type.FocusOut, QEvent.Type.Hide, QEvent.Type.MouseButtonPress)


def is_press_of(event: QEvent, keys: Collection[Qt.Key]) -> TypeGuard[QKeyEvent]:
    return isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress and event.key() in keys


class CompletingLine(QLineEdit):
    """A line for a completer. The list of matches waits for a composed word, not to crowd its candidates."""

    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        # Qt's own limit would cut a long text at 32,767 characters.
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


class Matches(QObject):
    """A list of the values that match what is typed. Like a tooltip, it never takes the keyboard.

    Qt's own list does, so keys that are typed ahead are addressed to it, and go astray once it has closed.
    """

    toggled = Signal()

    def __init__(self, choices: QStringListModel, editor: QWidget) -> None:
        super().__init__(editor)
        self._editor = editor
        self.completer = QCompleter(choices, editor, filterMode=Qt.MatchFlag.MatchContains)
        self.completer.setCaseSensitivity(Qt.CaseSensitivity.CaseInsensitive)
        view = self.completer.popup()
        assert isinstance(view, QListView)
        self.view = view
        view.setUniformItemSizes(True)
        view.setWindowFlags(Qt.WindowType.ToolTip | Qt.WindowType.WindowDoesNotAcceptFocus)
        view.installEventFilter(self)

    def take(self, key: QKeyEvent) -> None:
        """The key works the list, and nothing else."""
        QApplication.sendEvent(self.view, key)
        key.accept()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if watched is self.view:
            if event.type() in (QEvent.Type.Show, QEvent.Type.Hide):
                self._watch_surroundings(event.type() == QEvent.Type.Show)
                self.toggled.emit()
        elif is_press_of(event, _LIST_KEYS):
            self.take(event)
            return True
        elif event.type() in _CLOSING or self._is_move_of_window(watched, event):
            self.view.hide()
        elif event.type() == QEvent.Type.Move:
            QTimer.singleShot(0, self, self._follow_editor)
        return False

    def _is_move_of_window(self, watched: QObject, event: QEvent) -> bool:
        return event.type() == QEvent.Type.Move and watched is self._editor.window()

    def _follow_editor(self) -> None:
        """What is typed can change the layout around the editor."""
        if self._editor.visibleRegion().isEmpty():
            self.view.hide()
        elif self.view.isVisible():
            self.completer.complete()

    def _watch_surroundings(self, is_open: bool) -> None:
        """The editor, and all that holds it. The filter that is installed last sees a key first."""
        widget: QWidget | None = self._editor
        while widget:
            if is_open:
                widget.installEventFilter(self)
            else:
                widget.removeEventFilter(self)
            widget = widget.parentWidget()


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
