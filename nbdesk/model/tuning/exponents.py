"""How version 0.1.0 tuned: curves or ranges, then joins, then an exponent for each factor.

No model is tuned so any more. But a check tunes afresh in each fold, and one that was saved with
such a tuning must be judged by the procedure that made it.
"""

from dataclasses import dataclass, replace
from itertools import combinations

import numpy as np

from nbdesk.model.classes import ClassId
from nbdesk.model.fitting.columns import Pairable, learn_column, learn_pair, pairable
from nbdesk.model.fitting.fit import fit_labelled
from nbdesk.model.kinds import Kind
from nbdesk.model.likelihoods.counted import Counted
from nbdesk.model.likelihoods.joined import Pair
from nbdesk.model.overlay import Tuning
from nbdesk.model.rows import LearnedColumn
from nbdesk.model.settings import Settings
from nbdesk.model.statistics.counts import Counts, SlotTally
from nbdesk.model.statistics.labels import Labels
from nbdesk.model.statistics.tally import TrainingColumn
from nbdesk.model.tuning.budget import RowBudget
from nbdesk.model.tuning.cuts import supervised_cuts
from nbdesk.model.tuning.dependence import dependence
from nbdesk.model.tuning.descent import on_one_thread
from nbdesk.model.tuning.start import empty_tuning
from nbdesk.model.tuning.terms import fit_texts
from nbdesk.model.tuning.weights import Weighing
from nbdesk.notices import Progress
from nbdesk.table import Table
from nbdesk.table.attributes import ColumnId
from nbdesk.table.column import Floats
from nbdesk.table.measures import measures_of

_BUDGET = RowBudget(least_rows=200, most_rows=40_000, most_cells=20_000_000)
_PAIRED_COLUMNS = 40
_TRIED_PAIRS = 12
_MOST_JOINS = 5
_JOIN_GAIN = 3.0
"""In nats over all the rows; and at least a hundredth of the loss, so that joins stay few."""
_CUT_COST = 2.0
"""In nats: what each cut must gain, since it was chosen on the rows that judge it."""
_MOST_PAIR_COUNTS = 1_000_000


def learn_exponents(table: Table, settings: Settings, labels: Labels, progress: Progress) -> Tuning:
    """A tuning from the rows that `labels` trains on. No other row is looked at."""
    blank = empty_tuning(settings)
    with on_one_thread():
        tuner = _Tuner(table, replace(settings, tuning=blank), labels, lambda _share: progress(0))
        return tuner.tuning(blank)


@dataclass(frozen=True, eq=False)
class _Fit:
    """Columns, single or paired, with the weights that suit them best."""

    groups: list[tuple[str, ...]]
    logs: Floats
    """Groups × classes × rows."""
    weights: Floats
    loss: float


class _Tuner:
    """It judges every choice by the leave-one-out log-likelihoods of a sample of the rows."""

    def __init__(self, table: Table, settings: Settings, labels: Labels, progress: Progress) -> None:
        self._settings = settings
        self._labels = labels
        self._progress = progress
        model = fit_labelled(table, settings, labels, progress=progress)
        self._columns = dict(model.require_rows().columns)

        self._rows = labels.sample(_BUDGET.rows(len(self._columns), len(labels)))
        self._truth = labels.of_row[self._rows].astype(np.intp)
        self._weighing = Weighing(self._truth, np.log(labels.sizes / labels.trained), progress)
        self._logs = {name: self._left_out(learned) for name, learned in self._columns.items()}

    def tuning(self, blank: Tuning) -> Tuning:
        if not self._columns:
            return blank
        cuts = {self._id(name): own for name in list(self._columns) if (own := self._choose_ranges(name))}
        fit = self._choose_pairs()
        weights = {
            self._id(name): round(float(weight), 2)
            for group, weight in zip(fit.groups, fit.weights, strict=True)
            for name in group
        }
        joins = tuple((self._id(group[0]), self._id(group[1])) for group in fit.groups if len(group) == 2)
        return self._with_term_weights(replace(blank, cuts=cuts, joins=joins, weights=weights), fit)

    def _id(self, name: str) -> ColumnId:
        return self._columns[name].column.id

    def _left_out(self, learned: LearnedColumn) -> Floats:
        """The column's leave-one-out log-likelihoods, as rows × classes."""
        self._progress(0)
        return _centred(learned.left_out(self._rows))

    def _choose_ranges(self, name: str) -> tuple[float, ...]:
        """Cuts for a number column, if its ranges alone predict better than its curves alone."""
        curves = self._columns[name]
        if curves.kind is not Kind.NUMBER or not curves.likelihoods[-1].is_defined:
            return ()
        numbers = measures_of(curves.column, curves.method.reading).values[self._rows]
        cuts = supervised_cuts(numbers, self._truth, len(self._labels))
        if not cuts:
            return ()
        training = TrainingColumn(curves.column, self._labels, replace(curves.method, cuts=cuts))
        ranges = learn_column(Kind.RANGES, training)
        logs = self._left_out(ranges)
        # The cuts were chosen on these very rows, so each has to earn its place.
        if self._loss_alone(logs) + _CUT_COST * len(cuts) >= self._loss_alone(self._logs[name]):
            return ()
        self._columns[name] = ranges
        self._logs[name] = logs
        return cuts

    def _loss_alone(self, logs: Floats) -> float:
        _weights, loss = self._weighing.fit(np.array([logs.T]))
        return loss

    def _choose_pairs(self) -> _Fit:
        logs = np.array([each.T for each in self._logs.values()])
        best = _Fit([(name,) for name in self._logs], logs, *self._weighing.fit(logs))
        tried = 0
        joined = 0
        for first, second in self._dependent_pairs(best.weights):
            if tried == _TRIED_PAIRS or joined == _MOST_JOINS:
                break
            if any((each.likelihood.name,) not in best.groups for each in (first, second)):
                continue
            tried += 1
            candidate = self._with_pair(best, *learn_pair(first, second, self._labels))
            if best.loss - candidate.loss > max(_JOIN_GAIN, best.loss / 100):
                best = candidate
                joined += 1
        return best

    def _with_pair(self, fit: _Fit, pair: Pair, tally: SlotTally[Counts]) -> _Fit:
        has_pair = pair.keeps_factor(tally.slot_of_row[self._rows])
        singly = self._logs[pair.first.name] + self._logs[pair.second.name]
        pair_logs = _centred(np.where(has_pair[:, None], pair.left_out(tally, self._rows), singly))

        replaced = [fit.groups.index((name,)) for name in pair.columns]
        groups = [group for position, group in enumerate(fit.groups) if position not in replaced]
        logs = np.concatenate([np.delete(fit.logs, replaced, 0), [pair_logs.T]])
        start = np.append(np.delete(fit.weights, replaced), fit.weights[replaced].mean())
        return _Fit([*groups, pair.columns], logs, *self._weighing.fit(logs, start))

    def _dependent_pairs(self, weights: Floats) -> list[tuple[Pairable, Pairable]]:
        """Pairs of counted columns, those that depend most on each other within a class first."""
        slots = {each: each.slot_of_row[self._rows] for each in self._worth_pairing(weights)}
        scores = {}
        for first, second in combinations(slots, 2):
            self._progress(0)
            if self._is_small_enough(first.likelihood, second.likelihood):
                scores[first, second] = dependence(slots[first], slots[second], self._truth)
        return sorted((pair for pair in scores if scores[pair] > 0), key=lambda pair: -scores[pair])

    def _worth_pairing(self, weights: Floats) -> list[Pairable]:
        """The counted columns that move the scores most, in the table's order."""
        influence = {
            name: weight * float(np.abs(logs).mean())
            for (name, logs), weight in zip(self._logs.items(), weights, strict=True)
        }
        counted = list(filter(None, map(pairable, self._columns.values())))
        strongest = set(sorted(counted, key=lambda each: -influence[each.likelihood.name])[:_PAIRED_COLUMNS])
        return [each for each in counted if each in strongest and each.likelihood.size > 1]

    def _is_small_enough(self, first: Counted, second: Counted) -> bool:
        has_rows_for_pairs = first.size * second.size <= len(self._rows) / 2
        counts = len(first.table) * len(second.table) * len(self._labels)
        return has_rows_for_pairs and counts < _MOST_PAIR_COUNTS

    def _with_term_weights(self, tuning: Tuning, fit: _Fit) -> Tuning:
        if not tuning.term_weights:
            return tuning
        texts = [each for each in self._columns.values() if each.column.id in tuning.term_weights]
        scores = self._weighing.scores(fit.logs, fit.weights)
        fitted = fit_texts(texts, self._rows, tuning.weights, scores, self._progress)
        return replace(
            tuning,
            weights=tuning.weights | fitted.weights,
            term_weights=fitted.term_weights,
            adjustments=self._adjustments(fitted.log_adjustments),
        )

    def _adjustments(self, logs: Floats) -> dict[ClassId, float]:
        """A factor of two digits for each class, of which the largest is 1."""
        factors = np.exp(logs - logs.max())
        return {
            self._settings.class_id(name): max(float(f"{factor:.2g}"), 0.01)
            for name, factor in zip(self._labels.names, factors, strict=True)
        }


def _centred(logs: Floats) -> Floats:
    return np.asarray(logs - logs.mean(1, keepdims=True))
