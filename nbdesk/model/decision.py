"""From numerators to a verdict. The form, a sheet and the check all decide here."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from fractions import Fraction
from functools import cached_property

import numpy as np

from nbdesk.model.factors.factor import Given
from nbdesk.model.factors.line import Line
from nbdesk.model.factors.numerators import NEAR, SAME, Numerators
from nbdesk.notices import Notice
from nbdesk.notices.verdicts import costs_decided, threshold_missed, threshold_reached
from nbdesk.table import Rows
from nbdesk.table.column import Floats, Mask

TIE = -1
ALL_ZERO = -2
"""A verdict is a class's index. These two take its place where no class is chosen."""
FIRST_OTHER = -100
"""The verdict of the first decision that is no class, such as asking a person. The others count down."""


def verdict_name(verdict: int, classes: Sequence[str], others: Sequence[str]) -> str | None:
    """The class or the other decision. None if nothing was chosen."""
    if verdict >= 0:
        return classes[verdict]
    return others[FIRST_OTHER - verdict] if verdict <= FIRST_OTHER else None


def verdicts_by_name(classes: Sequence[str], others: Sequence[str]) -> dict[str, int]:
    of_classes = {name: class_index for class_index, name in enumerate(classes)}
    return of_classes | {name: FIRST_OTHER - position for position, name in enumerate(others)}


def verdict_positions(verdicts: Rows, class_count: int, other_count: int) -> Rows:
    """Each verdict's place in a list of the classes, then the other decisions, and last the undecided."""
    of_no_class = np.where(verdicts <= FIRST_OTHER, FIRST_OTHER - verdicts, other_count)
    return np.where(verdicts >= 0, verdicts, class_count + of_no_class)


class Status(StrEnum):
    """How a classification ended.

    `CHOSEN`: one class, or one decision of the costs, won. `TIE`: the largest numerators, or the least
    expected costs, are equal. `ALL_ZERO`: each class has a factor of zero, which smoothing prevents.

    >>> Status.TIE == "tie"
    True
    """

    CHOSEN = "chosen"
    TIE = "tie"
    ALL_ZERO = "all_zero"


@dataclass(frozen=True)
class Decision:
    leaders: list[int]
    """The chosen class or other decision, or those that tie, or none."""
    overruling: Notice | None = None
    """Why the verdict is not the class with the largest numerator, where it is not."""

    @property
    def status(self) -> Status:
        if not self.leaders:
            return Status.ALL_ZERO
        return Status.CHOSEN if len(self.leaders) == 1 else Status.TIE


@dataclass(frozen=True)
class Decisions:
    """The verdicts of many rows, decided in floating point."""

    chosen: Rows
    is_close: Mask
    """Rounding may have decided these rows, so they are to be decided again, exactly."""
    may_overrule: Mask
    """These rows may not have gone to the largest numerator."""


class Rule(ABC):
    @property
    def others(self) -> tuple[str, ...]:
        """The decisions that it can make which are no class."""
        return ()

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
        """A line whose factors turn the threshold into a comparison of numerators."""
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


@dataclass(frozen=True, eq=False)
class CostRule(Rule):
    """The decision of least expected cost, which textbooks call the minimum-risk decision.

    expected cost(d) = Σ cost(d, c) × posterior(c)
    """

    classes: tuple[str, ...]
    names: tuple[str, ...]
    """The names of the decisions. One that has a class's name is to choose that class."""
    amounts: tuple[tuple[Fraction, ...], ...]
    """Decisions × true classes."""

    @cached_property
    def others(self) -> tuple[str, ...]:
        classes = set(self.classes)
        return tuple(name for name in self.names if name not in classes)

    @cached_property
    def verdicts(self) -> Rows:
        """The verdict that stands for each decision."""
        by_name = verdicts_by_name(self.classes, self.others)
        return np.array([by_name[name] for name in self.names])

    @cached_property
    def matrix(self) -> Floats:
        return np.array(self.amounts, float)

    def expected(self, posteriors: Floats) -> Floats:
        """The expected cost of each decision, from the posteriors of one item or of many rows."""
        return self.matrix @ posteriors

    def decide(self, numerators: Numerators) -> Decision:
        likeliest = numerators.largest()
        if not likeliest:
            return Decision([])
        posteriors = _posteriors(np.array(numerators.logs) - max(numerators.logs))
        size = max(1.0, abs(max(numerators.logs)))
        cheapest = np.flatnonzero(self._is_cheapest(posteriors, NEAR * size)).tolist()
        if len(cheapest) > 1 and (exact := numerators.exact_proportions()):
            sums = {each: sum(map(Fraction.__mul__, self.amounts[each], exact)) for each in cheapest}
            cheapest = [each for each in cheapest if sums[each] == min(sums.values())]
        elif len(cheapest) > 1:
            cheapest = np.flatnonzero(self._is_cheapest(posteriors, SAME * size)).tolist()
        leaders = self.verdicts[cheapest].tolist()
        if leaders == likeliest or len(leaders) > 1:
            return Decision(leaders)
        cost = float(self.expected(posteriors)[cheapest[0]])
        return Decision(leaders, costs_decided(name=self.names[cheapest[0]], cost=cost))

    def decide_rows(self, logs: Floats, tolerance: Floats | float) -> Decisions:
        is_cheapest = self._is_cheapest(_posteriors(logs), tolerance)
        is_close = is_cheapest.sum(0) > 1
        chosen = np.where(is_close, TIE, self.verdicts[is_cheapest.argmax(0)])
        largest = LargestNumerator().decide_rows(logs, tolerance)
        return Decisions(chosen, is_close, (chosen != largest.chosen) | largest.is_close | is_close)

    def _is_cheapest(self, posteriors: Floats, tolerance: Floats | float) -> Mask:
        """Which decisions may be the cheapest, allowing for a relative error in each posterior."""
        expected = self.expected(posteriors)
        error = tolerance * (np.abs(self.matrix) @ posteriors)
        return np.asarray(expected - error <= (expected + error).min(0))

    @property
    def rewards_mistakes(self) -> bool:
        """Whether naming the true class is always the dearest class to name, as in a table of profits."""
        if not set(self.classes) <= set(self.names):
            return False
        of_classes = self.matrix[[self.names.index(name) for name in self.classes]]
        extra_when_right = of_classes.diagonal() - of_classes
        return bool((extra_when_right >= 0).all() and extra_when_right.any())

    def when_right(self, class_index: int) -> Fraction:
        """What it costs to name this class where it is the true one."""
        return self.amounts[self.names.index(self.classes[class_index])][class_index]

    def mistakes(self, class_index: int) -> tuple[Fraction, Fraction] | None:
        """What a miss and a false alarm of this class cost, beyond deciding rightly.

        None unless the decisions are just two classes, and each mistake costs something.
        """
        if not (len(self.classes) == 2 and set(self.names) == set(self.classes)):
            return None
        other = 1 - class_index
        of_flagging = self.amounts[self.names.index(self.classes[class_index])]
        of_passing = self.amounts[self.names.index(self.classes[other])]
        miss = of_passing[class_index] - of_flagging[class_index]
        false_alarm = of_flagging[other] - of_passing[other]
        return (miss, false_alarm) if miss > 0 and false_alarm > 0 else None

    def as_threshold(self, class_index: int) -> ThresholdRule | None:
        """The threshold that decides as these costs do, if there is one.

        Flagging pays once posterior × miss ≥ (1 − posterior) × false alarm.
        """
        if not (mistakes := self.mistakes(class_index)):
            return None
        miss, false_alarm = mistakes
        return ThresholdRule(class_index, self.classes[class_index], false_alarm / (miss + false_alarm))


def _posteriors(logs: Floats) -> Floats:
    shares = np.exp(logs)
    return np.asarray(shares / shares.sum(0))
