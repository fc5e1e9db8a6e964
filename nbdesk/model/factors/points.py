"""Factors as points, which are added.

    points = 10 × log₂(factor)        numerator = 2^(total points / 10)

So ten points double the odds. A line may be shifted by the same amount for every class, which changes
no posterior. It is shifted so that a value that says nothing gets 0.
"""

import math
from collections.abc import Sequence
from dataclasses import replace

from nbdesk.model.factors.factor import Factor, Points, Ratio
from nbdesk.model.factors.line import Line

POINTS_PER_LOG = 10 / math.log(2)
"""The points of a factor whose natural logarithm is 1."""


def shifted(logs: Sequence[float], for_class: int | None) -> list[float]:
    """The logarithms, less the same amount for every class.

    Of two classes, `for_class` gets the difference and the other 0. More classes average 0.
    """
    possible = [log for log in logs if log > -math.inf]
    if for_class is not None and len(possible) == 2:
        level = logs[1 - for_class]
    else:
        level = math.fsum(possible) / max(len(possible), 1)
    return [log - level for log in logs]


def points_of(line: Line, for_class: int | None) -> list[float]:
    """The line's points by class; −∞ where it rules the class out."""
    return [POINTS_PER_LOG * log for log in shifted(_logs(line), for_class)]


def in_points(line: Line, for_class: int | None) -> Line:
    """The same line, shifted, and with its exponent worked in."""
    logs = shifted(_logs(line), for_class)
    slopes = shifted([each.slope_log if isinstance(each, Points) else 0 for each in line.factors], for_class)
    factors = tuple(map(Points, logs, map(_counts, line.factors), slopes))
    return replace(line, factors=factors, power=1)


def with_added(line: Line, logs: Sequence[float]) -> Line:
    """The line in points, with `logs` added to each class's logarithm."""
    sums = (own + added for own, added in zip(_logs(line), logs, strict=True))
    return replace(line, factors=tuple(map(Points, sums, map(_counts, line.factors))), power=1)


def _logs(line: Line) -> list[float]:
    return [line.log(class_index) for class_index in range(len(line.factors))]


def _counts(factor: Factor) -> Ratio | None:
    if isinstance(factor, Points):
        return factor.counts
    return Ratio(factor.count, factor.total) if isinstance(factor, Ratio) else None
