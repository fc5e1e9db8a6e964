"""Builds a column from blocks of cells, packing long runs of plain numbers as floats."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from nbdesk.table.column import PACKED, SHORTEST, Codes, Column, Floats, Mask, Packed, narrow
from nbdesk.table.texts import Texts

WIDTH = 24
"""Bytes per cell in a block of would-be numbers; a cell that fills them may have been cut."""
MANY = 4096
"""A block with more distinct texts than this is worth trying to pack."""
_EXACT_DIGITS = 15


def plain_numbers(cells: NDArray[np.bytes_], mark: str) -> tuple[Mask, Floats, NDArray[np.int8]]:
    """Which cells are numbers whose text a float and a count of decimals give back, with both."""
    lengths = np.strings.str_len(cells).astype(np.int8)
    width = -(-max(int(lengths.max(initial=0)), 1) // 4) * 4
    letters = np.ascontiguousarray(cells.view(np.uint8).reshape(len(cells), WIDTH)[:, :width].T)
    figures = letters - np.uint8(ord("0"))
    is_digit = figures < 10
    is_mark = letters == ord(mark)
    negative = letters[0] == ord("-")
    digits = is_digit.sum(0, dtype=np.int8)
    marks = is_mark.sum(0, dtype=np.int8)
    whole = _digits_as_number(figures * is_digit, is_digit * np.uint8(9) + np.uint8(1))
    mark_at = (is_mark * np.arange(width, dtype=np.int8)[:, None]).sum(0, dtype=np.int8)
    decimals = np.where(marks == 1, lengths - 1 - mark_at, 0).astype(np.int8)
    leading = digits - decimals
    first = np.where(negative, figures[1], figures[0])
    shaped = (digits + marks + negative == lengths) & (leading > 0) & ((first != 0) | (leading == 1))
    shaped &= (marks == 0) | ((marks == 1) & (decimals > 0))
    values = whole / (10.0 ** np.arange(WIDTH))[decimals]
    np.negative(values, out=values, where=negative)
    plain = shaped & (digits <= _EXACT_DIGITS)
    for row in np.flatnonzero(shaped & ~plain).tolist():
        text = cells[row].decode().replace(mark, ".")
        values[row] = float(text)
        decimals[row] = SHORTEST
        plain[row] = repr(float(text)) == text
    return plain, values, decimals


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


def as_bytes(cells: Sequence[str]) -> NDArray[np.bytes_]:
    return np.array([cell if cell.isascii() else "?" for cell in cells], f"S{WIDTH}")


class ColumnBuilder:
    def __init__(self, mark: str = ".") -> None:
        self._mark = mark
        self._texts = Texts()
        self._codes: list[Codes] = []
        self._packed: dict[int, tuple[Floats, NDArray[np.int8]]] = {}

    def add(self, cells: Sequence[str]) -> None:
        distinct: dict[str, int] = {}
        places = [distinct.setdefault(cell, len(distinct)) for cell in cells]
        self.add_coded(np.array(places, np.intp), list(distinct))

    def add_coded(self, places: NDArray[Any], distinct: Sequence[str]) -> None:
        """Add cells given as places in a list of texts."""
        codes = np.full(len(distinct), PACKED, np.int32)
        as_text = np.arange(len(distinct))
        if len(distinct) > MANY or (self._packed and distinct):
            plain, values, decimals = plain_numbers(as_bytes(distinct), self._mark)
            if plain.mean() > 0.9:
                self._packed[len(self._codes)] = values[places], decimals[places]
                as_text = np.flatnonzero(~plain)
        codes[as_text] = self._texts.codes(distinct[place].strip() for place in as_text.tolist())
        self._codes.append(narrow(codes, len(self._texts))[places])

    def add_bytes(self, cells: NDArray[np.bytes_]) -> None:
        """Add UTF-8 cells that are expected to be numbers."""
        plain, values, decimals = plain_numbers(cells, self._mark)
        codes = np.full(len(cells), PACKED, np.int32)
        codes[~plain] = self._texts.codes(cell.decode().strip() for cell in cells[~plain].tolist())
        self._packed[len(self._codes)] = values, decimals
        self._codes.append(narrow(codes, len(self._texts)))

    def column(self, name: str = "") -> Column:
        codes = narrow(np.concatenate(self._codes) if self._codes else [], len(self._texts))
        if not self._packed:
            return Column(name, codes, self._texts)
        blocks = [
            self._packed.get(block) or (np.zeros(len(part)), np.zeros(len(part), np.int8))
            for block, part in enumerate(self._codes)
        ]
        values, decimals = (np.concatenate(parts) for parts in zip(*blocks, strict=True))
        return Column(name, codes, self._texts, Packed(values, decimals, self._mark), self._mark)
