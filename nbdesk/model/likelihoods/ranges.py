"""A column of numbers cut into intervals (a, b], which are then counted like categories."""

from nbdesk.model.likelihoods.counted import Counted
from nbdesk.model.likelihoods.likelihood import Cells
from nbdesk.model.statistics.counts import UNKNOWN, RangeCounts, range_slots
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

    def label(self, slot: int) -> str:
        ends = ["−∞", *map(cell_text, self.cuts), "∞"]
        bracket = "]" if slot <= len(self._cuts) else ")"
        return f"({ends[slot - 1]}, {ends[slot]}{bracket}"
