"""Saving and exporting, and asking before unsaved work would be lost."""

from collections.abc import Callable, Collection
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QFileDialog, QWidget

from nbdesk.document.project.file import SUFFIX
from nbdesk.document.sources.source import adopted
from nbdesk.gui.files.preferences import last_folder, remember_file
from nbdesk.gui.jobs import Job
from nbdesk.gui.session.session import Session
from nbdesk.gui.widgets.dialogs import Role, ask
from nbdesk.language import _
from nbdesk.notices import Progress
from nbdesk.reports.exports import PROJECT_FORMATS, TABLE_FORMATS, Content, Formats, Project
from nbdesk.sheets.files import is_same_file
from nbdesk.sheets.opening import SUFFIXES


class Saver(QObject):
    saved = Signal()

    def __init__(self, session: Session, window: QWidget) -> None:
        super().__init__(window)
        self._session = session
        self._window = window
        self.job = Job(self)

    def when_safe(self, go_on: Callable[[], object]) -> None:
        """Goes on once the open document's edits are saved or knowingly given up."""
        self._session.settling.emit()
        self.job.finish()
        document = self._session.document
        answer = None
        if document.is_modified:
            question = _("Save the changes to {name}?").format(name=document.name)
            answers = [(_("Save"), Role.AcceptRole), (_("Don't save"), Role.DestructiveRole)]
            answer = ask(self._window, question, _("They are lost if you do not save them."), answers)
        if answer == 0:
            self.save(go_on)
        elif answer == 1 or not document.is_modified:
            go_on()

    def save(self, then: Callable[[], object] | None = None) -> None:
        if path := self._session.document.path or self._ask_path(_("Save project"), PROJECT_FORMATS.names):
            self.save_to(path, then)

    def save_as(self) -> None:
        path = self._ask_path(_("Save project"), PROJECT_FORMATS.names | TABLE_FORMATS.names)
        if path and PROJECT_FORMATS.accepts(path):
            self.save_to(path)
        elif path:
            self.export_table_to(path)

    def save_to(self, path: Path, then: Callable[[], object] | None = None) -> None:
        self._session.settling.emit()
        document = self._session.document
        project = Project(document.state, document.item, sorted(document.pinned))
        version = document.version

        def done() -> None:
            document.path = path
            document.name = path.name
            document.saved_version = version
            remember_file(path)
            self.saved.emit()
            if then and not document.is_modified:
                then()

        self.write(path, partial(PROJECT_FORMATS.write, project, path), done)

    def export_table(self) -> None:
        if path := self._ask_path(_("Export the table"), TABLE_FORMATS.names, _("export")):
            self.export_table_to(path)

    def export_table_to(self, path: Path) -> None:
        session = self._session
        session.settling.emit()
        state = session.state
        is_source = self.is_source(path)

        def done() -> None:
            if is_source and session.state is state:
                session.do(_("Export"), adopted(state, path))

        if self._may_replace(path):
            self.write(path, partial(TABLE_FORMATS.write, state.table, path), done)

    def export(
        self,
        title: str,
        formats: Formats[Content],
        ending: str,
        content: Callable[[Progress], Content],
        made_from: Path | None = None,
    ) -> None:
        """Asks where to, and asks again before replacing a spreadsheet that the content came from."""
        path = self._ask_path(title, formats.names, ending, made_from)
        if path and self._may_replace(path, made_from):
            self.write(path, lambda progress: formats.write(content(progress), path, progress))

    def write(
        self, path: Path, work: Callable[[Progress], object], done: Callable[[], object] | None = None
    ) -> None:
        def written(_result: object) -> None:
            self._session.announced.emit(_("Saved {file}").format(file=path))
            if done:
                done()

        # Unlike other work, one write must not be abandoned for the next.
        self.job.finish()
        self.job.start(work, written, self._session.announced.emit)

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
        answers = [(_("Keep my file"), Role.NoRole), (_("Replace it"), Role.DestructiveRole)]
        return ask(self._window, question, detail, answers) == 1

    def _ask_path(
        self, title: str, formats: dict[str, str], ending: str = "", like: Path | None = None
    ) -> Path | None:
        """Proposes a name that no file has yet, beside the project or its source."""
        proposed = self._unused_path(formats, ending, like)
        filters = {f"{_(text)} (*{suffix})": suffix for suffix, text in formats.items()}
        typed, chosen = QFileDialog.getSaveFileName(self._window, title, str(proposed), ";;".join(filters))
        if not typed:
            return None
        if Path(typed).suffix.lower() in formats:
            return Path(typed)

        # The dialog asked about the name as typed, which is not the one with the extension.
        path = Path(typed + filters.get(chosen, next(iter(formats))))
        question = _("{file} already exists. Replace it?").format(file=path.name)
        answers = [(_("Replace it"), Role.DestructiveRole)]
        if path.exists() and ask(self._window, question, "", answers) is None:
            return None
        return path

    def _unused_path(self, suffixes: Collection[str], ending: str, like: Path | None) -> Path:
        """Without an extension."""
        document = self._session.document
        source = self._session.state.source
        beside = like or document.path or (source.path if source else None)
        folder = beside.parent if beside else last_folder()
        name = Path((like.name if like else document.name).replace("/", " "))
        stem = name.stem if name.suffix.lower() in (*SUFFIXES, SUFFIX) else name.name
        stem = " ".join(filter(None, [stem, ending]))
        proposed = stem
        number = 1
        while any((folder / (proposed + suffix)).exists() for suffix in suffixes):
            number += 1
            proposed = f"{stem} {number}"
        return folder / proposed
