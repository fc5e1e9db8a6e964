"""What tuning did, column by column; or what it would do."""

import math

import numpy as np
from PySide6.QtWidgets import QWidget

from nbdesk.gui.session.checker import Checker
from nbdesk.gui.widgets.basics import STRETCH, button, framed, label, row, stack
from nbdesk.gui.widgets.listing import Listing
from nbdesk.language import _
from nbdesk.language.phrases import run_on
from nbdesk.model.model import Model
from nbdesk.notices.evaluation import tuned
from nbdesk.wording.tuning import score_sentences, tuned_method, tuning_table


class TuningPage(QWidget):
    def __init__(self, checker: Checker) -> None:
        super().__init__()
        self._checker = checker
        self._text = label(wrap=True)
        self._untune = button(_("Back to the plain model"), checker.untune, "link")
        self._table = Listing(_("Tuning"), "tuningTable")
        self._rest = framed(stack(STRETCH))
        layout = stack(row(self._text, self._untune, grow=self._text), self._table, grow=self._table, gap=4)
        layout.addWidget(self._rest, 1)
        self.setLayout(layout)

    def show_model(self, model: Model | None) -> None:
        is_tuned = bool(model and model.settings.tuning)
        self._untune.setVisible(is_tuned)
        self._table.setVisible(is_tuned)
        self._rest.setVisible(not is_tuned)
        if not (model and is_tuned):
            self._text.setText(self._untuned_text())
            return
        self._text.setText(self._tuned_text(model))
        header, rows = tuning_table(model)
        self._table.fill(header, np.arange(len(rows)), lambda line, position: (rows[line][position], None))

    def _tuned_text(self, model: Model) -> str:
        """The scores from tuning are shown only while they are those of the check above them."""
        check = self._checker.check
        after = model.settings.tuning.after if model.settings.tuning else None
        if not (
            check and after and math.isclose(check.outcome.held_out.log_loss, after.log_loss, rel_tol=1e-3)
        ):
            return tuned_method(model)
        sentences = score_sentences(model)
        return run_on(sentences if model.is_scorecard else [*sentences, tuned_method(model)])

    def _untuned_text(self) -> str:
        trial = self._checker.last_trial
        if trial and not trial.is_a(tuned):
            return str(trial)
        return _(
            "Plain naive Bayes is overconfident, and counts related columns twice. Tuning mends both. It "
            "turns the model into a scorecard, which is checked by adding, and is no longer the textbook "
            "formula."
        )
