"""A column of numbers cut into intervals (a, b], which are then counted like categories."""

import numpy as np

from nbdesk.model.likelihoods.counted import Counted
from nbdesk.model.likelihoods.discrete import BLANK, UNKNOWN
from nbdesk.model.likelihoods.likelihood import Cells, Lesson
from nbdesk.notices import Notice
from nbdesk.notices.verdicts import unseen_value
from nbdesk.table import Table
from nbdesk.table.cells import cell_text
from nbdesk.table.column import Codes, Floats, narrow
from nbdesk.table.measures import measures_of, misfit_notice

STARTING_RANGES = 5


def equal_frequency_cuts(values: Floats) -> Floats:
    """Cuts at training values; fewer where many rows share one."""
    if not len(values):
        return values
    ranks = -(-len(values) * np.arange(1, STARTING_RANGES) // STARTING_RANGES) - 1
    cuts = np.unique(np.partition(values, ranks)[ranks])
    return np.asarray(cuts[cuts < values.max()])


class Ranges(Counted):
    def __init__(self, lesson: Lesson) -> None:
        measures = measures_of(lesson.column, lesson.reading)
        self.unit, values = measures.unit, measures.values
        if lesson.own.cuts is None:
            trained = (lesson.classes.of_row < len(lesson.classes)) & ~np.isnan(values)
            self.cuts = equal_frequency_cuts(values[trained])
        else:
            self.cuts = np.unique(np.array(lesson.own.cuts, float))
        super().__init__(lesson, self._cut(values), len(self.cuts) + 2, lesson.own.blank_is_value)

    def _cut(self, values: Floats) -> Codes:
        slots = narrow(np.searchsorted(self.cuts, values) + 1, len(self.cuts) + 2)
        slots[np.isnan(values)] = BLANK
        return slots

    def slots_of(self, rows: Table) -> Codes:
        measures = measures_of(rows[self.name], self.reading, self.unit)
        slots = self._cut(measures.values)
        slots[measures.misfits] = UNKNOWN
        return slots

    def unknown(self, item: Cells) -> Notice:
        text = item[self.name]
        slot = int(self.slots_of(Table.of([self.name], [[text]]))[0])
        if slot == UNKNOWN:
            return misfit_notice(self.name, text, self.unit)
        return unseen_value(column=self.name, value=self.label(slot))

    def label(self, slot: int) -> str:
        ends = ["−∞", *(cell_text(cut) for cut in self.cuts.tolist()), "∞"]
        return f"({ends[slot - 1]}, {ends[slot]}" + ("]" if slot <= len(self.cuts) else ")")
