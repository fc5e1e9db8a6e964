"""Which rows the editor shows, and in what order. It is a view: the table and the model never see it."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from nbdesk.document import State
from nbdesk.table import Rows
from nbdesk.table.column import Floats, Mask
from nbdesk.table.measures import measures_of
from nbdesk.table.values import values_of


@dataclass(frozen=True, eq=False)
class RowView:
    """As in a spreadsheet, rows stay where they are when they are edited, and new rows are shown."""

    ids: Rows
    order: Rows | None = None
    sorted_by: tuple[str, bool] | None = None
    """A column, and whether it descends."""
    filters: tuple[tuple[str | None, str, Mask], ...] = ()
    """The column (None for the rows behind a count), a description, and the rows that pass."""

    @cached_property
    def rows(self) -> Rows | None:
        """The table's row at each line of the view; None if that is simply every row in turn."""
        if not self.filters:
            return self.order
        shown = np.logical_and.reduce([passing for _, _, passing in self.filters])
        return np.flatnonzero(shown) if self.order is None else self.order[shown[self.order]]

    def __len__(self) -> int:
        return len(self.ids if self.rows is None else self.rows)

    def rows_at(self, lines: Rows) -> Rows:
        return lines if self.rows is None else self.rows[lines]

    def row_at(self, line: int) -> int:
        return line if self.rows is None else int(self.rows[line])

    def line_of(self, row: int) -> int | None:
        lines = [row] if self.rows is None else np.flatnonzero(self.rows == row).tolist()
        return lines[0] if lines else None

    def filtered(self, column: str | None, description: str, passing: Mask | None) -> "RowView":
        others = tuple(entry for entry in self.filters if entry[0] != column)
        return replace(self, filters=others if passing is None else (*others, (column, description, passing)))

    def following(self, ids: Rows) -> "RowView":
        """The same view after rows have come or gone. A new row stands after its neighbour."""
        if ids is self.ids:
            return self
        if (self.order is None and not self.filters) or not len(self.ids):
            return RowView(ids)
        old_row = np.full(max(int(self.ids.max()), int(ids.max(initial=0))) + 1, -1)
        old_row[self.ids] = np.arange(len(self.ids))
        was = old_row[ids]
        order = None
        if self.order is not None:
            new_row = np.full(len(self.ids), -1)
            new_row[was[was >= 0]] = np.flatnonzero(was >= 0)
            order = new_row[self.order]
            order = order[order >= 0]
            line = np.full(len(ids) + 1, -1)
            line[order] = np.arange(len(order))
            neighbour = np.maximum.accumulate(np.where(was >= 0, np.arange(len(ids)), -1))
            added = np.flatnonzero(was < 0)
            order = np.insert(order, line[neighbour[added]] + 1, added)
        filters = tuple((column, text, passing[was] | (was < 0)) for column, text, passing in self.filters)
        return RowView(ids, order, self.sorted_by, filters)


def sorted_rows(state: State, name: str, descending: bool) -> Rows:
    """Numbers by size, then words (Chinese by pinyin, as GB 18030 orders common characters); blanks last."""
    column = state.table[name]
    reading = state.settings.reading
    measures = measures_of(column, reading)
    keys: Floats = measures.values
    if measures.misfits.any() and not state.settings.columns[column.id].kind.is_numeric:
        values = values_of(column, reading)
        words = [key.casefold().encode("gb18030", "replace") for key in values.value_keys()]
        ranks = np.argsort(sorted(range(len(words)), key=words.__getitem__)).astype(float)
        ranks[0] = np.nan
        sign = -1 if descending else 1
        return np.lexsort((sign * ranks[values.ids], sign * np.where(measures.misfits, np.inf, keys)))
    return np.argsort(-keys if descending else keys, kind="stable")
