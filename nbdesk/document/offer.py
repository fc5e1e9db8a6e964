"""Tuning that was tried unasked, and whether it is worth offering."""

from dataclasses import dataclass

from nbdesk.document.state import State
from nbdesk.document.tuning import tune_document
from nbdesk.model.decision import CostRule, Rule
from nbdesk.model.evaluation.trial import Trial, tune_model
from nbdesk.model.model import Model
from nbdesk.model.tuning.budget import RowBudget
from nbdesk.notices import Notice, Progress
from nbdesk.notices.evaluation import (
    tuning_would_calibrate,
    tuning_would_help,
    tuning_would_help_sample,
    tuning_would_save,
)

_BUDGET = RowBudget(least_rows=1000, most_rows=10_000, most_cells=1_000_000)
_LEAST_ACCURACY_GAIN = 0.01
_LEAST_SAVING = 0.01
"""As a share of the plain model's cost."""
_LEAST_LOSS_GAIN = 0.1
"""As a share of the plain model's log loss."""


@dataclass(frozen=True, eq=False)
class Offer:
    trial: Trial
    is_of_sample: bool
    """Whether only a sample of the rows was tuned. If not, the trial is just what Tune would give."""

    def notice(self, rule: Rule) -> Notice | None:
        """What to tell the user; None if tuning gains too little to mention."""
        if not (self.trial.plain_outcome and self.trial.outcome):
            return None
        before = self.trial.plain_outcome.under(None if self.is_of_sample else rule)
        after = self.trial.outcome.under(None if self.is_of_sample else rule)
        if isinstance(rule, CostRule) and not self.is_of_sample:
            return _saving(before.mean_costs(rule).own, after.mean_costs(rule).own)
        if after.accuracy >= before.accuracy + _LEAST_ACCURACY_GAIN:
            if self.is_of_sample:
                return tuning_would_help_sample(
                    before=before.accuracy, after=after.accuracy, count=len(after)
                )
            return tuning_would_help(before=before.accuracy, after=after.accuracy)
        is_better_calibrated = after.held_out.log_loss <= before.held_out.log_loss * (1 - _LEAST_LOSS_GAIN)
        # Under costs the percentages decide, and the accuracy is not the aim.
        if is_better_calibrated and (after.accuracy >= before.accuracy or isinstance(rule, CostRule)):
            return tuning_would_calibrate(before=before.accuracy, after=after.accuracy)
        return None


def _saving(before: float, after: float) -> Notice | None:
    """A gain is a cost below zero."""
    is_worth_it = before - after > _LEAST_SAVING * abs(before)
    return tuning_would_save(before=before, after=after) if is_worth_it else None


def try_tuning(state: State, model: Model, progress: Progress) -> Offer:
    table = model.require_rows().sample(_BUDGET.rows(len(model.by_column), len(model.classes)))
    if table is model.table:
        return Offer(tune_document(state, progress), is_of_sample=False)
    return Offer(tune_model(table, state.settings, progress), is_of_sample=True)
