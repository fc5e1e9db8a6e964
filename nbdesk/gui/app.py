"""Starts the window, and replaces it when the language or the look changes."""

import gc
import importlib
import sys
import threading
from pathlib import Path

from PySide6.QtCore import QObject, Qt
from PySide6.QtWidgets import QApplication

from nbdesk import __version__
from nbdesk.gui.shell.appearance import Appearance
from nbdesk.gui.shell.crash import report_exceptions
from nbdesk.gui.shell.window import MainWindow
from nbdesk.gui.widgets import theme
from nbdesk.language.catalogue import language


class Desk(QObject):
    """Owns the current window."""

    def __init__(self, app: QApplication) -> None:
        super().__init__()
        self._app = app
        self.appearance = Appearance(app)
        self.appearance.apply()
        self.window = self._shown()
        self.appearance.changed.connect(self._rebuild, Qt.ConnectionType.QueuedConnection)

    def _shown(self) -> MainWindow:
        window = MainWindow(self.appearance)
        theme.dress(self._app)
        window.show()
        return window

    def _rebuild(self) -> None:
        old = self.window
        if QApplication.activeModalWidget():
            return
        old.session.settling.emit()
        old.save_layout()
        spoken = language()
        self.appearance.apply()
        if language() != spoken:
            old.session.document.forget_labels()
        self.window = self._shown()
        self.window.take_over(old)
        old.close_without_asking()
        old.deleteLater()
        self.window.recovery.offer_orphans()


def prepare(app: QApplication) -> Desk:
    # Painting calls into Python hundreds of times, and each call waits this long for a busy job.
    sys.setswitchinterval(0.0002)
    app.setApplicationName("nbdesk")
    app.setApplicationVersion(__version__)
    app.setDesktopFileName("nbdesk")
    app.setWindowIcon(theme.icon("nbdesk"))
    desk = Desk(app)
    desk.window.recovery.offer_orphans()
    app.processEvents()
    # What exists now lives as long as the program, so the collector need not pause to look at it again.
    gc.freeze()
    # By the time that a file has been chosen, the library that reads it is there.
    threading.Thread(target=importlib.import_module, args=("pandas",), daemon=True).start()
    return desk


def start(file: str | None) -> int:
    existing = QApplication.instance()
    app = existing if isinstance(existing, QApplication) else QApplication(sys.argv[:1])
    desk = prepare(app)
    report_exceptions(lambda text: desk.window.banner.post("exception", text))
    if file:
        desk.window.opener.open(Path(file))
    return app.exec()
