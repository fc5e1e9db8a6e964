"""Whether a cell is filled in at all, for columns whose own likelihood has no slot for a blank."""

from nbdesk.model.factors.line import Subject
from nbdesk.model.likelihoods.counted import Counted
from nbdesk.model.statistics.counts import presence_slots
from nbdesk.table import Table
from nbdesk.table.column import Codes


class Presence(Counted):
    subject = Subject.PRESENCE

    def slots_of(self, rows: Table) -> Codes:
        return presence_slots(rows[self.name], self.method.reading)

    def label(self, slot: int) -> str:
        return "✓"
