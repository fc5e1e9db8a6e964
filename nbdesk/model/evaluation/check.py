"""The whole check of a model: its held-out outcome, its columns ranked, and its warnings."""

from dataclasses import dataclass

from nbdesk.model.evaluation import warnings
from nbdesk.model.evaluation.copies import copies
from nbdesk.model.evaluation.cross_validation import cross_validate
from nbdesk.model.evaluation.importance import Importance, ranked_columns, sampled
from nbdesk.model.evaluation.metrics import TOO_FEW, Outcome
from nbdesk.model.model import Model
from nbdesk.notices import Notice, Progress, no_progress


@dataclass(frozen=True, eq=False)
class Check:
    outcome: Outcome
    """Without any threshold; `Outcome.under` applies one."""
    columns: list[Importance]
    warnings: tuple[Notice, ...]


def check(model: Model, progress: Progress = no_progress, outcome: Outcome | None = None) -> Check:
    """`outcome` saves the cross-validation where that has just been done."""
    outcome = outcome or cross_validate(model, lambda share: progress(0.9 * share))
    sample = sampled(model)
    importances = ranked_columns(sample, lambda share: progress(0.9 + 0.1 * share))
    if len(outcome) < TOO_FEW:
        return Check(outcome, importances, ())
    # Tuning has already shared one weight between columns that say the same.
    twins = () if model.settings.tuning else warnings.twin_columns(sample, importances, progress)
    found = (
        *warnings.leaks(sample, importances),
        *copies(model, sample),
        *twins,
        *warnings.small_classes(model),
    )
    return Check(outcome, importances, found)
