"""Has rows classified by a model that has not seen them: fold by fold, once, or from a test file."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace

import numpy as np

from nbdesk.model.classes import ClassId
from nbdesk.model.evaluation.held_out import MOST_POSTERIORS, Design, HeldOut
from nbdesk.model.evaluation.judging import Fold, Judging, OtherRows, folds_of, holdout_of
from nbdesk.model.evaluation.metrics import Outcome
from nbdesk.model.factors.factor import Given
from nbdesk.model.fitting.fit import fit_labelled
from nbdesk.model.model import Model
from nbdesk.model.overlay import Tuning
from nbdesk.model.settings import Settings
from nbdesk.model.statistics.labels import Labels
from nbdesk.model.tuning.exponents import learn_exponents
from nbdesk.model.tuning.scorecard.learning import learn_tuning
from nbdesk.notices import Progress, no_progress
from nbdesk.table import Rows, Table
from nbdesk.table.column import Floats
from nbdesk.table.numbers import parse_fraction

FOLDS = 10
_FEW_ROWS = 150
_FEW_CELLS = 4000
_SHARE_OF_TUNING = 0.9
"""Of the progress bar."""


Reduce = Callable[[Model], Model]


def unchanged(model: Model) -> Model:
    return model


def leaves_one_out(model: Model) -> bool:
    """Plain or tuned alike, so that the two are always measured on the same folds."""
    if model.settings.tuning and not model.is_scorecard:
        # A tuning of version 0.1.0 has its scores from ten folds.
        return False
    rows = model.row_count
    return rows <= _FEW_ROWS and rows * len(model.by_column) <= _FEW_CELLS


def fold_count(model: Model, judging: Judging) -> int:
    usual = model.row_count if leaves_one_out(model) else FOLDS
    return min(judging.folds or usual, model.row_count)


def split(model: Model, judging: Judging) -> list[Fold]:
    """The rows to hold out, each lot in its turn."""
    labels = model.labels
    if judging.holdout is not None:
        return [holdout_of(labels, judging.holdout, judging.seed)]
    return folds_of(labels, fold_count(model, judging), judging.seed)


def fold_models(
    model: Model, judging: Judging, tunes: bool, progress: Progress
) -> Iterator[tuple[Fold, Model]]:
    """Each fold, and the model of all the other rows: its own counts, cuts, vocabulary and tuning.

    With a fold per row, tuning so often would be slow. A row then has the tuning that was learned
    without its whole tenth, over the counts of all the other rows.
    """
    folds = split(model, judging)
    is_per_row = len(folds) == model.labels.trained
    unseen_by_tuning = folds_of(model.labels, FOLDS, judging.seed) if is_per_row else folds
    settings = model.settings.without_rule()
    tunings: list[Tuning | None] = [settings.tuning]
    tuning_share = _SHARE_OF_TUNING if tunes else 0
    if tunes:
        tunings = [
            _tuning_without(model, fold, _stuck_at(tuning_share * done / len(unseen_by_tuning), progress))
            for done, fold in enumerate(unseen_by_tuning)
        ]
    for done, fold in enumerate(folds):
        share = tuning_share + (1 - tuning_share) * done / len(folds)
        progress(share)
        own = replace(settings, tuning=tunings[done % len(tunings)])
        yield fold, _model_without(model, own, fold, _stuck_at(share, progress))


def _stuck_at(share: float, progress: Progress) -> Progress:
    """It lets a step be cancelled, without moving the bar."""
    return lambda _share: progress(share)


def _tuning_without(model: Model, fold: Fold, progress: Progress) -> Tuning | None:
    labels = model.labels.without(*fold)
    if len(labels) < 2:
        return None
    in_force = model.settings.tuning
    if in_force is None:
        return learn_tuning(model.table, model.settings, labels, progress)
    if in_force.scorecard is None:
        tuning = learn_exponents(model.table, model.settings, labels, progress)
    else:
        tuning = learn_tuning(model.table, model.settings.with_kinds_as_tuned(), labels, progress)
        tuning = replace(tuning, kinds=in_force.kinds)
    # The user may have chosen again since tuning, and it is the model in force that is judged.
    return replace(
        tuning,
        overrides_smoothing=in_force.overrides_smoothing,
        overrides_text_model=in_force.overrides_text_model,
    )


def _model_without(model: Model, settings: Settings, fold: Fold, progress: Progress) -> Model:
    labels = model.labels.without(*fold)
    if settings.priors and _are_all_zero(settings.priors, settings, labels):
        settings = replace(settings, priors=None)
    return fit_labelled(model.table, settings, labels, progress=progress)


def class_indices(names: Sequence[str], among: Sequence[str]) -> Rows:
    """Where each name is among the others, or −1. A fold's model may lack a class."""
    index_of = {name: class_index for class_index, name in enumerate(among)}
    return np.array([index_of.get(name, -1) for name in names])


def _are_all_zero(priors: Mapping[ClassId, str], settings: Settings, labels: Labels) -> bool:
    """Typed priors may be zero for every class that is left in a fold."""
    shares = settings.per_class(priors, labels.names)
    return all(share is not None and not parse_fraction(share) for share in shares)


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
    # With no inputs at all, one column still has to tell how many rows there are.
    inputs = Table(tuple(model.table[name] for name in model.by_column) or model.table.columns[:1])
    affordable = _affordable_share(int(np.count_nonzero(labels.is_trained)), model)

    folds = []
    chosen = []
    of_folds = []
    for whole_fold, fold_model in fold_models(model, judging, tunes, progress):
        fold = _sample_of(whole_fold, affordable)
        verdicts, posteriors = _predict(reduce(fold_model), inputs.take(fold.rows))
        to_model = class_indices(fold_model.classes, model.classes)
        folds.append(fold)
        chosen.append(np.where(verdicts >= 0, to_model[np.maximum(verdicts, 0)], verdicts).astype(np.int16))
        of_folds.append((to_model, posteriors))

    rows = np.concatenate([fold.rows for fold in folds])
    cases = [fold.cases for fold in folds if fold.cases is not None]
    in_order = np.argsort(rows, kind="stable")
    held_out = HeldOut(
        Design(judging, len(folds), available=labels.trained, is_sample=affordable < 1),
        model.classes,
        rows=rows[in_order],
        truth=labels.of_row[rows[in_order]],
        posteriors=_joined(of_folds, len(model.classes), in_order),
        cases=np.concatenate(cases)[in_order] if cases else None,
        priors=_typed_priors(model),
    )
    return Outcome(held_out, np.concatenate(chosen)[in_order])


def outcome_on(model: Model, test: OtherRows, progress: Progress = no_progress) -> Outcome:
    """Of the model itself, on the rows of a test file."""
    affordable = _affordable_share(len(test.rows), model)
    judged, cases = _sample_of(Fold(np.arange(len(test.rows)), test.cases), affordable)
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


def _sample_of(fold: Fold, share: float) -> Fold:
    if share == 1:
        return fold
    count = max(int(share * len(fold.rows)), 1)
    kept = np.sort(np.random.default_rng(0).choice(len(fold.rows), count, replace=False))
    return Fold(fold.rows[kept], None if fold.cases is None else fold.cases[kept])


def _joined(of_folds: list[tuple[Rows, Floats]], class_count: int, in_order: Rows) -> Floats:
    """Classes × rows, from each fold's own classes and its rows × those classes."""
    joined = np.zeros((class_count, len(in_order)))
    start = 0
    for to_model, posteriors in of_folds:
        joined[to_model, start : start + len(posteriors)] = posteriors.T
        start += len(posteriors)
    for of_class in joined:
        of_class[:] = of_class[in_order]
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
