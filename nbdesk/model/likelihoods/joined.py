"""Two columns that go together, counted as one so that what they share is not counted twice.

    P(a, b | c) = (rows of c with both values + α) / (rows of c with any pair + αS)

S is the number of pairs that occur. An item whose pair never occurs, or that has only one of the
two, falls back on each column's own table.
"""

from dataclasses import replace

import numpy as np

from nbdesk.model.likelihoods.counted import Counted
from nbdesk.model.likelihoods.discrete import BLANK
from nbdesk.model.likelihoods.likelihood import Cells, Evidence, Lesson, Likelihood, Scorer
from nbdesk.notices import Progress, no_progress
from nbdesk.table import Table
from nbdesk.table.column import Codes, Floats, Mask


class Pair(Counted):
    def __init__(self, lesson: Lesson, first: Counted, second: Counted) -> None:
        self.first, self.second = first, second
        slots = self._paired(first.counts.slot_of_row, second.counts.slot_of_row)
        super().__init__(replace(lesson, earlier=()), slots, len(first.table) * len(second.table) + 1, False)
        self.name, self.notices = f"{first.name} + {second.name}", ()

    @property
    def columns(self) -> tuple[str, ...]:
        return self.first.name, self.second.name

    def _paired(self, first: Codes, second: Codes) -> Codes:
        both = self.first.seen[first] & self.second.seen[second]
        return np.where(both, first.astype(np.int32) * len(self.second.table) + second + 1, BLANK)

    def parts_of(self, slot: int) -> tuple[int, int]:
        return divmod(slot - 1, len(self.second.table))

    def slots_of(self, rows: Table) -> Codes:
        return self._paired(self.first.slots_of(rows), self.second.slots_of(rows))

    def slot_of(self, item: Cells) -> int:
        return int(self._paired(*(np.array([part.slot_of(item)]) for part in (self.first, self.second)))[0])

    def label(self, slot: int) -> str:
        parts = zip((self.first, self.second), self.parts_of(slot), strict=True)
        return " + ".join(part.value(own) or "∅" for part, own in parts)


class Joined(Likelihood):
    def __init__(self, lesson: Lesson, first: Counted, second: Counted) -> None:
        self.pair, self._singles = Pair(lesson, first, second), (first, second)
        self.name, self.is_defined = self.pair.name, self.pair.is_defined
        self.totals, self.blanks, self.notices = self.pair.totals, self.pair.blanks, ()

    @property
    def columns(self) -> tuple[str, ...]:
        return self.pair.columns

    @property
    def tables(self) -> tuple[Likelihood, ...]:
        return self.pair, *self._singles

    def scorer(self, rows: Table, progress: Progress = no_progress) -> Scorer:
        singles = [each.scorer(rows) for each in self._singles if each.name in rows]
        if len(singles) == 1:
            return singles[0]
        pair, (first, second) = self.pair.scorer(rows), singles

        def logs(block: slice) -> Floats:
            return np.where(pair.used[block], pair.logs(block), first.logs(block) + second.logs(block))

        return Scorer(logs, first.used | second.used, first.noticed | second.noticed)

    def explain(self, item: Cells) -> Evidence:
        present = [each for each in self._singles if each.name in item]
        if len(present) == 2 and self.pair.is_defined and self.pair.seen[slot := self.pair.slot_of(item)]:
            return Evidence((self.pair.line(slot),))
        found = [each.explain(item) for each in present]
        return Evidence(sum((each.lines for each in found), ()), sum((each.notices for each in found), ()))

    def rows_with(self, slot: int | None) -> Mask:
        return self.pair.rows_with(slot)
