"""A column of numbers cut into intervals (a, b], which are then counted like categories."""

import math
from dataclasses import replace

from nbdesk.model.likelihoods.counted import Counted
from nbdesk.model.likelihoods.likelihood import Cells, Evidence
from nbdesk.model.statistics.counts import BLANK, UNKNOWN, RangeCounts, range_slots
from nbdesk.model.statistics.method import Method
from nbdesk.notices import Notice
from nbdesk.notices.verdicts import unseen_value
from nbdesk.table import Table
from nbdesk.table.attributes import Attribute
from nbdesk.table.cells import cell_text
from nbdesk.table.column import Codes
from nbdesk.table.measures import Measures, measures_of, misfit_notice


class Ranges(Counted):
    def __init__(
        self, attribute: Attribute, counts: RangeCounts, classes: tuple[str, ...], method: Method
    ) -> None:
        super().__init__(attribute, counts, classes, method)
        self.unit = counts.unit
        self._cuts = counts.cuts
        self._is_whole = counts.is_whole

    @property
    def cuts(self) -> tuple[float, ...]:
        return tuple(self._cuts.tolist())

    def measures(self, rows: Table) -> Measures:
        return measures_of(rows[self.name], self.method.reading, self.unit)

    def slots_of(self, rows: Table) -> Codes:
        measures = self.measures(rows)
        slots = range_slots(measures.values, self._cuts)
        slots[measures.misfits] = UNKNOWN
        return slots

    def why_unknown(self, item: Cells) -> Notice:
        slot = self.slot_of(item)
        if slot == UNKNOWN:
            return misfit_notice(self.name, item[self.name], self.unit)
        return unseen_value(column=self.name, value=self.label(slot))

    def explain(self, item: Cells) -> Evidence:
        """2.5 falls into the range that is called 3–5, so its line names the interval instead."""
        evidence = super().explain(item)
        if not (self._is_whole and evidence.lines):
            return evidence
        (line,) = evidence.lines
        if self.measures(self.as_row(item)).values[0] % 1 > 0:
            return replace(evidence, lines=(replace(line, label=None),))
        return evidence

    def row_label(self, slot: int) -> str:
        has_whole_numbers = self._is_whole and len(self._cuts) > 0 and slot != BLANK
        return self._whole_numbers(slot) if has_whole_numbers else super().row_label(slot)

    def label(self, slot: int) -> str:
        ends = ["−∞", *map(cell_text, self.cuts), "∞"]
        bracket = "]" if slot <= len(self._cuts) else ")"
        return f"({ends[slot - 1]}, {ends[slot]}{bracket}"

    def _whole_numbers(self, slot: int) -> str:
        """The whole numbers in a range, as its label: 1 for (0.5, 1.5], and 2–5 for (1.5, 5]."""
        if slot == 1:
            return f"≤ {math.floor(self._cuts[0])}"
        least = math.floor(self._cuts[slot - 2]) + 1
        if slot > len(self._cuts):
            return f"≥ {least}"
        greatest = math.floor(self._cuts[slot - 1])
        if least > greatest:
            return self.label(slot)
        if least == greatest:
            return str(least)
        return f"{least} … {greatest}" if least < 0 else f"{least}–{greatest}"
