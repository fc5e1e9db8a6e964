"""A column of categories: each distinct value is counted."""

from functools import cached_property

import numpy as np

from nbdesk.model.likelihoods.counted import Counted
from nbdesk.model.likelihoods.discrete import BLANK, UNKNOWN
from nbdesk.model.likelihoods.likelihood import Lesson
from nbdesk.table import Rows, Table
from nbdesk.table.column import Codes, narrow
from nbdesk.table.values import values_of


class Category(Counted):
    def __init__(self, lesson: Lesson) -> None:
        self._texts = lesson.column.unpacked().texts
        self._values = values_of(lesson.column, lesson.reading)
        super().__init__(lesson, self._values.ids, self._values.size, lesson.own.blank_is_value)

    def slots_of(self, rows: Table) -> Codes:
        column = rows[self.name]
        theirs = values_of(column, self.reading)
        if column.texts is self._texts and theirs.size == self._values.size:
            return theirs.ids
        slots = [
            UNKNOWN if (slot := self._values.id_of(key)) is None else slot for key in theirs.value_keys()
        ]
        return narrow(slots, self._values.size)[theirs.ids]

    def label(self, slot: int) -> str:
        return self._values.label(slot)

    def spellings(self, slot: int) -> list[str]:
        return self._values.spellings(slot)

    @cached_property
    def slots(self) -> Rows:
        slots = np.flatnonzero(self.seen)
        return np.concatenate([self._values.in_order(slots[slots != BLANK]), slots[slots == BLANK]])
