"""Keeps a copy of unsaved work, and offers it back after a crash.

Each running window holds a lock beside its copy. A copy whose lock can be taken has lost its
process; one whose lock is held belongs to another window that is still open.
"""

import json
import shutil
import uuid
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtCore import QLockFile, QObject, QTimer

from nbdesk.document import Document
from nbdesk.document.fingerprint import NO_FILE
from nbdesk.document.project.file import open_project, save_project
from nbdesk.gui.files.opener import Opener
from nbdesk.gui.files.preferences import home
from nbdesk.gui.jobs import Job
from nbdesk.gui.session.session import Session
from nbdesk.gui.widgets.banner import Banner
from nbdesk.gui.widgets.notices import Remedy
from nbdesk.language import _
from nbdesk.notices import Notice, Progress
from nbdesk.notices.files import cannot_write
from nbdesk.sheets.files import refusing_os_errors, write_text

_DELAY_MS = 1000


class _Copy:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.project = folder / "work.nbdesk"
        self.about = folder / "about.json"
        self.lock = QLockFile(str(folder.with_suffix(".lock")))
        # A lock is stale only when its process has died, however old it is.
        self.lock.setStaleLockTime(0)

    def remove(self) -> None:
        shutil.rmtree(self.folder, ignore_errors=True)


class Recovery(QObject):
    def __init__(self, session: Session, banner: Banner, opener: Opener) -> None:
        super().__init__(session)
        self._session = session
        self._banner = banner
        self._opener = opener
        self._root = home() / "recovery"
        self._own = _Copy(self._root / uuid.uuid4().hex)
        self._orphans: list[_Copy] = []
        self._recovered: dict[Document, _Copy] = {}
        with suppress(OSError):
            self._root.mkdir(parents=True, exist_ok=True)
        self._own.lock.tryLock(0)
        self.job = Job(self)
        self._soon = QTimer(self, singleShot=True, interval=_DELAY_MS)
        self._soon.timeout.connect(self.keep)
        session.changed.connect(self.follow)

    def follow(self) -> None:
        if self._session.document.is_modified:
            if not self._soon.isActive():
                self._soon.start()
        else:
            self._forget()

    def keep(self) -> None:
        document = self._session.document
        copy = self._own
        if self.job.is_busy:
            self._soon.start()
            return
        state = document.state
        item = document.item
        pinned = sorted(document.pinned)
        path = str(document.path) if document.path else None
        about = json.dumps({"name": document.name, "path": path, "fingerprint": document.fingerprint})

        def write(progress: Progress) -> None:
            with refusing_os_errors(cannot_write, copy.project):
                copy.folder.mkdir(parents=True, exist_ok=True)
            save_project(state, item, copy.project, progress, pinned)
            write_text(copy.about, about)

        self.job.start(write, lambda _result: self._kept(document), self._failed, patience=0)

    def _kept(self, document: Document) -> None:
        self._banner.withdraw("autosave")
        if orphan := self._recovered.pop(document, None):
            self._discard(orphan)

    def _failed(self, refusal: Notice) -> None:
        self._banner.post(
            "autosave",
            _("Your work is not being kept safe from a crash. {cause}").format(cause=str(refusal)),
        )

    def _forget(self) -> None:
        self._soon.stop()
        self.job.shut_down()
        self._own.remove()
        if orphan := self._recovered.pop(self._session.document, None):
            self._discard(orphan)

    def close(self) -> None:
        self._forget()
        for copy in (self._own, *self._orphans):
            copy.lock.unlock()

    def offer_orphans(self) -> None:
        for folder in sorted(
            path for path in self._root.glob("*") if path.is_dir() and path != self._own.folder
        ):
            copy = _Copy(folder)
            if not copy.lock.tryLock(0):
                continue
            self._orphans.append(copy)
            if not copy.project.exists():
                self._discard(copy)
                continue
            about = {"name": _("Untitled"), "path": None, "fingerprint": NO_FILE}
            with suppress(OSError, ValueError):
                about |= json.loads(copy.about.read_bytes())
            text = _("nbdesk closed unexpectedly, and there is unsaved work on {name}.").format(
                name=about["name"]
            )
            recover = Remedy(_("Recover"), partial(self._recover, copy, about))
            self._banner.post(
                folder.name, text, [recover, Remedy(_("Discard"), partial(self._discard, copy))]
            )

    def _recover(self, copy: _Copy, about: dict[str, Any]) -> None:
        def load(progress: Progress) -> Document:
            document = open_project(copy.project, progress)
            document.name = about["name"]
            document.path = Path(about["path"]) if about["path"] else None
            document.fingerprint = about["fingerprint"]
            document.saved_version = None
            # The old copy goes only once the work is safe again.
            self._recovered[document] = copy
            return document

        self._opener.load(load)

    def _discard(self, copy: _Copy) -> None:
        self._banner.withdraw(copy.folder.name)
        copy.remove()
        copy.lock.unlock()
