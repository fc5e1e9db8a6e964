"""Likelihoods that are counts of rows.

    P(value | c) = (rows of c with this value + α) / (rows of c with any value here + αS)

S is the number of values that occur in the training rows. Subclasses say which slot a cell
falls into, and what a slot is called.
"""

import numpy as np

from nbdesk.model.likelihoods.discrete import BLANK, Discrete
from nbdesk.model.likelihoods.factors import Ratio
from nbdesk.model.likelihoods.likelihood import Lesson
from nbdesk.model.statistics.counts import Counts, count
from nbdesk.table import Rows
from nbdesk.table.column import Codes, Floats, Mask


class Counted(Discrete):
    counts: Counts

    def __init__(self, lesson: Lesson, slots: Codes, size: int, blank_is_value: bool) -> None:
        self.name = lesson.column.name
        self.decimal_mark = lesson.column.decimal_mark
        self.reading, self.smoothing = lesson.reading, lesson.smoothing
        self.blank_is_value = blank_is_value
        before = lesson.before(type(self))
        self.counts = count(self.name, slots, size, lesson.classes, before.counts if before else None)
        self.table = self.counts.table[:, :-1]
        self.blanks = self.table[BLANK] * (not blank_is_value)
        self.totals = self.table.sum(0) - self.blanks
        self.seen = np.append(self.table.any(1), False)
        self.seen[BLANK] &= blank_is_value
        self.size = int(self.seen.sum())
        self.is_defined = self.size > 0 and bool(self.smoothing or self.totals.all())
        self.notices = self._notices_of_empty_classes(lesson.classes) if self.size else ()

    @property
    def has_zero(self) -> bool:
        return not self.table[self.seen[:-1]].all()

    def factor(self, slot: int, place: int) -> Ratio:
        return Ratio(int(self.table[slot, place]), int(self.totals[place]), self.smoothing, self.size)

    def _logs(self, slots: Rows) -> Floats:
        alpha = float(self.smoothing)
        return np.asarray(np.log((self.table[slots] + alpha) / (self.totals + alpha * self.size)))

    def rows_with(self, slot: int | None) -> Mask:
        slots = self.counts.slot_of_row
        return self.seen[slots] if slot is None else np.asarray(slots == slot)
