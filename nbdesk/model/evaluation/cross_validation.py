"""Cross-validation: every training row is classified by a model that has not seen it."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from nbdesk.model.classes import ClassId
from nbdesk.model.evaluation.metrics import Outcome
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


def leaves_one_out(model: Model) -> bool:
    """Plain or tuned alike, so that the two are always measured on the same folds."""
    if model.settings.tuning and not model.is_scorecard:
        # A tuning of version 0.1.0 has its scores from ten folds.
        return False
    rows = model.row_count
    return rows <= _FEW_ROWS and rows * len(model.by_column) <= _FEW_CELLS


class Fold(NamedTuple):
    rows: Rows
    cases: Rows | None = None
    """How many of each row's cases, in a frequency table."""


def folds_of(labels: Labels, count: int) -> list[Fold]:
    """Each class's rows are shuffled the same way every time, and their cases dealt to the folds in turn."""
    rows = np.flatnonzero(labels.is_trained)
    np.random.default_rng(0).shuffle(rows)
    rows = rows[np.argsort(labels.of_row[rows], kind="stable")]
    turns = range(min(count, labels.trained))
    if labels.cases is None:
        return [Fold(np.sort(rows[turn::count])) for turn in turns]

    dealt_so_far = np.append(0, np.cumsum(labels.cases[rows]))
    folds = []
    for turn in turns:
        own_so_far = (dealt_so_far + count - 1 - turn) // count
        cases = np.diff(own_so_far)
        folds.append(Fold(rows[cases > 0], cases[cases > 0]))
    return folds


def fold_models(model: Model, count: int, tunes: bool, progress: Progress) -> Iterator[tuple[Fold, Model]]:
    """Each fold, and the model of all the others: its own counts, cuts, vocabulary and tuning.

    With a fold per row, tuning so often would be slow. A row then has the tuning that was learned
    without its whole tenth, over the counts of all the other rows.
    """
    folds = folds_of(model.labels, count)
    unseen_by_tuning = folds_of(model.labels, FOLDS) if count >= model.labels.trained else folds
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
    model: Model, progress: Progress = no_progress, count: int | None = None, tunes: bool | None = None
) -> Outcome:
    """By default a tuned model is tuned afresh in each fold, and a small one has a fold per row."""
    labels = model.labels
    if count is None:
        count = labels.trained if leaves_one_out(model) else FOLDS
    if tunes is None and _has_lost_a_scored_column(model.settings):
        # Its tuning cannot be repeated. A fresh one is better than it, and it has seen the held-out rows.
        both = (cross_validate(model, progress, count, afresh) for afresh in (True, False))
        return max(both, key=lambda outcome: outcome.log_loss)
    if tunes is None:
        tunes = model.settings.tuning is not None
    # With no inputs at all, one column still has to tell how many rows there are.
    inputs = Table(tuple(model.table[name] for name in model.by_column) or model.table.columns[:1])

    folds = []
    chosen = []
    of_truth = []
    of_likeliest = []
    for fold, fold_model in fold_models(model, count, tunes, progress):
        verdicts, posteriors = _predict(fold_model, inputs.take(fold.rows))
        to_model = class_indices(fold_model.classes, model.classes)
        truth = class_indices(model.classes, fold_model.classes)[labels.of_row[fold.rows]]
        folds.append(fold)
        chosen.append(np.where(verdicts >= 0, to_model[np.maximum(verdicts, 0)], verdicts).astype(np.int16))
        of_truth.append(np.where(truth >= 0, posteriors[np.arange(len(truth)), truth], 0))
        of_likeliest.append(posteriors.max(1))

    rows = np.concatenate([fold.rows for fold in folds])
    cases = [fold.cases for fold in folds if fold.cases is not None]
    in_order = np.argsort(rows, kind="stable")
    rows = rows[in_order]
    return Outcome(
        model.classes,
        folds=len(folds),
        rows=rows,
        truth=labels.of_row[rows],
        chosen=np.concatenate(chosen)[in_order],
        of_truth=np.concatenate(of_truth)[in_order],
        of_likeliest=np.concatenate(of_likeliest)[in_order],
        cases=np.concatenate(cases)[in_order] if cases else None,
    )


def _predict(model: Model, rows: Table) -> tuple[Rows, Floats]:
    """Each row's class and its posteriors, which are 0 where no class is possible."""
    if len(model.classes) == 1:
        return np.zeros(len(rows), np.intp), np.ones((len(rows), 1))
    predictions = model.score(rows)
    return predictions.class_indices, np.nan_to_num(predictions.posteriors, copy=False)
