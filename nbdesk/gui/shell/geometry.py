"""The window's size and place. A classifier's window is small, and remembers its own."""

from PySide6.QtCore import QByteArray, QSize, Qt
from PySide6.QtWidgets import QWidget

from nbdesk.gui.files.preferences import settings
from nbdesk.gui.widgets.theme import px

_ROOMY = QSize(1920, 1200)
"""On a screen no larger than this, a project's window starts maximised."""
_FRAME = QSize(16, 48)
_SMALL = (1040, 660)


class Geometry:
    def __init__(self, window: QWidget, is_small: bool) -> None:
        self._window = window
        self._is_small = is_small
        self._restore()

    @property
    def _key(self) -> str:
        return "classifier_geometry" if self._is_small else "geometry"

    def save(self) -> None:
        settings().setValue(self._key, self._window.saveGeometry())

    def switch(self, is_small: bool) -> None:
        if is_small != self._is_small:
            self.save()
            self._is_small = is_small
            self._restore()

    def _restore(self) -> None:
        window = self._window
        screen = window.screen().availableGeometry()
        wanted = QSize(*map(px, _SMALL)) if self._is_small else _ROOMY
        window.setWindowState(Qt.WindowState.WindowNoState)
        window.resize((screen.size() - _FRAME).boundedTo(wanted))
        if window.isVisible():
            window.move(screen.center() - window.rect().center())
        if not self._is_small and (screen.width() <= _ROOMY.width() or screen.height() <= _ROOMY.height()):
            window.setWindowState(Qt.WindowState.WindowMaximized)
        if isinstance(geometry := settings().value(self._key), QByteArray):
            window.restoreGeometry(geometry)
