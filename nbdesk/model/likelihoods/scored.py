"""The likelihoods of a scorecard: a table of counts, and what tuning added to it.

    log factor(v, c) = w × log lift(v, c) + adjustment(v, c) + slope(c) × (x − origin)

    lift(v, c) = P(v | c) / P(v)        P(v | c) = (rows of c with v + m P(v)) / (rows of c + m)

P(v) is the value's share of all the rows, and m is α times the number of values. Smoothed toward
that share, a small class is not credited with rare values that it never had.
"""

from dataclasses import replace
from functools import cached_property, partial

import numpy as np

from nbdesk.model.factors.factor import Points, Ratio
from nbdesk.model.factors.line import Line
from nbdesk.model.likelihoods.counted import Counted
from nbdesk.model.likelihoods.discrete import Discrete
from nbdesk.model.likelihoods.likelihood import Cells, Evidence, RowLines, Scorer, SlopeLogs, number_heading
from nbdesk.model.likelihoods.ranges import Ranges
from nbdesk.notices import Notice, Progress, no_progress
from nbdesk.notices.verdicts import outside_range, unit_passed_over
from nbdesk.table import Rows, Table
from nbdesk.table.column import Codes, Floats


def log_lifts(counts: Floats, totals: Floats, shares: Floats, m: Floats | float) -> Floats:
    with np.errstate(divide="ignore"):
        return np.asarray(np.log((counts + m * shares) / (totals + m) / shares))


class Scored(Discrete):
    weighs_itself = True

    def __init__(self, counted: Counted, weight: float, adjustments: Floats) -> None:
        """`adjustments` are logarithms, slots × classes."""
        super().__init__(counted.attribute, counted.classes, counted.method)
        self._counted = counted
        self._lift_weight = weight
        self._adjustments = adjustments
        self.seen = counted.seen
        self.totals = counted.totals
        self.blanks = counted.blanks
        self.is_defined = counted.is_defined

    @property
    def counted(self) -> Counted:
        return self._counted

    @property
    def columns(self) -> tuple[str, ...]:
        return self._counted.columns

    @property
    def cuts(self) -> tuple[float, ...]:
        return self._counted.cuts

    @cached_property
    def slots(self) -> Rows:
        return self._counted.slots

    def slots_of(self, rows: Table) -> Codes:
        return self._counted.slots_of(rows)

    def slot_of(self, item: Cells) -> int:
        return self._counted.slot_of(item)

    def label(self, slot: int) -> str:
        return self._counted.label(slot)

    def row_label(self, slot: int) -> str:
        return self._counted.row_label(slot)

    def why_unknown(self, item: Cells) -> Notice:
        return self._counted.why_unknown(item)

    def factor(self, slot: int, class_index: int) -> Points:
        counts = Ratio(int(self._counted.table[slot, class_index]), int(self.totals[class_index]))
        return Points(float(self.log_table[class_index, slot]), counts)

    @property
    def chances(self) -> Floats:
        return self._counted.chances

    @property
    def shrinkage(self) -> Floats:
        return np.asarray(self._counted.shrinkage ** abs(self._lift_weight))

    def _logs(self, slots: Rows) -> Floats:
        if not self._lift_weight:
            return self._adjustments[slots]
        counts = self._counted.table[slots].astype(float)
        shares = counts.sum(1, keepdims=True) / self.totals.sum()
        m = float(self._counted.alpha) * self._counted.size
        lifts = log_lifts(counts, self.totals.astype(float), shares, m)
        return np.asarray(self._lift_weight * lifts + self._adjustments[slots])


class ScoredPair(Scored):
    """Points on top of the two columns' own. It is for them to say what is wrong with a cell."""

    def explain(self, item: Cells) -> Evidence:
        if not (self.is_defined and all(name in item for name in self.columns)):
            return Evidence()
        slot = self.slot_of(item)
        return Evidence((self.line(slot),) if self.seen[slot] else ())

    def scorer(self, rows: Table, progress: Progress = no_progress) -> Scorer:
        no_row = np.zeros(len(rows), bool)
        if all(name in rows for name in self.columns):
            return replace(super().scorer(rows), noticed=no_row)
        return Scorer.without_factors(len(self.classes), no_row)


class ScoredNumber(Scored):
    """The points of a number's range, and those of its slope."""

    def __init__(self, ranges: Ranges, weight: float, adjustments: Floats, slope: SlopeLogs) -> None:
        super().__init__(ranges, weight, adjustments)
        self._ranges = ranges
        self._slope = slope

    @property
    def slope(self) -> SlopeLogs:
        return self._slope

    @property
    def extremes(self) -> tuple[float, float]:
        return self._slope.least, self._slope.greatest

    def explain(self, item: Cells) -> Evidence:
        evidence = super().explain(item)
        text = item[self.name]
        measures = self._ranges.measures(self.as_row(item))
        x = float(measures.values[0])
        if np.isnan(x) or not evidence.lines:
            return evidence

        notices = []
        if measures.has_idle_unit[0]:
            notices.append(unit_passed_over(column=self.name, value=text.strip()))
        least = self._slope.least
        greatest = self._slope.greatest
        if not least <= x <= greatest:
            notices.append(outside_range(column=self.name, value=x, least=least, greatest=greatest))
        return Evidence((self._with_slope(evidence.lines[0], x),), tuple(notices))

    def _typical_logs(self) -> Floats:
        """With the slope at the middle of each range. A blank's slot comes first, and has none."""
        ends = np.array([self._slope.least, *self.cuts, self._slope.greatest])
        middles = np.append(self._slope.origin, (ends[:-1] + ends[1:]) / 2)
        return np.asarray(super()._typical_logs() + self._slope.at(middles[self.slots]))

    def _with_slope(self, line: Line, x: float) -> Line:
        assert line.slot is not None
        factors = []
        for class_index, slope_log in enumerate(self._slope.at(np.array([x]))[:, 0].tolist()):
            of_range = self.factor(line.slot, class_index)
            factors.append(Points(of_range.log + slope_log, of_range.counts, slope_log))
        return replace(line, factors=tuple(factors), value=number_heading(self.name, x).value, label=None)

    def scorer(self, rows: Table, progress: Progress = no_progress) -> Scorer:
        of_ranges = super().scorer(rows)
        measures = self._ranges.measures(rows)
        x = measures.values
        has_slope = of_ranges.used & ~np.isnan(x)

        def logs(block: slice) -> Floats:
            numbers = np.where(has_slope[block], x[block], self._slope.origin)
            return np.asarray(of_ranges.logs(block) + self._slope.at(numbers))

        def lines(block: slice) -> list[RowLines]:
            of_blanks = [each.only(~has_slope[block]) for each in of_ranges.lines(block)]
            heading = partial(number_heading, self.name)
            return [RowLines.one_each(has_slope[block], x[block], logs(block), heading), *of_blanks]

        is_odd = measures.has_idle_unit | (x < self._slope.least) | (x > self._slope.greatest)
        return Scorer(logs, lines, of_ranges.used, of_ranges.noticed | (has_slope & is_odd))
