"""The parts of a scorecard while it is learned, each over the same sample of the training rows."""

from dataclasses import dataclass

import numpy as np

from nbdesk.model.likelihoods.counted import Counted
from nbdesk.model.statistics.counts import BLANK
from nbdesk.table import ColumnId, Rows
from nbdesk.table.column import Codes, Floats

_MOST_ADJUSTED = 200
"""Of a column with more values, the rarer ones have only their counts."""


@dataclass(frozen=True, eq=False)
class TablePart:
    """A column of values or ranges, or a pair of such columns."""

    columns: tuple[ColumnId, ...]
    counted: Counted
    slots: Rows
    """The slots of `counted` that occur in the sample."""
    position_of_row: Rows
    """Where each row's slot stands in `slots`."""
    shares: Floats
    """Each slot's share of the rows that score; 0 for a blank that does not."""
    steps: tuple[Rows, Rows]
    """A sparse 0/1 matrix of slots × unknowns, as row and column indices.

    A slot's adjustment is the sum of its unknowns.
    """

    @classmethod
    def of(cls, columns: tuple[ColumnId, ...], counted: Counted, slot_of_row: Codes) -> "TablePart":
        slots, position_of_row, sizes = np.unique(slot_of_row, return_inverse=True, return_counts=True)
        sizes *= counted.seen[slots]
        steps = _running_steps(slots) if counted.cuts else _own_steps(sizes)
        return cls(
            columns, counted, slots.astype(np.intp), position_of_row, sizes / max(sizes.sum(), 1), steps
        )

    @property
    def is_pair(self) -> bool:
        return len(self.columns) == 2

    @property
    def unknowns(self) -> int:
        """How many unknowns it has for each class."""
        return int(self.steps[1].max()) + 1

    @property
    def answered(self) -> Floats:
        """1 for each row that it scores, else 0."""
        return np.asarray(self.shares[self.position_of_row] > 0, float)


def _own_steps(sizes: Rows) -> tuple[Rows, Rows]:
    """Each value's adjustment is an unknown of its own."""
    commonest = np.argsort(-sizes, kind="stable")[:_MOST_ADJUSTED]
    return commonest, np.arange(len(commonest))


def _running_steps(slots: Rows) -> tuple[Rows, Rows]:
    """A range's adjustment is that of the range below, plus a step. So neighbours are pulled together."""
    includes = np.tri(len(slots), dtype=bool)
    includes[1:, 0] = slots[0] != BLANK
    positions, unknowns = np.nonzero(includes)
    return positions, unknowns


@dataclass(frozen=True, eq=False)
class SlopePart:
    columns: tuple[ColumnId]
    distances: Floats
    """Of each row's number from the origin, in units; 0 for a blank."""
    origin: float
    unit: float
    """The root mean square of those distances, so that the pull does not depend on the column's scale."""


@dataclass(frozen=True, eq=False)
class WeighedPart:
    """A column of texts or choices, which gives an item many factors. They share one weight."""

    columns: tuple[ColumnId]
    logs: Floats
    """Rows × classes, each row by the counts of all the others."""


Part = TablePart | SlopePart | WeighedPart
