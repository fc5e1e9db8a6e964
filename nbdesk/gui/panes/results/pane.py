"""The results pane: every row of a sheet with its class, which is the user's or follows the model."""

from collections.abc import Sequence

import numpy as np
from PySide6.QtGui import QResizeEvent, QShowEvent

from nbdesk.document.batch.checking import outcome_of
from nbdesk.document.batch.results import Results
from nbdesk.document.batch.reviewing import add_results, blanks_made_up, rule_on_sheet
from nbdesk.document.batch.verdicts import Verdicts, sheet_verdicts
from nbdesk.document.document import Edit
from nbdesk.document.rulings import Rulings
from nbdesk.document.sheet import NO_ROW, Sheet
from nbdesk.gui.files.saver import Saver
from nbdesk.gui.grid.columns import StoredColumn
from nbdesk.gui.grid.row_view import RowView
from nbdesk.gui.panes.results.columns import result_columns
from nbdesk.gui.panes.results.loader import SheetLoader
from nbdesk.gui.panes.results.notices import sheet_entries
from nbdesk.gui.panes.results.scorer import SheetScorer
from nbdesk.gui.reviewing.columns import Key
from nbdesk.gui.reviewing.pane import ReviewPane
from nbdesk.gui.session.checker import Checker
from nbdesk.gui.session.session import Session
from nbdesk.gui.widgets.basics import Choice, button, row, stack, tool
from nbdesk.gui.widgets.dialogs import Role, ask
from nbdesk.gui.widgets.notices.banner import Banner
from nbdesk.gui.widgets.notices.board import Notices, Place
from nbdesk.gui.widgets.theme import px
from nbdesk.language import _, ngettext
from nbdesk.language.phrases import row_count
from nbdesk.notices import Progress
from nbdesk.notices.editing import nothing_to_add
from nbdesk.notices.verdicts import columns_not_added
from nbdesk.paths import printable
from nbdesk.reports.exports import HANDBACK_FORMATS
from nbdesk.reports.handback.content import Handback
from nbdesk.reports.handback.results import Request, results_handback
from nbdesk.table import Item, Rows, Table

_CHANGE = 0
_TALL = 450
"""In a lower pane, more than one notice would leave too few rows."""


class ResultsPane(ReviewPane):
    def __init__(self, session: Session, saver: Saver, checker: Checker, banner: Banner) -> None:
        super().__init__(session, _("Results"), "resultsTable")
        self._saver = saver
        self._checker = checker
        self._sheet: Sheet | None = None
        self._results: Results | None = None
        self.loader = SheetLoader(session, banner, self)
        self.scorer = SheetScorer(session, self)
        self.notices = Notices(session.board, Place.RESULTS, self)
        self.chooser = Choice(_("Sheet to classify"), 7)
        self.chooser.activated.connect(self._choose_sheet)
        self._save_button = button(_("Save…"), self.save, tip=_("As a workbook to hand back, or as CSV"))
        close = tool("close", _("Close the results"), self.loader.close)
        buttons = self._add_button, self._review_button, self._save_button, close
        top = row(self.title, self._summary, self.chooser, *buttons, self.more, grow=self._summary)
        parts = self.notices, self.counts, self.grid.find_bar, self.view_line, self.review
        self.setLayout(stack(top, *parts, self.view, grow=self.view, margin=8, gap=4))
        self.loader.loaded.connect(self.take_focus)
        self.loader.adding_wanted.connect(self.add_to_table)
        self.scorer.changed.connect(self._refresh)
        session.changed.connect(self._refresh)
        session.test_rows_wanted.connect(self._show_test_rows)
        checker.checked.connect(self._show_notices)

    def item(self, row: int) -> Item:
        return self._results.item(row) if self._results else Item()

    def ranked(self, row: int) -> Sequence[int]:
        assert self._results
        return list(np.argsort(-self._results.predictions.posteriors[row], kind="stable").tolist())

    def proposal(self, row: int) -> str | None:
        """A class that the table or the sheet gives comes before the model's."""
        if self._results and self.verdicts and not self.verdicts.is_ruled[row]:
            return self._results.proposed_class(row) or self.verdicts.name(row)
        return super().proposal(row)

    def ruling_edit(self, new: Rulings, withdrawn: Rows) -> Edit:
        return rule_on_sheet(self._session.state, new, withdrawn)

    def _show_test_rows(self, rows: Rows, description: str) -> None:
        """The test sheet is classified like any other, to show some of its rows."""
        test = self._session.state.test
        if test and not (self._sheet and self._sheet.table is test.table):
            self.loader.adopt(test)
        if test and (scored := self.scorer.finish()) and scored.table is test.table:
            self.wanted.emit()
            self.grid.arrange(lambda view: view.only(rows, description), self.view.go_to_top)

    def _choose_sheet(self) -> None:
        name = self.chooser.currentText()
        # It shows the other sheet only once that has been read.
        self._name_sheet()
        self.loader.open_other_sheet(name)

    def _name_sheet(self) -> None:
        if sheet := self._sheet:
            names = list(sheet.sheet_names)
            current = names.index(sheet.options.sheet) if sheet.options.sheet in names else -1
            self.chooser.offer(names, current)
            self.chooser.setVisible(len(names) > 1)
            name = printable(sheet.path.name) if sheet.path else sheet.name
            self._summary.setText(f"{name} · {row_count(len(sheet.table))}")

    def _refresh(self) -> None:
        state = self._session.state
        sheet = state.sheet
        scored = self.scorer.scored
        results = scored.results if scored else None
        if sheet is not self._sheet or results is not self._results:
            self._show(sheet, results)
        self._show_notices()
        if self.isVisible():
            self.scorer.mark_seen()

    def resizeEvent(self, _event: QResizeEvent) -> None:
        self.notices.keep_in_sight(3 if self.height() >= px(_TALL) else 1)

    def showEvent(self, _event: QShowEvent) -> None:
        self.scorer.mark_seen()

    def _show(self, sheet: Sheet | None, results: Results | None) -> None:
        is_other_sheet = not (sheet and self._sheet and sheet.table is self._sheet.table)
        is_first = is_other_sheet or self._results is None
        is_rescored = results is not self._results
        if is_rescored and not is_other_sheet:
            self.grid.arranging.finish()
        self._sheet = sheet
        self._results = results
        table = sheet.table if sheet else Table(())
        view = self.cells.view
        if is_first or results is None:
            self.grid.arranging.cancel()
            view = RowView(np.arange(len(table)))
        self.cells.row_numbers = None
        if results and sheet and not sheet.origin:
            # The table's own rows keep their numbers.
            self.cells.row_numbers = results.table_rows + 1
        if sheet and results:
            verdicts = sheet_verdicts(results, self._session.state)
            columns = result_columns(results, verdicts, shows_truth=sheet.origin is not None)
            self.show_verdicts(verdicts, columns, view)
            if is_rescored:
                self.grid.arrange_afresh(self.review.go_to_first)
        else:
            reading = self._session.settings.reading
            self.show_verdicts(None, [StoredColumn(column, reading) for column in table.columns], view)
        if is_first:
            self.view.start_afresh()
            self.view.go_to(0, self.cells.position_of(Key.CLASS) or 0)
        if is_first and len(table) == 1:
            # Such as a single mail. The priors beside it would look like a second answer.
            self._show_item_unless_typed()
        self._save_button.setEnabled(results is not None)
        self._name_sheet()
        self.offered.emit(sheet is not None)

    def _show_notices(self) -> None:
        self.notices.offer(
            sheet_entries(self._session, self.scorer, self.loader, self.grid, self._checker.doubts)
        )

    def add_rows(self, wanted: Rows | None) -> None:
        session = self._session
        if not session.trained_model() or not (scored := self.scorer.finish()):
            return
        results = scored.results
        verdicts = sheet_verdicts(results, session.state)
        if not len(rows := verdicts.waiting_among(wanted)):
            session.announced.emit(nothing_to_add())
            return
        state = session.state
        table_rows = self._ask_where(results, verdicts, rows)
        if table_rows is None:
            return
        if session.state is not state:
            # A tuning has ended while the question was open.
            self.add_rows(wanted)
            return
        has_origin = bool(self._sheet and self._sheet.origin)
        were_there = int((table_rows != NO_ROW).sum()) if has_origin else 0
        if not session.do(_("Add to table"), add_results(state, results, verdicts, rows, table_rows)):
            return
        if warning := blanks_made_up(session.state, results.item(int(rows[0]))):
            session.announced.emit(warning)
            return
        bound = set(map(results.heading_of, results.model.attributes))
        left = [
            each.name for each in results.rows.columns if each.name not in bound and each.codes[rows].any()
        ]
        left_behind = str(columns_not_added(columns=left)) if left else ""
        self._announce_added(len(rows), were_there, left_behind)

    def _ask_where(self, results: Results, verdicts: Verdicts, rows: Rows) -> Rows | None:
        """Their rows in the table. One that is known only by its cells gets no other class unasked."""
        assert self._sheet
        table_rows = results.table_rows[rows]
        differs = results.is_trained_on[rows] & (results.trained_as[rows] != verdicts.chosen[rows])
        differs &= self._sheet.row_ids[rows] == NO_ROW
        if not (count := int(differs.sum())):
            return table_rows
        question = ngettext(
            "The table has {count} of these rows already, with another class. Change it there?",
            "The table has {count} of these rows already, with other classes. Change them there?",
            count,
        )
        detail = _("If they only happen to have the same cells, add them as new rows.")
        answers = [(_("Change the table"), Role.AcceptRole), (_("Add as new rows"), Role.ActionRole)]
        answer = ask(self, question.format(count=f"{count:,}"), detail, answers)
        if answer is None:
            return None
        return table_rows if answer == _CHANGE else np.where(differs, NO_ROW, table_rows)

    def save(self) -> None:
        title = _("Save the results")
        scored = self.scorer.finish()
        sheet = self._sheet
        verdicts = self.verdicts
        if not (scored and sheet and verdicts is not None and (selection := self.ask_selection(title))):
            return
        results = scored.results
        known = self._checker.known_outcome(results.model)
        state = self._session.state
        request = Request(
            sheet.name,
            self._session.document.name,
            selection.rows,
            selection.description,
            sheet.notices,
            handover=state.handover,
        )

        def handback(progress: Progress) -> Handback:
            model = results.model
            outcome = known
            if not outcome and model.rows:
                outcome = outcome_of(model, state, progress)
            return results_handback(results, verdicts, outcome, request, progress)

        ending = f"{sheet.options.sheet} {_('results')}" if len(sheet.sheet_names) > 1 else _("results")
        self._saver.export(title, HANDBACK_FORMATS, ending, handback, sheet.path)
