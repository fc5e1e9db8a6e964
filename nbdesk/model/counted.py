"""Likelihoods that are counts of rows.

    P(value | c) = (rows of c with this value + α) / (rows of c with any value here + αS)

S is the number of values that occur in the training rows. Subclasses say which slot a cell
falls into, and what a slot is called.
"""

from abc import abstractmethod
from functools import cached_property

import numpy as np

from nbdesk.model.counts import Counts, count
from nbdesk.model.factors import Ratio
from nbdesk.model.likelihood import Evidence, Item, Lesson, Likelihood, Scorer
from nbdesk.model.working import Line
from nbdesk.table import Column, Notice, Progress, Rows, Table, no_progress, notice
from nbdesk.table.column import Codes, Floats, Mask

BLANK = 0
"""The slot of a missing cell."""
UNKNOWN = -1
"""The slot of a cell that fits none of the others."""


class Counted(Likelihood):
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

    @abstractmethod
    def slots_of(self, rows: Table) -> Codes: ...

    @abstractmethod
    def label(self, slot: int) -> str: ...

    def unknown(self, item: Item) -> Notice:
        """Why a cell that is not blank adds no factor."""
        return notice("unseen_value", column=self.name, value=item[self.name].strip())

    @cached_property
    def slots(self) -> Rows:
        """The slots that occur, in the order in which to show them."""
        return np.flatnonzero(self.seen)

    @property
    def has_zero(self) -> bool:
        return not self.table[self.seen[:-1]].all()

    def value(self, slot: int) -> str | None:
        return None if slot == BLANK else self.label(slot)

    def ratio(self, slot: int, place: int) -> Ratio:
        return Ratio(int(self.table[slot, place]), int(self.totals[place]), self.smoothing, self.size)

    @cached_property
    def log_table(self) -> Floats:
        """Classes × slots, with zeros for the slots that add no factor and for `UNKNOWN`."""
        logs = np.zeros((len(self.totals), len(self.seen)))
        if self.is_defined:
            alpha, slots = float(self.smoothing), np.flatnonzero(self.seen)
            with np.errstate(divide="ignore"):
                logs[:, slots] = np.log((self.table[slots] + alpha) / (self.totals + alpha * self.size)).T
        return logs

    def scorer(self, rows: Table, progress: Progress = no_progress) -> Scorer:
        slots, logs = self.slots_of(rows), self.log_table
        seen = self.seen.take(slots)
        return Scorer(
            lambda block: logs.take(slots[block], 1), seen & self.is_defined, ~seen & (slots != BLANK)
        )

    def explain(self, item: Item) -> Evidence:
        row = Table(tuple(Column.of(name, [item[name]], self.decimal_mark) for name in self.columns))
        slot = int(self.slots_of(row)[0])
        if not self.seen[slot]:
            return Evidence(notices=() if slot == BLANK else (self.unknown(item),))
        if not self.is_defined:
            return Evidence()
        factors = tuple(self.ratio(slot, place) for place in range(len(self.totals)))
        return Evidence((Line(factors, self.name, self.value(slot), slot),))

    def rows_with(self, slot: int | None) -> Mask:
        slots = self.counts.slot_of_row
        return self.seen[slots] if slot is None else np.asarray(slots == slot)
