"""Which rows a grid shows, and in what order. It is a view: the table and the model never see it."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np

from nbdesk.gui.grid.columns import GridColumn
from nbdesk.gui.grid.sorting import sorted_rows
from nbdesk.table import Rows
from nbdesk.table.column import Mask

Test = Callable[[GridColumn], Mask]


class Sorting(NamedTuple):
    key: Hashable
    descends: bool


class Filter(NamedTuple):
    key: Hashable
    """The key of its column. None for rows that were picked otherwise, such as those behind a count."""
    description: str
    passing: Mask
    test: Test | None = None
    """Finds the rows that pass anew."""


@dataclass(frozen=True, eq=False)
class RowView:
    """As in a spreadsheet, rows stay where they are when they are edited, and new rows are shown."""

    ids: Rows
    order: Rows | None = None
    sorted_by: Sorting | None = None
    filters: tuple[Filter, ...] = ()

    @cached_property
    def rows(self) -> Rows | None:
        """The table's row at each line of the view; None if that is simply every row in turn."""
        if not self.filters:
            return self.order
        shown = np.logical_and.reduce([each.passing for each in self.filters])
        return np.flatnonzero(shown) if self.order is None else self.order[shown[self.order]]

    @property
    def filters_text(self) -> str:
        return "; ".join(each.description for each in self.filters)

    def __len__(self) -> int:
        return len(self.ids if self.rows is None else self.rows)

    def rows_at(self, lines: Rows) -> Rows:
        return lines if self.rows is None else self.rows[lines]

    def row_at(self, line: int) -> int:
        return line if self.rows is None else int(self.rows[line])

    def line_of(self, row: int) -> int | None:
        lines = [row] if self.rows is None else np.flatnonzero(self.rows == row).tolist()
        return lines[0] if lines else None

    def all_rows(self) -> Rows:
        return self.rows_at(np.arange(len(self)))

    def sorted(self, column: GridColumn, descends: bool) -> "RowView":
        return replace(self, order=sorted_rows(column, descends), sorted_by=Sorting(column.key, descends))

    def filtered(self, column: GridColumn, description: str, test: Test) -> "RowView":
        """In place of any filter that the column has."""
        new = Filter(column.key, description, test(column), test)
        return replace(self, filters=(*self.unfiltered(column.key).filters, new))

    def unfiltered(self, key: Hashable) -> "RowView":
        return replace(self, filters=tuple(each for each in self.filters if each.key != key))

    def only(self, rows: Rows, description: str) -> "RowView":
        passing = np.zeros(len(self.ids), bool)
        passing[rows] = True
        return replace(self, filters=(Filter(None, description, passing),))

    def afresh(self, columns: Sequence[GridColumn]) -> "RowView":
        """Sorted and filtered as before, by what the columns hold now."""
        by_key = {column.key: column for column in columns}
        view = replace(self, filters=tuple(each for each in self.filters if each.test is None))
        for each in self.filters:
            if each.test and each.key in by_key:
                view = view.filtered(by_key[each.key], each.description, each.test)
        if self.sorted_by is None:
            return view
        if column := by_key.get(self.sorted_by.key):
            return view.sorted(column, self.sorted_by.descends)
        return replace(view, order=None, sorted_by=None)

    def following(self, ids: Rows) -> "RowView":
        """The same view after rows have come or gone. A new row stands after its neighbour."""
        if ids is self.ids:
            return self
        is_plain = self.order is None and not self.filters
        if is_plain or not len(self.ids):
            return RowView(ids)
        old_rows = _rows_of(ids, among=self.ids)
        is_added = old_rows < 0
        order = None if self.order is None else _carried_over(self.order, old_rows, len(self.ids))
        filters = tuple(each._replace(passing=each.passing[old_rows] | is_added) for each in self.filters)
        return RowView(ids, order, self.sorted_by, filters)


def _rows_of(ids: Rows, among: Rows) -> Rows:
    """Where each id stands in `among`; -1 for one that is not there."""
    row_of_id = np.full(max(int(among.max()), int(ids.max(initial=0))) + 1, -1)
    row_of_id[among] = np.arange(len(among))
    return row_of_id[ids]


def _carried_over(old_order: Rows, old_rows: Rows, old_count: int) -> Rows:
    """The same order in the new row numbers. `old_rows` has each new row's old number, or -1."""
    is_kept = old_rows >= 0
    new_rows = np.full(old_count, -1)
    new_rows[old_rows[is_kept]] = np.flatnonzero(is_kept)
    order = new_rows[old_order]
    order = order[order >= 0]

    # An added row follows the nearest kept row above it. With none, it finds the spare -1, and comes first.
    line_of_row = np.full(len(old_rows) + 1, -1)
    line_of_row[order] = np.arange(len(order))
    kept_above = np.maximum.accumulate(np.where(is_kept, np.arange(len(old_rows)), -1))
    added = np.flatnonzero(~is_kept)
    return np.insert(order, line_of_row[kept_above[added]] + 1, added)
