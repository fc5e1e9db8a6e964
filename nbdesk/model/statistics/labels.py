"""The classes of the training rows, and how many cases each row stands for."""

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
    """The cases of each class."""
    cases: Rows | None = None
    """Of each row, in a frequency table. None where every row is one case."""
    uncounted: Rows = field(default_factory=lambda: np.zeros(0, np.intp))
    """The rows that have a class, but stand for no case."""
    _sorted: dict[int, tuple[Rows, Rows]] = field(default_factory=dict, init=False, repr=False)
    _changes: list[tuple[Codes, Rows]] = field(default_factory=list, init=False, repr=False)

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
        return np.setdiff1d(np.flatnonzero(self.of_row == len(self)), self.uncounted, assume_unique=True)

    def cases_of(self, rows: Rows | Mask | slice) -> Rows | None:
        return None if self.cases is None else self.cases[rows]

    def sample_of_rows(self, most: int) -> Rows:
        """The trained rows or, of more than `most`, always the same random ones."""
        rows = np.flatnonzero(self.is_trained)
        return rows[_sample(len(rows), most)]

    def sample(self, most: int) -> Rows:
        """The same for cases. A row is listed once for each of its cases that is drawn."""
        if self.cases is None:
            return self.sample_of_rows(most)
        rows = np.flatnonzero(self.is_trained)
        ends = np.cumsum(self.cases[rows])
        return rows[np.searchsorted(ends, _sample(self.trained, most), "right")]

    def sorted_block(self, rows: slice) -> tuple[Rows, Rows]:
        """The trained rows of a block in order of class, and where each class ends among them."""
        if rows.start not in self._sorted:
            block = self.of_row[rows]
            ends = np.cumsum(np.bincount(block, minlength=len(self) + 1)[:-1])
            self._sorted[rows.start] = np.argsort(block, kind="stable")[: ends[-1]], ends
        return self._sorted[rows.start]

    def changed_since(self, earlier: Codes) -> Rows:
        """The rows that had another class in an `earlier` `of_row`. Every column asks, so it is kept."""
        if earlier is self.of_row:
            return np.zeros(0, np.intp)
        for known, changed in self._changes:
            if known is earlier:
                return changed
        changed = np.flatnonzero(earlier != self.of_row)
        self._changes[:] = [(earlier, changed)]
        return changed

    def without(self, rows: Rows | slice, cases: Rows | None = None) -> "Labels":
        """The classes when some rows, or so many `cases` of each, are held out. An emptied class is gone."""
        sizes = self.sizes - sums_by(self.of_row[rows], cases, len(self) + 1)[:-1]
        of_row = self.of_row.copy()
        cases_left = None
        if self.cases is None:
            of_row[rows] = len(self)
        else:
            cases_left = self.cases.copy()
            cases_left[rows] -= 1 if cases is None else cases
            of_row[cases_left == 0] = len(self)
        if sizes.all():
            return replace(self, of_row=of_row, sizes=sizes, cases=cases_left)
        left = np.flatnonzero(sizes)
        names = [self.names[class_index] for class_index in left]
        return replace(labels_from(left, names, of_row, np.append(sizes, 0)), cases=cases_left)


def labels_from(kept: Rows, names: list[str], ids: Codes, counts: Rows) -> Labels:
    """`ids` has a value for each row, and `counts` the cases of each value. The `kept` are the classes."""
    class_of_id = np.full(len(counts), len(kept))
    class_of_id[kept] = np.arange(len(kept))
    return Labels(tuple(names), narrow(class_of_id, len(kept) + 1)[ids], counts[kept])


def sums_by(groups: Codes, cases: Rows | None, size: int) -> Rows:
    """The cases in each of `size` groups, given each row's group."""
    return np.bincount(groups, cases, size).astype(np.intp, copy=False)


def _sample(count: int, most: int) -> Rows:
    if count <= most:
        return np.arange(count)
    return np.sort(np.random.default_rng(0).choice(count, most, replace=False))
