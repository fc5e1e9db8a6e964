"""The columns by what they are worth, and the rows whose label the model doubts most."""

import numpy as np
from PySide6.QtWidgets import QWidget

from nbdesk.gui.session import Session
from nbdesk.gui.widgets.basics import stack
from nbdesk.gui.widgets.listing import Cell, Listing
from nbdesk.language import _
from nbdesk.language.numbers import percent
from nbdesk.model.checking.columns import Worth
from nbdesk.model.checking.outcome import Outcome
from nbdesk.model.settings import Kind

_MOST_DOUBTED = 100
_LEAVE_OUT = 4


class ColumnsPage(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._worths: list[Worth] = []
        self.view = Listing(_("Columns by worth"), "columnRanking", link=_LEAVE_OUT)
        self.view.followed.connect(self._leave_out)
        self.setLayout(stack(self.view))

    def show_worths(self, worths: list[Worth]) -> None:
        self._worths = worths

        def cell(row: int, position: int) -> Cell:
            worth = worths[row]
            share, change = f"{worth.share:.0%}".replace("%", " %"), f"{100 * worth.without:+.1f}"
            texts = [
                worth.name,
                share,
                percent(worth.alone, worth.alone == 1),
                "0.0" if float(change) == 0 else change,
                _("Leave out"),
            ]
            return texts[position], None

        self.view.fill(
            [_("Column"), _("Doubt removed"), _("Right alone"), _("Change without it"), ""],
            np.arange(len(worths)),
            cell,
        )

    def _leave_out(self, row: int) -> None:
        if self._worths[row].name in self._session.settings.columns:
            self._session.set_settings(
                _("Leave out"), self._session.settings.with_kind([self._worths[row].name], Kind.IGNORE)
            )


class DoubtsPage(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._rows: list[int] = []
        self.view = Listing(_("Doubted rows"), "doubtedRows", link=3)
        self.view.followed.connect(self._go)
        self.setLayout(stack(self.view))

    def show_outcome(self, outcome: Outcome | None) -> None:
        places = outcome.doubted(_MOST_DOUBTED) if outcome else np.zeros(0, np.intp)
        rows = outcome.rows[places] if outcome else places
        self._rows = rows.tolist()

        def cell(line: int, position: int) -> Cell:
            assert outcome
            if position < 2:
                place = int((outcome.truth, outcome.chosen)[position][places[line]])
                return outcome.classes[place], place
            return (percent(outcome.of_likeliest[places[line]]) if position == 2 else _("Go to row")), None

        self.view.fill(
            [_("Labelled"), _("The model says"), _("How sure"), ""], np.arange(len(places)), cell, rows + 1
        )

    def _go(self, line: int) -> None:
        if not self._session.training.is_busy:
            self._session.place_wanted.emit(self._rows[line], self._session.settings.class_column)
