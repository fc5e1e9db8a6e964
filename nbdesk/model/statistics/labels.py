"""The classes of the training rows."""

from dataclasses import dataclass, field, replace

import numpy as np

from nbdesk.model.settings import Settings
from nbdesk.notices import Refusal
from nbdesk.notices.training import no_class_column, no_rows, one_class, too_many_classes
from nbdesk.table import Rows, Table, limits
from nbdesk.table.column import Codes, narrow
from nbdesk.table.values import values_of


@dataclass(frozen=True, eq=False)
class Labels:
    names: tuple[str, ...]
    of_row: Codes
    """Each row's place in `names`. A row that is not trained on has the place after the last."""
    sizes: Rows
    _sorted: dict[int, tuple[Rows, Rows]] = field(default_factory=dict, init=False, repr=False)

    def __len__(self) -> int:
        return len(self.names)

    @property
    def trained(self) -> int:
        return int(self.sizes.sum())

    @property
    def unlabelled(self) -> Rows:
        return np.flatnonzero(self.of_row == len(self))

    def sample(self, most: int) -> Rows:
        """The trained rows or, of more than `most`, always the same random ones."""
        rows = np.flatnonzero(self.of_row < len(self))
        return (
            rows if len(rows) <= most else np.sort(np.random.default_rng(0).choice(rows, most, replace=False))
        )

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
        return _keeping(left, [self.names[place] for place in left], of_row, np.append(sizes, 0))


def labels_of(table: Table, settings: Settings) -> Labels:
    """Refuses a table that cannot be trained on yet, with what it needs."""
    if settings.class_column is None:
        raise Refusal(no_class_column())
    column = table[settings.class_column]
    name = column.name
    if column.packed and len(np.unique(column.packed.values[:100_000])) > limits.CLASSES:
        raise Refusal(too_many_classes(column=name, limit=limits.CLASSES))
    values = values_of(column, settings.reading)
    counts = values.counts()
    present = np.flatnonzero(counts[1:]) + 1
    if len(present) > limits.CLASSES:
        raise Refusal(too_many_classes(column=name, limit=limits.CLASSES))
    if len(present) == 0:
        raise Refusal(no_rows(column=name))
    if len(present) == 1:
        raise Refusal(one_class(column=name, value=values.label(present[0])))
    present = values.in_order(present)
    return _keeping(present, values.labels(present), values.ids, counts)


def _keeping(kept: Rows, names: list[str], ids: Codes, counts: Rows) -> Labels:
    places = np.full(len(counts), len(kept))
    places[kept] = np.arange(len(kept))
    return Labels(tuple(names), narrow(places, len(kept) + 1)[ids], counts[kept])
