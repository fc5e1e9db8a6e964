"""Lays a tuning over the present counts, wherever those came from."""

from collections.abc import Callable, Iterator
from dataclasses import replace

import numpy as np

from nbdesk.model.factors.points import POINTS_PER_LOG
from nbdesk.model.fitting.pairs import Cuts
from nbdesk.model.likelihoods.counted import Counted
from nbdesk.model.likelihoods.joined import Pair
from nbdesk.model.likelihoods.likelihood import SlopeLogs
from nbdesk.model.likelihoods.ranges import Ranges
from nbdesk.model.likelihoods.scored import Scored, ScoredNumber, ScoredPair
from nbdesk.model.model import Model
from nbdesk.model.overlay import ByClass, Entry, Scorecard, Tuning
from nbdesk.model.statistics.counts import UNKNOWN
from nbdesk.table import ColumnId
from nbdesk.table.column import Floats

PairOf = Callable[[Counted, Counted, Cuts], Pair]


def tuned(model: Model, pair_of: PairOf) -> Model:
    """`model` has only its columns' own likelihoods so far."""
    tuning = model.settings.tuning
    if tuning is None:
        return model
    if tuning.scorecard is None:
        return replace(model, joined=tuple(_joined_pairs(model, tuning, pair_of)))
    card = _Card(model, tuning.scorecard, pair_of)
    return replace(
        model,
        scored=tuple(filter(None, map(card.scored, tuning.scorecard.entries))),
        prior_shift=tuple(card.logs(tuning.scorecard.prior_shift).tolist()),
    )


def _as_when_tuned(model: Model) -> dict[ColumnId, Counted]:
    """The columns whose one likelihood is a table of counts, and whose kind is what it was."""
    return {
        first.attribute.id: first
        for first, *others in model.by_column.values()
        if isinstance(first, Counted) and not others and model.settings.tuning_of(first.attribute.id)
    }


def _joined_pairs(model: Model, tuning: Tuning, pair_of: PairOf) -> Iterator[Pair]:
    """Those of a tuning of version 0.1.0."""
    unpaired = _as_when_tuned(model)
    for first, second in tuning.joins:
        if first != second and first in unpaired and second in unpaired:
            yield pair_of(unpaired.pop(first), unpaired.pop(second), {})


class _Card:
    def __init__(self, model: Model, scorecard: Scorecard, pair_of: PairOf) -> None:
        self._settings = model.settings
        self._pair_of = pair_of
        self._columns = _as_when_tuned(model)
        self._to_present_classes = _class_mapping(model, scorecard)

    def logs(self, points: ByClass | list[ByClass]) -> Floats:
        return np.asarray(np.array(points, float) @ self._to_present_classes / POINTS_PER_LOG)

    def scored(self, entry: Entry) -> Scored | None:
        """None unless its columns are still what they were when tuned."""
        if not all(column in self._columns for column in entry.columns):
            return None
        counted = self._columns[entry.columns[0]]
        if len(entry.columns) == 2:
            pair = self._pair_of(counted, self._columns[entry.columns[1]], entry.cuts)
            return ScoredPair(pair, 0, self._adjustments(entry, pair))

        weight = self._settings.weight_of(entry.columns[0])
        adjustments = self._adjustments(entry, counted)
        if (slope := entry.slope) and isinstance(counted, Ranges):
            logs = SlopeLogs(slope.least, slope.greatest, slope.origin, self.logs(slope.per_unit))
            return ScoredNumber(counted, weight, adjustments, logs)
        return Scored(counted, weight, adjustments)

    def _adjustments(self, entry: Entry, counted: Counted) -> Floats:
        """Slots × classes."""
        table = np.tile(self.logs(entry.shift), (len(counted.table), 1))
        if entry.adjustments:
            slots = np.array([counted.slot_named(names) for names in entry.adjustments])
            logs = self.logs(list(entry.adjustments.values()))
            table[slots[slots != UNKNOWN]] += logs[slots != UNKNOWN]
        return table


def _class_mapping(model: Model, scorecard: Scorecard) -> Floats:
    """Tuned classes × present classes. A new class gets nothing, and merged ones the mean of theirs."""
    mapping = np.zeros((len(scorecard.classes), len(model.classes)))
    for position, class_id in enumerate(scorecard.classes):
        if (present := model.settings.find_class(class_id, model.classes)) is not None:
            mapping[position, present] = 1
    return np.asarray(mapping / np.maximum(mapping.sum(0), 1))
