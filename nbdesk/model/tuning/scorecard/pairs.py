"""Finds the pairs of columns that would explain most of what the scores still get wrong.

The rows that share a pair of values have summed errors g and summed variances h. An adjustment for
them would gain about g² / (h + pull). By chance alone that is h / (h + pull), with twice its square
as variance. A pair is wanted if its gain over all its cells and classes is well above chance.
"""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from itertools import combinations

import numpy as np

from nbdesk.model.tuning.descent import loss_and_errors
from nbdesk.notices import Progress
from nbdesk.table import ColumnId, Rows
from nbdesk.table.column import Floats

MOST_VALUES = 24
"""A column with more values is not paired."""
_MOST_CELLS = 100
_MOST_SEARCHED_VALUES = 300
_PULL = 2.0
_DEVIATIONS = 3.0


@dataclass(frozen=True, eq=False)
class Side:
    """A column as it would enter a pair."""

    column: ColumnId
    value_of_row: Rows
    """Numbered from 0; −1 where the row has no value that scores."""

    @property
    def size(self) -> int:
        return int(self.value_of_row.max()) + 1


class PairSearch:
    def __init__(self, sides: Sequence[Side], truth: Rows, progress: Progress) -> None:
        """Of a wide table, only the first `sides` are searched."""
        values_so_far = np.cumsum([each.size for each in sides])
        self._sides = sides[: int((values_so_far <= _MOST_SEARCHED_VALUES).sum())]
        self._sizes = [each.size for each in self._sides]
        self._truth = truth
        self._progress = progress
        has_value = [each.value_of_row[:, None] == np.arange(each.size) for each in self._sides]
        self._one_hot = np.hstack([np.zeros((len(truth), 0)), *has_value], dtype=np.float32)

    def best(self, scores: Floats, taken: Collection[frozenset[ColumnId]]) -> list[frozenset[ColumnId]]:
        """The promising pairs that are not `taken`, the best first. `scores` is rows × classes."""
        if len(self._sides) < 2:
            return []
        promise = self._promise(scores)
        found = {}
        for first, second in combinations(range(len(self._sides)), 2):
            if promise[first, second] > 0 and self._sizes[first] * self._sizes[second] <= _MOST_CELLS:
                pair = frozenset((self._sides[first].column, self._sides[second].column))
                found[pair] = promise[first, second]
        return sorted((pair for pair in found if pair not in taken), key=lambda pair: -found[pair])

    def _promise(self, scores: Floats) -> Floats:
        """Sides × sides: by how much the gain exceeds what chance could give."""
        _loss, errors = loss_and_errors(np.ascontiguousarray(scores.T), self._truth)
        gain = np.zeros((len(self._sides), len(self._sides)))
        by_chance = np.zeros_like(gain)
        variance = np.zeros_like(gain)
        # Of two classes, the second's errors are the first's with the other sign.
        for of_class in errors[:1] if len(errors) == 2 else errors:
            self._progress(0)
            # An error is p or p − 1, so this is p(1 − p).
            h = self._summed_by_cell(np.abs(of_class) * (1 - np.abs(of_class)))
            g = self._summed_by_cell(of_class)
            gain += self._summed_by_pair(g * g / (h + _PULL))
            by_chance += self._summed_by_pair(h / (h + _PULL))
            variance += self._summed_by_pair(2 * np.square(h / (h + _PULL)))
        return np.asarray(gain - by_chance - _DEVIATIONS * np.sqrt(variance) - 1)

    def _summed_by_cell(self, of_rows: Floats) -> Floats:
        return np.asarray(self._one_hot.T @ (self._one_hot * of_rows.astype(np.float32)[:, None]))

    def _summed_by_pair(self, of_cells: Floats) -> Floats:
        starts = np.cumsum([0, *self._sizes[:-1]])
        return np.asarray(np.add.reduceat(np.add.reduceat(of_cells, starts, 0), starts, 1))
