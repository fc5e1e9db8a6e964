"""Finds each old row in the file as it is now. A file has no row ids, so this goes by the cells.

The surest evidence comes first: equal rows among equal neighbours, equal rows anywhere, an ID, the
user's own version of a row, the same place, and all cells but one. Whatever could as well be another
row is marked as not sure, so that it can be named.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from nbdesk.document.merge.pairing import NOWHERE, Pairing
from nbdesk.table import Table
from nbdesk.table.attributes import ColumnId
from nbdesk.table.checksums import (
    Checksums,
    cell_checksums,
    equal_pairs,
    row_checksums,
    scrambled,
    times_in,
    unique_pairs,
)
from nbdesk.table.column import Floats, Mask, Rows

_STRETCHES = (16, 4)
"""In a table of few values no row is unique, but a stretch of this many is."""
_MOST_PATTERNS = 100
"""Ways of leaving cells blank that are tried, each of which is a pass over the file's new rows."""


@dataclass(frozen=True)
class RowMatches:
    partners: Rows
    """The new row of each old row."""
    is_sure: Mask
    is_unchanged: Mask
    twins: Rows
    """The new row of each row that the user added."""
    namesakes: Rows = field(default_factory=lambda: np.zeros(0, np.intp))
    """Which of the added rows have the ID of a new row that is unlike them."""


def match_rows(old: Table, new: Table, changed: Table, origins: Rows) -> RowMatches:
    """`changed` has the rows that the user edited or added, and `origins` their old rows or NOWHERE."""
    columns = [column.id for column in new.columns if column.id in old]
    if not (columns and len(new)):
        nothing = np.zeros(len(old), bool)
        return RowMatches(np.full(len(old), NOWHERE), nothing, nothing, origins[origins == NOWHERE])
    return _Matcher(old, new, columns).match(changed, origins)


class _Matcher:
    def __init__(self, old: Table, new: Table, columns: list[ColumnId]) -> None:
        self._old = old
        self._new = new
        self._columns = columns
        self._pairing = Pairing(len(old), len(new))
        self._key = _key_column(old, new, columns)
        self._is_key_sure = True
        self._is_key_position = False
        self._namesakes = np.zeros(0, np.intp)
        self._old_sums = _checksums(old, columns)
        self._new_sums = _checksums(new, columns)
        if self._key is not None and len(columns) > 1:
            self._look_for_renumbering(self._key)

    def match(self, changed: Table, origins: Rows) -> RowMatches:
        pairing = self._pairing
        self._pair_in_order()
        self._pair_moved()
        is_unchanged = pairing.partners != NOWHERE
        self._doubt_among_equals()
        self._pair_by_key(least_agreement=0.5)
        twins = self._pair_with_own_version(changed, origins)
        self._pair_by_key(least_agreement=0)
        self._pair_in_place()
        self._pair_but_for_one_cell()
        # A row that was edited in the file could be any of its equals that were moved.
        is_like_a_doubt = np.isin(self._old_sums, self._old_sums[is_unchanged & ~pairing.is_sure])
        pairing.is_sure[is_like_a_doubt & ~is_unchanged] = False
        return RowMatches(pairing.partners, pairing.is_sure, is_unchanged, twins, self._namesakes)

    def _look_for_renumbering(self, key: ColumnId) -> None:
        """1, 2, 3… may be IDs, or may be filled down afresh whenever a row comes or goes."""
        shorter = slice(min(len(self._old), len(self._new)))
        if not np.array_equal(
            cell_checksums(self._old[key])[shorter], cell_checksums(self._new[key])[shorter]
        ):
            return
        self._is_key_position = True
        others = [column for column in self._columns if column != key]
        old_sums = _checksums(self._old, others)
        new_sums = _checksums(self._new, others)
        found = len(equal_pairs(self._old_sums, self._new_sums)[0])
        found_without = len(equal_pairs(old_sums, new_sums)[0])
        missing = min(len(old_sums), len(new_sums)) - found
        self._is_key_sure = found_without == found
        if found_without - found > missing / 2:
            self._key = None
            self._columns = others
            self._old_sums = old_sums
            self._new_sums = new_sums

    def _pair_in_order(self) -> None:
        pairing = self._pairing
        pairing.continue_downwards(self._old_sums, self._new_sums)
        for length in _STRETCHES:
            if not (len(pairing.old_left) and len(pairing.new_left)):
                return
            old, new = unique_pairs(_stretches(self._old_sums, length), _stretches(self._new_sums, length))
            is_free = (pairing.partners[old] == NOWHERE) & ~pairing.is_taken[new]
            pairing.pair(old[is_free], new[is_free], True)
            pairing.continue_downwards(self._old_sums, self._new_sums)
        pairing.continue_upwards(self._old_sums, self._new_sums)

    def _pair_moved(self) -> None:
        pairing = self._pairing
        places = pairing.places_from_above()
        old, new = _among(pairing.old_left, pairing.new_left, self._old_sums, self._new_sums)
        sums = self._old_sums[old]
        is_sure = (times_in(sums, self._old_sums) == 1) & (times_in(sums, self._new_sums) == 1)
        pairing.pair(old, new, is_sure)
        if self._key is None:
            # It may instead have been edited where it stood, and another row made just like it.
            stayed = old[(places[old] != NOWHERE) & (places[old] != new)]
            stayed = stayed[~pairing.is_taken[places[stayed]]]
            pairing.is_sure[stayed[self._agreement(stayed, places[stayed]) >= 0.5]] = False

    def _doubt_among_equals(self) -> None:
        """Where equal rows stood together and some have gone, there is no telling which."""
        sums = self._old_sums
        runs = np.cumsum(sums != np.roll(sums, 1))
        self._pairing.is_sure[np.isin(runs, runs[self._pairing.old_left])] = False

    def _pair_by_key(self, least_agreement: float) -> None:
        if self._key is None:
            return
        old, new = _by_key(self._old, self._pairing.old_left, self._new, self._pairing.new_left, self._key)
        agreement = self._agreement(old, new)
        is_sure = (agreement >= 0.5) & self._is_key_sure
        if self._is_key_position:
            # The number of a row that was deleted may have been given to another.
            is_sure &= _agreement(self._old.take(old), self._new.take(new), self._others) > 0.5
        is_enough = agreement >= least_agreement
        self._pairing.pair(old[is_enough], new[is_enough], is_sure[is_enough])

    def _pair_with_own_version(self, changed: Table, origins: Rows) -> Rows:
        """The user may have made the same change in the file. A cell left blank here may be filled there."""
        pairing = self._pairing
        columns = [column for column in self._columns if column in changed]
        twins = np.full(len(changed), NOWHERE)
        is_added = origins == NOWHERE
        is_wanted = is_added.copy()
        is_wanted[~is_added] = pairing.partners[origins[~is_added]] == NOWHERE

        def take(own: Rows, new: Rows) -> None:
            twins[own] = new
            is_wanted[own] = False
            pairing.is_taken[new] = True

        def take_equal(own: Rows, compared: Sequence[ColumnId]) -> None:
            new = pairing.new_left
            here, there = equal_pairs(
                _checksums(changed.take(own), compared), _checksums(self._new.take(new), compared)
            )
            take(own[here], new[there])

        others = [column for column in columns if column != self._key]
        if columns:
            take_equal(np.flatnonzero(is_wanted), columns)
        if others and self._is_key_position:
            take_equal(np.flatnonzero(is_wanted & is_added), others)
        for own, filled in _by_filled_columns(changed, np.flatnonzero(is_wanted & is_added), columns):
            take_equal(own, filled)
        if self._key is not None and self._key in changed:
            own, new = _by_key(
                changed, np.flatnonzero(is_wanted & is_added), self._new, pairing.new_left, self._key
            )
            # Both sides may have given the next number to cases of their own.
            is_alike = _agreement(changed.take(own), self._new.take(new), others) > 0.5
            take(own[is_alike], new[is_alike])
            self._namesakes = np.searchsorted(np.flatnonzero(is_added), own[~is_alike])
        is_edited = ~is_added & (twins != NOWHERE)
        pairing.pair(origins[is_edited], twins[is_edited], True)
        return twins.compress(is_added)

    def _pair_in_place(self) -> None:
        pairing = self._pairing
        from_above = pairing.places_from_above()
        old = np.flatnonzero((from_above != NOWHERE) & (from_above == pairing.places_from_below()))
        agreement = self._agreement(old, from_above[old])
        # With an ID that differs it is more likely another row.
        is_sure = (agreement > 0.5) & (self._key is None)
        is_alike = agreement >= 0.5
        pairing.pair(old[is_alike], from_above[old[is_alike]], is_sure[is_alike])

    def _pair_but_for_one_cell(self) -> None:
        pairing = self._pairing
        old_rows = pairing.old_left
        new_rows = pairing.new_left
        old = self._old.take(old_rows)
        new = self._new.take(new_rows)
        for position, column in enumerate(self._columns):
            if column == self._key or len(self._columns) == 1:
                continue
            here, there = unique_pairs(
                self._old_sums[old_rows] - scrambled(cell_checksums(old[column]), position),
                self._new_sums[new_rows] - scrambled(cell_checksums(new[column]), position),
            )
            is_free = (pairing.partners[old_rows[here]] == NOWHERE) & ~pairing.is_taken[new_rows[there]]
            pairing.pair(old_rows[here[is_free]], new_rows[there[is_free]], False)

    def _agreement(self, old_rows: Rows, new_rows: Rows) -> Floats:
        return _agreement(self._old.take(old_rows), self._new.take(new_rows), self._columns)

    @property
    def _others(self) -> list[ColumnId]:
        return [column for column in self._columns if column != self._key]


def _agreement(one: Table, other: Table, columns: Sequence[ColumnId]) -> Floats:
    """For each row, the share of those cells that are equal."""
    equal = np.zeros(len(one))
    for column in columns:
        equal += cell_checksums(one[column]) == cell_checksums(other[column])
    return equal / max(len(columns), 1)


def _checksums(table: Table, columns: Sequence[ColumnId]) -> Checksums:
    return row_checksums((table[column] for column in columns), len(table))


def _stretches(sums: Checksums, length: int) -> Checksums:
    """A checksum of each row together with those that follow it."""
    count = max(len(sums) - length + 1, 0)
    stretches = np.zeros(count, np.uint64)
    for offset in range(length):
        stretches += scrambled(sums[offset : offset + count], offset)
    return stretches


def _among(old_rows: Rows, new_rows: Rows, old_sums: Checksums, new_sums: Checksums) -> tuple[Rows, Rows]:
    here, there = equal_pairs(old_sums[old_rows], new_sums[new_rows])
    return old_rows[here], new_rows[there]


def _key_column(old: Table, new: Table, columns: list[ColumnId]) -> ColumnId | None:
    """The first column that repeats no value, and by which most rows can be found again."""
    for column in columns:
        cells = old[column]
        if cells.text_counts()[1:].max(initial=0) > 1:
            continue
        filled = np.flatnonzero(cells.codes)
        sums = cell_checksums(cells)[filled]
        if len(np.unique(sums)) < len(sums):
            continue
        found, _new_rows = unique_pairs(sums, cell_checksums(new[column]))
        if len(found) > min(len(old), len(new)) / 2:
            return column
    return None


def _by_key(one: Table, rows: Rows, other: Table, other_rows: Rows, key: ColumnId) -> tuple[Rows, Rows]:
    rows = rows[one[key].codes[rows] != 0]
    here, there = unique_pairs(
        cell_checksums(one[key].take(rows)), cell_checksums(other[key].take(other_rows))
    )
    return rows[here], other_rows[there]


def _by_filled_columns(
    table: Table, rows: Rows, columns: list[ColumnId]
) -> list[tuple[Rows, list[ColumnId]]]:
    """Groups of rows that have the same cells blank, with their other columns, if those are the most."""
    if not columns:
        return []
    is_filled = np.column_stack([table[column].codes[rows] != 0 for column in columns])
    patterns, groups, sizes = np.unique(is_filled, axis=0, return_inverse=True, return_counts=True)
    return [
        (rows[groups == group], [columns[position] for position in np.flatnonzero(patterns[group])])
        for group in np.argsort(-sizes)[:_MOST_PATTERNS]
        if 0.5 < patterns[group].mean() < 1
    ]
