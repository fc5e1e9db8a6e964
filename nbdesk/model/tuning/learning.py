"""The one procedure that tunes every table: curves or ranges, then joins, then weights."""

from dataclasses import replace
from decimal import Decimal
from itertools import combinations

import numpy as np

from nbdesk.model.kinds import Kind
from nbdesk.model.likelihoods.counted import Counted
from nbdesk.model.likelihoods.joined import Pair
from nbdesk.model.likelihoods.likelihood import Lesson, Likelihood
from nbdesk.model.likelihoods.normal import Normal
from nbdesk.model.likelihoods.ranges import Ranges
from nbdesk.model.likelihoods.text.likelihood import Text
from nbdesk.model.model import fit
from nbdesk.model.overlay import Tuning
from nbdesk.model.settings import Settings
from nbdesk.model.statistics.labels import Labels
from nbdesk.model.statistics.method import TextModel
from nbdesk.model.tuning import held_out
from nbdesk.model.tuning.cuts import supervised_cuts
from nbdesk.model.tuning.dependence import dependence
from nbdesk.model.tuning.terms import HeldOutTerms
from nbdesk.model.tuning.weights import Weighing
from nbdesk.notices import Progress
from nbdesk.table import Table
from nbdesk.table.column import Floats

_MOST_ROWS = 40_000
_MOST_CELLS = 20_000_000
_PAIRED_COLUMNS = 40
_TRIED_PAIRS = 12
_MOST_JOINS = 5
_JOIN_GAIN = 3.0
"""In nats over all the rows; and at least a hundredth of the loss, so that joins stay few."""
_CUT_COST = 2.0


def learn_tuning(table: Table, settings: Settings, classes: Labels, progress: Progress) -> Tuning:
    """A tuning from the rows that `classes` trains on. No other row is looked at."""
    blank = _blank_tuning(settings)
    return _Learner(table, replace(settings, tuning=blank), classes, lambda _: progress(0)).tuning(blank)


def _blank_tuning(settings: Settings) -> Tuning:
    kinds = {column: own.kind for column, own in settings.inputs().items()}
    texts = [column for column, kind in kinds.items() if kind is Kind.TEXT]
    # Unsmoothed, a row that is left out could leave a count of zero, whose logarithm cannot be weighed.
    smoothing = settings.smoothing or Decimal(1)
    text_model = TextModel.COUNTS if texts else settings.text_model
    return Tuning(
        kinds,
        smoothing,
        text_model,
        overrides_smoothing=smoothing != settings.smoothing,
        overrides_text_model=text_model != settings.text_model,
        term_weights={column: {} for column in texts},
    )


class _Learner:
    def __init__(self, table: Table, settings: Settings, classes: Labels, progress: Progress) -> None:
        self._table, self._settings, self._classes, self._progress = table, settings, classes, progress
        self._columns = dict(fit(table, settings, classes=classes, progress=progress).by_column)
        most = min(_MOST_ROWS, max(_MOST_CELLS // (len(classes) * max(len(self._columns), 1)), 200))
        self._rows = classes.sample(most)
        truth = classes.of_row[self._rows].astype(np.intp)
        self._weighing = Weighing(truth, np.log(classes.sizes / classes.trained), progress)
        self._terms: dict[str, HeldOutTerms] = {}
        self._logs = {name: self._held_out(group) for name, group in self._columns.items()}

    def tuning(self, blank: Tuning) -> Tuning:
        if not self._logs:
            return blank
        cuts = {name: found for name in list(self._columns) if (found := self._choose_ranges(name))}
        groups, logs, weights = self._join()
        by_column = {
            name: round(float(w), 2) for group, w in zip(groups, weights, strict=True) for name in group
        }
        scores, term_weights, shifts = self._weighing.scores(logs, weights), {}, np.zeros(len(self._classes))
        for name, terms in self._terms.items():
            scores -= by_column[name] * self._logs[name].T
            by_column[name], term_weights[name], shift = terms.fit(by_column[name], scores, self._progress)
            scores += terms.scores_with(by_column[name], term_weights[name]) + shift[:, None]
            shifts += shift
        shares = np.exp(shifts - shifts.max())
        adjustments = {
            self._settings.class_id(name): max(float(f"{share:.2g}"), 0.01)
            for name, share in zip(self._classes.names, shares, strict=True)
        }
        ids = {each.name: each.id for each in self._table.attributes}
        return replace(
            blank,
            cuts={ids[name]: own for name, own in cuts.items()},
            joins=tuple((ids[group[0]], ids[group[1]]) for group in groups if len(group) == 2),
            weights={ids[name]: weight for name, weight in by_column.items()},
            term_weights={ids[name]: own for name, own in term_weights.items()},
            adjustments=adjustments if self._terms else {},
        )

    def _held_out(self, group: tuple[Likelihood, ...]) -> Floats:
        self._progress(0)
        logs = np.zeros((len(self._rows), len(self._classes)))
        for each in group:
            if isinstance(each, Counted):
                logs += held_out.of_counts(each, self._rows)[0]
            elif isinstance(each, Normal):
                logs += held_out.of_numbers(each, self._rows)
            elif isinstance(each, Text):
                terms = self._terms[each.name] = HeldOutTerms(each, self._rows)
                logs += terms.scores(np.ones(len(terms.slots))).T
        return _centred(logs)

    def _lesson(self, name: str, settings: Settings | None = None) -> Lesson:
        return Lesson(self._table[name], self._classes, settings or self._settings)

    def _choose_ranges(self, name: str) -> tuple[float, ...]:
        """Cuts for a number column, if its ranges alone predict better than its curves alone."""
        normal = self._columns[name][-1]
        if not (isinstance(normal, Normal) and normal.is_defined):
            return ()
        cuts = supervised_cuts(normal.moments.values[self._rows], self._weighing.truth, len(self._classes))
        if not cuts:
            return ()
        ranges = (Ranges(self._lesson(name, self._settings.with_columns([self._table[name].id], cuts=cuts))),)
        logs = self._held_out(ranges)
        curved, cut = (self._weighing.fit(np.array([each.T]))[1] for each in (self._logs[name], logs))
        # The cuts were chosen on these very rows, so each has to earn its place.
        if cut + _CUT_COST * len(cuts) >= curved:
            return ()
        self._columns[name], self._logs[name] = ranges, logs
        return cuts

    def _join(self) -> tuple[list[tuple[str, ...]], Floats, Floats]:
        """The columns, single or paired, with their logs and weights."""
        groups: list[tuple[str, ...]] = [(name,) for name in self._logs]
        logs = np.array([each.T for each in self._logs.values()])
        weights, loss = self._weighing.fit(logs)
        tried = joins = 0
        for first, second in self._dependent_pairs(weights):
            names = first.name, second.name
            if tried == _TRIED_PAIRS or joins == _MOST_JOINS:
                break
            if not all((name,) in groups for name in names):
                continue
            tried += 1
            pair = Pair(self._lesson(first.name), first, second)
            joined = _centred(held_out.of_pair(pair, self._rows, *(self._logs[name] for name in names)))
            places = [groups.index((name,)) for name in names]
            new_logs = np.concatenate([np.delete(logs, places, 0), [joined.T]])
            new_weights, new_loss = self._weighing.fit(
                new_logs, np.append(np.delete(weights, places), weights[places].mean())
            )
            if loss - new_loss > max(_JOIN_GAIN, loss / 100):
                groups = [*(group for place, group in enumerate(groups) if place not in places), names]
                logs, weights, loss, joins = new_logs, new_weights, new_loss, joins + 1
        return groups, logs, weights

    def _dependent_pairs(self, weights: Floats) -> list[tuple[Counted, Counted]]:
        """Pairs of counted columns, those that depend most on each other within a class first."""
        says = {
            name: -w * float(np.abs(logs).mean())
            for (name, logs), w in zip(self._logs.items(), weights, strict=True)
        }
        counted = [
            group[0] for group in self._columns.values() if len(group) == 1 and isinstance(group[0], Counted)
        ]
        strongest = set(sorted(counted, key=lambda each: says[each.name])[:_PAIRED_COLUMNS])
        slots = {
            each: each.counts.slot_of_row[self._rows]
            for each in counted
            if each in strongest and each.size > 1
        }
        scored = []
        for first, second in combinations(slots, 2):
            self._progress(0)
            if (
                first.size * second.size <= len(self._rows) / 2
                and len(first.table) * len(second.table) * len(self._classes) < 1e6
            ):
                scored.append((dependence(slots[first], slots[second], self._weighing.truth), first, second))
        return [
            (first, second)
            for score, first, second in sorted(scored, key=lambda entry: -entry[0])
            if score > 0
        ]


def _centred(logs: Floats) -> Floats:
    return np.asarray(logs - logs.mean(1, keepdims=True))
