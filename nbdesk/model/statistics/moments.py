"""Count, mean, spread and range of a column's numbers in each class.

They are kept per block of rows and merged. An edit recomputes its own block: subtracting a
mistyped 13800138000 from a running variance would leave nothing but rounding error.
"""

import math
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from nbdesk.model.statistics.extremes import find_extreme, may_have_extreme
from nbdesk.model.statistics.labels import Labels
from nbdesk.model.statistics.tally import Tally, TrainingColumn
from nbdesk.notices.notice import Notice
from nbdesk.notices.training import extreme_value
from nbdesk.table.column import Codes, Column, Floats, Mask, Rows
from nbdesk.table.measures import measures_of

BLOCK = 1 << 15
_FIGURES = _COUNT, _MEAN, _SQUARES, _LEAST, _GREATEST = range(5)


@dataclass(frozen=True, eq=False)
class Moments:
    """Each array has an entry per class."""

    counts: Rows
    means: Floats
    squares: Floats
    """The sum of the squared deviations from the mean."""
    least: Floats
    greatest: Floats
    blanks: Rows
    unit: str = ""
    smallest_gap: float = math.nan
    """Between any two of the column's values. It is found only where a class has no spread of its own."""

    @property
    def is_flat(self) -> Mask:
        """The classes whose values are all the same."""
        return np.asarray(self.least == self.greatest)

    @property
    def can_compare_classes(self) -> bool:
        """Whether every class has a value, and not all values are the same."""
        return bool(self.counts.all() and self.least.min() < self.greatest.max())


@dataclass(frozen=True, eq=False)
class NumberTally(Tally[Moments]):
    column: Column
    numbers: Floats
    labels: Labels
    blocks: Floats
    """Blocks × figures × classes."""

    def rows_with(self, slot: int | None) -> Mask:
        return ~np.isnan(self.numbers)

    @cached_property
    def notices(self) -> tuple[Notice, ...]:
        if not self.statistics.can_compare_classes:
            return ()
        blocks = self.blocks[self.blocks[:, _COUNT].any(1)]
        if not may_have_extreme(blocks[:, _LEAST].min(1), blocks[:, _GREATEST].max(1)):
            return ()
        rows = np.flatnonzero(self.labels.is_trained & ~np.isnan(self.numbers))
        position = find_extreme(self.numbers[rows])
        if position is None:
            return ()
        row = int(rows[position])
        return (extreme_value(column=self.column.name, row=row, value=self.column.text(row)),)


def count_numbers(training: TrainingColumn) -> NumberTally:
    labels = training.labels
    measures = measures_of(training.column, training.method.reading)
    numbers = measures.values
    blocks = _blocks(numbers, labels, training.earlier_tally(NumberTally))
    moments = _merged(blocks, labels, measures.unit)
    if moments.can_compare_classes and moments.is_flat.any():
        distinct = np.unique(numbers[labels.is_trained & ~np.isnan(numbers)])
        moments = replace(moments, smallest_gap=float(np.diff(distinct).min()))
    return NumberTally(moments, training.column, numbers, labels, blocks)


def _merged(blocks: Floats, labels: Labels, unit: str) -> Moments:
    counts = blocks[:, _COUNT].sum(0)
    means = (blocks[:, _COUNT] / np.maximum(counts, 1) * blocks[:, _MEAN]).sum(0)
    between_blocks = blocks[:, _COUNT] * (blocks[:, _MEAN] - means) ** 2
    return Moments(
        counts=counts.astype(np.intp),
        means=means,
        squares=(blocks[:, _SQUARES] + between_blocks).sum(0),
        least=blocks[:, _LEAST].min(0),
        greatest=blocks[:, _GREATEST].max(0),
        blanks=labels.sizes - counts.astype(np.intp),
        unit=unit,
    )


def _blocks(numbers: Floats, labels: Labels, earlier: NumberTally | None) -> Floats:
    starts = range(0, len(numbers), BLOCK)
    blocks = np.empty((len(starts), len(_FIGURES), len(labels)))
    if earlier and (len(earlier.numbers) != len(numbers) or earlier.blocks.shape != blocks.shape):
        earlier = None
    if earlier:
        blocks[:] = earlier.blocks
    for position in _changed_blocks(earlier, numbers, labels) if earlier else range(len(starts)):
        rows = slice(starts[position], starts[position] + BLOCK)
        blocks[position] = _block(numbers[rows], labels.cases_of(rows), *labels.sorted_block(rows))
    return blocks


def _changed_blocks(earlier: NumberTally, numbers: Floats, labels: Labels) -> list[int]:
    changes = [labels.changed_since(earlier.labels.of_row)]
    if earlier.numbers is not numbers:
        # As bits, a NaN equals itself.
        changes.append(np.flatnonzero(earlier.numbers.view(np.int64) != numbers.view(np.int64)))
    edges = np.arange(len(earlier.blocks) + 1) * BLOCK
    changes_per_block = sum(np.diff(np.searchsorted(rows, edges)) for rows in changes)
    return list(np.flatnonzero(changes_per_block))


def _block(numbers: Floats, cases: Rows | None, order: Codes, class_ends: Codes) -> Floats:
    """Figures × classes. `order` sorts the numbers by class, and each class then ends at its `class_ends`."""
    block = np.zeros((len(_FIGURES), len(class_ends)))
    block[_LEAST] = np.inf
    block[_GREATEST] = -np.inf
    numbers = numbers.take(order)
    if (missing := np.isnan(numbers)).any():
        class_ends = np.append(0, np.cumsum(~missing))[class_ends]
        numbers = numbers[~missing]
        order = order[~missing]
    if not len(numbers):
        return block

    rows = np.diff(class_ends, prepend=0)
    present = rows > 0
    starts = (class_ends - rows)[present]
    rows = rows[present]

    def sum_over_cases(values: Floats) -> Floats:
        return np.add.reduceat(values if cases is None else values * cases[order], starts)

    counts = rows if cases is None else np.add.reduceat(cases[order], starts)
    means = sum_over_cases(numbers) / counts
    squares = sum_over_cases(np.square(numbers - np.repeat(means, rows)))
    least = np.minimum.reduceat(numbers, starts)
    greatest = np.maximum.reduceat(numbers, starts)
    block[:, present] = counts, means, squares, least, greatest
    return block
