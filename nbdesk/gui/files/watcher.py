"""Notices when the open project's file is changed or deleted by someone else."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, QTimer, Signal

from nbdesk.document.document import Document
from nbdesk.document.fingerprint import NO_FILE, Fingerprint, fingerprint_of
from nbdesk.gui.files.opener import Opener
from nbdesk.gui.files.saver import Saver
from nbdesk.gui.jobs import Job
from nbdesk.gui.session.session import Session
from nbdesk.gui.widgets.notices.banner import Banner
from nbdesk.gui.widgets.notices.entry import Remedy
from nbdesk.language import _
from nbdesk.notices.files import changed_underneath, newer_classifier, project_gone

_LOOK_EVERY_MS = 2000


class Watcher(QObject):
    """The window then holds the only copy of its version, which counts as unsaved work."""

    noticed = Signal()

    def __init__(self, session: Session, saver: Saver, opener: Opener, banner: Banner) -> None:
        super().__init__(session)
        self._session = session
        self._saver = saver
        self._opener = opener
        self._banner = banner
        self._reported: Fingerprint | None = None
        self._looking = Job(self)
        self._timer = QTimer(self, interval=_LOOK_EVERY_MS)
        self._timer.timeout.connect(self.look)
        self._timer.start()
        session.opened.connect(self.start_afresh)
        saver.saved.connect(self.start_afresh)

    def start_afresh(self) -> None:
        self._looking.cancel()
        self._reported = None
        self._banner.withdraw("project")

    def look(self) -> None:
        document = self._session.document
        if (path := document.path) and not self._looking.is_busy:
            self._looking.start(lambda _progress: _if_readable(path), partial(self._report, document, path))

    def _report(self, document: Document, path: Path, found: Fingerprint | None) -> None:
        # While this window is saving, the change may be its own.
        if found in (None, self._reported) or self._saver.job.is_busy:
            return
        self._reported = found
        is_intact = found == document.fingerprint
        if document.state.is_classifier:
            self._offer_newer(path, is_replaced=not is_intact and found != NO_FILE)
            return
        if is_intact:
            self._banner.withdraw("project")
        elif found == NO_FILE:
            self._banner.report(
                "project", project_gone(file=path.name), [Remedy(_("Save"), self._saver.save)]
            )
        else:
            remedies = [
                Remedy(_("Keep both"), self._saver.keep_both),
                Remedy(_("Open the other version"), partial(self._opener.open, path)),
            ]
            self._banner.report("project", changed_underneath(file=path.name), remedies)
        if is_intact != document.is_file_intact:
            document.is_file_intact = is_intact
            self.noticed.emit()

    def _offer_newer(self, path: Path, is_replaced: bool) -> None:
        """A classifier's file holds nothing of its user's, so nothing is lost with it."""
        if is_replaced:
            remedy = Remedy(_("Open it"), partial(self._opener.open, path))
            self._banner.report("project", newer_classifier(file=path.name), [remedy])
        else:
            self._banner.withdraw("project")


def _if_readable(path: Path) -> Fingerprint | None:
    try:
        return fingerprint_of(path)
    except OSError:
        return None
