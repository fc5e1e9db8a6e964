"""How many rows have each value and class. After an edit only the changed rows are counted again.

A cell falls into a slot: one per value, one per range, or just one for "filled in".
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import TypeVar

import numpy as np

from nbdesk.model.statistics.labels import Labels, sums_by
from nbdesk.model.statistics.tally import Tally, TrainingColumn
from nbdesk.notices.notice import Refusal
from nbdesk.notices.training import too_many_values
from nbdesk.table import limits
from nbdesk.table.cells import Reading
from nbdesk.table.column import Codes, Column, Floats, Mask, Rows, narrow
from nbdesk.table.measures import measures_of
from nbdesk.table.values import Lexicon, missing_cells, values_of

BLANK = 0
"""The slot of a missing cell."""
UNKNOWN = -1
"""The slot of a cell that fits none of the others."""
FILLED = 1

_STARTING_RANGES = 5
_BLOCK = 1 << 16


@dataclass(frozen=True, eq=False)
class Counts:
    table: Rows
    """Slots × classes."""


@dataclass(frozen=True, eq=False)
class ValueCounts(Counts):
    values: Lexicon
    """A value's id is its slot."""


@dataclass(frozen=True, eq=False)
class RangeCounts(Counts):
    cuts: Floats
    """The upper end of each range but the last. The first range has the slot after `BLANK`."""
    unit: str = ""
    is_whole: bool = False
    """Whether the column has whole numbers only."""


SomeCounts = TypeVar("SomeCounts", bound=Counts, covariant=True)


@dataclass(frozen=True, eq=False)
class SlotTally(Tally[SomeCounts]):
    slot_of_row: Codes
    class_of_row: Codes
    whole_table: Rows
    """Slots × classes, with a last column for the rows that are not trained on."""

    def rows_with(self, slot: int | None) -> Mask:
        return np.asarray(self.slot_of_row != BLANK if slot is None else self.slot_of_row == slot)


def count_values(training: TrainingColumn) -> SlotTally[ValueCounts]:
    values = values_of(training.column, training.method.reading)
    return _count(training, values.ids, values.size, partial(ValueCounts, values=values.lexicon))


def count_ranges(training: TrainingColumn) -> SlotTally[RangeCounts]:
    measures = measures_of(training.column, training.method.reading)
    numbers = measures.values
    if training.method.cuts is None:
        is_counted = training.labels.is_trained & ~np.isnan(numbers)
        cuts = _equal_frequency_cuts(numbers[is_counted], training.labels.cases_of(is_counted))
    else:
        cuts = np.unique(np.array(training.method.cuts, float))
    is_whole = not (np.floor(numbers) < numbers).any()
    statistics = partial(RangeCounts, cuts=cuts, unit=measures.unit, is_whole=is_whole)
    return _count(training, range_slots(numbers, cuts), len(cuts) + 2, statistics)


def count_presence(training: TrainingColumn) -> SlotTally[Counts]:
    return _count(training, presence_slots(training.column, training.method.reading), FILLED + 1, Counts)


def range_slots(numbers: Floats, cuts: Floats) -> Codes:
    slots = narrow(np.searchsorted(cuts, numbers) + 1, len(cuts) + 2)
    slots[np.isnan(numbers)] = BLANK
    return slots


def presence_slots(column: Column, reading: Reading) -> Codes:
    return np.asarray(~missing_cells(column, reading), np.int8)


def _equal_frequency_cuts(numbers: Floats, cases: Rows | None) -> Floats:
    """Cuts at training values; fewer where many rows share one."""
    if not len(numbers):
        return numbers
    total = len(numbers) if cases is None else cases.sum()
    cases_up_to_cut = np.ceil(total * np.arange(1, _STARTING_RANGES) / _STARTING_RANGES)
    ranks = cases_up_to_cut.astype(np.intp) - 1
    if cases is not None:
        ranks = np.searchsorted(np.cumsum(cases[np.argsort(numbers)]), ranks, "right")
    cuts = np.unique(np.partition(numbers, ranks)[ranks])
    return np.asarray(cuts[cuts < numbers.max()])


def _count(
    training: TrainingColumn, slots: Codes, size: int, statistics: Callable[[Rows], SomeCounts]
) -> SlotTally[SomeCounts]:
    labels = training.labels
    check_table_size(training.column.name, size, labels)
    earlier = training.earlier_tally(SlotTally)
    table = _corrected(earlier, slots, size, labels) if earlier else None
    if table is None:
        table = contingency_table(slots, size, labels.of_row, len(labels) + 1, labels.cases)
    return SlotTally(statistics(table[:, :-1]), slots, labels.of_row, table)


def check_table_size(column: str, size: int, labels: Labels) -> None:
    values = size - 1  # The blank is none.
    if values * len(labels) > limits.COUNTS:
        raise Refusal(too_many_values(column=column, count=values))


def _corrected(earlier: SlotTally[Counts], slots: Codes, size: int, labels: Labels) -> Rows | None:
    """The earlier counts with the changed rows moved; None if it is quicker to count afresh."""
    old_size, width = earlier.whole_table.shape
    if len(earlier.slot_of_row) != len(slots) or width != len(labels) + 1:
        return None
    changed = labels.changed_since(earlier.class_of_row)
    if earlier.slot_of_row is not slots:
        has_changed = earlier.slot_of_row != slots
        has_changed[changed] = True
        changed = np.flatnonzero(has_changed)
    if len(changed) > len(slots) // 4:
        return None
    table = np.zeros((max(size, old_size), width), np.intp)
    table[:old_size] = earlier.whole_table
    table -= contingency_table(earlier.slot_of_row[changed], len(table), earlier.class_of_row[changed], width)
    table += contingency_table(slots[changed], len(table), labels.of_row[changed], width)
    return table[:size]


def contingency_table(
    slots: Codes, size: int, class_of_row: Codes, width: int, cases: Rows | None = None
) -> Rows:
    """How many cases have each slot and class, as an array of `size` × `width`."""
    pairs: Codes = slots.astype(np.int16 if size * width < 2**15 else np.int32)
    pairs *= width
    pairs += class_of_row
    # bincount widens its input first; block by block, that copy stays in the processor's cache.
    step = max(_BLOCK, size * width)
    table = np.zeros(size * width, np.intp)
    for start in range(0, len(pairs), step):
        block = slice(start, start + step)
        table += sums_by(pairs[block], None if cases is None else cases[block], size * width)
    return table.reshape(size, width)
