"""Finds each old row in the file as it is now. A file has no row ids, so this goes by the cells.

The surest evidence comes first: equal rows among equal neighbours, equal rows anywhere, an ID, the
user's own version of a row, the same place, and all cells but one. Whatever could as well be another
row is marked as not sure, so that it can be named.
"""

from dataclasses import dataclass, field

import numpy as np

from nbdesk.document.merge.comparing import HALF, agreement, checksums_of
from nbdesk.document.merge.key import find_key
from nbdesk.document.merge.pairing import NOWHERE, Pairing, gathered_rows
from nbdesk.document.merge.twins import find_twins
from nbdesk.table import Table
from nbdesk.table.attributes import ColumnId
from nbdesk.table.checksums import (
    Checksums,
    cell_checksums,
    equal_pairs,
    scrambled,
    times_in,
    unique_pairs,
)
from nbdesk.table.column import Floats, Mask, Rows

_STRETCHES = (16, 4)
"""In a table of few values no row is unique, but a run of this many rows is."""


@dataclass(frozen=True)
class RowMatches:
    partners: Rows
    """The new row of each old row."""
    is_sure: Mask
    is_unchanged: Mask
    twins: Rows
    """For each row that the user added, the same row in the file, or NOWHERE."""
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
        self._pairing = Pairing(len(old), len(new))
        key = find_key(old, new, columns)
        self._key = None if key and key.is_renumbered else key
        self._others = [column for column in columns if not (key and column == key.column)]
        self._columns = columns if self._key else self._others
        self._old_sums = checksums_of(old, self._columns)
        self._new_sums = checksums_of(new, self._columns)

    def match(self, changed: Table, origins: Rows) -> RowMatches:
        pairing = self._pairing
        self._pair_in_order()
        self._pair_moved()
        is_unchanged = pairing.partners != NOWHERE
        self._doubt_among_equals()
        self._pair_by_key(least_agreement=HALF)
        twins = self._pair_with_own_version(changed, origins)
        self._pair_by_key(least_agreement=0)
        self._pair_in_place()
        self._pair_but_for_one_cell()
        # A row that was edited in the file could be any of its equals that were moved.
        is_like_a_doubt = np.isin(self._old_sums, self._old_sums[is_unchanged & ~pairing.is_sure])
        pairing.is_sure[is_like_a_doubt & ~is_unchanged] = False
        namesakes = self._namesakes(changed.take(np.flatnonzero(origins == NOWHERE)), twins)
        return RowMatches(pairing.partners, pairing.is_sure, is_unchanged, twins, namesakes)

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
        here, there = equal_pairs(self._old_sums[pairing.old_left], self._new_sums[pairing.new_left])
        old = pairing.old_left[here]
        new = pairing.new_left[there]
        sums = self._old_sums[old]
        is_sure = (times_in(sums, self._old_sums) == 1) & (times_in(sums, self._new_sums) == 1)
        pairing.pair(old, new, is_sure)
        if self._key is None:
            # It may instead have been edited where it stood, and another row made just like it.
            stayed = old[(places[old] != NOWHERE) & (places[old] != new)]
            stayed = stayed[~pairing.is_taken[places[stayed]]]
            pairing.is_sure[stayed[self._agreement(stayed, places[stayed]) >= HALF]] = False

    def _doubt_among_equals(self) -> None:
        """Where equal rows stood together and some have gone, there is no telling which."""
        sums = self._old_sums
        runs = np.cumsum(sums != np.roll(sums, 1))
        self._pairing.is_sure[np.isin(runs, runs[self._pairing.old_left])] = False

    def _pair_by_key(self, least_agreement: float) -> None:
        if (key := self._key) is None:
            return
        old, new = key.pairs(self._old, self._pairing.old_left, self._new, self._pairing.new_left)
        shares = self._agreement(old, new)
        is_sure = (shares >= HALF) & (key.moved_share == 0)
        if key.is_row_number:
            # The number of a row that was deleted may have been given to another.
            is_sure &= agreement(self._old.take(old), self._new.take(new), self._others) > HALF
        is_enough = shares >= least_agreement
        self._pairing.pair(old[is_enough], new[is_enough], is_sure[is_enough])

    def _pair_with_own_version(self, changed: Table, origins: Rows) -> Rows:
        """Pairs rows that were changed alike in both places. Returns the twins of the added rows."""
        pairing = self._pairing
        is_added = origins == NOWHERE
        rows = np.flatnonzero(is_added | (gathered_rows(pairing.partners, origins) == NOWHERE))
        left = pairing.new_left
        found = find_twins(changed.take(rows), is_added[rows], self._new.take(left), self._columns, self._key)
        twins = np.full(len(changed), NOWHERE)
        twins[rows] = gathered_rows(left, found.partners)
        pairing.is_taken[twins[twins != NOWHERE]] = True
        is_edited = ~is_added & (twins != NOWHERE)
        pairing.pair(origins[is_edited], twins[is_edited], True)
        return twins.compress(is_added)

    def _namesakes(self, added: Table, twins: Rows) -> Rows:
        if self._key is None or self._key.column not in added:
            return np.zeros(0, np.intp)
        return self._key.pairs(added, np.flatnonzero(twins == NOWHERE), self._new, self._pairing.new_left)[0]

    def _pair_in_place(self) -> None:
        """Pairs a row with the one that stands in its place between paired neighbours, if they are alike."""
        pairing = self._pairing
        from_above = pairing.places_from_above()
        old = np.flatnonzero((from_above != NOWHERE) & (from_above == pairing.places_from_below()))
        shares = self._agreement(old, from_above[old])
        # With an ID that differs it is more likely another row.
        is_sure = (shares > HALF) & (self._key is None)
        is_alike = shares >= HALF
        pairing.pair(old[is_alike], from_above[old[is_alike]], is_sure[is_alike])

    def _pair_but_for_one_cell(self) -> None:
        """A row's checksum is a sum over its cells, so one cell is left out by subtracting it."""
        pairing = self._pairing
        old_rows = pairing.old_left
        new_rows = pairing.new_left
        old = self._old.take(old_rows)
        new = self._new.take(new_rows)
        for position, column in enumerate(self._columns):
            if column not in self._others or len(self._columns) == 1:
                continue
            here, there = unique_pairs(
                self._old_sums[old_rows] - scrambled(cell_checksums(old[column]), position),
                self._new_sums[new_rows] - scrambled(cell_checksums(new[column]), position),
            )
            is_free = (pairing.partners[old_rows[here]] == NOWHERE) & ~pairing.is_taken[new_rows[there]]
            pairing.pair(old_rows[here[is_free]], new_rows[there[is_free]], False)

    def _agreement(self, old_rows: Rows, new_rows: Rows) -> Floats:
        return agreement(self._old.take(old_rows), self._new.take(new_rows), self._columns)


def _stretches(sums: Checksums, length: int) -> Checksums:
    """A checksum of each row together with those that follow it."""
    count = max(len(sums) - length + 1, 0)
    stretches = np.zeros(count, np.uint64)
    for offset in range(length):
        stretches += scrambled(sums[offset : offset + count], offset)
    return stretches
