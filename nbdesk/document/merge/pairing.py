"""Which old rows have been found among the new, and where the others would stand."""

import numpy as np

from nbdesk.table.checksums import Checksums
from nbdesk.table.column import Mask, Rows

NOWHERE = -1


class Pairing:
    def __init__(self, old_count: int, new_count: int) -> None:
        self.partners = np.full(old_count, NOWHERE)
        """The new row of each old row."""
        self.is_sure = np.zeros(old_count, bool)
        self.is_taken = np.zeros(new_count, bool)

    @property
    def old_left(self) -> Rows:
        return np.flatnonzero(self.partners == NOWHERE)

    @property
    def new_left(self) -> Rows:
        return np.flatnonzero(~self.is_taken)

    def pair(self, old: Rows, new: Rows, is_sure: Mask | bool) -> None:
        self.partners[old] = new
        self.is_sure[old] = is_sure
        self.is_taken[new] = True

    def places_from_above(self) -> Rows:
        """Where each row that is left would be, had it kept its distance from the paired row above it."""
        return _places(self.partners, self.is_taken)

    def places_from_below(self) -> Rows:
        places = _places(self._upside_down(self.partners), self.is_taken[::-1])
        return self._upside_down(places)

    def _upside_down(self, new_rows: Rows) -> Rows:
        return np.where(new_rows == NOWHERE, NOWHERE, len(self.is_taken) - 1 - new_rows)[::-1]

    def continue_downwards(self, old: Checksums, new: Checksums) -> None:
        """Pairs the rows below the top, and below each paired row, for as long as they are equal."""
        places = self.places_from_above()
        is_equal = self._is_equal_at(places, old, new)
        rows = np.flatnonzero(_unbroken(is_equal, self.partners != NOWHERE))
        self.pair(rows, places[rows], True)

    def continue_upwards(self, old: Checksums, new: Checksums) -> None:
        places = self.places_from_below()
        is_equal = self._is_equal_at(places, old, new)
        rows = np.flatnonzero(_unbroken(is_equal[::-1], self.partners[::-1] != NOWHERE)[::-1])
        self.pair(rows, places[rows], True)

    def _is_equal_at(self, places: Rows, old: Checksums, new: Checksums) -> Mask:
        is_equal: Mask = places != NOWHERE
        is_equal[is_equal] = old[is_equal] == new[places[is_equal]]
        return is_equal


def _places(partners: Rows, is_taken: Mask) -> Rows:
    rows = np.arange(len(partners))
    is_paired = partners != NOWHERE
    above = _latest(is_paired)
    places = np.where(above == NOWHERE, NOWHERE, partners[above]) + rows - above
    is_free = np.append(~is_taken, False)[np.minimum(places, len(is_taken))]
    return np.where(_unbroken(is_free, is_paired), places, NOWHERE)


def _unbroken(holds: Mask, is_paired: Mask) -> Mask:
    """The unpaired rows for which `holds` is true all the way down from the paired row above."""
    latest_failure = _latest(~holds & ~is_paired)
    return ~is_paired & (latest_failure <= _latest(is_paired))


def _latest(mask: Mask) -> Rows:
    """For each position, the last one up to it where the mask is true, or NOWHERE."""
    return np.maximum.accumulate(np.where(mask, np.arange(len(mask)), NOWHERE))


def gathered_rows(values: Rows, positions: Rows) -> Rows:
    """`values[positions]`, with NOWHERE wherever the position is NOWHERE."""
    return np.append(values, NOWHERE)[positions]
