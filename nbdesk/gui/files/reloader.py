"""Reading the source again: when it has changed on the disk, or with other import options."""

from collections.abc import Callable
from dataclasses import replace

from PySide6.QtCore import QObject, QTimer
from PySide6.QtWidgets import QDialogButtonBox, QPlainTextEdit, QWidget

from nbdesk.document import Source
from nbdesk.document.sources.reloading import Reload, reloaded
from nbdesk.document.sources.source import has_changed, read_source, stamp_of, starting_state
from nbdesk.gui.files.import_dialog import ImportDialog, takes_options
from nbdesk.gui.jobs import Job
from nbdesk.gui.session.session import Session
from nbdesk.gui.widgets.basics import label
from nbdesk.gui.widgets.dialogs import FormDialog
from nbdesk.gui.widgets.notices.banner import Banner
from nbdesk.gui.widgets.notices.entry import Remedy
from nbdesk.gui.widgets.theme import px
from nbdesk.language import _
from nbdesk.language.phrases import run_on
from nbdesk.notices import Notice, Progress
from nbdesk.notices.files import no_such_sheet
from nbdesk.notices.layout import empty_range, sheet_unlike
from nbdesk.notices.options import no_such_column
from nbdesk.notices.reloading import source_changed
from nbdesk.sheets import Imported, ImportOptions
from nbdesk.table import Reading

_LOOK_EVERY_MS = 2000


class Reloader(QObject):
    def __init__(self, session: Session, banner: Banner, window: QWidget) -> None:
        super().__init__(window)
        self._session = session
        self._banner = banner
        self._window = window
        self.job = Job(self, replaces_rows=True)
        self._looking = Job(self)
        self._offered: tuple[Source, tuple[int, int]] | None = None
        # Excel saves by renaming a new file into place, which file watchers lose track of.
        self._timer = QTimer(self, interval=_LOOK_EVERY_MS)
        self._timer.timeout.connect(self.look)
        self._timer.start()
        session.reread_wanted.connect(self.reread)
        session.options_wanted.connect(self.edit_options)
        session.opened.connect(self._start_afresh)

    def _start_afresh(self) -> None:
        self.job.cancel()
        self.look_afresh()

    def look_afresh(self) -> None:
        self._looking.cancel()
        self._offered = None
        self._banner.withdraw("source")
        self.look()

    def look(self) -> None:
        source = self._session.state.source
        if source and source.path and not self._looking.is_busy:
            self._looking.start(
                lambda _progress: stamp_of(source.path) if has_changed(source) else None,
                lambda stamp: self._offer(source, stamp),
            )

    def _offer(self, source: Source, stamp: tuple[int, int] | None) -> None:
        if stamp is None or source.path is None:
            self._banner.withdraw("source")
        elif self._offered != (source, stamp):
            self._banner.report(
                "source", source_changed(file=source.path.name), [Remedy(_("Reload"), self.reload)]
            )
        self._offered = (source, stamp) if stamp else None

    def reload(self) -> None:
        source = self._session.state.source
        if source and (path := source.path):
            self._replace(
                lambda progress: read_source(path, source.options, progress),
                self._session.settings.reading,
                keep_guesses=True,
            )

    def reread(self, options: ImportOptions) -> None:
        source = self._session.state.source
        if source and (origin := source.origin):
            reading = self._session.settings.reading
            self._replace(
                lambda progress: read_source(origin, options, progress), reading, keep_guesses=False
            )

    def edit_options(self) -> None:
        self._session.settling.emit()
        source = self._session.state.source
        reading = self._session.settings.reading
        origin = source.origin if source and takes_options(source.origin) else None
        options = source.options if source else ImportOptions()
        answer = ImportDialog(self._window, origin, options, reading).answer()
        if answer and (read := answer.read):
            self._replace(lambda _progress: read, answer.reading, keep_guesses=False)
        elif answer:
            self._session.change_settings(
                _("Import options"), lambda now: replace(now, reading=answer.reading)
            )

    def _replace(
        self, read: Callable[[Progress], tuple[Source, Imported]], reading: Reading, keep_guesses: bool
    ) -> None:
        self._session.settling.emit()
        state = self._session.state

        def work(progress: Progress) -> Reload:
            return reloaded(state, starting_state(*read(progress), reading), keep_guesses)

        def done(reload: Reload) -> None:
            if self._session.state is state and reload.losses and not self._confirm(reload.losses):
                return
            # The state may have moved on during the reading, or while the question was open.
            if self._session.state is not state:
                self._replace(read, reading, keep_guesses)
                return
            self._session.do(_("Reload") if keep_guesses else _("Import options"), reload.edit)
            self._banner.withdraw("source")
            if keep_guesses:
                self._banner.announce(run_on(map(str, reload.summary)))

        self.job.start(work, done, self._refused)

    def _refused(self, refusal: Notice) -> None:
        """The file may have lost a sheet or a column that the import options name."""
        if refusal.is_a(no_such_sheet, sheet_unlike, empty_range, no_such_column):
            self._banner.refuse(refusal, [Remedy(_("Import options…"), self.edit_options)])
        else:
            self._banner.announce(refusal)

    def _confirm(self, losses: list[Notice]) -> bool:
        lines = "\n".join(f"• {loss!s}" for loss in losses)
        listing = QPlainTextEdit(lines, readOnly=True, tabChangesFocus=True)
        listing.setAccessibleName(_("Reload"))
        heading = label(_("Not all of your changes can be carried over as they are:"), "title", wrap=True)
        comfort = label(_("All others are kept. Undo brings everything back."), "muted", wrap=True)
        dialog = FormDialog(self._window, _("Reload"), lambda: True, heading, listing, comfort, grow=listing)
        dialog.buttons.button(QDialogButtonBox.StandardButton.Ok).setText(_("Reload"))
        dialog.resize(min(px(640), self._window.width()), px(min(190 + 22 * len(losses), 420)))
        return bool(dialog.answer())
