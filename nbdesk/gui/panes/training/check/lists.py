"""The columns in order of importance, and the rows whose label the model doubts most."""

import numpy as np
from PySide6.QtWidgets import QWidget

from nbdesk.gui.session.session import Session
from nbdesk.gui.session.tracing import show_checked_rows
from nbdesk.gui.widgets.basics import OneLine, stack
from nbdesk.gui.widgets.listing import ListedCell, Listing
from nbdesk.language import _
from nbdesk.language.numbers import percent
from nbdesk.model.evaluation.held_out import HeldOut
from nbdesk.model.evaluation.importance import Importance
from nbdesk.model.kinds import Kind
from nbdesk.model.training.options import Options
from nbdesk.table import Rows
from nbdesk.wording.checking import whole_percent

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
            change = f"{100 * importance.without:+.1f}"
            texts = [
                importance.name,
                whole_percent(importance.share),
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
        self._held_out: HeldOut | None = None
        self._rows: Rows = np.zeros(0, np.intp)
        self.view = Listing(_("Doubted rows"), "doubtedRows", link=3)
        self.view.followed.connect(self._go)
        self.setLayout(stack(self.view))

    def show_held_out(self, held_out: HeldOut | None) -> None:
        self._held_out = held_out
        doubted = held_out.doubted(_MOST_DOUBTED) if held_out else np.zeros(0, np.intp)
        self._rows = held_out.rows[doubted] if held_out else doubted

        def cell(line: int, position: int) -> ListedCell:
            assert held_out
            posteriors = held_out.posteriors[:, doubted[line]]
            if position < 2:
                class_index = int((held_out.truth[doubted[line]], posteriors.argmax())[position])
                return held_out.classes[class_index], class_index
            return (percent(posteriors.max()) if position == 2 else _("Go to row")), None

        headings = [_("Labelled"), _("Predicted class"), _("Posterior"), ""]
        self.view.fill(headings, np.arange(len(doubted)), cell, self._rows + 1)

    def _go(self, line: int) -> None:
        session = self._session
        if self._held_out and self._held_out.design.test_name is not None:
            show_checked_rows(session, self._held_out, self._rows[[line]], _("Doubted rows"))
        elif session.model and not session.training.is_busy:
            session.location_wanted.emit(int(self._rows[line]), session.model.class_column.name)
