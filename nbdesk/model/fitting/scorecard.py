"""Lays a scorecard's entries over the present counts."""

from collections.abc import Iterable, Mapping
from dataclasses import replace

import numpy as np

from nbdesk.model.factors.points import POINTS_PER_LOG
from nbdesk.model.fitting.columns import Pairable, learn_column, learn_pair, pairable
from nbdesk.model.kinds import Kind
from nbdesk.model.likelihoods.counted import Counted
from nbdesk.model.likelihoods.joined import Pair
from nbdesk.model.likelihoods.likelihood import SlopeLogs
from nbdesk.model.likelihoods.ranges import Ranges
from nbdesk.model.likelihoods.scored import Scored, ScoredNumber, ScoredPair
from nbdesk.model.overlay import ByClass, Entry, Scorecard
from nbdesk.model.rows import LearnedColumn, TrainingRows
from nbdesk.model.settings import Settings
from nbdesk.model.statistics.counts import UNKNOWN, Counts, SlotTally
from nbdesk.model.statistics.labels import Labels
from nbdesk.model.statistics.tally import TrainingColumn
from nbdesk.table import ColumnId
from nbdesk.table.column import Floats


class ScoredColumns:
    """The likelihoods of the entries whose columns are still what they were when tuned."""

    def __init__(
        self,
        settings: Settings,
        scorecard: Scorecard,
        columns: Iterable[LearnedColumn],
        labels: Labels,
        earlier: TrainingRows | None,
    ) -> None:
        self._settings = settings
        self._labels = labels
        self._earlier = earlier if earlier and earlier.labels is labels else None
        self._columns = {each.column.id: each for each in columns if settings.tuning_of(each.column.id)}
        self._to_present_classes = _class_mapping(settings, scorecard, labels)
        self.pair_tallies: dict[Pair, SlotTally[Counts]] = {}
        self.likelihoods = tuple(filter(None, map(self._scored, scorecard.entries)))
        self.prior_shift = tuple(self._logs(scorecard.prior_shift).tolist())

    def _logs(self, points: ByClass | list[ByClass]) -> Floats:
        return np.asarray(np.array(points, float) @ self._to_present_classes / POINTS_PER_LOG)

    def _scored(self, entry: Entry) -> Scored | None:
        columns = [self._columns[column] for column in entry.columns if column in self._columns]
        singles = list(filter(None, map(pairable, columns)))
        if len(singles) < len(entry.columns):
            return None
        if len(columns) == 2:
            pair, tally = self._earlier_pair(columns, entry) or count_pair(columns, entry.cuts, self._labels)
            self.pair_tallies[pair] = tally
            return ScoredPair(pair, 0, self._adjustments(entry, pair))

        counted = singles[0].likelihood
        weight = self._settings.weight_of(entry.columns[0])
        adjustments = self._adjustments(entry, counted)
        if (slope := entry.slope) and isinstance(counted, Ranges):
            logs = SlopeLogs(slope.least, slope.greatest, slope.origin, self._logs(slope.per_unit))
            return ScoredNumber(counted, weight, adjustments, logs)
        return Scored(counted, weight, adjustments)

    def _earlier_pair(
        self, columns: list[LearnedColumn], entry: Entry
    ) -> tuple[Pair, SlotTally[Counts]] | None:
        """After an edit, only the pairs of the edited column are counted again."""
        earlier = self._earlier
        if not earlier or any(earlier.columns.get(each.column.name) is not each for each in columns):
            return None
        wanted = [(each.column.name, entry.cuts.get(each.column.id, ())) for each in columns]
        for pair, tally in earlier.pair_tallies.items():
            if [(side.name, side.cuts) for side in (pair.first, pair.second)] == wanted:
                return pair, tally
        return None

    def _adjustments(self, entry: Entry, counted: Counted) -> Floats:
        """Slots × classes."""
        table = np.tile(self._logs(entry.shift), (len(counted.table), 1))
        if entry.adjustments:
            slots = np.array([counted.slot_named(names) for names in entry.adjustments])
            logs = self._logs(list(entry.adjustments.values()))
            table[slots[slots != UNKNOWN]] += logs[slots != UNKNOWN]
        return table


def _class_mapping(settings: Settings, scorecard: Scorecard, labels: Labels) -> Floats:
    """Tuned classes × present classes. A new class gets nothing, and merged ones the mean of theirs."""
    mapping = np.zeros((len(scorecard.classes), len(labels)))
    for tuned, class_id in enumerate(scorecard.classes):
        if (present := settings.find_class(class_id, labels.names)) is not None:
            mapping[tuned, present] = 1
    return np.asarray(mapping / np.maximum(mapping.sum(0), 1))


def count_pair(
    columns: list[LearnedColumn], cuts: Mapping[ColumnId, tuple[float, ...]], labels: Labels
) -> tuple[Pair, SlotTally[Counts]]:
    first, second = (_side(each, cuts.get(each.column.id), labels) for each in columns)
    return learn_pair(first, second, labels)


def _side(learned: LearnedColumn, cuts: tuple[float, ...] | None, labels: Labels) -> Pairable:
    if cuts is not None:
        training = TrainingColumn(learned.column, labels, replace(learned.method, cuts=cuts))
        learned = learn_column(Kind.RANGES, training)
    side = pairable(learned)
    assert side, "Only columns of counts are paired."
    return side
