"""Likelihoods that are a table: a cell falls into a slot, and each slot has a factor per class."""

import re
from abc import abstractmethod
from dataclasses import replace
from functools import cached_property

import numpy as np

from nbdesk.model.factors.factor import Factor
from nbdesk.model.factors.information import information
from nbdesk.model.factors.line import Line, Subject
from nbdesk.model.factors.table_row import TableRow, relation, value_label
from nbdesk.model.likelihoods.likelihood import Cells, Evidence, Likelihood, RowLines, Scorer
from nbdesk.model.statistics.counts import BLANK
from nbdesk.notices.notice import Notice
from nbdesk.notices.progress import Progress, no_progress
from nbdesk.notices.verdicts import unseen_value
from nbdesk.table.cells import tidy
from nbdesk.table.column import Codes, Column, Floats, Mask, Rows
from nbdesk.table.table import Table


class Discrete(Likelihood):
    seen: Mask
    """Which slots have factors, with a last False for `UNKNOWN`."""
    subject = Subject.VALUE

    @abstractmethod
    def slots_of(self, rows: Table) -> Codes: ...

    @abstractmethod
    def label(self, slot: int) -> str:
        """Of any slot but `BLANK`."""

    @abstractmethod
    def factor(self, slot: int, class_index: int) -> Factor: ...

    @abstractmethod
    def _logs(self, slots: Rows) -> Floats:
        """Slots × classes."""

    def why_unknown(self, item: Cells) -> Notice:
        """Why a cell that is not blank adds no factor."""
        return unseen_value(column=self.name, value=item[self.name].strip())

    def is_of_blank(self, slot: int) -> bool:
        return slot == BLANK

    def value(self, slot: int) -> str | None:
        return None if slot == BLANK else self.label(slot)

    def as_row(self, item: Cells) -> Table:
        """The item's cell in this column, to be read as the table's cells are."""
        return Table((Column.of(self.name, [item[self.name]], self.attribute.decimal_mark),))

    def slot_of(self, item: Cells) -> int:
        return int(self.slots_of(self.as_row(item))[0])

    def heading(self, slot: float) -> Line:
        """Its line without the factors."""
        value = self.value(int(slot))
        label = None if value is None else self.row_label(int(slot))
        return Line((), self.name, value, int(slot), subject=self.subject, label=label)

    def line(self, slot: int) -> Line:
        factors = tuple(self.factor(slot, class_index) for class_index in range(len(self.classes)))
        return replace(self.heading(slot), factors=factors)

    def explain(self, item: Cells) -> Evidence:
        is_empty = not any(item[name] for name in self.columns)
        slot = BLANK if is_empty else self.slot_of(item)
        if self.seen[slot]:
            return Evidence((self.line(slot),) if self.is_defined else ())
        return Evidence(notices=() if slot == BLANK else (self.why_unknown(item),))

    @cached_property
    def log_table(self) -> Floats:
        """Classes × slots, with zeros for the slots that add no factor and for `UNKNOWN`."""
        logs = np.zeros((len(self.classes), len(self.seen)))
        if self.is_defined:
            slots = np.flatnonzero(self.seen)
            with np.errstate(divide="ignore"):
                logs[:, slots] = self._logs(slots).T
        return logs

    def scorer(self, rows: Table, progress: Progress = no_progress) -> Scorer:
        slots = self.slots_of(rows)
        table = self.log_table
        is_seen = self.seen.take(slots)
        used = is_seen & self.is_defined

        def logs(block: slice) -> Floats:
            return table.take(slots[block], 1)

        def lines(block: slice) -> list[RowLines]:
            return [RowLines.one_each(used[block], slots[block], logs(block), self.heading)]

        return Scorer(logs, lines, used, noticed=~is_seen & (slots != BLANK))

    def information(self, posteriors: Floats) -> float:
        return float(information(posteriors, self.chances, np.exp(self._typical_logs()), self.shrinkage))

    @property
    def chances(self) -> Floats:
        """Classes × `slots`: how often each occurs."""
        return np.asarray(np.exp(self._typical_logs()))

    @property
    def shrinkage(self) -> Floats | float:
        """What is left of each factor without one of its rows, lest rare values seem to say much."""
        return 1

    def _typical_logs(self) -> Floats:
        """Classes × `slots`."""
        return self.log_table[:, self.slots]

    @cached_property
    def slots(self) -> Rows:
        return np.flatnonzero(self.seen)

    @property
    def line_slots(self) -> Rows:
        return self.slots if self.is_defined else self.slots[:0]

    def row_label(self, slot: int) -> str:
        return value_label(self.value(slot))

    def table_row(self, slot: int) -> TableRow:
        def cell(class_index: int) -> Factor | None:
            is_zero_over_zero = not (self.is_defined or self.totals[class_index])
            return None if is_zero_over_zero else self.factor(slot, class_index)

        label = self.row_label(slot)
        event = f"{self.name} {relation(label)}"
        return TableRow(label, cell, event, condition=event, subject=self.subject)

    def find(self, sought: str) -> Rows:
        pattern = re.compile(re.escape(tidy(sought)), re.IGNORECASE)
        found = [slot for slot in self.slots.tolist() if pattern.search(tidy(self.row_label(slot)))]
        return np.array(found, np.intp)
