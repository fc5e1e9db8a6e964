"""What the program remembers between runs, and where it keeps its own files."""

import os
from pathlib import Path

from PySide6.QtCore import QLockFile, QSettings, QStandardPaths

from nbdesk.paths import escaped, unescaped

_RECENT = 8


def home() -> Path:
    """The folder for settings, the log, recovery and history. NBDESK_HOME moves it, as for a USB stick."""
    standard = QStandardPaths.writableLocation(QStandardPaths.StandardLocation.GenericDataLocation)
    return Path(os.environ.get("NBDESK_HOME") or Path(standard) / "nbdesk")


def lock_for(path: Path) -> QLockFile:
    """A window holds one beside each file of its own in `home`."""
    lock = QLockFile(str(path.with_suffix(".lock")))
    # A lock is stale only when its process has died, however old it is.
    lock.setStaleLockTime(0)
    return lock


def settings() -> QSettings:
    return QSettings(str(home() / "settings.ini"), QSettings.Format.IniFormat)


def preference(key: str, default: str = "") -> str:
    return str(settings().value(key, default))


def recent_files() -> list[Path]:
    return [unescaped(name) for name in preference("recent").split("\n") if name]


def remember_file(path: Path, keep: bool = True) -> None:
    path = path.absolute()
    recent = [other for other in recent_files() if other != path]
    if keep:
        recent.insert(0, path)
    settings().setValue("recent", "\n".join(map(escaped, recent[:_RECENT])))


def last_folder() -> Path:
    return next((path.parent for path in recent_files()), documents_folder())


def documents_folder() -> Path:
    documents = QStandardPaths.writableLocation(QStandardPaths.StandardLocation.DocumentsLocation)
    return Path(documents) if Path(documents).is_dir() else Path.home()
