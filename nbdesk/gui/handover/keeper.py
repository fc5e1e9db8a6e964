"""Keeps a classifier's history in the user's own folder, at every change. Its file is never written.

Each window has a file there, and holds a lock beside it. So a second window on one classifier begins
another file, and the next to open puts together all that are free.
"""

import uuid
from contextlib import suppress
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject

from nbdesk.document.document import Document
from nbdesk.document.handover.work import Names, is_of_same_project, save_work, shares_an_input, take_up
from nbdesk.document.project.file import SUFFIX, open_project
from nbdesk.document.project.saving import Project
from nbdesk.gui.files.opener import Opener
from nbdesk.gui.files.preferences import home, lock_for
from nbdesk.gui.jobs import Job
from nbdesk.gui.session.session import Session
from nbdesk.gui.widgets.notices.banner import Banner
from nbdesk.gui.widgets.notices.entry import Remedy
from nbdesk.language import _
from nbdesk.language.phrases import quoted
from nbdesk.notices import Notice, Progress, Refusal, Severity
from nbdesk.notices.files import about_folder
from nbdesk.sheets.files import make_folder_for

_ONLY_FILE_NAME = {"file"}
"""Two authors may both call a file "model", so by itself this does not tie a history to a classifier."""


class _File:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.lock = lock_for(path)

    def write(self, work: Project, names: Names, progress: Progress) -> None:
        make_folder_for(self.path)
        if not self.lock.isLocked():
            self.lock.tryLock(0)
        save_work(work, names, self.path, progress)

    def remove(self) -> None:
        with suppress(OSError):
            self.path.unlink()
        self.lock.unlock()


class Keeper(QObject):
    def __init__(self, session: Session, banner: Banner, opener: Opener) -> None:
        super().__init__(session)
        self._session = session
        self._banner = banner
        self._opener = opener
        self._claimed: Path | None = None
        """Work of which the user has said that it belongs to the classifier."""
        self._folder = home() / "history"
        self._files: list[_File] = []
        """The one that is written, and then those whose work it has taken up."""
        self._kept: tuple[object, ...] = ()
        self.job = Job(self)
        session.opened.connect(self._take_up)
        session.changed.connect(self.keep)
        session.item_replaced.connect(self.keep)
        session.leaving.connect(self.keep_at_once)

    def _take_up(self) -> None:
        self.close()
        self._banner.withdraw("history")
        self._banner.withdraw("earlier history")
        document = self._session.document
        if not document.state.is_classifier:
            return
        works = self._earlier_works(document)
        try:
            take_up(document, list(works.values()))
        except Refusal:
            # Another window's sheet has none of this classifier's columns. Its file stays as it is.
            works = dict(list(works.items())[:1])
            take_up(document, list(works.values()))
        self._files = list(works) or [_File(self._folder / (uuid.uuid4().hex + SUFFIX))]
        # Work that was put together from several files, or saved under other names, is written anew.
        names = Names.of(document)
        is_as_saved = len(works) <= 1 and all(
            names.shared_with(file.path) == set(Names._fields) for file in works
        )
        self._kept = self._to_keep() if is_as_saved else ()

    def _earlier_works(self, document: Document) -> dict[_File, Document]:
        """The newest first."""
        works = {}
        doubtful = []
        for path, shared in self._named_alike(document).items():
            file = _File(path)
            is_named_clearly = shared != _ONLY_FILE_NAME
            if not file.lock.tryLock(0):
                if is_named_clearly:
                    self._tell_of_other_window()
                continue
            work = self._read(path)
            if work and shares_an_input(work.state, document.state):
                is_claimed = path == self._claimed
                if is_named_clearly or is_claimed or is_of_same_project(work.state, document.state):
                    works[file] = work
                    continue
                doubtful.append((path, work))
            file.lock.unlock()
        self._claimed = None
        if doubtful and not works:
            self._offer(*doubtful[0])
        return works

    def _named_alike(self, document: Document) -> dict[Path, set[str]]:
        """The saved works that share a name with the classifier, newest first, with the names they share."""
        names = Names.of(document)
        found = []
        with suppress(OSError):
            for path in self._folder.glob(f"*{SUFFIX}"):
                if shared := names.shared_with(path):
                    found.append((path.stat().st_mtime_ns, path, shared))
        return {path: shared for _time, path, shared in sorted(found, reverse=True)}

    def _offer(self, path: Path, work: Document) -> None:
        classifier = self._session.document.path

        def claim() -> None:
            self._claimed = path
            if classifier:
                self._opener.open(classifier)

        text = _("You have a history from {title}, whose file had the same name. Is this its newer version?")
        remedy = Remedy(_("Yes, take the history over"), claim)
        self._banner.post(
            "earlier history", text.format(title=quoted(work.state.cover.title)), Severity.WARNING, [remedy]
        )

    def _tell_of_other_window(self) -> None:
        self._tell(
            _(
                "This classifier is open in another window, which has your history. What you record here "
                "joins it when you next open the classifier."
            )
        )

    def _read(self, path: Path) -> Document | None:
        try:
            return open_project(path)
        except Refusal as refusal:
            text = _("Your earlier history could not be read, and has been left as it is, in {file}. {cause}")
            self._tell(text.format(file=path, cause=str(refusal)))
            return None

    def _tell(self, text: str) -> None:
        self._banner.post("earlier history", text, Severity.WARNING)

    def _to_keep(self) -> tuple[object, ...]:
        """Of the form, only the pinned fields are taken up again."""
        document = self._session.document
        return document.version, sorted(document.pinned), document.item.only(document.pinned)

    def keep(self) -> None:
        """A write that is under way is left to finish, and begins the next."""
        if not self._files or self.job.is_busy:
            return
        to_keep = self._to_keep()
        if to_keep == self._kept:
            return
        document = self._session.document
        version = document.version
        write = partial(self._files[0].write, Project.of(document), Names.of(document))
        self.job.start(write, lambda _result: self._written(version, to_keep), self._failed, patience=0)

    def keep_at_once(self) -> None:
        self.job.finish()
        self.keep()
        self.job.finish()

    def _written(self, version: object, kept: tuple[object, ...]) -> None:
        self._session.document.saved_version = version
        self._kept = kept
        self._banner.withdraw("history")
        while len(self._files) > 1:
            self._files.pop().remove()
        self.keep()

    def _failed(self, refusal: Notice) -> None:
        text = _("Your history is not being kept, so export it before you close. {cause}")
        self._banner.post("history", text.format(cause=about_folder(refusal, self._folder)), Severity.ERROR)

    def close(self) -> None:
        self.job.shut_down()
        for file in self._files:
            file.lock.unlock()
        self._files = []
