"""The working for one item: its factors, and the arithmetic from them to the verdict.

    numerator(c) = P(c) × ∏ P(xⱼ | c)        posterior(c) = numerator(c) / Σ numerators

Everything that shows a verdict, in a window, a report or on the command line, draws from this.
"""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction

import numpy as np

from nbdesk.model.decision import CostRule, Decision, Rule, Status, verdict_name
from nbdesk.model.factors.factor import Given, Points
from nbdesk.model.factors.line import Line, Subject
from nbdesk.model.factors.numerators import Numerators, if_short
from nbdesk.model.factors.points import points_of
from nbdesk.model.likelihoods.likelihood import Evidence
from nbdesk.notices import Notice, Refusal, Severity
from nbdesk.notices.verdicts import (
    all_zero,
    equal_costs,
    prior_only,
    tie,
    zero_absent,
    zero_count,
    zero_evidence,
    zero_lacking,
    zero_prior,
)


@dataclass(frozen=True)
class Working:
    """How one item was classified. The dictionaries have an entry per class, in the model's order.

    Attributes:
        classes: The names of the classes.
        numerators: The prior times the item's factors, as a reduced fraction. None where a density is
            among the factors, or the fraction is too long to read.
        log_numerators: Their natural logarithms, which are always there; −inf for zero.
        posteriors: Each numerator divided by their sum. None when every numerator is zero.
        status: Whether a class was chosen.
        expected_costs: By decision, where costs decide and there are posteriors. Otherwise None.
        notices: What bears on this verdict, such as a value that no training row has.

    >>> import pandas as pd
    >>> from nbdesk.model import train
    >>> days = pd.DataFrame({"sky": ["sun", "sun", "rain", "sun", "rain"], "class": list("aaabb")})
    >>> working = train(days).explain({"sky": "sun"})
    >>> working.numerators  # 3/5 × 2/3 and 2/5 × 1/2
    {'a': Fraction(2, 5), 'b': Fraction(1, 5)}
    >>> working.chosen, round(working.posteriors["a"], 3)
    ('a', 0.667)
    """

    classes: tuple[str, ...]
    lines: tuple[Line, ...]
    numerators: dict[str, Fraction | None]
    log_numerators: dict[str, float]
    total: Fraction | None
    log_total: float
    posteriors: dict[str, float] | None
    status: Status
    leaders: tuple[str, ...]
    """The chosen class or other decision, or those that tie."""
    notices: tuple[Notice, ...]
    words: dict[str, tuple[str, ...]]
    """Each text of the item as it was cut, unknown words included."""
    is_overruled: bool
    """Whether a threshold or the costs chose something else than the largest numerator."""
    costs: CostRule | None
    """The costs, if it was they that decided."""
    for_class: int | None
    """Of two classes, the one that points are counted for."""

    @property
    def is_in_points(self) -> bool:
        return isinstance(self.lines[0].factors[0], Points)

    def points(self, line: Line) -> list[float]:
        """The line's points by class; −∞ where the line rules the class out."""
        return points_of(line, self.for_class)

    @property
    def chosen(self) -> str | None:
        """The class, or the decision of least cost. None after a tie or when every numerator is zero."""
        return self.leaders[0] if self.status is Status.CHOSEN else None

    @property
    def chosen_class(self) -> str | None:
        """Like `chosen`, but None also for a decision that is no class."""
        return self.chosen if self.chosen in self.classes else None

    @property
    def by_threshold(self) -> bool:
        return self.is_overruled and self.costs is None

    @property
    def expected_costs(self) -> dict[str, float] | None:
        if not (self.costs and self.posteriors):
            return None
        expected = self.costs.expected(np.array(list(self.posteriors.values())))
        return dict(zip(self.costs.names, expected.tolist(), strict=True))

    @property
    def misfits(self) -> tuple[Notice, ...]:
        """The notices about values of the item that cannot be what the user meant."""
        return tuple(each for each in self.notices if each.severity is Severity.ERROR)

    def refuse_misfits(self) -> None:
        """Raises `Refusal` if a value of the item does not fit its column."""
        if self.misfits:
            raise Refusal(self.misfits[0])

    def ranked(self) -> list[str]:
        """The classes: any that is chosen, and then the likeliest first."""
        return sorted(self.classes, key=lambda name: (name not in self.leaders, -self.log_numerators[name]))

    @property
    def rivals(self) -> tuple[int, int]:
        """The two leading classes. Those of a scorecard with two classes are in the card's order."""
        if self.is_in_points and self.for_class is not None:
            return self.for_class, 1 - self.for_class
        first, second = (self.classes.index(name) for name in self.ranked()[:2])
        return first, second

    def log_ratios(self) -> list[tuple[Line, float]]:
        """For each line, the log of the first rival's factor over that of the second."""
        first, second = self.rivals
        logs = ((line, line.log(first), line.log(second)) for line in self.lines)
        return [(line, 0.0 if toward == away else toward - away) for line, toward, away in logs]

    def amount(self, name: str | None) -> tuple[Fraction | None, float]:
        """A class's numerator or, for None, the sum of them all: the fraction, and the logarithm."""
        if name is None:
            return self.total, self.log_total
        return self.numerators[name], self.log_numerators[name]

    def exact_posterior(self, name: str) -> Fraction | None:
        numerator = self.numerators[name]
        return if_short(numerator / self.total) if numerator is not None and self.total else None

    def is_certain(self, name: str) -> bool:
        """Whether the posterior is exactly 0 or 1, which a rounded float cannot tell."""
        possible = [other for other, log in self.log_numerators.items() if log > -math.inf]
        return name not in possible or possible == [name]


def work_out(classes: tuple[str, ...], evidence: Evidence, rule: Rule, for_class: int | None) -> Working:
    """The first line of the evidence is the prior."""
    numerators = Numerators(evidence.lines)
    fractions = [numerators.fraction(class_index) for class_index in range(len(classes))]
    total = _total(fractions)
    posteriors = _posteriors(numerators.logs, fractions, total)
    decision = rule.decide(numerators)
    leaders = [str(verdict_name(each, classes, rule.others)) for each in decision.leaders]
    costs = rule if isinstance(rule, CostRule) else None
    tie_notice = equal_costs if costs else tie
    ties = [tie_notice(classes=leaders)] if decision.status is Status.TIE else []
    return Working(
        classes=classes,
        lines=evidence.lines,
        numerators=dict(zip(classes, fractions, strict=True)),
        log_numerators=dict(zip(classes, numerators.logs, strict=True)),
        total=None if total is None else if_short(total),
        log_total=_log_total(numerators.logs),
        posteriors=dict(zip(classes, posteriors, strict=True)) if posteriors else None,
        status=decision.status,
        leaders=tuple(leaders),
        notices=(
            *evidence.notices,
            *_zero_factors(classes, numerators),
            *ties,
            *_notices(numerators, decision),
        ),
        words=evidence.words,
        is_overruled=decision.overruling is not None,
        costs=costs,
        for_class=for_class,
    )


def _total(fractions: list[Fraction | None]) -> Fraction | None:
    known = [fraction for fraction in fractions if fraction is not None]
    return sum(known, Fraction(0)) if len(known) == len(fractions) else None


def _relative_to_largest(logs: list[float]) -> list[float]:
    """Numerators divided by the largest, which keeps them from underflowing. Empty if all are zero."""
    top = max(logs)
    return [math.exp(log - top) for log in logs] if top > -math.inf else []


def _log_total(logs: list[float]) -> float:
    shares = _relative_to_largest(logs)
    return max(logs) + math.log(math.fsum(shares)) if shares else -math.inf


def _posteriors(logs: list[float], fractions: list[Fraction | None], total: Fraction | None) -> list[float]:
    if total:
        return [float(fraction / total) for fraction in fractions if fraction is not None]
    shares = _relative_to_largest(logs)
    whole = math.fsum(shares)
    return [share / whole for share in shares]


def _zero_factors(classes: tuple[str, ...], numerators: Numerators) -> Iterator[Notice]:
    if min(numerators.logs) == -math.inf:
        for line in numerators.lines:
            ruled_out = [
                name for class_index, name in enumerate(classes) if line.log(class_index) == -math.inf
            ]
            if ruled_out:
                yield _zero_factor(line, ruled_out)


def _notices(numerators: Numerators, decision: Decision) -> Iterator[Notice]:
    if decision.status is Status.ALL_ZERO:
        yield all_zero()
    if decision.overruling:
        yield decision.overruling
    if all(line.column is None for line in numerators.lines):
        yield prior_only()


def _zero_factor(line: Line, classes: list[str]) -> Notice:
    if line.column is None:
        return zero_prior(classes=classes)
    if isinstance(line.factors[0], Given):
        return zero_evidence(column=line.column, classes=classes)
    if line.subject is Subject.ABSENT_WORDS:
        return zero_absent(column=line.column, classes=classes)
    if line.subject is Subject.ABSENT_CHOICE:
        return zero_lacking(column=line.column, value=line.value, classes=classes)
    return zero_count(column=line.column, value=line.value, classes=classes)
