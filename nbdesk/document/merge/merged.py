"""The merged table: the file as it is now, with the user's changes made to it again.

Where both changed the same thing the file wins, and `losses.py` names that.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from nbdesk.document.merge.own_changes import OwnChanges
from nbdesk.document.merge.pairing import NOWHERE, gathered_rows
from nbdesk.document.merge.rows import RowMatches, match_rows
from nbdesk.table import Table
from nbdesk.table.attributes import ColumnId
from nbdesk.table.checksums import cell_checksums
from nbdesk.table.column import Column, Mask, Rows


@dataclass(frozen=True, eq=False)
class Merge:
    """The three tables' columns already share their identities."""

    old: Table
    new: Table
    own: Table
    changes: OwnChanges

    @cached_property
    def matches(self) -> RowMatches:
        rows = self.changes.rows
        return match_rows(self.old, self.new, self.own.take(rows), self.changes.origins[rows])

    @cached_property
    def new_rows(self) -> Rows:
        """The new row of each own row."""
        new_rows = gathered_rows(self.matches.partners, self.changes.origins)
        new_rows[self.changes.added] = self.matches.twins
        return new_rows

    @cached_property
    def kept_added(self) -> Rows:
        """The added rows that the file does not have. With none of their columns left, they go."""
        if not any(column.id in self.new for column in self.own.columns):
            return np.zeros(0, np.intp)
        return self.changes.added.compress(self.matches.twins == NOWHERE)

    @cached_property
    def layout(self) -> tuple[Rows, Rows]:
        """For each merged row, its new row and its own row. Either may be NOWHERE."""
        is_in_file = self.new_rows != NOWHERE
        own_of_new = np.full(len(self.new), NOWHERE)
        own_of_new[self.new_rows[is_in_file]] = np.flatnonzero(is_in_file)
        deleted = self.changes.deleted
        still_deleted = self.matches.partners[deleted[self.matches.is_unchanged[deleted]]]
        new_rows = np.delete(np.arange(len(self.new)), still_deleted)
        places = np.searchsorted(new_rows, self._followed_rows(), "right")
        return np.insert(new_rows, places, NOWHERE), np.insert(own_of_new[new_rows], places, self.kept_added)

    def _followed_rows(self) -> Rows:
        """The new row that each added row comes after: its neighbour, or the last if it was at the end."""
        neighbours = np.flatnonzero((self.new_rows != NOWHERE) & (self.changes.origins != NOWHERE))
        followed = np.concatenate([[NOWHERE], self.new_rows[neighbours]])
        followed[-1] = len(self.new)
        return followed[np.searchsorted(neighbours, self.kept_added)]

    @cached_property
    def merged_rows(self) -> Rows:
        """The merged row of each own row."""
        _new_rows, own_rows = self.layout
        merged_rows = np.full(len(self.own), NOWHERE)
        merged_rows[own_rows[own_rows != NOWHERE]] = np.flatnonzero(own_rows != NOWHERE)
        return merged_rows

    def column(self, column: ColumnId) -> Column:
        new_rows, own_rows = self.layout
        if column not in self.new:
            return _gathered(self.own[column], own_rows)
        merged = _gathered(self.new[column], new_rows)
        if column not in self.own:
            return merged
        rows = self.changes.cells[column]
        rows = rows[self.merged_rows[rows] != NOWHERE]
        rows = rows[~self._is_changed_in_file(column, rows)]
        return merged.with_cells(self.merged_rows[rows], self.own[column].take(rows)) if len(rows) else merged

    def conflicts(self, column: ColumnId) -> Rows:
        """The own rows in which both sides changed that column, and not alike."""
        rows = self.changes.cells[column]
        rows = rows[self._is_changed_in_file(column, rows)]
        in_file = self.new[column].take(self.new_rows[rows])
        return rows.compress(cell_checksums(self.own[column].take(rows)) != cell_checksums(in_file))

    def _is_changed_in_file(self, column: ColumnId, own_rows: Rows) -> Mask:
        new_rows = self.new_rows[own_rows]
        now = _gathered(self.new[column], new_rows)
        was = Column.blank("", len(own_rows))
        if column in self.old:
            was = _gathered(self.old[column], self.changes.origins[own_rows])
        is_changed: Mask = (cell_checksums(now) != cell_checksums(was)) & (new_rows != NOWHERE)
        return is_changed


def _gathered(column: Column, rows: Rows) -> Column:
    """The cell in each of those rows, and a blank for NOWHERE."""
    return column.take(rows[rows != NOWHERE]).with_blank_rows(np.flatnonzero(rows == NOWHERE))
