"""A column of categories: each distinct value is counted."""

from functools import cached_property

import numpy as np

from nbdesk.model.likelihoods.counted import Counted
from nbdesk.model.likelihoods.likelihood import Cells
from nbdesk.model.statistics.counts import BLANK, UNKNOWN, ValueCounts
from nbdesk.model.statistics.method import Method
from nbdesk.table import Rows, Table
from nbdesk.table.attributes import Attribute
from nbdesk.table.column import Codes, narrow
from nbdesk.table.values import values_of


class Category(Counted):
    def __init__(
        self, attribute: Attribute, counts: ValueCounts, classes: tuple[str, ...], method: Method
    ) -> None:
        super().__init__(attribute, counts, classes, method)
        self._values = counts.values

    def slots_of(self, rows: Table) -> Codes:
        theirs = values_of(rows[self.name], self.method.reading)
        if theirs.numbers_alike(self._values):
            return theirs.ids
        ours = (self._values.id_of(key) for key in theirs.value_keys())
        slots = [UNKNOWN if slot is None else slot for slot in ours]
        return narrow(slots, self._values.size)[theirs.ids]

    def slot_of(self, item: Cells) -> int:
        slot = self._id_of(item[self.name])
        return UNKNOWN if slot is None else slot

    def _id_of(self, text: str) -> int | None:
        return self._values.id_of(self.method.reading.key(text, self.attribute.decimal_mark))

    def label(self, slot: int) -> str:
        return self._values.label(slot)

    def names_of(self, slot: int) -> tuple[str, ...]:
        return (self.value(slot) or "",)

    def slot_named(self, names: tuple[str, ...]) -> int:
        if not names[0]:
            return BLANK
        # A value that has since become a word for "missing" is not the blank that was tuned.
        return self._id_of(names[0]) or UNKNOWN

    def spellings(self, slot: int) -> list[str]:
        return self._values.spellings(slot)

    @cached_property
    def slots(self) -> Rows:
        slots = np.flatnonzero(self.seen)
        return np.concatenate([self._values.in_order(slots[slots != BLANK]), slots[slots == BLANK]])
