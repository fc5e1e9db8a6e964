"""From numerators to a verdict. The form, a sheet and the check all decide here."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from enum import StrEnum
from fractions import Fraction

import numpy as np

from nbdesk.model.factors.factor import Given
from nbdesk.model.factors.line import Line
from nbdesk.model.numerators import Numerators
from nbdesk.notices import Notice
from nbdesk.notices.verdicts import threshold_missed, threshold_reached
from nbdesk.table import Rows
from nbdesk.table.column import Floats, Mask

TIE = -1
ALL_ZERO = -2
"""These two stand for a class's index where no class is chosen."""


class Status(StrEnum):
    """How a classification ended.

    `CHOSEN`: one class won. `TIE`: the largest numerators are equal. `ALL_ZERO`: each class has a
    factor of zero, which smoothing prevents. Only the first has a chosen class.

    >>> Status.TIE == "tie"
    True
    """

    CHOSEN = "chosen"
    TIE = "tie"
    ALL_ZERO = "all_zero"


@dataclass(frozen=True)
class Decision:
    leaders: list[int]
    """The chosen class, or those that tie, or none."""
    overruling: Notice | None = None
    """Why, if that is not the class with the largest numerator."""

    @property
    def status(self) -> Status:
        if not self.leaders:
            return Status.ALL_ZERO
        return Status.CHOSEN if len(self.leaders) == 1 else Status.TIE


@dataclass(frozen=True)
class Decisions:
    """For many rows, in floating point."""

    chosen: Rows
    is_close: Mask
    """Rounding may have decided these rows, so they are to be decided again, exactly."""
    may_overrule: Mask
    """These rows may not have gone to the largest numerator."""


class Rule(ABC):
    @abstractmethod
    def decide(self, numerators: Numerators) -> Decision: ...

    @abstractmethod
    def decide_rows(self, logs: Floats, tolerance: Floats | float) -> Decisions:
        """`logs` is classes × rows: the log of each numerator divided by its row's largest."""


class LargestNumerator(Rule):
    def decide(self, numerators: Numerators) -> Decision:
        return Decision(numerators.largest())

    def decide_rows(self, logs: Floats, tolerance: Floats | float) -> Decisions:
        is_close = (logs >= -tolerance).sum(0) > 1
        return Decisions(logs.argmax(0), is_close, np.zeros_like(is_close))


@dataclass(frozen=True)
class ThresholdRule(Rule):
    """Of two classes, this one is chosen whenever its posterior is at least `least`.

    posterior(c) ≥ t   ⇔   numerator(c) × (1 − t) ≥ numerator(other) × t
    """

    class_index: int
    name: str
    least: Fraction

    @property
    def other(self) -> int:
        return 1 - self.class_index

    @property
    def _handicap(self) -> Line:
        factors = {self.class_index: Given(1 - self.least), self.other: Given(self.least)}
        return Line((factors[0], factors[1]))

    def decide(self, numerators: Numerators) -> Decision:
        leaders = numerators.times(self._handicap).largest()
        is_reached = self.class_index in leaders
        if is_reached:
            leaders = [self.class_index]
        if leaders == numerators.largest():
            return Decision(leaders)
        notice = threshold_reached if is_reached else threshold_missed
        return Decision(leaders, notice(name=self.name, threshold=float(self.least)))

    def decide_rows(self, logs: Floats, tolerance: Floats | float) -> Decisions:
        own = logs[self.class_index] + self._handicap.log(self.class_index)
        other = logs[self.other] + self._handicap.log(self.other)
        lead = own - other
        chosen = np.where(lead >= -tolerance, self.class_index, self.other)
        is_close = np.abs(lead) <= tolerance
        largest = LargestNumerator().decide_rows(logs, tolerance)
        return Decisions(chosen, is_close, (chosen != largest.chosen) | largest.is_close | is_close)
