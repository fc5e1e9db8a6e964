"""Likelihoods that are a table: a cell falls into a slot, and each slot has a factor per class."""

from abc import abstractmethod
from functools import cached_property

import numpy as np

from nbdesk.model.likelihoods.factors import Factor
from nbdesk.model.likelihoods.likelihood import Cells, Evidence, Likelihood, Scorer
from nbdesk.model.likelihoods.line import Line, Subject
from nbdesk.notices import Notice, Progress, no_progress
from nbdesk.notices.verdicts import unseen_value
from nbdesk.table import Column, Rows, Table
from nbdesk.table.column import Codes, Floats, Mask

BLANK = 0
"""The slot of a missing cell."""
UNKNOWN = -1
"""The slot of a cell that fits none of the others."""


class Discrete(Likelihood):
    seen: Mask
    """Which slots have factors, with a last False for `UNKNOWN`."""
    decimal_mark = "."
    subject = Subject.VALUE

    @abstractmethod
    def slots_of(self, rows: Table) -> Codes: ...

    @abstractmethod
    def label(self, slot: int) -> str: ...

    @abstractmethod
    def factor(self, slot: int, place: int) -> Factor: ...

    @abstractmethod
    def _logs(self, slots: Rows) -> Floats:
        """Slots × classes."""

    def unknown(self, item: Cells) -> Notice:
        """Why a cell that is not blank adds no factor."""
        return unseen_value(column=self.name, value=item[self.name].strip())

    @cached_property
    def slots(self) -> Rows:
        """The slots that occur, in the order in which to show them."""
        return np.flatnonzero(self.seen)

    def value(self, slot: int) -> str | None:
        return None if slot == BLANK else self.label(slot)

    def line(self, slot: int) -> Line:
        factors = tuple(self.factor(slot, place) for place in range(len(self.totals)))
        return Line(factors, self.name, self.value(slot), slot, subject=self.subject)

    @cached_property
    def log_table(self) -> Floats:
        """Classes × slots, with zeros for the slots that add no factor and for `UNKNOWN`."""
        logs = np.zeros((len(self.totals), len(self.seen)))
        if self.is_defined:
            slots = np.flatnonzero(self.seen)
            with np.errstate(divide="ignore"):
                logs[:, slots] = self._logs(slots).T
        return logs

    def scorer(self, rows: Table, progress: Progress = no_progress) -> Scorer:
        slots, logs = self.slots_of(rows), self.log_table
        seen = self.seen.take(slots)
        return Scorer(
            lambda block: logs.take(slots[block], 1), seen & self.is_defined, ~seen & (slots != BLANK)
        )

    def slot_of(self, item: Cells) -> int:
        row = Table(tuple(Column.of(name, [item[name]], self.decimal_mark) for name in self.columns))
        return int(self.slots_of(row)[0])

    def explain(self, item: Cells) -> Evidence:
        slot = self.slot_of(item) if any(item[name] for name in self.columns) else BLANK
        if not self.seen[slot]:
            return Evidence(notices=() if slot == BLANK else (self.unknown(item),))
        return Evidence((self.line(slot),) if self.is_defined else ())
