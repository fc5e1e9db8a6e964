"""The model of each fold: the counts of the whole table, less those of the rows that are held out."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from nbdesk.model.classes import ClassId
from nbdesk.model.evaluation.judging import Fold, Judging, folds_of, holdout_of
from nbdesk.model.fitting.fit import fit_labelled
from nbdesk.model.model import Model
from nbdesk.model.overlay import Tuning
from nbdesk.model.rows import TrainingRows
from nbdesk.model.settings import Settings
from nbdesk.model.statistics.labels import Labels
from nbdesk.model.statistics.moments import BLOCK
from nbdesk.model.tuning.exponents import learn_exponents
from nbdesk.model.tuning.scorecard.learning import learn_tuning
from nbdesk.notices import Progress
from nbdesk.table import Rows, Table
from nbdesk.table.numbers import parse_fraction

FOLDS = 10
_FEW_ROWS = 150
_FEW_CELLS = 4000
_SHARE_OF_TUNING = 0.9
"""Of the progress bar."""


class FoldModel(NamedTuple):
    fold: Fold
    held_out: Table
    """The rows of the fold."""
    model: Model
    """Of all the other rows."""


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


def fold_models(model: Model, judging: Judging, tunes: bool, progress: Progress) -> Iterator[FoldModel]:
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
    whole = model.require_rows()
    places: Sequence[Rows | slice] = [fold.rows for fold in folds]
    if _is_worth_reordering(model.labels, folds, replace(settings, tuning=tunings[0])):
        whole, places = _fold_after_fold(model, folds, _stuck_at(tuning_share, progress))
    for done, (fold, place) in enumerate(zip(folds, places, strict=True)):
        share = tuning_share + (1 - tuning_share) * done / len(folds)
        progress(share)
        own = replace(settings, tuning=tunings[done % len(tunings)])
        labels = whole.labels.without(place, fold.cases)
        yield FoldModel(fold, whole.table.take(place), _fit(whole, own, labels, _stuck_at(share, progress)))


def _is_worth_reordering(labels: Labels, folds: list[Fold], settings: Settings) -> bool:
    """Moments are never subtracted, but kept per block of rows. A fold in one piece spares most blocks."""
    has_blocks = settings.has_variances and len(labels.of_row) > BLOCK
    return has_blocks and labels.cases is None and len(folds) > 1


def _fold_after_fold(model: Model, folds: list[Fold], progress: Progress) -> tuple[TrainingRows, list[slice]]:
    """The training rows in the order of their folds, and where each fold is among them."""
    labels = model.labels
    order = np.concatenate([*(fold.rows for fold in folds), np.flatnonzero(~labels.is_trained)])
    in_order = replace(labels, of_row=labels.of_row.take(order))
    whole = fit_labelled(model.table.take(order), model.settings, in_order, progress=progress)
    ends = np.cumsum([len(fold.rows) for fold in folds]).tolist()
    return whole.require_rows(), [slice(start, end) for start, end in pairwise([0, *ends])]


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


def _fit(whole: TrainingRows, settings: Settings, labels: Labels, progress: Progress) -> Model:
    if settings.priors and _are_all_zero(settings.priors, settings, labels):
        settings = replace(settings, priors=None)
    return fit_labelled(whole.table, settings, labels, whole, progress)


def class_indices(names: Sequence[str], among: Sequence[str]) -> Rows:
    """Where each name is among the others, or −1. A fold's model may lack a class."""
    index_of = {name: class_index for class_index, name in enumerate(among)}
    return np.array([index_of.get(name, -1) for name in names])


def _are_all_zero(priors: Mapping[ClassId, str], settings: Settings, labels: Labels) -> bool:
    """Typed priors may be zero for every class that is left in a fold."""
    shares = settings.per_class(priors, labels.names)
    return all(share is not None and not parse_fraction(share) for share in shares)
