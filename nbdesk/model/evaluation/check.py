"""The whole check of a model: its held-out outcome, its columns ranked, and its warnings."""

from dataclasses import dataclass

from nbdesk.model.evaluation import warnings
from nbdesk.model.evaluation.copies import copies
from nbdesk.model.evaluation.cross_validation import Reduce, cross_validate, outcome_on, unchanged
from nbdesk.model.evaluation.importance import Importance, ranked_columns, sampled
from nbdesk.model.evaluation.judging import Judging, OtherRows
from nbdesk.model.evaluation.metrics import TOO_FEW, Outcome
from nbdesk.model.model import Model
from nbdesk.notices import Notice, Progress, no_progress


@dataclass(frozen=True, eq=False)
class Check:
    outcome: Outcome
    """By the largest numerator; `Outcome.under` applies a threshold or costs."""
    columns: list[Importance]
    warnings: tuple[Notice, ...]


def judged(
    model: Model,
    judging: Judging | None,
    test: OtherRows | None,
    progress: Progress = no_progress,
    reduce: Reduce = unchanged,
) -> Outcome:
    if test:
        return outcome_on(reduce(model), test, progress)
    return cross_validate(model, progress, judging, reduce=reduce)


def check(
    model: Model,
    progress: Progress = no_progress,
    outcome: Outcome | None = None,
    judging: Judging | None = None,
    test: OtherRows | None = None,
) -> Check:
    """`outcome` saves judging it where that has just been done."""

    def ranking_progress(share: float) -> None:
        progress(0.9 + 0.1 * share)

    outcome = outcome or judged(model, judging, test, lambda share: progress(0.9 * share))
    sample = sampled(model)
    # The warnings are about the training table, whatever the model is judged on.
    in_training = ranked_columns(sample, ranking_progress)
    found = [*(test.notices if test else ()), *warnings.leaks(sample, in_training)]
    if model.row_count >= TOO_FEW:
        found += copies(model, sample)
        # Tuning has already shared one weight between columns that say the same.
        if not model.settings.tuning:
            found += warnings.twin_columns(sample, in_training, progress)
        found += warnings.small_classes(model)
    typed = outcome.held_out.priors
    priors = None if typed is None else dict(zip(model.classes, typed.tolist(), strict=True))
    is_as_usual = test is None and judging in (None, Judging()) and priors is None
    columns = in_training if is_as_usual else ranked_columns(sample, ranking_progress, judging, test, priors)
    return Check(outcome, columns, tuple(found))
