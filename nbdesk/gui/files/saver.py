"""Saving and exporting, and asking before unsaved work would be lost."""

from collections.abc import Callable, Collection
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import TypeVar

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QFileDialog, QWidget

from nbdesk.document.document import Document
from nbdesk.document.edits.forgetting import deleted_but_kept
from nbdesk.document.fingerprint import NO_FILE, Fingerprint, fingerprint_of
from nbdesk.document.project.file import SUFFIX
from nbdesk.document.project.saving import Project, save_unless_changed
from nbdesk.document.sources.source import adopted, has_changed
from nbdesk.gui.files.preferences import documents_folder, last_folder, preference, remember_file, settings
from nbdesk.gui.jobs import Job
from nbdesk.gui.session.session import Session
from nbdesk.gui.widgets.dialogs import Role, accepts_loss, ask
from nbdesk.language import _
from nbdesk.language.phrases import quoted, run_on
from nbdesk.notices import Notice, Progress
from nbdesk.notices.files import changed_underneath, deleted_still_held
from nbdesk.notices.reloading import source_changed
from nbdesk.paths import printable, unused_path, unused_stem
from nbdesk.reports.exports import PROJECT_NAMES, TABLE_FORMATS, Content, Formats
from nbdesk.sheets.files import is_same_file
from nbdesk.sheets.opening import SUFFIXES

T = TypeVar("T")
_SAVE, _DO_NOT_SAVE, _SAVE_AND_FORGET = range(3)
_KEEP_BOTH, _REPLACE = range(2)


class Saver(QObject):
    saved = Signal()
    written = Signal()
    """Any file, a project or an export."""

    def __init__(self, session: Session, window: QWidget) -> None:
        super().__init__(window)
        self._session = session
        self._window = window
        # What follows a write may be the opening of another file.
        self.job = Job(self, replaces_rows=True)
        self._after_writing: Callable[[], object] | None = None

    def when_safe(self, go_on: Callable[[], object]) -> None:
        """Goes on once the open document's edits are saved or knowingly given up.

        A write that is under way comes first. If it fails, the user stays to hear why.
        """
        if self.job.is_busy:
            self._after_writing = partial(self.when_safe, go_on)
            return
        self._session.settling.emit()
        document = self._session.document
        if self._session.is_classifier:
            self._leave_classifier(go_on)
            return
        if document.path:
            with suppress(OSError):
                document.is_file_intact = fingerprint_of(document.path) == document.fingerprint
        answer = self._ask_to_save(document) if document.is_modified else _DO_NOT_SAVE
        if answer == _SAVE_AND_FORGET:
            self._session.forget_deleted()
        if answer in (_SAVE, _SAVE_AND_FORGET):
            self.save(partial(self.when_safe, go_on))
        elif answer == _DO_NOT_SAVE:
            go_on()

    def _leave_classifier(self, go_on: Callable[[], object]) -> None:
        """Its history keeps itself, unless the disk refuses."""
        self._session.leaving.emit()
        question = _("Your latest entries could not be kept. Close anyway?")
        detail = _("To keep them, cancel and export the history.")
        is_kept = not self._session.document.is_modified
        if is_kept or accepts_loss(self._window, question, detail, _("Close anyway")):
            go_on()

    def _ask_to_save(self, document: Document) -> int | None:
        question = _("Save the changes to {name}?").format(name=document.name)
        detail = _("They are lost if you do not save them.")
        if document.path is None:
            question = _("Save your work on {name} as a project?").format(name=document.name)
            detail = _("A project is a file of its own: no spreadsheet is changed. Unsaved work is lost.")
        elif not document.is_file_intact:
            question = _("Save {name} again?").format(name=document.name)
            detail = _(
                "Its file has been changed, moved or deleted, so what this window shows is lost unless "
                "you save it."
            )
        answers = [(_("Save"), Role.AcceptRole), (_("Don't save"), Role.DestructiveRole)]
        rows, columns = deleted_but_kept(document.state)
        if rows or columns:
            detail = run_on([detail, str(deleted_still_held(rows=rows, columns=columns))])
            answers.append((_("Save and forget them"), Role.ActionRole))
        return ask(self._window, question, detail, answers)

    def save(self, then: Callable[[], object] | None = None) -> None:
        if path := self._session.document.path or self.ask_path(_("Save project"), PROJECT_NAMES):
            self.save_to(path, then)

    def save_as(self) -> None:
        path = self.ask_path(_("Save project"), PROJECT_NAMES | TABLE_FORMATS.names)
        if path and path.suffix.lower() == SUFFIX:
            self.save_to(path)
        elif path:
            self.export_table_to(path)

    def save_to(self, path: Path, then: Callable[[], object] | None = None) -> None:
        """The user has agreed to replace any file at `path`, unless it is the document's own."""
        self._finish_writing()
        document = self._session.document
        is_own = is_same_file(path, document.path)
        self._save(path, document.fingerprint if is_own else None, then)

    def keep_both(self) -> None:
        """Saves the document beside its file, under a name of its own."""
        if path := self._session.document.path:
            self._save(unused_path(path), NO_FILE, None)

    def _save(self, path: Path, expected: Fingerprint | None, then: Callable[[], object] | None) -> None:
        self._session.settling.emit()
        document = self._session.document
        version = document.version

        def done(fingerprint: Fingerprint) -> None:
            document.path = path.absolute()
            document.name = printable(path.name)
            document.saved_version = version
            document.fingerprint = fingerprint
            document.is_file_intact = True
            remember_file(path)
            self.saved.emit()
            if then:
                then()

        def refused(refusal: Notice) -> None:
            if refusal.is_a(changed_underneath):
                self._ask_whose_to_keep(path, refusal, then)
            else:
                self._session.announced.emit(refusal)

        self.write(path, partial(save_unless_changed, Project.of(document), path, expected), done, refused)

    def _ask_whose_to_keep(self, path: Path, clash: Notice, then: Callable[[], object] | None) -> None:
        detail = _(
            "“Keep both” saves this window's work as {copy}. “Replace it” loses the other changes."
        ).format(copy=quoted(unused_path(path).name))
        answers = [(_("Keep both"), Role.AcceptRole), (_("Replace it"), Role.DestructiveRole)]
        answer = ask(self._window, str(clash), detail, answers)
        if answer == _KEEP_BOTH:
            self._save(unused_path(path), NO_FILE, then)
        elif answer == _REPLACE:
            self._save(path, None, then)

    def export_table(self) -> None:
        if path := self.ask_path(_("Export the table"), TABLE_FORMATS.names, _("export")):
            self.export_table_to(path)

    def export_table_to(self, path: Path) -> None:
        session = self._session
        session.settling.emit()
        state = session.state
        is_source = self.is_source(path)

        def done(_result: None) -> None:
            if is_source and session.state is state:
                session.do(_("Export"), adopted(state, path))

        if self._may_replace(path):
            self.write(path, partial(TABLE_FORMATS.write, state.in_grid.table, path), done)

    def export(
        self,
        title: str,
        formats: Formats[Content],
        ending: str,
        content: Callable[[Progress], Content],
        made_from: Path | None = None,
        done: Callable[[None], object] | None = None,
    ) -> None:
        """Asks where to, and asks again before replacing a spreadsheet that the content came from."""
        path = self.ask_path(title, formats.names, ending, made_from)
        if path and self._may_replace(path, made_from):
            self.write(path, lambda progress: formats.write(content(progress), path, progress), done)

    def write(
        self,
        path: Path,
        work: Callable[[Progress], T],
        done: Callable[[T], object] | None = None,
        refused: Callable[[Notice], object] | None = None,
    ) -> None:
        def written(result: T) -> None:
            waiting = self._after_writing
            self.written.emit()
            self._session.announced.emit(_("Saved {file}").format(file=path))
            if done:
                done(result)
            if waiting:
                waiting()

        self._finish_writing()
        self.job.start(work, written, refused or self._session.announced.emit)

    def _finish_writing(self) -> None:
        """Unlike other work, one write must not be abandoned for the next."""
        self._after_writing = None
        self.job.finish()

    def is_source(self, path: Path) -> bool:
        source = self._session.state.source
        return is_same_file(path, source.path if source else None)

    def _may_replace(self, path: Path, other_source: Path | None = None) -> bool:
        if not (self.is_source(path) or is_same_file(path, other_source)):
            return True
        question = _("{file} is the spreadsheet that this table came from. Replace it?").format(
            file=path.name
        )
        detail = _(
            "Only what is exported would be left in it. Its other sheets, titles, totals, notes, formulas "
            "and formatting would be lost."
        )
        source = self._session.state.source
        if source and self.is_source(path) and has_changed(source):
            detail = run_on([str(source_changed(file=path.name)), detail])
        return accepts_loss(self._window, question, detail, _("Replace it"))

    def ask_path(
        self, title: str, formats: dict[str, str], ending: str = "", like: Path | None = None
    ) -> Path | None:
        """Proposes a name that no file has yet, beside the project or its source."""
        proposed = self._unused_path(formats, ending, like)
        filters = {f"{_(text)} (*{suffix})": suffix for suffix, text in formats.items()}
        # Whoever wanted a Word file once wants one again.
        key = "format" + "".join(formats)
        usual = next((text for text, suffix in filters.items() if suffix == preference(key)), "")
        typed, chosen = QFileDialog.getSaveFileName(
            self._window, title, str(proposed), ";;".join(filters), usual
        )
        if not typed:
            return None
        suffix = Path(typed).suffix.lower()
        if suffix in formats:
            settings().setValue(key, suffix)
            return Path(typed)

        suffix = filters.get(chosen, next(iter(formats)))
        settings().setValue(key, suffix)
        # The dialog asked about the name as typed, which is not the one with the extension.
        path = Path(typed + suffix)
        question = _("{file} already exists. Replace it?").format(file=path.name)
        if path.exists() and not accepts_loss(self._window, question, "", _("Replace it")):
            return None
        return path

    def _unused_path(self, suffixes: Collection[str], ending: str, like: Path | None) -> Path:
        """Without an extension."""
        document = self._session.document
        source = self._session.state.source
        source_path = source.path if source else None
        beside = like or document.path or source_path
        folder = beside.parent if beside else last_folder()
        if like is None and self._session.is_classifier:
            # Its folder may be shared, and read-only.
            folder = documents_folder()
        stem = " ".join(filter(None, [self.stem(like), ending]))
        return folder / unused_stem(folder, stem, suffixes)

    def stem(self, like: Path | None = None) -> str:
        """The name of that file or else of the document, without its extension."""
        whole_name = like.name if like else self._session.document.name
        name = Path(whole_name.replace("/", " "))
        return name.stem if name.suffix.lower() in (*SUFFIXES, SUFFIX) else name.name
