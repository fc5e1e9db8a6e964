"""Import options, with a preview of the file that follows every change."""

from dataclasses import dataclass, replace
from pathlib import Path

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QDialogButtonBox, QWidget

from nbdesk.document import Source
from nbdesk.document.sources.source import read_source
from nbdesk.gui.files.import_fields import ImportFields
from nbdesk.gui.files.import_preview import Preview
from nbdesk.gui.jobs import Job
from nbdesk.gui.widgets.basics import label
from nbdesk.gui.widgets.dialogs import FormDialog
from nbdesk.gui.widgets.theme import px
from nbdesk.language import _
from nbdesk.language.phrases import run_on
from nbdesk.notices import Notice
from nbdesk.notices.files import no_such_sheet
from nbdesk.notices.layout import empty_range
from nbdesk.notices.options import bad_range
from nbdesk.sheets import Imported, ImportOptions
from nbdesk.sheets.folder import is_mail
from nbdesk.table import Reading

_MOST_NOTICES = 6
_SETTLING_MS = 200


def takes_options(origin: Path | str) -> bool:
    """A file or pasted text does, unless it is mail."""
    return not (isinstance(origin, Path) and is_mail(origin))


@dataclass(frozen=True)
class ImportAnswer:
    read: tuple[Source, Imported] | None
    """None if only the meaning of cells has changed, and the file need not be read again."""
    reading: Reading


class ImportDialog(FormDialog[ImportAnswer]):
    def __init__(
        self, parent: QWidget, origin: Path | str | None, options: ImportOptions, reading: Reading
    ) -> None:
        self.fields = ImportFields(options, reading, has_file=origin is not None)
        self.preview = Preview()
        self.summary = label(role="muted", wrap=True)
        parts = self.fields, self.preview, self.summary
        super().__init__(parent, _("Import options"), self._answer_now, *parts, grow=self.preview)
        self._origin = origin
        self._given = options
        self._latest: tuple[Source, Imported] | None = None
        self._job = Job(self)
        self._soon = QTimer(self, singleShot=True, interval=_SETTLING_MS)
        self._soon.timeout.connect(self._read_again)
        self.fields.changed.connect(self._changed)
        self.preview.range_selected.connect(self._select)
        self.finished.connect(self._stop)
        self.resize(min(px(880), parent.width()), min(px(660), parent.height()))
        if origin is not None:
            self._changed()
            self._read_again()

    def _answer_now(self) -> ImportAnswer:
        is_changed = self.fields.options() != self._given
        return ImportAnswer(self._latest if is_changed else None, self.fields.reading())

    def _select(self, chosen: str) -> None:
        if self.fields.range.isEnabled():
            self.fields.range.setText(chosen)

    def _stop(self) -> None:
        self._soon.stop()
        self._job.shut_down()

    def _allow(self, is_allowed: bool) -> None:
        self.buttons.button(QDialogButtonBox.StandardButton.Ok).setEnabled(
            is_allowed or self.fields.options() == self._given
        )

    def _changed(self) -> None:
        self._job.cancel()
        self._allow(False)
        self.summary.setText(_("Reading…"))
        self._soon.start()

    def _read_again(self) -> None:
        origin = self._origin
        options = self.fields.options()
        assert origin is not None
        self._soon.stop()
        self._job.start(lambda progress: read_source(origin, options, progress), self._show, self._refused)

    def _refused(self, refusal: Notice) -> None:
        self._latest = None
        self.summary.setText("")
        self.show_problem(str(refusal))
        if refusal.is_a(no_such_sheet):
            self.fields.offer_sheets(refusal.args["sheets"], self.fields.options().sheet)
        # A better range is chosen in the preview.
        if not refusal.is_a(bad_range, empty_range):
            self.preview.show_nothing()

    def _show(self, read: tuple[Source, Imported]) -> None:
        self._latest = read
        imported = read[1]
        self.problem.hide()
        if not self.fields.sheet.count():
            self._given = replace(self._given, sheet=imported.found.sheet)
        self.fields.show_found(imported)
        self._allow(True)
        size = _("Rows: {rows}. Columns: {columns}.").format(
            rows=f"{len(imported.table):,}", columns=len(imported.table.columns)
        )
        self.summary.setText(run_on([size, *map(str, imported.notices[:_MOST_NOTICES])]))
        self.preview.show_rows(imported)
