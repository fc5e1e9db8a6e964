"""Has rows classified by a model that has not seen them: fold by fold, once, or from a test file."""

from collections.abc import Callable, Iterable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from nbdesk.model.evaluation.folds import FoldModel, class_indices, fold_models
from nbdesk.model.evaluation.held_out import MOST_POSTERIORS, Design, HeldOut
from nbdesk.model.evaluation.judging import Fold, Judging, OtherRows
from nbdesk.model.evaluation.metrics import Outcome
from nbdesk.model.factors.factor import Given
from nbdesk.model.model import Model
from nbdesk.model.settings import Settings
from nbdesk.notices import Progress, no_progress
from nbdesk.table import Rows, Table
from nbdesk.table.column import Codes, Floats

Reduce = Callable[[Model], Model]


def unchanged(model: Model) -> Model:
    return model


def _has_lost_a_scored_column(settings: Settings) -> bool:
    entries = settings.scorecard.entries if settings.scorecard else ()
    return any(column not in settings.columns for entry in entries for column in entry.columns)


def cross_validate(
    model: Model,
    progress: Progress = no_progress,
    judging: Judging | None = None,
    tunes: bool | None = None,
    reduce: Reduce = unchanged,
) -> Outcome:
    """By default a tuned model is tuned afresh in each fold. `reduce` is done to each fold's model."""
    judging = judging or Judging()
    labels = model.labels
    if tunes is None and _has_lost_a_scored_column(model.settings):
        # Its tuning cannot be repeated. A fresh one is better than it, and it has seen the held-out rows.
        both = (cross_validate(model, progress, judging, afresh, reduce) for afresh in (True, False))
        return max(both, key=lambda outcome: outcome.held_out.log_loss)
    if tunes is None:
        tunes = model.settings.tuning is not None
    affordable = _affordable_share(int(np.count_nonzero(labels.is_trained)), model)

    scored = _score_folds(fold_models(model, judging, tunes, progress), model.classes, affordable, reduce)
    folds = [each.fold for each in scored]
    rows = np.concatenate([fold.rows for fold in folds])
    cases = [fold.cases for fold in folds if fold.cases is not None]
    in_order = np.argsort(rows, kind="stable")
    rows = rows.take(in_order)
    held_out = HeldOut(
        Design(judging, len(folds), available=labels.trained, is_sample=affordable < 1),
        model.classes,
        rows=rows,
        truth=labels.of_row.take(rows),
        posteriors=_joined(scored, len(model.classes), in_order),
        cases=np.concatenate(cases)[in_order] if cases else None,
        priors=_typed_priors(model),
    )
    return Outcome(held_out, np.concatenate([each.chosen for each in scored]).take(in_order))


class _Scored(NamedTuple):
    """The rows of one fold."""

    fold: Fold
    chosen: Codes
    """Among the classes of the whole model."""
    to_model: Rows
    """Where each class of the fold's model is among those."""
    posteriors: Floats
    """Rows × the classes of the fold's model."""


def _score_folds(
    fold_models: Iterable[FoldModel], classes: tuple[str, ...], share: float, reduce: Reduce
) -> list[_Scored]:
    """One fold is scored while the next is counted. No more wait, since each holds a model."""
    scorings: list[Future[_Scored]] = []
    with ThreadPoolExecutor(1) as other_core:
        for fold, unseen, fold_model in fold_models:
            judged = _sample_of(len(unseen), share)
            sampled = FoldModel(fold.take(judged), unseen.take(judged), reduce(fold_model))
            wait(scorings[-1:])
            scorings.append(other_core.submit(_score, sampled, classes))
    return [each.result() for each in scorings]


def _score(to_score: FoldModel, classes: tuple[str, ...]) -> _Scored:
    fold, unseen, fold_model = to_score
    verdicts, posteriors = _predict(fold_model, unseen)
    to_model = class_indices(fold_model.classes, classes)
    chosen = np.where(verdicts >= 0, to_model[np.maximum(verdicts, 0)], verdicts)
    return _Scored(fold, chosen.astype(np.int16), to_model, posteriors)


def outcome_on(model: Model, test: OtherRows, progress: Progress = no_progress) -> Outcome:
    """Of the model itself, on the rows of a test file."""
    affordable = _affordable_share(len(test.rows), model)
    judged = _sample_of(len(test.rows), affordable)
    cases = None if test.cases is None else test.cases[judged]
    by_largest = replace(model, settings=model.settings.without_rule())
    verdicts, posteriors = _predict(by_largest, test.inputs.take(judged), progress)
    available = len(test.rows) if test.cases is None else int(test.cases.sum())
    design = Design(test_name=test.name, available=available, is_sample=affordable < 1)
    rows = test.rows[judged]
    held_out = HeldOut(
        design, test.classes, rows, test.truth[judged], posteriors.T, cases, _typed_priors(model)
    )
    return Outcome(held_out, verdicts)


def _affordable_share(rows: int, model: Model) -> float:
    return min(MOST_POSTERIORS / (rows * len(model.classes)), 1)


def _sample_of(count: int, share: float) -> Rows | slice:
    if share == 1:
        return slice(None)
    return np.sort(np.random.default_rng(0).choice(count, max(int(share * count), 1), replace=False))


def _joined(scored: list[_Scored], class_count: int, in_order: Rows) -> Floats:
    """The posteriors of all the folds, as classes × rows."""
    joined = np.zeros((class_count, len(in_order)))
    start = 0
    for _fold, _chosen, to_model, posteriors in scored:
        joined[to_model, start : start + len(posteriors)] = posteriors.T
        start += len(posteriors)
    for of_class in joined:
        of_class[:] = of_class.take(in_order)
    return joined


def _typed_priors(model: Model) -> Floats | None:
    if not isinstance(model.prior.factors[0], Given):
        return None
    return np.exp([model.prior.log(class_index) for class_index in range(len(model.classes))])


def _predict(model: Model, rows: Table, progress: Progress = no_progress) -> tuple[Rows, Floats]:
    """Each row's class and its posteriors, which are 0 where no class is possible."""
    if len(model.classes) == 1:
        return np.zeros(len(rows), np.intp), np.ones((len(rows), 1))
    predictions = model.score(rows, progress)
    return predictions.class_indices, np.nan_to_num(predictions.posteriors, copy=False)
