"""Statistics that were counted elsewhere, and came without their rows."""

from dataclasses import dataclass

from nbdesk.model.statistics.choices import ChoiceCounts
from nbdesk.model.statistics.counts import Counts, RangeCounts
from nbdesk.model.statistics.moments import Moments
from nbdesk.model.statistics.word_counts import WordCounts
from nbdesk.notices import Notice
from nbdesk.table import ColumnId, Rows

ColumnStatistics = Counts | Moments | WordCounts | ChoiceCounts


@dataclass(frozen=True, eq=False)
class PairCounts:
    counts: Counts
    ranges: dict[ColumnId, RangeCounts]
    """Of a column of numbers, which may have fewer ranges here than by itself."""


@dataclass(frozen=True, eq=False)
class SavedStatistics:
    classes: tuple[str, ...]
    class_sizes: Rows
    by_column: dict[ColumnId, tuple[ColumnStatistics, ...]]
    """One for each of the column's likelihoods."""
    pairs: dict[tuple[ColumnId, ColumnId], PairCounts]
    doubts: tuple[Notice, ...] = ()
    """What the check found while there were rows, and belongs beside every verdict."""
