"""Two columns that go together, counted as one so that what they share is not counted twice.

    P(a, b | c) = (rows of c with both values + α) / (rows of c with any pair + αS)

S is the number of pairs that occur. A scorecard gives a pair points on top of its columns' own. A
tuning of version 0.1.0 uses it in their place, as `Joined`.
"""

from dataclasses import replace

import numpy as np

from nbdesk.language import _
from nbdesk.model.factors.table_row import value_label
from nbdesk.model.likelihoods.counted import Counted
from nbdesk.model.likelihoods.likelihood import Cells, Evidence, FactorSource, Likelihood, RowLines, Scorer
from nbdesk.model.statistics.counts import BLANK, UNKNOWN, Counts
from nbdesk.notices import Progress, no_progress
from nbdesk.table import Table
from nbdesk.table.column import Codes, Floats


def pair_slots(first: Counted, second: Counted, first_slots: Codes, second_slots: Codes) -> Codes:
    """A slot for each combination of the two columns' slots; `BLANK` unless both have a factor."""
    has_both = first.seen[first_slots] & second.seen[second_slots]
    combinations = first_slots.astype(np.int32) * len(second.table) + second_slots
    return np.where(has_both, combinations + 1, BLANK)


class Pair(Counted):
    def __init__(self, first: Counted, second: Counted, counts: Counts) -> None:
        attribute = replace(first.attribute, name=f"{first.name} & {second.name}")
        super().__init__(attribute, counts, first.classes, replace(first.method, blank_is_value=False))
        self.first = first
        self.second = second

    @property
    def columns(self) -> tuple[str, ...]:
        return self.first.name, self.second.name

    @property
    def remark(self) -> str:
        return _("Where an item's pair is not in this table, each column's own table is used instead.")

    def parts_of(self, slot: int) -> tuple[int, int]:
        return divmod(slot - 1, len(self.second.table))

    def _slots(self, first_slots: Codes, second_slots: Codes) -> Codes:
        return pair_slots(self.first, self.second, first_slots, second_slots)

    def slots_of(self, rows: Table) -> Codes:
        return self._slots(self.first.slots_of(rows), self.second.slots_of(rows))

    def slot_of(self, item: Cells) -> int:
        first_slot = np.array([self.first.slot_of(item)])
        second_slot = np.array([self.second.slot_of(item)])
        return int(self._slots(first_slot, second_slot)[0])

    def label(self, slot: int) -> str:
        first_slot, second_slot = self.parts_of(slot)
        return f"{value_label(self.first.value(first_slot))} & {value_label(self.second.value(second_slot))}"

    def row_label(self, slot: int) -> str:
        if slot == BLANK:
            return super().row_label(slot)
        first_slot, second_slot = self.parts_of(slot)
        return f"{self.first.row_label(first_slot)} & {self.second.row_label(second_slot)}"

    def names_of(self, slot: int) -> tuple[str, ...]:
        first_slot, second_slot = self.parts_of(slot)
        return self.first.names_of(first_slot) + self.second.names_of(second_slot)

    def slot_named(self, names: tuple[str, ...]) -> int:
        first_slot = self.first.slot_named(names[:1])
        second_slot = self.second.slot_named(names[1:])
        if UNKNOWN in (first_slot, second_slot):
            return UNKNOWN
        return first_slot * len(self.second.table) + second_slot + 1


class Joined(FactorSource):
    """A pair, and the two columns that stand in where an item's pair never occurs or is incomplete."""

    def __init__(self, pair: Pair) -> None:
        self._pair = pair
        self._singles = (pair.first, pair.second)

    @property
    def columns(self) -> tuple[str, ...]:
        return self._pair.columns

    @property
    def tables(self) -> tuple[Likelihood, ...]:
        return self._pair, *self._singles

    def explain(self, item: Cells) -> Evidence:
        present = [each for each in self._singles if each.name in item]
        if len(present) == 2 and self._pair.is_defined:
            slot = self._pair.slot_of(item)
            if self._pair.seen[slot]:
                return Evidence((self._pair.line(slot),))
        return Evidence.together([each.explain(item) for each in present])

    def scorer(self, rows: Table, progress: Progress = no_progress) -> Scorer:
        singles = [each.scorer(rows) for each in self._singles if each.name in rows]
        if len(singles) == 1:
            return singles[0]
        first, second = singles
        pair = self._pair.scorer(rows)

        def logs(block: slice) -> Floats:
            return np.where(pair.used[block], pair.logs(block), first.logs(block) + second.logs(block))

        def lines(block: slice) -> list[RowLines]:
            of_singles = (*first.lines(block), *second.lines(block))
            return [*pair.lines(block), *(each.only(~pair.used[block]) for each in of_singles)]

        return Scorer(logs, lines, first.used | second.used, first.noticed | second.noticed)
