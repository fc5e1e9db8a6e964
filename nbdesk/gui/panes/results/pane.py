"""The results pane: every row of a sheet with its verdict, which follows the model as that changes."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import compress
from pathlib import Path

import numpy as np

from nbdesk.document import State
from nbdesk.document.edits.accepting import append_results, blanks_made_up, label_rows
from nbdesk.document.results import NO_TRUTH, Binding, Results, classify_sheet
from nbdesk.document.sources.opening import read_rows
from nbdesk.gui.clipboard import pasted_table
from nbdesk.gui.files.opener import ask_file, ask_folder
from nbdesk.gui.files.saver import Saver
from nbdesk.gui.jobs import Job
from nbdesk.gui.panes.results.columns import result_columns
from nbdesk.gui.panes.results.matching import ask_matches
from nbdesk.gui.session.checker import Checker
from nbdesk.gui.session.remedies import entries
from nbdesk.gui.session.session import Session
from nbdesk.gui.widgets.basics import OneLine, button, check_box, row, stack, tool
from nbdesk.gui.widgets.listing import Listing
from nbdesk.gui.widgets.notices.board import Notices, Place
from nbdesk.gui.widgets.notices.entry import Entry, Remedy
from nbdesk.gui.widgets.pane import Pane
from nbdesk.language import _, ngettext
from nbdesk.language.phrases import row_count
from nbdesk.model.matching import match_by_name
from nbdesk.notices import Notice, Progress
from nbdesk.notices.editing import all_rows_have_class, empty_clipboard, nothing_to_accept
from nbdesk.notices.verdicts import missing_columns
from nbdesk.reports.exports import TABLE_FORMATS
from nbdesk.reports.lists import results_table
from nbdesk.sheets import ImportOptions
from nbdesk.table import ColumnId, Rows, Table


@dataclass
class Sheet:
    name: str
    table: Table | None
    """None for the rows of the open table that have no class."""
    notices: tuple[Notice, ...] = ()
    path: Path | None = None
    binding: Binding | None = None
    by_hand: dict[ColumnId, str | None] = field(default_factory=dict)
    accepted: dict[int, int] = field(default_factory=dict)
    """The training row that each accepted row became."""


class ResultsPane(Pane):
    def __init__(self, session: Session, saver: Saver, checker: Checker) -> None:
        super().__init__(_("Results"))
        self._session = session
        self._saver = saver
        self._checker = checker
        self.sheet: Sheet | None = None
        self._results: Results | None = None
        self._state = session.state
        self._own_rows = np.zeros(0, np.intp)
        self.reading = Job(self)
        self.scoring = Job(self)
        self.view = Listing(_("Results"), "resultsTable")
        self.notices = Notices(session.board, Place.RESULTS, self, in_sight=2)
        self._summary = OneLine(role="muted")
        self.least_certain = check_box(_("Least certain first"))
        self.least_certain.toggled.connect(self._score)
        accept = button(
            _("Accept rows"),
            self.accept,
            tip=_("Add the selected rows to the training table, with their class"),
        )
        buttons = accept, button(_("Save…"), self.save), tool("close", _("Close the results"), self.dismiss)
        top = row(self.title, self._summary, self.least_certain, *buttons, self.more, grow=self._summary)
        self.setLayout(stack(top, self.notices, self.view, grow=self.view, margin=8, gap=4))
        self.view.picked.connect(self._show_working)
        self.scoring.busy_changed.connect(self._show_waiting)
        session.training.busy_changed.connect(self._show_waiting)
        session.reset.connect(self.dismiss)
        session.trained.connect(self._score)
        checker.checked.connect(self._follow_check)

    def choose_file(self) -> None:
        if path := ask_file(self, _("Classify a sheet")):
            self.open(path)

    def choose_folder(self) -> None:
        if path := ask_folder(self, _("Classify a folder of mail")):
            self.open(path)

    def open(self, path: Path) -> None:
        self._read(path.name, path)

    def open_sheet(self, name: str) -> None:
        if (source := self._session.state.source) and source.path:
            self._read(name, source.path, source.options.for_other_sheet(name))

    def paste(self) -> None:
        if table := pasted_table():
            self._read(_("Pasted rows"), table.text, table.options)
        else:
            self._session.announced.emit(empty_clipboard())

    def _read(self, name: str, origin: Path | str, options: ImportOptions | None = None) -> None:
        def read(progress: Progress) -> Sheet:
            new = read_rows(origin, self._session.state.table.attributes, options, progress)
            return Sheet(name, new.table, new.notices, origin if isinstance(origin, Path) else None)

        self._load(read)

    def take_unlabelled(self) -> None:
        if (model := self._session.trained_model()) and not len(model.labels.unlabelled):
            self._session.announced.emit(all_rows_have_class())
        elif model:
            self._load(lambda _progress: Sheet(_("Rows without a class"), None))

    def _load(self, read: Callable[[Progress], Sheet]) -> None:
        if not (model := self._session.trained_model()):
            return

        def checked(progress: Progress) -> Sheet:
            sheet = read(progress)
            match_by_name(
                model.by_column, model.attributes, model.table if sheet.table is None else sheet.table
            )
            return sheet

        def take(sheet: Sheet) -> None:
            self._session.succeeded.emit()
            self.adopt(sheet)

        self.reading.start(checked, take, self._session.announced.emit)

    def adopt(self, sheet: Sheet) -> None:
        self.sheet = sheet
        self.offered.emit(True)
        self.wanted.emit()
        self._score()

    def dismiss(self) -> None:
        self.reading.cancel()
        self.sheet = None
        self._show_nothing(None)
        self.offered.emit(False)

    def _score(self) -> None:
        sheet = self.sheet
        snapshot = self._session.snapshot
        is_sorted = self.least_certain.isChecked()
        if sheet is None or snapshot is None:
            return
        if snapshot.model is None:
            self._show_nothing(snapshot.need)
            return
        model = snapshot.model.with_doubts(self._checker.doubts)
        accepted = dict(sheet.accepted)

        def work(progress: Progress) -> tuple[Results, Rows, Rows]:
            unlabelled = model.labels.unlabelled if sheet.table is None else np.zeros(0, np.intp)
            rows = model.table.take(unlabelled) if sheet.table is None else sheet.table
            results = classify_sheet(model, rows, sheet.by_hand, progress, sheet.binding)
            still_accepted = compress(accepted, snapshot.state.has_rows(accepted.values()))
            results = replace(results, accepted=frozenset(still_accepted))
            _ready = results.notices
            order = np.argsort(results.certainty, kind="stable") if is_sorted else np.arange(len(rows))
            return results, unlabelled, order

        self.scoring.start(
            work, lambda result: self._show(sheet, snapshot.state, *result), self._show_nothing, patience=0.02
        )

    def _follow_check(self) -> None:
        if self._results and self._results.model.doubts != self._checker.doubts:
            self._score()

    def _show_nothing(self, why: Notice | None) -> None:
        self.scoring.cancel()
        self._results = None
        self.view.fill([], np.zeros(0, np.intp), lambda _row, _position: ("", None))
        self.notices.offer([Entry.of(why)] if why else [])

    def _show(self, sheet: Sheet, state: State, results: Results, own_rows: Rows, order: Rows) -> None:
        self._results = results
        # The table's own rows are renamed along with it.
        sheet.binding = None if sheet.table is None else results.binding
        self._state = state
        self._own_rows = own_rows
        titles, cells = zip(*result_columns(results), strict=True)
        self.view.fill(
            list(titles),
            order,
            lambda row, position: cells[position](row),
            own_rows[order] + 1 if sheet.table is None else None,
        )
        count = row_count(len(order))
        self._summary.setText(f"{sheet.name} · {count}")
        shown = entries(
            self._session,
            [
                *results.notices,
                *(each for each in sheet.notices if "row" not in each.args),
            ],
        )
        shown += [Entry.of(each) for each in sheet.notices if "row" in each.args]
        lacking = [str(each) for each in results.notices if each.is_a(missing_columns)]
        match = (Remedy(_("Match columns…"), self.match_by_hand),)
        self.notices.offer(
            [replace(each, remedies=match) if each.text in lacking else each for each in shown]
        )
        self._show_waiting()

    def _show_waiting(self) -> None:
        self.view.setEnabled(not (self.scoring.is_busy or self._session.training.is_busy))

    def _current(self) -> Results | None:
        self._session.training.finish()
        self.scoring.finish()
        return self._results

    def _show_working(self, row: int) -> None:
        if self._results:
            self._session.set_item(self._results.item(row))

    def match_by_hand(self) -> None:
        if self.sheet and (results := self._current()) and (matches := ask_matches(self, results)):
            self.sheet.by_hand = matches
            self._score()

    def accept(self) -> None:
        rows = np.sort(self.view.selected_rows())
        sheet = self.sheet
        session = self._session
        if not (sheet and (results := self._results) and self._state is session.state):
            return
        is_new = ~session.state.has_rows(map(sheet.accepted.get, rows.tolist()))
        rows = rows[
            is_new & ((results.predictions.class_indices[rows] >= 0) | (results.truth[rows] != NO_TRUTH))
        ]
        if not len(rows):
            session.announced.emit(nothing_to_accept())
            return
        if sheet.table is None:
            edit = label_rows(session.state, results, rows, self._own_rows)
        else:
            ids = session.state.row_counter.take(len(rows))
            sheet.accepted |= dict(zip(rows.tolist(), ids.tolist(), strict=True))
            edit = append_results(session.state, results, rows, ids)
        done = ngettext("{count} row now trains the model.", "{count} rows now train the model.", len(rows))
        if session.do(_("Accept rows"), edit):
            warning = blanks_made_up(session.state, results.item(int(rows[0])))
            session.announced.emit(warning or done.format(count=f"{len(rows):,}"))

    def save(self) -> None:
        if (results := self._current()) and (sheet := self.sheet):
            self._checker.when_checked(
                results.model, lambda model: self._save(replace(results, model=model), sheet)
            )

    def _save(self, results: Results, sheet: Sheet) -> None:
        title = _("Save the results")
        self._saver.export(title, TABLE_FORMATS, _("results"), partial(results_table, results), sheet.path)
