"""numerator(c) = P(c) × ∏ P(xⱼ | c), as a logarithm and, where every factor has one, as a fraction."""

import math
from collections.abc import Sequence
from fractions import Fraction

from nbdesk.model.factors.line import Line

SHORT = 10**12
"""A fraction is shown while both of its parts are below this."""
NEAR = 1e-9
"""Log numerators this close, relative to their size, may be in the wrong order."""
SAME = 1e-13
"""Log numerators this close are equal, if no fractions can tell them apart."""


def if_short(fraction: Fraction) -> Fraction | None:
    return fraction if fraction.numerator < SHORT and fraction.denominator < SHORT else None


class Numerators:
    def __init__(self, lines: Sequence[Line]) -> None:
        self.lines = lines
        self.logs = [math.fsum(of_class) for of_class in zip(*(line.logs for line in lines), strict=True)]

    def times(self, line: Line) -> "Numerators":
        return Numerators([*self.lines, line])

    def fraction(self, class_index: int) -> Fraction | None:
        """None if it has no fraction, or none that is short."""
        log = self.logs[class_index]
        if log == -math.inf:
            return Fraction(0)
        is_too_small = log < -math.log(SHORT) - 1
        if is_too_small or any(line.exact(class_index) is None for line in self.lines):
            return None
        return if_short(self._exact_part(class_index))

    def largest(self) -> list[int]:
        """The classes whose numerator is largest and not zero. Fractions decide wherever they can."""
        top = max(self.logs)
        if top == -math.inf:
            return []
        size = max(1.0, abs(top))
        near = [class_index for class_index, log in enumerate(self.logs) if top - log <= NEAR * size]
        if len(near) == 1:
            return near
        # Fractions can decide only if the densities and powers beside them are the same in each class.
        inexact = [self._log_of_inexact_part(class_index) for class_index in near]
        if max(inexact) - min(inexact) > SAME * size:
            return [class_index for class_index in near if top - self.logs[class_index] <= SAME * size]
        exact = {class_index: self._exact_part(class_index) for class_index in near}
        largest = max(exact.values())
        return [class_index for class_index in near if exact[class_index] == largest]

    def exact_proportions(self) -> list[Fraction] | None:
        """Fractions in the proportions of the numerators, however long. None if there are none."""
        possible = [class_index for class_index, log in enumerate(self.logs) if log > -math.inf]
        inexact = [self._log_of_inexact_part(class_index) for class_index in possible]
        if max(inexact) - min(inexact) > SAME * max(1.0, abs(max(self.logs))):
            return None
        return [
            self._exact_part(class_index) if log > -math.inf else Fraction(0)
            for class_index, log in enumerate(self.logs)
        ]

    def _exact_part(self, class_index: int) -> Fraction:
        """The product of the factors that are fractions, reduced only once."""
        factors = [exact for line in self.lines if (exact := line.exact(class_index)) is not None]
        top = math.prod(factor.numerator for factor in factors)
        bottom = math.prod(factor.denominator for factor in factors)
        return Fraction(top, bottom)

    def _log_of_inexact_part(self, class_index: int) -> float:
        return math.fsum(line.log(class_index) for line in self.lines if line.exact(class_index) is None)
