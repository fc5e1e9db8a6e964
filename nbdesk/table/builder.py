"""Builds a column from blocks of cells, packing long runs of plain numbers as floats."""

import itertools
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from typing import Any, cast

import numpy as np
from numpy.typing import NDArray

from nbdesk.table.column import PACKED, SHORTEST, Codes, Column, Floats, Mask, Packed, Rows, narrow
from nbdesk.table.texts import Texts

WIDTH = 24
"""Bytes per cell in a block of would-be numbers; a cell that fills them may have been cut."""
MANY = 4096
"""A block with more distinct texts than this is worth trying to pack."""
MOSTLY = 0.9
"""The share of its cells that must be plain numbers."""
_EXACT_DIGITS = 15
_LEAST_WITHOUT_EXPONENT = 1e-4
_POWERS_OF_TEN = 10.0 ** np.arange(WIDTH)


def plain_numbers(cells: NDArray[np.bytes_], mark: str) -> tuple[Mask, Floats, NDArray[np.int8]]:
    """Which cells are numbers whose text a float and a count of decimals give back, with both."""
    places = _by_place(cells)
    figures = places - np.uint8(ord("0"))
    is_digit = _as_ones(figures < 10)
    is_mark = _as_ones(places == ord(mark))
    is_negative = places[0] == ord("-")
    lengths = _sum_down(_as_ones(places != 0))
    digits = _sum_down(is_digit)
    marks = _sum_down(is_mark)
    mark_at = _sum_down(is_mark * np.arange(len(places), dtype=np.uint8)[:, None])
    decimals = (lengths - 1 - mark_at) * _as_ones(marks == 1).view(np.int8)

    whole_digits = digits - decimals
    starts_with_zero = np.where(is_negative, figures[1], figures[0]) == 0
    is_number = (digits + marks + is_negative == lengths) & (whole_digits > 0)
    is_number &= ~starts_with_zero | (whole_digits == 1)
    is_number &= (marks == 0) | ((marks == 1) & (decimals > 0))

    figures *= is_digit
    values = _digits_as_number(figures, is_digit * np.uint8(9) + np.uint8(1))
    values /= _POWERS_OF_TEN.take(decimals)
    np.negative(values, out=values, where=is_negative)
    plain = is_number & (digits <= _EXACT_DIGITS)
    if len(long := np.flatnonzero(is_number & ~plain)):
        pointed = cells[long] if mark == "." else np.strings.replace(cells[long], mark.encode(), b".")
        floats = list(map(float, pointed.tolist()))
        values[long] = floats
        decimals[long] = SHORTEST
        plain[long] = np.array(list(map(repr, floats)), np.bytes_) == pointed
    return plain, values, decimals


def _by_place(cells: NDArray[np.bytes_]) -> NDArray[np.uint8]:
    """Places × cells, as far as the longest cell goes, in a multiple of four places."""
    in_fours = cells.view(np.uint32).reshape(len(cells), WIDTH // 4)
    fours = WIDTH // 4
    while fours > 1 and not in_fours[:, fours - 1].max(initial=0):
        fours -= 1
    return np.ascontiguousarray(cells.view(np.uint8).reshape(len(cells), WIDTH)[:, : 4 * fours].T)


def _as_ones(mask: Mask) -> NDArray[np.uint8]:
    """Arithmetic on these is several times as fast as on a mask, which NumPy converts piece by piece."""
    return mask.view(np.uint8)


def _sum_down(by_place: NDArray[np.uint8]) -> NDArray[np.int8]:
    return np.asarray(by_place.sum(0, dtype=np.uint8)).view(np.int8)


def _digits_as_number(figures: NDArray[Any], shifts: NDArray[Any]) -> Floats:
    """Horner's rule down the places, where a place that holds no digit shifts by 1.

    Neighbours are first joined twice in small integers, which leaves a quarter of the work for floats.
    """
    for size in (np.uint8, np.uint16):
        figures = figures.astype(size, copy=False)
        shifts = shifts.astype(size, copy=False)
        figures = figures[::2] * shifts[1::2] + figures[1::2]
        shifts = shifts[::2] * shifts[1::2]
    whole = np.zeros(figures.shape[1])
    for figure, shift in zip(figures, shifts, strict=True):
        whole *= shift
        whole += figure
    return whole


def _shortest_decimals(values: Floats) -> tuple[Mask, NDArray[np.int8]]:
    """Which floats are written exactly in 15 digits and no exponent, and with how few decimals."""
    sizes = np.abs(values)
    is_left = ((sizes >= _LEAST_WITHOUT_EXPONENT) & (sizes < _POWERS_OF_TEN[_EXACT_DIGITS])) | (values == 0)
    values = np.where(is_left, values, 0)
    plain = np.zeros(len(values), bool)
    decimals = np.zeros(len(values), np.int8)
    for count, power in enumerate(_POWERS_OF_TEN[:_EXACT_DIGITS]):
        digits = np.rint(values * power)
        is_exact = is_left & (digits / power == values) & (np.abs(digits) < _POWERS_OF_TEN[_EXACT_DIGITS])
        decimals[is_exact] = count
        plain |= is_exact
        is_left &= ~is_exact
    return plain, decimals


def as_bytes(cells: Sequence[str]) -> NDArray[np.bytes_]:
    return np.array([cell if cell.isascii() else "?" for cell in cells], f"S{WIDTH}")


class ColumnBuilder:
    def __init__(self, mark: str = ".", expects_numbers: bool = False) -> None:
        self._mark = mark
        self._expects_numbers = expects_numbers
        self._texts = Texts()
        self._codes: list[Codes] = []
        self._length = 0
        # These grow in place. Joining blocks at the end would need the memory twice.
        self._values = bytearray()
        self._decimals = bytearray()

    def add(self, cells: Sequence[str]) -> None:
        # A text that has not been seen gets the next place.
        place_of: defaultdict[str, int] = defaultdict(itertools.count().__next__)
        places = np.fromiter(map(place_of.__getitem__, cells), np.intp, len(cells))
        self.add_coded(places, list(place_of))

    def add_typed(self, cells: Sequence[object], text_of: Callable[[object], str]) -> None:
        """Add a workbook's cells. Many different numbers are packed without ever becoming texts."""
        types = set(map(type, cells))
        if types == {str}:
            self.add(cast(Sequence[str], cells))
            return
        if float in types and self._mark == ".":
            # Adding 0 turns −0 into 0, as a spreadsheet shows it.
            values = np.array([cell if type(cell) is float else np.nan for cell in cells]) + 0.0
            plain, decimals = _shortest_decimals(values)
            if plain.mean() > MOSTLY and (self._values or len(np.unique(values)) > MANY):
                others = np.flatnonzero(~plain)
                values[others] = 0
                self._add_packed(values, decimals, others, (text_of(cells[row]) for row in others.tolist()))
                return
        self.add([cell if type(cell) is str else text_of(cell) for cell in cells])

    def add_coded(self, places: NDArray[Any], distinct: Sequence[str]) -> None:
        """Add cells given as places in a list of texts."""
        codes = np.full(len(distinct), PACKED, np.int32)
        as_text = np.arange(len(distinct))
        if len(distinct) > MANY or (distinct and (self._values or self._expects_numbers)):
            plain, values, decimals = plain_numbers(as_bytes(distinct), self._mark)
            if plain.mean() > MOSTLY:
                self._pack(values[places], decimals[places])
                as_text = np.flatnonzero(~plain)
        codes[as_text] = self._texts.codes(distinct[place].strip() for place in as_text.tolist())
        self._add_codes(narrow(codes, len(self._texts)).take(places))

    def add_bytes(self, cells: NDArray[np.bytes_]) -> None:
        """Add UTF-8 cells that are expected to be numbers."""
        plain, values, decimals = plain_numbers(cells, self._mark)
        others = np.flatnonzero(~plain)
        self._add_packed(values, decimals, others, (cell.decode() for cell in cells[others].tolist()))

    def _add_packed(
        self, values: Floats, decimals: NDArray[np.int8], others: Rows, texts: Iterable[str]
    ) -> None:
        """The `others` are the rows that are no plain numbers, but have those texts."""
        of_others = self._texts.codes(text.strip() for text in texts)
        codes = narrow(np.full(len(values), PACKED, np.int8), len(self._texts))
        codes[others] = of_others
        self._pack(values, decimals)
        self._add_codes(codes)

    def _add_codes(self, codes: Codes) -> None:
        self._codes.append(codes)
        self._length += len(codes)

    def _pack(self, values: Floats, decimals: NDArray[np.int8]) -> None:
        self._fill_unpacked_rows()
        self._values += values.data
        self._decimals += decimals.data

    def _fill_unpacked_rows(self) -> None:
        unpacked = self._length - len(self._decimals)
        self._values += np.zeros(unpacked).data
        self._decimals += bytes(unpacked)

    def column(self, name: str = "") -> Column:
        codes = narrow(np.concatenate(self._codes) if self._codes else [], len(self._texts))
        if not self._values:
            return Column(name, codes, self._texts)
        self._fill_unpacked_rows()
        packed = Packed(np.frombuffer(self._values), np.frombuffer(self._decimals, np.int8), self._mark)
        return Column(name, codes, self._texts, packed, self._mark)
