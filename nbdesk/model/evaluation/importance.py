"""What each column is worth on rows that the model has not seen."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from nbdesk.model.evaluation.folds import class_indices, fold_models
from nbdesk.model.evaluation.judging import Judging, OtherRows
from nbdesk.model.fitting.fit import fit
from nbdesk.model.likelihoods.likelihood import Likelihood
from nbdesk.model.model import Model
from nbdesk.model.tuning.budget import RowBudget
from nbdesk.notices import Progress
from nbdesk.table.column import Floats, Rows
from nbdesk.table.table import Table

_FOLDS = 5
_BUDGET = RowBudget(least_rows=500, most_rows=20_000, most_cells=20_000_000)
_LOG_ZERO = -1e4
"""A finite stand-in for log 0, so that a column can be subtracted from a sum again."""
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
    table = model.require_rows().sample(_most_rows(model))
    return fit(table, replace(model.settings.plain().without_rule(), priors=None))


def _most_rows(model: Model) -> int:
    return _BUDGET.rows(len(model.by_column), len(model.classes))


def ranked_columns(
    model: Model,
    progress: Progress,
    judging: Judging | None = None,
    test: OtherRows | None = None,
    priors: Mapping[str, float] | None = None,
) -> list[Importance]:
    """The column that removes most doubt comes first. Of a `judging` by folds, only the seed is used.

    With typed `priors`, the rows are weighted to them.
    """
    names = list(model.by_column)
    if not names:
        return []
    totals = _Totals(len(names))
    lots = [_test_lot(model, test)] if test else _own_lots(model, judging or Judging(), progress)
    for lot_model, rows, truth, cases in lots:
        is_known = truth >= 0
        if len(lot_model.classes) > 1 and is_known.any():
            weights = np.ones(is_known.sum()) if cases is None else cases[is_known].astype(float)
            prior = lot_model.class_sizes / lot_model.row_count
            if priors:
                prior = np.array([priors[name] for name in lot_model.classes])
                weights = _weighted_to(prior, truth[is_known], weights)
            totals.add_fold(lot_model, prior, rows.take(np.flatnonzero(is_known)), truth[is_known], weights)
    if not totals.doubt:
        return []
    return [
        Importance(
            names[position],
            share=max(float(totals.doubt_removed[position]) / totals.doubt, 0),
            alone=float(totals.right_alone[position]) / totals.rows,
            without=float(totals.change_without[position]) / totals.rows,
        )
        for position in np.argsort(-totals.doubt_removed, kind="stable").tolist()
    ]


def _weighted_to(prior: Floats, truth: Rows, cases: Floats) -> Floats:
    """The cases, reweighted so that each class has its prior's share of them all."""
    return np.asarray(cases * prior[truth] * cases.sum() / np.bincount(truth, cases)[truth])


class _Lot(NamedTuple):
    """A model, and rows that it has not seen."""

    model: Model
    rows: Table
    truth: Rows
    """Negative for a class that the model lacks."""
    cases: Rows | None


def _own_lots(model: Model, judging: Judging, progress: Progress) -> Iterator[_Lot]:
    splitting = replace(judging, folds=_FOLDS)
    for (rows, cases), unseen, fold_model in fold_models(model, splitting, tunes=False, progress=progress):
        truth = class_indices(model.classes, fold_model.classes)[model.labels.of_row[rows]]
        yield _Lot(fold_model, unseen, truth, cases)


def _test_lot(model: Model, test: OtherRows) -> _Lot:
    count = min(len(test.rows), _most_rows(model))
    rows = np.sort(np.random.default_rng(0).choice(len(test.rows), count, replace=False))
    truth = class_indices(test.classes, model.classes)[test.truth[rows]]
    return _Lot(model, test.inputs.take(rows), truth, None if test.cases is None else test.cases[rows])


class _Totals:
    """Sums over the held-out cases. Doubt is the log loss of the prior alone."""

    def __init__(self, columns: int) -> None:
        self.rows = 0.0
        self.doubt = 0.0
        self.doubt_removed = np.zeros(columns)
        self.right_alone = np.zeros(columns)
        self.change_without = np.zeros(columns)

    def add_fold(self, model: Model, prior: Floats, rows: Table, truth: Rows, cases: Floats) -> None:
        def right(scores: Floats) -> float:
            return float(cases @ (scores.argmax(0) == truth))

        with np.errstate(divide="ignore"):
            log_prior = np.maximum(np.log(prior), _LOG_ZERO)[:, None]
        logs = [_column_logs(likelihoods, rows) for likelihoods in model.by_column.values()]
        with_all = log_prior + np.sum(logs, 0)
        right_with_all = right(with_all)
        before = np.maximum(log_prior[truth, 0], _FLOOR)
        for position, own in enumerate(logs):
            after = _log_posterior(log_prior + own)[truth, np.arange(len(rows))]
            self.doubt_removed[position] += cases @ (after - before)
            self.right_alone[position] += right(log_prior + own)
            self.change_without[position] += right(with_all - own) - right_with_all
        self.doubt -= float(cases @ log_prior[truth, 0])
        self.rows += float(cases.sum())


def _column_logs(likelihoods: tuple[Likelihood, ...], rows: Table) -> Floats:
    """Classes × rows. A column that a test file lacks adds no factor."""
    if likelihoods[0].name not in rows:
        return np.zeros((len(likelihoods[0].classes), len(rows)))
    logs = sum(each.scorer(rows).logs(slice(None)) for each in likelihoods)
    return np.asarray(np.maximum(logs, _LOG_ZERO))


def _log_posterior(scores: Floats) -> Floats:
    scores = scores - scores.max(0)
    return np.asarray(np.maximum(scores - np.log(np.exp(scores).sum(0)), _FLOOR))
