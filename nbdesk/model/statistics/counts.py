"""How many rows have each value and class. After an edit only the changed rows are counted again."""

from dataclasses import dataclass

import numpy as np

from nbdesk.model.statistics.labels import Labels
from nbdesk.notices import Refusal
from nbdesk.notices.training import too_many_values
from nbdesk.table import Rows, limits
from nbdesk.table.column import Codes

_BLOCK = 1 << 16


@dataclass(frozen=True, eq=False)
class Counts:
    slot_of_row: Codes
    class_of_row: Codes
    table: Rows
    """Slots × classes, with a last column for the rows that are not trained on."""


def count(column: str, slots: Codes, size: int, classes: Labels, before: Counts | None = None) -> Counts:
    """Count afresh or, if few rows differ from those counted `before`, correct those counts."""
    width = len(classes) + 1
    if size * width > limits.COUNTS:
        raise Refusal(too_many_values(column=column, count=size - 1))
    if before and len(before.slot_of_row) == len(slots) and before.table.shape[1] == width:
        rows = np.flatnonzero((before.slot_of_row != slots) | (before.class_of_row != classes.of_row))
        if len(rows) <= len(slots) // 4:
            table = np.zeros((max(size, len(before.table)), width), np.intp)
            table[: len(before.table)] = before.table
            np.subtract.at(table, (before.slot_of_row[rows], before.class_of_row[rows]), 1)
            np.add.at(table, (slots[rows], classes.of_row[rows]), 1)
            return Counts(slots, classes.of_row, table[:size])
    return Counts(slots, classes.of_row, tally(slots, size, classes.of_row, width))


def tally(slots: Codes, size: int, class_of_row: Codes, width: int) -> Rows:
    pairs: Codes = slots.astype(np.int16 if size * width < 2**15 else np.int32)
    pairs *= width
    pairs += class_of_row
    # bincount widens its input first; block by block, that copy stays in the processor's cache.
    step = max(_BLOCK, size * width)
    table = np.zeros(size * width, np.intp)
    for start in range(0, len(pairs), step):
        table += np.bincount(pairs[start : start + step], minlength=size * width)
    return table.reshape(size, width)
