"""Count, mean, spread and range of a column's numbers in each class.

They are kept per block of rows and merged. An edit recomputes its own block: subtracting a
mistyped 13800138000 from a running variance would leave nothing but rounding error.
"""

from dataclasses import dataclass

import numpy as np

from nbdesk.model.statistics.labels import Labels
from nbdesk.table.column import Codes, Floats

BLOCK = 1 << 15


@dataclass(frozen=True, eq=False)
class Moments:
    values: Floats
    class_of_row: Codes
    blocks: Floats
    """Blocks × (count, mean, squared deviations, least, greatest) × classes."""

    def merged(self) -> tuple[Floats, Floats, Floats, Floats, Floats]:
        counts, means, squares, least, greatest = self.blocks.transpose(1, 0, 2)
        count = counts.sum(0)
        mean = (counts / np.maximum(count, 1) * means).sum(0)
        spread = (squares + counts * (means - mean) ** 2).sum(0)
        return count, mean, spread, least.min(0), greatest.max(0)


def moments(values: Floats, classes: Labels, before: Moments | None = None) -> Moments:
    starts = range(0, len(values), BLOCK)
    blocks = np.empty((len(starts), 5, len(classes)))
    if before and (len(before.values) != len(values) or before.blocks.shape != blocks.shape):
        before = None
    for number, start in enumerate(starts):
        rows = slice(start, start + BLOCK)
        if (
            before
            and np.array_equal(before.class_of_row[rows], classes.of_row[rows])
            and (before.values is values or before.values[rows].tobytes() == values[rows].tobytes())
        ):
            blocks[number] = before.blocks[number]
        else:
            blocks[number] = _block(values[rows], *classes.sorted_block(rows))
    return Moments(values, classes.of_row, blocks)


def _block(values: Floats, order: Codes, ends: Codes) -> Floats:
    block = np.zeros((5, len(ends)))
    block[3], block[4] = np.inf, -np.inf
    values = values.take(order)
    if (missing := np.isnan(values)).any():
        ends = np.append(0, np.cumsum(~missing))[ends]
        values = values[~missing]
    counts = np.diff(ends, prepend=0)
    if len(values):
        present = counts > 0
        starts, counts = (ends - counts)[present], counts[present]
        means = np.add.reduceat(values, starts) / counts
        squares = np.add.reduceat(np.square(values - np.repeat(means, counts)), starts)
        least, greatest = np.minimum.reduceat(values, starts), np.maximum.reduceat(values, starts)
        block[:, present] = counts, means, squares, least, greatest
    return block
