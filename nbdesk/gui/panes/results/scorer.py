"""Keeps the sheet's results up with the model, and tells which rows that has moved."""

import operator
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QObject, Signal

from nbdesk.document import State
from nbdesk.document.batch.results import Results, classify_sheet
from nbdesk.document.batch.verdicts import moved_rows, sheet_verdicts
from nbdesk.gui.jobs import Job
from nbdesk.gui.session.session import Session
from nbdesk.notices import Notice, Progress
from nbdesk.table import Rows, Table

_PATIENCE = 0.02


class Scored(NamedTuple):
    table: Table
    """The sheet's."""
    results: Results
    moved: Rows
    """The rows whose class has changed since the results that the user last had in sight."""


class SheetScorer(QObject):
    changed = Signal()

    def __init__(self, session: Session, parent: QObject) -> None:
        super().__init__(parent)
        self._session = session
        self._asked: tuple[object, ...] = ()
        self._latest: Scored | None = None
        self._seen: Scored | None = None
        self.refusal: Notice | None = None
        """Why there are no results."""
        self.job = Job(self)
        session.reset.connect(self._forget)
        session.trained.connect(self._follow)

    @property
    def scored(self) -> Scored | None:
        """Of the open sheet. It trails the model while `job` is busy."""
        sheet = self._session.state.sheet
        is_of_sheet = sheet and self._latest and self._latest.table is sheet.table
        return self._latest if is_of_sheet and not self.refusal else None

    def finish(self) -> Scored | None:
        self._session.training.finish()
        self.job.finish()
        return self.scored

    def mark_seen(self) -> None:
        self._seen = self._latest

    def _forget(self) -> None:
        self.job.cancel()
        self._asked = ()
        self._latest = None
        self._seen = None
        self.refusal = None
        self._session.set_results(None)

    def _follow(self) -> None:
        snapshot = self._session.snapshot
        if snapshot is None or (sheet := snapshot.state.sheet) is None:
            self._forget()
            return
        state = snapshot.state
        asked = _what_results_rest_on(state)
        if self._asked and all(map(operator.is_, asked, self._asked)):
            return
        self._asked = asked
        if (model := snapshot.model) is None:
            self.job.cancel()
            self._refuse(snapshot.need)
            return
        earlier = self._seen

        def work(progress: Progress) -> Scored:
            results = classify_sheet(model, state, sheet, progress)
            # Cached here, off the UI thread.
            _ready = results.notices, results.id_heading, results.predictions.is_settled
            moved = np.zeros(0, np.intp)
            if earlier and earlier.table is sheet.table:
                moved = moved_rows(earlier.results, results, sheet_verdicts(results, state).is_ruled)
            return Scored(sheet.table, results, moved)

        self.job.start(work, self._take, self._refuse, _PATIENCE)

    def _take(self, scored: Scored) -> None:
        self._latest = scored
        if self._seen is None or self._seen.table is not scored.table:
            self.mark_seen()
        self.refusal = None
        self._session.set_results(scored.results)
        self.changed.emit()

    def _refuse(self, refusal: Notice | None) -> None:
        self.refusal = refusal
        self._session.set_results(None)
        self.changed.emit()


def _what_results_rest_on(state: State) -> tuple[object, ...]:
    """A ruling is not among it."""
    assert state.sheet
    return state.table, state.settings, state.sheet.table, state.sheet.binding, state.sheet.row_ids
