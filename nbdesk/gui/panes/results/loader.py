"""Getting a sheet's rows in: from a file, another sheet, the clipboard, or the table itself."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget

from nbdesk.document.batch.binding import with_headings
from nbdesk.document.batch.reading import (
    imported_sheet,
    own_rows,
    read_new_rows,
    read_sheet,
    with_lone_text,
)
from nbdesk.document.batch.rereading import with_review_of
from nbdesk.document.edits.basic import Change, Replace
from nbdesk.document.handover.reviewed import reviewed_into_history
from nbdesk.document.sheet import Sheet
from nbdesk.gui.clipboard import pasted_table
from nbdesk.gui.files.import_dialog import ImportDialog, takes_options
from nbdesk.gui.files.opener import ask_file, ask_folder, report_unopened
from nbdesk.gui.jobs import Job
from nbdesk.gui.panes.results.matching import ask_matches
from nbdesk.gui.session.session import Session
from nbdesk.gui.widgets.dialogs import Role, ask
from nbdesk.gui.widgets.notices.banner import Banner
from nbdesk.language import _, ngettext
from nbdesk.model.model import Model
from nbdesk.notices import Notice, Progress
from nbdesk.notices.editing import all_rows_have_class, empty_clipboard
from nbdesk.notices.verdicts import text_matched
from nbdesk.sheets import ImportOptions

_YES = 0
"""The position of the answer that keeps the reviewed rows."""


class SheetLoader(QObject):
    loaded = Signal()
    adding_wanted = Signal()
    """The reviewed rows should join the table, before their sheet makes way."""

    def __init__(self, session: Session, banner: Banner, pane: QWidget) -> None:
        super().__init__(pane)
        self._session = session
        self._banner = banner
        self._pane = pane
        self.job = Job(self, replaces_rows=True)
        session.reset.connect(self.job.cancel)

    def choose_file(self) -> None:
        if path := ask_file(self._pane, _("Classify a sheet")):
            self.open(path)

    def choose_folder(self) -> None:
        if path := ask_folder(self._pane, _("Classify a folder of mail")):
            self.open(path)

    def open(self, path: Path) -> None:
        ask_options = partial(self._ask_options, path, ImportOptions())
        refused = partial(report_unopened, self._banner, path, ask_options)
        self._load(lambda model, progress: read_new_rows(model, path, progress), refused)

    def open_source_sheet(self, name: str) -> None:
        """Classifies a sheet of the workbook that the table came from."""
        if (source := self._session.state.source) and source.path:
            self._read(source.path, source.options.for_other_sheet(name))

    def open_other_sheet(self, name: str) -> None:
        """Classifies another sheet of the workbook that is being classified."""
        if (sheet := self._session.state.sheet) and sheet.path and name != sheet.options.sheet:
            self._read(sheet.path, sheet.options.for_other_sheet(name))

    def paste(self) -> None:
        if table := pasted_table():
            self._read(table.text, table.options)
        else:
            self._session.announced.emit(empty_clipboard())

    def take_unlabelled(self) -> None:
        if (model := self._session.trained_model()) and not len(model.labels.unlabelled):
            self._session.announced.emit(all_rows_have_class())
        elif model:
            self.adopt(own_rows(model, self._session.state))

    @property
    def has_options(self) -> bool:
        sheet = self._session.state.sheet
        return bool(sheet and sheet.origin and takes_options(sheet.origin))

    def edit_options(self) -> None:
        if self.has_options and (sheet := self._session.state.sheet) and sheet.origin:
            self._ask_options(sheet.origin, sheet.options)

    def _ask_options(self, origin: Path | str, options: ImportOptions) -> None:
        dialog = ImportDialog(self._pane.window(), origin, options, self._session.settings.reading)
        dialog.fields.fix_reading()
        if (answer := dialog.answer()) and (read := answer.read):
            self._load(lambda model, _progress: with_lone_text(model, imported_sheet(model, *read)))

    def match_by_hand(self) -> None:
        sheet = self._session.state.sheet
        if not (sheet and sheet.origin and (model := self._session.trained_model())):
            return
        if matches := ask_matches(self._pane, model, sheet):
            notices = tuple(each for each in sheet.notices if not each.is_a(text_matched))
            matched = replace(sheet, binding=with_headings(sheet.binding, matches), notices=notices)
            self._session.do(_("Match columns"), Replace(sheet=matched))

    def close(self) -> None:
        self.job.cancel()
        if self._may_replace(None):
            self._session.do(_("Close the results"), Replace(sheet=None))

    def _read(self, origin: Path | str, options: ImportOptions) -> None:
        self._load(lambda model, progress: read_sheet(model, origin, options, progress))

    def _load(
        self, read: Callable[[Model, Progress], Sheet], refused: Callable[[Notice], object] | None = None
    ) -> None:
        if model := self._session.trained_model():
            self.job.start(partial(read, model), self.adopt, refused or self._session.announced.emit)

    def adopt(self, sheet: Sheet) -> None:
        earlier = self._session.state.sheet
        reviewed = self._with_review(sheet)
        if not self._may_replace(reviewed):
            return
        if self._session.state.sheet is not earlier:
            # Its rows have just been added to the table.
            reviewed = self._with_review(sheet)
        self._session.do(_("Classify a sheet"), Replace(sheet=reviewed))
        self.loaded.emit()

    def _with_review(self, sheet: Sheet) -> Sheet:
        earlier = self._session.state.sheet
        if earlier and sheet.origin and (earlier.origin, earlier.name) == (sheet.origin, sheet.name):
            return with_review_of(earlier, sheet)
        return sheet

    def _may_replace(self, new: Sheet | None) -> bool:
        count = self._waiting(self._session.state.sheet)
        if count <= self._waiting(new):
            return True
        if self._session.is_classifier:
            return self._keep_reviewed(count)
        if not self._session.has_training_rows:
            return True
        question = ngettext(
            "Add the {count} row that you have reviewed to the table first?",
            "Add the {count} rows that you have reviewed to the table first?",
            count,
        )
        detail = _("Otherwise the model learns nothing from your review, which goes with its sheet.")
        answers = [(_("Add them"), Role.AcceptRole), (_("Don't add"), Role.DestructiveRole)]
        answer = ask(self._pane, question.format(count=f"{count:,}"), detail, answers)
        if answer == _YES:
            self.adding_wanted.emit()
            return not self._waiting(self._session.state.sheet)
        return answer is not None

    def _keep_reviewed(self, count: int) -> bool:
        """A classifier has no table to add them to. False if the user cancels."""
        question = ngettext(
            "Keep the {count} row that you have reviewed in the history?",
            "Keep the {count} rows that you have reviewed in the history?",
            count,
        )
        detail = _("Otherwise your review goes with its sheet, and cannot be exported for the author.")
        answers = [(_("Keep them"), Role.AcceptRole), (_("Don't keep"), Role.DestructiveRole)]
        answer = ask(self._pane, question.format(count=f"{count:,}"), detail, answers)
        if answer == _YES and (model := self._session.trained_model()):
            return self._session.do(_("Keep them"), Change(partial(reviewed_into_history, model)))
        return answer is not None

    def _waiting(self, sheet: Sheet | None) -> int:
        """The reviewed rows that could be added, and have not been."""
        rulings = sheet.rulings.items() if sheet else ()
        column = self._session.settings.class_column
        return sum(len(rows) for ruling, rows in rulings if ruling.column == column and not ruling.is_added)
