"""Counts the pairs of columns that a tuning has chosen."""

from collections.abc import Mapping
from dataclasses import replace

from nbdesk.model.fitting.columns import Pairable, learn_column, learn_pair, pairable
from nbdesk.model.kinds import Kind
from nbdesk.model.likelihoods.counted import Counted
from nbdesk.model.likelihoods.joined import Pair
from nbdesk.model.rows import LearnedColumn, TrainingRows
from nbdesk.model.statistics.counts import Counts, SlotTally
from nbdesk.model.statistics.labels import Labels
from nbdesk.model.statistics.tally import TrainingColumn
from nbdesk.table import ColumnId

Cuts = Mapping[ColumnId, tuple[float, ...]]
CountedPair = tuple[Pair, SlotTally[Counts]]


class PairCounter:
    """Makes pairs of the `columns`, and keeps their tallies."""

    def __init__(
        self, columns: Mapping[str, LearnedColumn], labels: Labels, earlier: TrainingRows | None
    ) -> None:
        self._columns = columns
        self._labels = labels
        self._earlier = earlier if earlier and earlier.labels is labels else None
        self.tallies: dict[Pair, SlotTally[Counts]] = {}

    def pair_of(self, first: Counted, second: Counted, cuts: Cuts) -> Pair:
        columns = [self._columns[first.name], self._columns[second.name]]
        pair, tally = self._earlier_pair(columns, cuts) or count_pair(columns, cuts, self._labels)
        self.tallies[pair] = tally
        return pair

    def _earlier_pair(self, columns: list[LearnedColumn], cuts: Cuts) -> CountedPair | None:
        """After an edit, only the pairs of the edited column are counted again."""
        earlier = self._earlier
        if not earlier or any(earlier.columns.get(each.column.name) is not each for each in columns):
            return None
        wanted = [(each.column.name, cuts.get(each.column.id, each.likelihoods[0].cuts)) for each in columns]
        for pair, tally in earlier.pair_tallies.items():
            if [(side.name, side.cuts) for side in (pair.first, pair.second)] == wanted:
                return pair, tally
        return None


def count_pair(columns: list[LearnedColumn], cuts: Cuts, labels: Labels) -> CountedPair:
    first, second = (_side(each, cuts.get(each.column.id), labels) for each in columns)
    return learn_pair(first, second, labels)


def _side(learned: LearnedColumn, cuts: tuple[float, ...] | None, labels: Labels) -> Pairable:
    if cuts is not None:
        training = TrainingColumn(learned.column, labels, replace(learned.method, cuts=cuts))
        learned = learn_column(Kind.RANGES, training)
    side = pairable(learned)
    assert side, "Only columns of counts are paired."
    return side
