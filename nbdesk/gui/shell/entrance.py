"""The first second: the welcome page is there and takes clicks, while the program is imported behind it."""

import importlib
import threading
from collections.abc import Callable
from typing import TYPE_CHECKING, cast

from PySide6.QtCore import QEvent, QObject, Qt, QTimer
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication

from nbdesk.gui.shell.welcome import Welcome
from nbdesk.gui.shell.window import MainWindow
from nbdesk.gui.widgets.basics import framed, stack

if TYPE_CHECKING:
    from nbdesk.gui.files.opener import Opener

_WITHOUT_QT = ("nbdesk.model", "nbdesk.document.sources.opening", "nbdesk.reports.exports")
"""Most of the program. Qt's classes are left to the UI thread."""
_LOOK_MS = 20


class Entrance(QObject):
    def __init__(self, window: MainWindow, furnish: Callable[[], None]) -> None:
        super().__init__(window)
        self._window = window
        self._furnish = furnish
        self._importing = threading.Thread(target=_import_core)
        self._looking = QTimer(self, interval=_LOOK_MS)
        self._looking.timeout.connect(self._look)
        welcome = Welcome(cast("Opener", _ComingOpener(self._ask_opener)))
        welcome.refresh()
        window.setCentralWidget(framed(stack(welcome, margin=6)))
        window.setWindowTitle("nbdesk")
        # The bar takes its room now, so that the page does not jump when the menus come.
        window.menuBar().addMenu(" ")
        welcome.setFocus()

    def start(self) -> None:
        self._importing.start()
        self._looking.start()
        self._window.installEventFilter(self)

    def eventFilter(self, _watched: QObject, event: QEvent) -> bool:
        # Qt asks this before it looks a key up among the menus' shortcuts, which are then there.
        if event.type() == QEvent.Type.ShortcutOverride and _may_be_command(event):
            self._finish()
        return False

    def _look(self) -> None:
        is_in_use = QApplication.activePopupWidget() or QApplication.mouseButtons()
        if not (self._importing.is_alive() or is_in_use):
            self._finish()

    def _finish(self) -> None:
        self._looking.stop()
        self._window.removeEventFilter(self)
        if not self._window.is_furnished:
            self._importing.join()
            self._window.menuBar().clear()
            self._furnish()

    def _ask_opener(self, method: str, arguments: tuple[object, ...]) -> None:
        def ask() -> None:
            self._finish()
            getattr(self._window.opener, method)(*arguments)

        # Later, since the button that asks is about to be replaced.
        QTimer.singleShot(0, self, ask)


class _ComingOpener:
    """Stands in for the opener, and passes on whatever it is asked."""

    def __init__(self, ask: Callable[[str, tuple[object, ...]], None]) -> None:
        self._ask = ask

    def __getattr__(self, method: str) -> Callable[..., None]:
        # Qt would pass a function that takes any arguments whether its button is checked.
        return lambda *arguments: self._ask(
            method, tuple(each for each in arguments if type(each) is not bool)
        )


def _may_be_command(event: QEvent) -> bool:
    return isinstance(event, QKeyEvent) and (bool(event.modifiers()) or event.key() == Qt.Key.Key_F1)


def _import_core() -> None:
    for module in _WITHOUT_QT:
        importlib.import_module(module)
