"""The whole check of a model: its held-out outcome, its columns ranked, and its warnings."""

from dataclasses import dataclass

from nbdesk.model.checking import warnings
from nbdesk.model.checking.columns import Worth, ranked_columns, sampled
from nbdesk.model.checking.copies import copies
from nbdesk.model.checking.folds import cross_validate
from nbdesk.model.checking.outcome import TOO_FEW, Outcome
from nbdesk.model.model import Model
from nbdesk.notices import Notice, Progress, no_progress
from nbdesk.notices.evaluation import no_better_than_baseline


@dataclass(frozen=True, eq=False)
class Check:
    outcome: Outcome
    """Without any threshold; `Outcome.under` applies one."""
    columns: list[Worth]
    warnings: tuple[Notice, ...]

    @property
    def cautions(self) -> tuple[Notice, ...]:
        """What belongs beside every verdict."""
        return tuple(each for each in self.outcome.notices if each.is_a(no_better_than_baseline))


def check(model: Model, progress: Progress = no_progress, outcome: Outcome | None = None) -> Check:
    """`outcome` saves the cross-validation where that has just been done."""
    outcome = outcome or cross_validate(model, lambda share: progress(0.9 * share))
    sample = sampled(model)
    worths = ranked_columns(sample, lambda share: progress(0.9 + 0.1 * share))
    if len(outcome) < TOO_FEW:
        return Check(outcome, worths, ())
    # Tuning has already shared one weight between columns that say the same.
    twins = () if model.settings.tuning else warnings.twin_columns(sample, worths, progress)
    found = (
        *warnings.leaks(sample, worths),
        *copies(model, sample),
        *twins,
        *warnings.small_classes(model),
    )
    return Check(outcome, worths, found)
