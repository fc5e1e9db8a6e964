"""Keeps a copy of unsaved work, and offers it back after a crash.

Each running window holds a lock beside its copy. A copy whose lock can be taken has lost its
process; one whose lock is held belongs to another window that is still open.
"""

import datetime
import shutil
import uuid
from contextlib import suppress
from functools import partial
from pathlib import Path

import msgspec
from PySide6.QtCore import QObject, QTimer

from nbdesk.document.document import Document
from nbdesk.document.fingerprint import NO_FILE, Fingerprint
from nbdesk.document.project.file import open_project, save_project
from nbdesk.document.project.saving import Project
from nbdesk.gui.files.opener import Opener
from nbdesk.gui.files.preferences import home, lock_for
from nbdesk.gui.jobs import Job
from nbdesk.gui.session.session import Session
from nbdesk.gui.widgets.notices.banner import Banner
from nbdesk.gui.widgets.notices.entry import Remedy
from nbdesk.language import _
from nbdesk.notices import Notice, Progress, Severity
from nbdesk.notices.files import about_folder
from nbdesk.paths import escaped, unescaped
from nbdesk.sheets.drafts import remove_abandoned_drafts
from nbdesk.sheets.files import make_folder_for, write_text

_DELAY_MS = 500


class _About(msgspec.Struct):
    """The document that a copy is of."""

    name: str
    path: str | None = None
    fingerprint: Fingerprint = NO_FILE


class _Copy:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.project = folder / "work.nbdesk"
        self._about = folder / "about.json"
        self.lock = lock_for(folder)

    def write(self, project: Project, about: _About, progress: Progress) -> None:
        make_folder_for(self.project)
        save_project(project.state, project.item, self.project, progress, project.pinned)
        # This comes second: a newer fingerprint would let an older copy be saved over the file unasked.
        write_text(self._about, msgspec.json.encode(about).decode())

    def about(self) -> _About:
        try:
            return msgspec.json.decode(self._about.read_bytes(), type=_About)
        except (OSError, ValueError):
            return _About(_("Untitled"))

    def open(self, progress: Progress) -> Document:
        about = self.about()
        document = open_project(self.project, progress)
        document.name = about.name
        document.path = unescaped(about.path) if about.path else None
        document.fingerprint = about.fingerprint
        document.saved_version = None
        if document.path:
            remove_abandoned_drafts(document.path.parent)
        return document

    def remove(self) -> None:
        with suppress(OSError):
            self.project.unlink()
        shutil.rmtree(self.folder, ignore_errors=True)


class Recovery(QObject):
    def __init__(self, session: Session, banner: Banner, opener: Opener) -> None:
        super().__init__(session)
        self._session = session
        self._banner = banner
        self._opener = opener
        self._root = home() / "recovery"
        self._own = _Copy(self._root / uuid.uuid4().hex)
        self._is_due = False
        """Whether the document has changed since its latest copy was begun."""
        self._orphans: list[_Copy] = []
        self._recovered: dict[Document, _Copy] = {}
        with suppress(OSError):
            self._root.mkdir(parents=True, exist_ok=True)
        self._own.lock.tryLock(0)
        self.job = Job(self)
        self._soon = QTimer(self, singleShot=True, interval=_DELAY_MS)
        self._soon.timeout.connect(self.keep)
        # By then the earlier document has been saved or given up.
        session.opened.connect(self._remove_own)
        session.changed.connect(self.follow)

    def follow(self) -> None:
        if self._session.document.is_modified and not self._session.is_classifier:
            self._is_due = True
            if not self._soon.isActive():
                self._soon.start()
        else:
            self._remove_own()
            self._discard_recovered(self._session.document)

    def keep(self) -> None:
        """Begins a copy if one is due. One that is under way is left to finish, and begins the next."""
        if not self._is_due or self.job.is_busy:
            return
        self._is_due = False
        document = self._session.document
        about = _About(document.name, escaped(document.path) if document.path else None, document.fingerprint)
        write = partial(self._own.write, Project.of(document), about)
        self.job.start(write, lambda _result: self._kept(document), self._failed, patience=0)

    def keep_at_once(self) -> None:
        self._session.settling.emit()
        self.job.finish()
        self.keep()
        self.job.finish()

    def _kept(self, document: Document) -> None:
        self._banner.withdraw("autosave")
        self._discard_recovered(document)
        self._catch_up()

    def _failed(self, refusal: Notice) -> None:
        text = _("Your work is not being kept safe from a crash. {cause}").format(
            cause=about_folder(refusal, home())
        )
        self._banner.post("autosave", text, Severity.ERROR)
        self._catch_up()

    def _catch_up(self) -> None:
        if not self._soon.isActive():
            self.keep()

    def _remove_own(self) -> None:
        self._is_due = False
        self._soon.stop()
        self.job.shut_down()
        self._own.remove()

    def _discard_recovered(self, document: Document) -> None:
        """The copy that a document was recovered from goes only once its work is safe again."""
        if orphan := self._recovered.pop(document, None):
            self._discard(orphan)

    def close(self) -> None:
        self._remove_own()
        self._discard_recovered(self._session.document)
        for copy in (self._own, *self._orphans):
            copy.lock.unlock()

    def offer_orphans(self) -> None:
        # A process that was killed with nothing unsaved has left only its lock.
        for folder in sorted({path.with_suffix("") for path in self._root.glob("*")} - {self._own.folder}):
            copy = _Copy(folder)
            if copy.lock.tryLock(0):
                self._orphans.append(copy)
        for copy in list(self._orphans):
            try:
                time = datetime.datetime.fromtimestamp(copy.project.stat().st_mtime)
            except (FileNotFoundError, NotADirectoryError):
                self._discard(copy)
                continue
            text = _("nbdesk closed unexpectedly, and there is unsaved work on {name} from {time}.")
            remedies = [
                Remedy(_("Recover"), partial(self._recover, copy)),
                Remedy(_("Discard"), partial(self._discard, copy)),
            ]
            text = text.format(name=copy.about().name, time=f"{time:%Y-%m-%d %H:%M}")
            self._banner.post(copy.folder.name, text, Severity.WARNING, remedies)

    def _recover(self, copy: _Copy) -> None:
        def load(progress: Progress) -> Document:
            document = copy.open(progress)
            self._recovered[document] = copy
            return document

        self._opener.load(load)

    def _discard(self, copy: _Copy) -> None:
        self._banner.withdraw(copy.folder.name)
        copy.remove()
        copy.lock.unlock()
        self._orphans = [other for other in self._orphans if other is not copy]
