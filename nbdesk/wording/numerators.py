"""Numerators that stand side by side are written alike, so that they compare by eye."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

from nbdesk.language.numbers import exact_decimal, from_log, rounded, scientific, scientific_parts
from nbdesk.model.factors.factor import Given, Ratio
from nbdesk.model.working import Working
from nbdesk.wording.factors import factor_text

READABLE = 10**6
"""A fraction with a larger denominator tells the eye nothing."""
_LEAST_DECIMAL = math.log(1e-3)
_GREATEST_DECIMAL = math.log(1e6)
_LARGEST_LOG = 1e9
"""Beyond this a logarithm has too few digits left for the numbers to share a power of ten."""
_WIDEST_RATIO = math.log(1000)
"""A number that is further below the largest keeps its own power of ten, or no digit would be left."""


@dataclass(frozen=True)
class Written:
    text: str
    decimal: str = ""
    """The decimal to show beside the text, if that is a fraction."""
    is_exact: bool = False


def numerators_alike(working: Working, names: Sequence[str | None], digits: int = 4) -> list[Written]:
    """All as fractions, or all as decimals. None stands for the sum of all the numerators."""
    amounts = [working.amount(name) for name in names]
    decimals = decimals_alike([log for _exact, log in amounts], digits)
    exact_texts = [
        _exact_text(working, name, exact) for name, (exact, _log) in zip(names, amounts, strict=True)
    ]
    if None in exact_texts:
        return [Written(decimal, is_exact=decimal == "0") for decimal in decimals]
    return [
        Written(str(text), decimal if "/" in str(text) else "", is_exact=True)
        for text, decimal in zip(exact_texts, decimals, strict=True)
    ]


def with_total(working: Working, names: Sequence[str]) -> dict[str | None, Written]:
    """Those numerators by class and, under None, the sum of all.

    A long sum does not turn the others into decimals.
    """
    written: dict[str | None, Written] = dict(zip(names, numerators_alike(working, names), strict=True))
    return written | {None: numerators_alike(working, [*names, None])[-1]}


def bare_prior(working: Working, name: str | None) -> str | None:
    """A numerator that is nothing but the prior keeps the prior's counts: 644/889, not 92/127."""
    if name is None or len(working.lines) > 1:
        return None
    prior = working.lines[0].factors[working.classes.index(name)]
    if isinstance(prior, Given) or (isinstance(prior, Ratio) and not prior.smoothing):
        return factor_text(prior)
    return None


def is_typed_in_decimals(working: Working) -> bool:
    """Whether every factor was typed, and not every one as a fraction."""
    if not all(isinstance(line.factors[0], Given) for line in working.lines):
        return False
    factors = (factor for line in working.lines for factor in line.factors)
    return any(isinstance(factor, Given) and factor.denominator is None for factor in factors)


def _exact_text(working: Working, name: str | None, exact: Fraction | None) -> str | None:
    if prior := bare_prior(working, name):
        return prior
    if exact is None:
        return None
    if is_typed_in_decimals(working) and (decimal := exact_decimal(exact)):
        return decimal
    return str(exact) if exact.denominator < READABLE else None


def decimals_alike(logs: Sequence[float], digits: int = 4) -> list[str]:
    """e^log of each, with the same number of places and the same power of ten."""
    largest = max(logs, default=-math.inf)
    if not abs(largest) < _LARGEST_LOG:
        return [from_log(log, digits) for log in logs]
    is_near = [largest - log <= _WIDEST_RATIO for log in logs]
    _mantissa, exponent = scientific_parts(largest, digits)
    is_plain = _LEAST_DECIMAL <= largest < _GREATEST_DECIMAL

    def near_text(log: float) -> str:
        if is_plain:
            return rounded(math.exp(log), max(digits - 1 - exponent, 0))
        mantissa = rounded(math.exp(log - exponent * math.log(10)), digits - 1)
        return scientific(mantissa, exponent)

    return [
        near_text(log) if near else from_log(log, digits) for log, near in zip(logs, is_near, strict=True)
    ]
