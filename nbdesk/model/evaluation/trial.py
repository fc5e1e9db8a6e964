"""Tunes a model, and keeps the result only if it does better on rows that tuning has not seen."""

import math
from dataclasses import dataclass, replace

import numpy as np

from nbdesk.model.evaluation.cross_validation import cross_validate
from nbdesk.model.evaluation.doubts import cells_checksum
from nbdesk.model.evaluation.metrics import TOO_FEW, Outcome
from nbdesk.model.fitting.fit import fit
from nbdesk.model.settings import Settings
from nbdesk.model.tuning.scorecard.learning import learn_tuning
from nbdesk.notices import Notice, Progress, no_progress
from nbdesk.notices.evaluation import too_few_to_tune, tuned, tuning_no_help
from nbdesk.table import Table

_LEAST_GAIN = 0.01
"""As a share of the plain model's log loss."""
_NEGLIGIBLE_LOSS = 1e-4
"""Where the plain model is all but perfect, no share of its loss is worth tuning for."""


@dataclass(frozen=True, eq=False)
class Trial:
    settings: Settings
    """Tuned, or plain where tuning did not help."""
    notice: Notice
    outcome: Outcome | None = None
    """How the tuned model did, if it was kept."""
    plain_outcome: Outcome | None = None
    """How the plain model did on the same folds."""


def tune_model(table: Table, settings: Settings, progress: Progress = no_progress) -> Trial:
    plain = settings.plain()
    model = fit(table, plain, progress=lambda _: progress(0))
    if model.row_count < TOO_FEW or not model.by_column:
        return Trial(plain, too_few_to_tune(limit=TOO_FEW))
    before = cross_validate(model, lambda share: progress(0.05 * share), tunes=False)
    after = cross_validate(model, lambda share: progress(0.05 + 0.87 * share), tunes=True)
    scores = {
        "before": before.accuracy,
        "after": after.accuracy,
        "loss_before": before.held_out.log_loss,
        "loss_after": after.held_out.log_loss,
    }
    # Better probabilities are worth having, but not at a cost in accuracy that is more than luck.
    changed = np.average(before.is_right != after.is_right, weights=after.held_out.weights)
    standard_error = math.sqrt(changed / after.held_out.effective_size)
    loses_accuracy = after.accuracy < before.accuracy - 2 * standard_error
    loss_to_beat = before.held_out.log_loss * (1 - _LEAST_GAIN) - _NEGLIGIBLE_LOSS
    if loses_accuracy or after.held_out.log_loss > loss_to_beat:
        return Trial(plain, tuning_no_help(**scores))
    learned = learn_tuning(table, plain, model.labels, lambda _: progress(0.93))
    tuning = replace(
        learned,
        before=before.score,
        after=after.score,
        settings_checksum=replace(plain, tuning=learned).checksum(),
        cells_checksum=cells_checksum(model),
        rows=model.row_count,
    )
    return Trial(replace(plain, tuning=tuning), tuned(**scores), after, before)
