"""The classes of the training rows."""

from dataclasses import dataclass, field, replace

import numpy as np

from nbdesk.table import Rows
from nbdesk.table.column import Codes, Mask, narrow


@dataclass(frozen=True, eq=False)
class Labels:
    names: tuple[str, ...]
    of_row: Codes
    """Each row's index into `names`. A row that is not trained on has the index after the last."""
    sizes: Rows
    _sorted: dict[int, tuple[Rows, Rows]] = field(default_factory=dict, init=False, repr=False)

    def __len__(self) -> int:
        return len(self.names)

    @property
    def trained(self) -> int:
        return int(self.sizes.sum())

    @property
    def is_trained(self) -> Mask:
        return self.of_row < len(self)

    @property
    def unlabelled(self) -> Rows:
        return np.flatnonzero(self.of_row == len(self))

    def sample(self, most: int) -> Rows:
        """The trained rows or, of more than `most`, always the same random ones."""
        rows = np.flatnonzero(self.is_trained)
        if len(rows) <= most:
            return rows
        return np.sort(np.random.default_rng(0).choice(rows, most, replace=False))

    def sorted_block(self, rows: slice) -> tuple[Rows, Rows]:
        """The trained rows of a block in order of class, and where each class ends among them."""
        if rows.start not in self._sorted:
            block = self.of_row[rows]
            ends = np.cumsum(np.bincount(block, minlength=len(self) + 1)[:-1])
            self._sorted[rows.start] = np.argsort(block, kind="stable")[: ends[-1]], ends
        return self._sorted[rows.start]

    def without(self, rows: Rows) -> "Labels":
        """The classes when some rows are held out; one that has no row left is gone."""
        of_row = self.of_row.copy()
        of_row[rows] = len(self)
        sizes = self.sizes - np.bincount(self.of_row[rows], minlength=len(self) + 1)[:-1]
        if sizes.all():
            return replace(self, of_row=of_row, sizes=sizes)
        left = np.flatnonzero(sizes)
        return labels_from(
            left, [self.names[class_index] for class_index in left], of_row, np.append(sizes, 0)
        )


def labels_from(kept: Rows, names: list[str], ids: Codes, counts: Rows) -> Labels:
    """`ids` has a value for each row, and `counts` the rows of each value. The `kept` are the classes."""
    class_of_id = np.full(len(counts), len(kept))
    class_of_id[kept] = np.arange(len(kept))
    return Labels(tuple(names), narrow(class_of_id, len(kept) + 1)[ids], counts[kept])
