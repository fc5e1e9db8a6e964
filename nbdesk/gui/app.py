"""Starts the window."""

import gc
import importlib
import os
import sys
import threading
from collections.abc import Callable, Sequence
from pathlib import Path

from PySide6.QtCore import QEventLoop
from PySide6.QtWidgets import QApplication

from nbdesk import __version__
from nbdesk.gui.desktop import qt_variables, switch_interval
from nbdesk.gui.shell.appearance import Appearance
from nbdesk.gui.shell.crash import report_exceptions
from nbdesk.gui.shell.entrance import Entrance
from nbdesk.gui.shell.window import MainWindow
from nbdesk.gui.widgets import theme
from nbdesk.notices import Severity

_OBJECTS_PER_COLLECTION = 20_000
"""At Python's own 700, each edit of a wide table sets off a full collection, which stalls the window."""


def show_window(app: QApplication, is_small: bool = False) -> MainWindow:
    window = _bare_window(app, is_small)
    window.furnish()
    window.appearance.dress()
    window.show()
    return window


def prepare(app: QApplication, is_small: bool = False) -> MainWindow:
    """The whole window, ready for a file."""
    _introduce(app)
    window = show_window(app, is_small)
    _settle(app, window)
    return window


def welcome(app: QApplication, when_ready: Callable[[MainWindow], object]) -> MainWindow:
    """The window with just its welcome page, in a third of the time. The rest follows."""
    _introduce(app)
    window = _bare_window(app, is_small=False)

    def furnish() -> None:
        window.appearance.apply()
        window.furnish()
        window.appearance.dress()
        _settle(app, window)
        when_ready(window)

    entrance = Entrance(window, furnish)
    window.appearance.dress()
    window.show()
    app.processEvents(QEventLoop.ProcessEventsFlag.ExcludeUserInputEvents)
    entrance.start()
    return window


def _introduce(app: QApplication) -> None:
    sys.setswitchinterval(switch_interval())
    gc.set_threshold(_OBJECTS_PER_COLLECTION)
    app.setApplicationName("nbdesk")
    app.setApplicationVersion(__version__)
    app.setDesktopFileName("nbdesk")
    app.setWindowIcon(theme.icon("nbdesk"))


def _bare_window(app: QApplication, is_small: bool) -> MainWindow:
    appearance = Appearance(app)
    appearance.apply()
    return MainWindow(appearance, is_small)


def _settle(app: QApplication, window: MainWindow) -> None:
    window.recovery.offer_orphans()
    # Logging out ends the program without closing its window.
    app.commitDataRequest.connect(window.recovery.keep_at_once)
    app.commitDataRequest.connect(window.keeper.keep_at_once)
    app.processEvents(QEventLoop.ProcessEventsFlag.ExcludeUserInputEvents)
    # What exists now lives as long as the program, so the collector need not pause to look at it again.
    gc.freeze()
    # By the time that a file has been chosen, the library that reads it is there.
    threading.Thread(target=importlib.import_module, args=("pandas",), daemon=True).start()


def _report_exceptions(window: MainWindow) -> None:
    report_exceptions(lambda text: window.banner.post("exception", text, Severity.ERROR))


def _open(app: QApplication, paths: list[Path]) -> MainWindow:
    from nbdesk.document.project.saving import seems_classifier

    window = prepare(app, is_small=seems_classifier(paths[0]))
    _report_exceptions(window)
    window.opener.open_each(paths)
    return window


def start(files: Sequence[str]) -> int:
    if sys.platform == "linux":
        os.environ.update(qt_variables(os.environ))
    existing = QApplication.instance()
    app = existing if isinstance(existing, QApplication) else QApplication(sys.argv[:1])
    _window = _open(app, list(map(Path, files))) if files else welcome(app, _report_exceptions)
    return app.exec()
