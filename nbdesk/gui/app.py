"""Starts the window."""

import gc
import importlib
import os
import sys
import threading
from collections.abc import Sequence
from pathlib import Path

from PySide6.QtWidgets import QApplication

from nbdesk import __version__
from nbdesk.document.project.saving import seems_classifier
from nbdesk.gui.desktop import qt_variables, switch_interval
from nbdesk.gui.shell.appearance import Appearance
from nbdesk.gui.shell.crash import report_exceptions
from nbdesk.gui.shell.window import MainWindow
from nbdesk.gui.widgets import theme
from nbdesk.notices import Severity


def show_window(app: QApplication, is_small: bool = False) -> MainWindow:
    appearance = Appearance(app)
    appearance.apply()
    window = MainWindow(appearance, is_small)
    appearance.dress()
    window.show()
    return window


def prepare(app: QApplication, is_small: bool = False) -> MainWindow:
    sys.setswitchinterval(switch_interval())
    app.setApplicationName("nbdesk")
    app.setApplicationVersion(__version__)
    app.setDesktopFileName("nbdesk")
    app.setWindowIcon(theme.icon("nbdesk"))
    window = show_window(app, is_small)
    window.recovery.offer_orphans()
    # Logging out ends the program without closing its window.
    app.commitDataRequest.connect(window.recovery.keep_at_once)
    app.commitDataRequest.connect(window.keeper.keep_at_once)
    app.processEvents()
    # What exists now lives as long as the program, so the collector need not pause to look at it again.
    gc.freeze()
    # By the time that a file has been chosen, the library that reads it is there.
    threading.Thread(target=importlib.import_module, args=("pandas",), daemon=True).start()
    return window


def start(files: Sequence[str]) -> int:
    if sys.platform == "linux":
        os.environ.update(qt_variables(os.environ))
    existing = QApplication.instance()
    app = existing if isinstance(existing, QApplication) else QApplication(sys.argv[:1])
    window = prepare(app, is_small=bool(files) and seems_classifier(Path(files[0])))
    report_exceptions(lambda text: window.banner.post("exception", text, Severity.ERROR))
    window.opener.open_each([Path(file) for file in files])
    return app.exec()
