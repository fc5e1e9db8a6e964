"""The amounts in a working that a book may print, as they come out when it rounds along the way."""

import math
from dataclasses import dataclass, replace
from enum import Enum, auto

import numpy as np

from nbdesk.model.factors.factor import Density, Factor
from nbdesk.model.working import Working
from nbdesk.table.column import Floats

_NOISE = 1e-9


class Amount(Enum):
    NUMERATOR = auto()
    POSTERIOR = auto()
    TOTAL = auto()
    LIKELIHOOD = auto()
    """P(x | c): a numerator without its prior."""
    FACTOR = auto()


class Manner(Enum):
    ROUNDED = auto()
    SIGNIFICANT = auto()
    CUT = auto()


@dataclass(frozen=True)
class Rounding:
    """What a book does to each factor before it multiplies them."""

    manner: Manner
    digits: int
    """Decimal places, or significant digits."""
    of_curves_too: bool = False
    """Whether a density comes from a mean and a standard deviation that were rounded likewise."""

    def of_number(self, value: float) -> float:
        places = self.digits
        if self.manner is Manner.SIGNIFICANT and value:
            places -= math.floor(math.log10(abs(value))) + 1
        added = 0 if self.manner is Manner.CUT else 0.5
        scale = 10.0 ** min(places, 300)
        return math.copysign(math.floor(abs(value) * scale + added + _NOISE) / scale, value)

    def log_of(self, factor: Factor) -> float:
        """The logarithm of the factor as printed. One that would round to 0 stays as it is, as in books."""
        if self.of_curves_too and isinstance(factor, Density):
            deviation = self.of_number(factor.deviation) or factor.deviation
            factor = replace(factor, mean=self.of_number(factor.mean), deviation=deviation)
        printed = self.of_number(math.exp(factor.log))
        return math.log(printed) if printed else factor.log


def roundings_for(working: Working) -> list[Rounding]:
    """The roundings to try, the commonest first."""
    has_curves = any(isinstance(line.factors[0], Density) for line in working.lines)
    return [
        Rounding(manner, digits, of_curves_too)
        for manner in Manner
        for of_curves_too in ((False, True) if has_curves else (False,))
        for digits in (4, 3, 2)
    ]


def amounts_of(working: Working, rounding: Rounding | None) -> dict[Amount, Floats]:
    """Each amount by class. Single factors, by line and class, are given only without a rounding."""
    factors = np.array(
        [[rounding.log_of(each) if rounding else each.log for each in line.factors] for line in working.lines]
    )
    logs = factors * np.array([line.power for line in working.lines])[:, None]
    numerators = logs.sum(0)
    amounts = {Amount.NUMERATOR: numerators}
    if numerators.max() > -math.inf:
        total = np.logaddexp.reduce(numerators)
        amounts |= {Amount.POSTERIOR: numerators - total, Amount.TOTAL: np.array([total])}
    amounts[Amount.LIKELIHOOD] = logs[1:].sum(0)
    if rounding is None:
        amounts[Amount.FACTOR] = factors
    with np.errstate(over="ignore"):
        return {amount: np.exp(own) for amount, own in amounts.items()}
