"""The columns in order of importance, and the rows whose label the model doubts most."""

import numpy as np
from PySide6.QtWidgets import QWidget

from nbdesk.gui.session.session import Session
from nbdesk.gui.widgets.basics import OneLine, stack
from nbdesk.gui.widgets.listing import ListedCell, Listing
from nbdesk.language import _
from nbdesk.language.numbers import percent
from nbdesk.model.evaluation.importance import Importance
from nbdesk.model.evaluation.metrics import Outcome
from nbdesk.model.kinds import Kind
from nbdesk.model.training.options import Options

_MOST_DOUBTED = 100
_LEAVE_OUT = 4


class ColumnsPage(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._importances: list[Importance] = []
        self.view = Listing(_("Columns by importance"), "columnRanking", link=_LEAVE_OUT)
        self.view.followed.connect(self._leave_out)
        self._caption = OneLine(_("Of the plain model. Tuning has chosen its own columns."), role="muted")
        self.setLayout(stack(self.view, self._caption, grow=self.view, gap=2))

    def show_importances(self, importances: list[Importance]) -> None:
        self._importances = importances
        headings = [_("Column"), _("Uncertainty removed"), _("Accuracy alone")]
        is_scorecard = self._session.settings.scorecard is not None
        self._caption.setVisible(is_scorecard)
        if not is_scorecard:
            headings += [_("Change without it"), ""]

        def cell(row: int, position: int) -> ListedCell:
            importance = importances[row]
            share = f"{importance.share:.0%}".replace("%", " %")
            change = f"{100 * importance.without:+.1f}"
            texts = [
                importance.name,
                share,
                percent(importance.alone, importance.alone == 1),
                "0.0" if float(change) == 0 else change,
                _("Ignore it"),
            ]
            return texts[position], None

        self.view.fill(headings, np.arange(len(importances)), cell)

    def _leave_out(self, row: int) -> None:
        self._session.choose(_("Ignore it"), Options(kinds={self._importances[row].name: Kind.IGNORE}))


class DoubtsPage(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._rows: list[int] = []
        self.view = Listing(_("Doubted rows"), "doubtedRows", link=3)
        self.view.followed.connect(self._go)
        self.setLayout(stack(self.view))

    def show_outcome(self, outcome: Outcome | None) -> None:
        doubted = outcome.held_out.doubted(_MOST_DOUBTED) if outcome else np.zeros(0, np.intp)
        rows = outcome.held_out.rows[doubted] if outcome else doubted
        self._rows = rows.tolist()

        def cell(line: int, position: int) -> ListedCell:
            assert outcome
            if position < 2:
                class_index = int((outcome.held_out.truth, outcome.chosen)[position][doubted[line]])
                return outcome.classes[class_index], class_index
            return (
                percent(outcome.held_out.of_likeliest[doubted[line]]) if position == 2 else _("Go to row")
            ), None

        self.view.fill(
            [_("Labelled"), _("Predicted class"), _("Posterior"), ""], np.arange(len(doubted)), cell, rows + 1
        )

    def _go(self, line: int) -> None:
        if (model := self._session.model) and not self._session.training.is_busy:
            self._session.location_wanted.emit(self._rows[line], model.class_column.name)
