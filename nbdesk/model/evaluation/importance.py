"""What each column is worth on rows that the model has not seen."""

from dataclasses import dataclass, replace

import numpy as np

from nbdesk.model.evaluation.cross_validation import fold_models
from nbdesk.model.model import Model, fit
from nbdesk.notices import Progress
from nbdesk.table.column import Floats

_FOLDS = 5
_MOST_ROWS, _MOST_CELLS = 20_000, 20_000_000
_FLOOR = -7.0
"""A column is not charged more than this for one confident mistake, or a single row could sink it."""


@dataclass(frozen=True)
class Importance:
    name: str
    share: float
    """How much of the doubt about the class it removes by itself, from 0 to 1."""
    alone: float
    """The accuracy with this column only."""
    without: float
    """The change in accuracy, of the plain model, when it is left out."""


def sampled(model: Model) -> Model:
    """The plain model of at most some thousands of the rows, which is plenty to compare columns by."""
    most = min(_MOST_ROWS, max(_MOST_CELLS // (len(model.classes) * max(len(model.by_column), 1)), 500))
    rows = (
        np.union1d(model.labels.sample(most), np.unique(model.labels.of_row, return_index=True)[1])
        if model.labels.trained > most
        else None
    )
    settings = replace(model.settings.plain(), priors=None, threshold=None)
    return fit(model.table if rows is None else model.table.take(rows), settings)


def ranked_columns(model: Model, progress: Progress) -> list[Importance]:
    names = list(model.by_column)
    gains, alone, without = np.zeros((3, len(names)))
    doubt, counted = 0.0, 0
    for rows, other in fold_models(model, _FOLDS, False, progress):
        places = np.array(
            [other.classes.index(name) if name in other.classes else -1 for name in model.classes]
        )
        rows = rows[places[model.labels.of_row[rows]] >= 0]
        if len(other.classes) < 2 or not len(rows) or not names:
            continue
        truth, table = places[model.labels.of_row[rows]], model.table.take(rows)
        prior = np.log(other.labels.sizes / other.labels.trained)[:, None]
        # A finite stand-in for log 0 lets a column be subtracted from the sum again.
        logs = [
            np.maximum(sum(each.scorer(table).logs(slice(None)) for each in other.by_column[name]), -1e4)
            for name in names
        ]
        whole = prior + np.sum(logs, 0)
        for place, own in enumerate(logs):
            gains[place] += (
                _log_posterior(prior + own)[truth, np.arange(len(rows))] - np.maximum(prior[truth, 0], _FLOOR)
            ).sum()
            alone[place] += ((prior + own).argmax(0) == truth).sum()
            without[place] += ((whole - own).argmax(0) == truth).sum() - (whole.argmax(0) == truth).sum()
        doubt, counted = doubt - float(prior[truth].sum()), counted + len(rows)
    if not counted:
        return []
    order = np.argsort(-gains, kind="stable").tolist()
    return [
        Importance(
            names[p], max(float(gains[p]) / doubt, 0), float(alone[p]) / counted, float(without[p]) / counted
        )
        for p in order
    ]


def _log_posterior(scores: Floats) -> Floats:
    scores = scores - scores.max(0)
    return np.asarray(np.maximum(scores - np.log(np.exp(scores).sum(0)), _FLOOR))
