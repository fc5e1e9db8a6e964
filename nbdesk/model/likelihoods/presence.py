"""Whether a cell is filled in at all, for columns whose own likelihood has no slot for a blank."""

import numpy as np

from nbdesk.model.likelihoods.counted import Counted
from nbdesk.model.likelihoods.likelihood import Lesson
from nbdesk.table import Column, Table
from nbdesk.table.column import Codes
from nbdesk.table.values import missing_cells


class Presence(Counted):
    def __init__(self, lesson: Lesson) -> None:
        self.reading = lesson.reading
        super().__init__(lesson, self._filled(lesson.column), 2, blank_is_value=True)

    def _filled(self, column: Column) -> Codes:
        return np.asarray(~missing_cells(column, self.reading), np.int8)

    def slots_of(self, rows: Table) -> Codes:
        return self._filled(rows[self.name])

    def label(self, slot: int) -> str:
        return "✓"
