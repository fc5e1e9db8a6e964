"""A number for each row that is equal where the cells are, however the columns hold them."""

import hashlib
import re
import struct
from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from nbdesk.table.column import PACKED, Column, Rows

Checksums = NDArray[np.uint64]
_PLAIN_NUMBER = re.compile(r"-?(?:0|[1-9][0-9]{0,14})(?:\.[0-9]+)?")
_ODD = np.uint64(0x9E3779B97F4A7C15)


def scrambled(numbers: Checksums, salt: int) -> Checksums:
    """Numbers that can be added to those of another salt without cancelling by chance."""
    for step in (0, (salt + 1) << 40):
        numbers = numbers + np.uint64(step)
        numbers ^= numbers >> np.uint64(32)
        numbers *= _ODD
    return numbers ^ (numbers >> np.uint64(29))


def row_checksums(columns: Iterable[Column], length: int) -> Checksums:
    checksums = np.zeros(length, np.uint64)
    for position, column in enumerate(columns):
        checksums += scrambled(cell_checksums(column), position)
    return checksums


def cell_checksums(column: Column) -> Checksums:
    checksums = column.memo(_text_checksums, lambda: _text_checksums(column))[column.codes]
    if column.packed:
        return np.where(column.codes == PACKED, column.packed.values.view(np.uint64), checksums)
    return checksums


def _text_checksums(column: Column) -> Checksums:
    used = np.flatnonzero(column.text_counts())
    of_text = np.zeros(int(used.max(initial=0)) + 1, np.uint64)
    of_text[used] = [_text_checksum(column.texts.all[code], column.decimal_mark) for code in used.tolist()]
    return of_text


def _text_checksum(text: str, decimal_mark: str) -> int:
    # A plain number gets the bits of its float, as it would if it were packed.
    if _PLAIN_NUMBER.fullmatch(pointed := text.replace(decimal_mark, ".")):
        return int.from_bytes(struct.pack("<d", float(pointed)), "little")
    return int.from_bytes(hashlib.blake2b(text.encode("utf-8", "replace"), digest_size=8).digest(), "little")


def occurrence_numbers(checksums: Checksums) -> Rows:
    """For each row, how many earlier rows have its checksum."""
    order = np.argsort(checksums, kind="stable")
    ordered = checksums[order]
    numbers = np.empty(len(order), np.intp)
    numbers[order] = np.arange(len(order)) - np.searchsorted(ordered, ordered)
    return numbers


def equal_pairs(one: Checksums, other: Checksums) -> tuple[Rows, Rows]:
    """Positions in each that have the same checksum: the first with the first, and so on."""
    one, other = (scrambled(each, 0) + occurrence_numbers(each).astype(np.uint64) for each in (one, other))
    _keys, here, there = np.intersect1d(one, other, return_indices=True)
    return here, there


def unique_pairs(one: Checksums, other: Checksums) -> tuple[Rows, Rows]:
    """Positions in each of the checksums that occur exactly once in both."""
    here = np.flatnonzero(times_in(one, one) == 1)
    there = np.flatnonzero(times_in(other, other) == 1)
    _checksums, i, j = np.intersect1d(one[here], other[there], assume_unique=True, return_indices=True)
    return here[i], there[j]


def times_in(sought: Checksums, among: Checksums) -> Rows:
    """How often each of those that are sought occurs."""
    ordered = np.sort(among)
    # Searching in order is many times quicker than at random.
    order = np.argsort(sought)
    times = np.empty(len(sought), np.intp)
    times[order] = np.searchsorted(ordered, sought[order], "right") - np.searchsorted(ordered, sought[order])
    return times
