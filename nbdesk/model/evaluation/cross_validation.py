"""Cross-validation: every training row is classified by a model that has not seen it."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

import numpy as np

from nbdesk.model.classes import ClassId
from nbdesk.model.decision import ALL_ZERO
from nbdesk.model.evaluation.metrics import Outcome
from nbdesk.model.model import Model, fit
from nbdesk.model.settings import Settings
from nbdesk.model.statistics.labels import Labels
from nbdesk.model.tuning.learning import learn_tuning
from nbdesk.notices import Progress, no_progress
from nbdesk.table import Rows, Table
from nbdesk.table.numbers import parse_fraction

FOLDS = 10
_FEW_ROWS, _FEW_CELLS = 150, 4000


def leaves_one_out(model: Model) -> bool:
    rows = model.labels.trained
    return model.settings.tuning is None and rows <= _FEW_ROWS and rows * len(model.by_column) <= _FEW_CELLS


def folds_of(classes: Labels, count: int) -> list[Rows]:
    """Each class's rows, shuffled the same way every time, are dealt to the folds in turn."""
    rows = np.flatnonzero(classes.of_row < len(classes))
    np.random.default_rng(0).shuffle(rows)
    rows = rows[np.argsort(classes.of_row[rows], kind="stable")]
    return [np.sort(rows[fold::count]) for fold in range(min(count, len(rows)))]


def fold_models(model: Model, count: int, tunes: bool, progress: Progress) -> Iterator[tuple[Rows, Model]]:
    """Each fold's rows, and the model of all the others: its own counts, cuts, vocabulary and tuning."""
    folds = folds_of(model.labels, count)
    for done, rows in enumerate(folds):

        def going_on(_share: float, done: int = done) -> None:
            progress(done / len(folds))

        going_on(0)
        classes, settings = model.labels.without(rows), replace(model.settings, threshold=None)
        if tunes and len(classes) > 1:
            tuning = learn_tuning(model.table, settings, classes, going_on)
            if in_force := settings.tuning:
                # The user may have chosen again since tuning, and it is the model in force that is judged.
                tuning = replace(
                    tuning,
                    overrides_smoothing=in_force.overrides_smoothing,
                    overrides_text_model=in_force.overrides_text_model,
                )
            settings = replace(settings, tuning=tuning)
        if settings.priors and _are_all_zero(settings.priors, settings, classes):
            settings = replace(settings, priors=None)
        yield rows, fit(model.table, settings, classes=classes, progress=going_on)


def _are_all_zero(priors: Mapping[ClassId, str], settings: Settings, labels: Labels) -> bool:
    """Typed priors may be zero for every class that is left in a fold."""
    shares = settings.per_class(priors, labels.names)
    return all(share is not None and not parse_fraction(share) for share in shares)


def cross_validate(
    model: Model, progress: Progress = no_progress, count: int | None = None, tunes: bool | None = None
) -> Outcome:
    """By default a tuned model is tuned afresh in each fold, and a small plain one has a fold per row."""
    count = count or (model.labels.trained if leaves_one_out(model) else FOLDS)
    size, place_of = len(model.table), {name: place for place, name in enumerate(model.classes)}
    chosen, of_truth, of_likeliest = np.full(size, ALL_ZERO, np.int16), np.zeros(size), np.zeros(size)
    inputs = Table(tuple(model.table[name] for name in model.by_column) or model.table.columns[:1])
    for rows, other in fold_models(
        model, count, model.settings.tuning is not None if tunes is None else tunes, progress
    ):
        if len(other.classes) < 2:
            chosen[rows], of_likeliest[rows] = place_of[other.classes[0]], 1
            of_truth[rows] = chosen[rows] == model.labels.of_row[rows]
            continue
        predictions = other.score(inputs.take(rows))
        ours = np.array([place_of[name] for name in other.classes])
        theirs = np.full(len(model.classes), -1)
        theirs[ours] = np.arange(len(ours))
        truth, posteriors = (
            theirs[model.labels.of_row[rows]],
            np.nan_to_num(predictions.posteriors, copy=False),
        )
        chosen[rows] = np.where(
            predictions.class_indices >= 0, ours[predictions.class_indices], predictions.class_indices
        )
        of_truth[rows] = np.where(truth >= 0, posteriors[np.arange(len(rows)), truth], 0)
        of_likeliest[rows] = posteriors.max(1)
    rows = np.flatnonzero(model.labels.of_row < len(model.classes))
    return Outcome(
        model.classes,
        min(count, len(rows)),
        rows,
        model.labels.of_row[rows],
        chosen[rows],
        of_truth[rows],
        of_likeliest[rows],
    )
