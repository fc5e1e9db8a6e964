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
        checksums += scrambled(_cell_checksums(column), position)
    return checksums


def _cell_checksums(column: Column) -> Checksums:
    of_text = [_text_checksum(text, column.decimal_mark) for text in column.texts.all[:]]
    checksums = np.array(of_text, np.uint64)[column.codes]
    if column.packed:
        return np.where(column.codes == PACKED, column.packed.values.view(np.uint64), checksums)
    return checksums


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
