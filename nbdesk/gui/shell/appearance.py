"""Language, colours and zoom. They are the user's preferences, and a change builds the panes anew."""

from functools import partial

from PySide6.QtCore import QLibraryInfo, QLocale, QObject, QTranslator, Signal
from PySide6.QtWidgets import QApplication, QMenu

from nbdesk.gui.files.preferences import preference, settings
from nbdesk.gui.widgets import theme
from nbdesk.language import N_, _
from nbdesk.language.catalogue import LANGUAGES, language_for, set_language

_NARROWEST = 905
_ZOOMS = ["0.9", "1", "1.1", "1.25", "1.5", "1.75", "2"]
_MISSING_FROM_QT = (N_("&Look in:"), N_("Files of &type:"), N_("Page &Set:"))


class _QtWords(QTranslator):
    """Qt's own translation, with the labels of the file and print dialogs that it lacks."""

    def translate(self, context: str, source: str, /, disambiguation: str | None = None, n: int = -1) -> str:
        if source in _MISSING_FROM_QT:
            return _(source)
        # An empty text would count as a translation. None tells Qt that there is none.
        return super().translate(context, source, disambiguation, n) or None  # type: ignore[return-value]


class Appearance(QObject):
    changed = Signal()

    def __init__(self, app: QApplication) -> None:
        super().__init__(app)
        self._app = app
        self._qt_words = _QtWords(self)
        app.styleHints().colorSchemeChanged.connect(self.changed)

    def apply(self) -> None:
        code = preference("language")
        code = code if code in LANGUAGES else language_for(next(iter(QLocale.system().uiLanguages()), ""))
        set_language(code)
        self._app.removeTranslator(self._qt_words)
        if code != "en" and self._qt_words.load(
            f"qtbase_{code}", QLibraryInfo.path(QLibraryInfo.LibraryPath.TranslationsPath)
        ):
            self._app.installTranslator(self._qt_words)
        theme.apply(self._app, preference("scheme"), float(self._zoom()))

    def dress(self) -> None:
        theme.dress(self._app)

    def _zooms(self) -> list[str]:
        """Those at which the three panes still fit on the screen."""
        most = max(self._app.primaryScreen().availableSize().width() / _NARROWEST, 1.25)
        return [zoom for zoom in _ZOOMS if float(zoom) <= most]

    def _zoom(self) -> str:
        zoom = preference("zoom")
        if zoom not in _ZOOMS:
            return "1"
        # It may have been chosen on a larger screen.
        return zoom if zoom in self._zooms() else self._zooms()[-1]

    @property
    def is_zoomed(self) -> bool:
        return self._zoom() != "1"

    def zoom(self, step: int) -> None:
        zooms = self._zooms()
        position = min(max(zooms.index(self._zoom()) + step, 0), len(zooms) - 1)
        self.choose("zoom", zooms[position] if step else "1")

    def choose(self, key: str, value: str) -> None:
        if value != preference(key):
            settings().setValue(key, value)
            self.changed.emit()

    def fill_schemes(self, menu: QMenu) -> None:
        self._fill(menu, "scheme", {"light": _("Light"), "dark": _("Dark")})

    def fill_languages(self, menu: QMenu) -> None:
        self._fill(menu, "language", LANGUAGES)

    def _fill(self, menu: QMenu, key: str, choices: dict[str, str]) -> None:
        for value, text in ({"": _("Follow the system")} | choices).items():
            action = menu.addAction(text, partial(self.choose, key, value))
            action.setCheckable(True)
            action.setChecked(value == preference(key))
