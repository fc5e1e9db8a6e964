"""The column that tells rows apart, such as an ID, if the file has one."""

import re
from dataclasses import dataclass

import numpy as np

from nbdesk.document.merge.comparing import checksums_of
from nbdesk.table import Table
from nbdesk.table.attributes import ColumnId
from nbdesk.table.checksums import cell_checksums, equal_pairs, unique_pairs
from nbdesk.table.column import Column, Rows

_SAMPLE = 50
_RENUMBERED = 0.5


@dataclass(frozen=True)
class Key:
    column: ColumnId
    is_row_number: bool = False
    """1, 2, 3… may be IDs, or may be filled down afresh whenever a row comes or goes."""
    moved_share: float = 0
    """For a row number: of the rows that differ, the share that are found under another number."""

    @property
    def is_renumbered(self) -> bool:
        return self.moved_share > _RENUMBERED

    def pairs(self, one: Table, rows: Rows, other: Table, other_rows: Rows) -> tuple[Rows, Rows]:
        """Those of `rows` and of `other_rows` that have the same key, pair by pair."""
        rows = rows[one[self.column].codes[rows] != 0]
        here, there = unique_pairs(
            cell_checksums(one[self.column].take(rows)), cell_checksums(other[self.column].take(other_rows))
        )
        return rows[here], other_rows[there]


def find_key(old: Table, new: Table, columns: list[ColumnId]) -> Key | None:
    key = next((column for column in columns if _tells_rows_apart(old[column], new[column])), None)
    if key is None:
        return None
    others = [column for column in columns if column != key]
    if not (others and _numbers_the_rows(old[key], new[key])):
        return Key(key)
    found, found_without = (
        len(equal_pairs(checksums_of(old, compared), checksums_of(new, compared))[0])
        for compared in (columns, others)
    )
    missing = min(len(old), len(new)) - found
    return Key(key, True, (found_without - found) / max(missing, 1))


def _tells_rows_apart(old: Column, new: Column) -> bool:
    """It repeats no value, and most rows can be found again by it."""
    if old.text_counts()[1:].max(initial=0) > 1:
        return False
    checksums = cell_checksums(old)[old.codes != 0]
    if len(np.unique(checksums)) < len(checksums):
        return False
    found, _new_rows = unique_pairs(checksums, cell_checksums(new))
    return len(found) > min(len(old), len(new)) / 2


def _numbers_the_rows(old: Column, new: Column) -> bool:
    """It counts up by one, as 1, 2, 3 or A01, A02, A03, and is the same in both as far as both go."""
    shorter = slice(min(len(old), len(new)))
    endings = [
        re.search(r"([0-9]{1,15})[^0-9]{0,9}$", text[-30:]) for text in old.take(slice(_SAMPLE)).cells()
    ]
    numbers = [int(ending[1]) for ending in endings if ending]
    counts_up = len(numbers) == len(endings) and bool((np.diff(numbers) == 1).all())
    return counts_up and np.array_equal(cell_checksums(old.take(shorter)), cell_checksums(new.take(shorter)))
