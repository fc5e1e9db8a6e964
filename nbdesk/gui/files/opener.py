"""Opening files, samples and the clipboard. What was open stays open until the new one is ready."""

import subprocess
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QFileDialog, QWidget

from nbdesk.document import Document
from nbdesk.document.project.file import SUFFIX
from nbdesk.document.sources.opening import new_document, open_document, pasted_document
from nbdesk.document.sources.source import starting_state
from nbdesk.document.sources.typed import (
    as_typed_document,
    new_typed_document,
    read_typed_document,
)
from nbdesk.gui.clipboard import pasted_table
from nbdesk.gui.files.import_dialog import ImportDialog
from nbdesk.gui.files.preferences import last_folder, remember_file
from nbdesk.gui.files.samples import Sample
from nbdesk.gui.files.saver import Saver
from nbdesk.gui.jobs import Job
from nbdesk.gui.session.session import Session
from nbdesk.gui.widgets.notices.banner import Banner
from nbdesk.gui.widgets.notices.entry import Remedy
from nbdesk.language import _
from nbdesk.model.kinds import Kind
from nbdesk.notices import Notice, Progress
from nbdesk.notices.editing import empty_clipboard
from nbdesk.notices.files import no_such_file, too_many_columns, too_many_to_open, wrong_encoding
from nbdesk.sheets import ImportOptions
from nbdesk.sheets.drafts import remove_abandoned_drafts
from nbdesk.sheets.folder import MAIL_SUFFIXES
from nbdesk.sheets.opening import SUFFIXES
from nbdesk.sheets.processes import start_nbdesk
from nbdesk.table import Reading

_NEW_ROWS = 6
_MOST_WINDOWS = 8


def ask_file(parent: QWidget, title: str) -> Path | None:
    patterns = " ".join(f"*{suffix}" for suffix in (SUFFIX, *SUFFIXES, *MAIL_SUFFIXES))
    filters = f"{_('Spreadsheets, projects and mail')} ({patterns});;{_('All files')} (*)"
    name, _filter = QFileDialog.getOpenFileName(parent, title, str(last_folder()), filters)
    return Path(name) if name else None


def ask_folder(parent: QWidget, title: str) -> Path | None:
    name = QFileDialog.getExistingDirectory(parent, title, str(last_folder()))
    return Path(name) if name else None


def report_unopened(banner: Banner, path: Path, ask_options: Callable[[], object], refusal: Notice) -> None:
    """With a way to the import options, where those may help."""
    may_help = refusal.is_a(wrong_encoding, too_many_columns)
    text = _("Could not open {file}. {cause}").format(file=path.name, cause=str(refusal))
    banner.refuse(refusal, [Remedy(_("Import options…"), ask_options)] if may_help else [], text)


class Opener(QObject):
    def __init__(self, session: Session, saver: Saver, banner: Banner, window: QWidget) -> None:
        super().__init__(window)
        self._session = session
        self._saver = saver
        self._banner = banner
        self._window = window
        self.job = Job(self, replaces_rows=True)
        session.typed_file_wanted.connect(self.choose_typed)
        session.as_typed_wanted.connect(self.reopen_as_typed)

    def choose(self) -> None:
        if path := ask_file(self._window, _("Open")):
            self.open_each([path])

    def choose_folder(self) -> None:
        if path := ask_folder(self._window, _("Open a folder with a subfolder for each class")):
            self.open(path)

    def open_each(self, paths: Sequence[Path]) -> None:
        """The first opens here, and each other in a window of its own.

        A lone mail has no class to learn from, so a model of texts that is open classifies it instead.
        """
        is_lone_mail = len(paths) == 1 and paths[0].suffix.lower() in MAIL_SUFFIXES
        if is_lone_mail and self._session.model and self._session.settings.has_text:
            self._session.classifying_wanted.emit(paths[0])
            return
        if len(paths) > _MOST_WINDOWS:
            self._banner.announce(too_many_to_open(count=len(paths), limit=_MOST_WINDOWS))
            return
        for path in paths[1:]:
            start_nbdesk([str(path.absolute())], stdin=subprocess.DEVNULL)
        if paths:
            self.open(paths[0])

    def open(self, path: Path) -> None:
        def refused(refusal: Notice) -> None:
            if refusal.is_a(no_such_file):
                remember_file(path, keep=False)
            report_unopened(self._banner, path, partial(self._open_with_options, path), refusal)

        def read(progress: Progress) -> Document:
            remove_abandoned_drafts(path.parent)
            return open_document(path, progress=progress)

        self.load(read, path, refused)

    def open_sample(self, sample: Sample) -> None:
        self.load(lambda _progress: sample.open())

    def new(self) -> None:
        names = [_("Column 1"), _("Column 2"), _("Column 3"), _("Class")]
        self.load(lambda _progress: new_document(_("Untitled"), names, _NEW_ROWS))

    def new_texts(self) -> None:
        names = [_("Text"), _("Class")]
        self.load(lambda _progress: new_document(_("Untitled"), names, kinds={names[0]: Kind.TEXT}))

    def new_typed(self) -> None:
        self.load(lambda _progress: new_typed_document(_("Untitled")))

    def choose_typed(self) -> None:
        if not (path := ask_file(self._window, _("Open a table of probabilities"))):
            return
        if path.suffix.lower() == SUFFIX:
            self.open(path)
            return
        notices: list[Notice] = []

        def read(_progress: Progress) -> Document:
            document, found = read_typed_document(path, path.name, ImportOptions())
            notices.extend(found)
            return document

        self.load(read, notices=notices)

    def reopen_as_typed(self) -> None:
        """The open table, which has turned out to hold a model's figures."""
        state = self._session.state
        name = self._session.document.name
        self.load(lambda _progress: as_typed_document(state, name))

    def paste(self) -> None:
        name = _("Pasted table")
        if table := pasted_table():
            self.load(lambda progress: pasted_document(table.text, name, table.options, progress))
        else:
            self._banner.announce(empty_clipboard())

    def close(self) -> None:
        self._saver.when_safe(lambda: self._session.open(None))

    def load(
        self,
        make: Callable[[Progress], Document],
        path: Path | None = None,
        refused: Callable[[Notice], None] | None = None,
        notices: Sequence[Notice] = (),
    ) -> None:
        """The `notices` are announced once the document is shown."""

        def show(document: Document) -> None:
            if path:
                remember_file(path)
            self._session.open(document)
            for notice in notices:
                self._banner.announce(notice)

        self.job.start(
            make,
            lambda document: self._saver.when_safe(partial(show, document)),
            refused or self._banner.announce,
        )

    def _open_with_options(self, path: Path) -> None:
        answer = ImportDialog(self._window, path, ImportOptions(), Reading()).answer()
        if answer and (read := answer.read):
            self.load(lambda _progress: Document(starting_state(*read, answer.reading), path.name), path)
