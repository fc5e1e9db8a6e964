"""A book's number, which stands for every value that would have been printed so."""

import math
import re
from dataclasses import dataclass
from decimal import Decimal

import numpy as np

from nbdesk.model.typed.cells import as_computer_writes, parse_figure
from nbdesk.notices import Refusal
from nbdesk.notices.options import bad_printed
from nbdesk.table.cells import tidy
from nbdesk.table.column import Floats, Mask
from nbdesk.table.numbers import parse_number

_MOST_NUMBERS = 8
_DIGITS_OF_FRACTION = 6
"""A fraction is exact, and so tells as much as a long decimal."""
_NOISE = 1e-9
_DECIMAL_COMMA = re.compile(r"(?<![0-9.,/])([0-9]+),([0-9]+)(?![0-9]*[./])")
_SPACE_WITHIN = re.compile(r" ?([×xX*·/]) ?| (%)")
_BETWEEN = re.compile(r"[\s,;、]+|and|vs\.?|和")


@dataclass(frozen=True)
class Printed:
    text: str
    value: float
    last_place: float
    """0.001 for 0.038, and 0 for a fraction."""
    digits: int
    """How many significant digits it has."""

    def is_rounding_of(self, values: Floats) -> Mask:
        return np.asarray(abs(values - self.value) <= self.last_place / 2 + _NOISE * self.value)

    def is_start_of(self, values: Floats) -> Mask:
        """Whether it is those values cut short, as 0.43 is of 0.4375."""
        beyond = values - self.value
        return np.asarray((beyond >= 0) & (beyond < self.last_place * (1 - _NOISE)))

    def distances(self, values: Floats) -> Floats:
        """How far it is from each value, as the logarithm of their ratio."""
        with np.errstate(divide="ignore"):
            return np.asarray(abs(np.log(values) - math.log(self.value)))


def parse_printed(text: str) -> list[Printed]:
    """One number or several, such as both numerators. A 0 is left out: it has no digits to compare."""
    joined = _SPACE_WITHIN.sub(r"\1\2", _DECIMAL_COMMA.sub(r"\1.\2", tidy(text)))
    numbers = [_printed(part) for part in _BETWEEN.split(joined) if part]
    numbers = [each for each in numbers if each.value]
    if not 0 < len(numbers) <= _MOST_NUMBERS:
        raise Refusal(bad_printed(value=text, limit=_MOST_NUMBERS))
    return numbers


def _printed(text: str) -> Printed:
    figure = parse_figure(text)
    if figure is None or figure.exact < 0 or figure.unit not in ("", "%"):
        raise Refusal(bad_printed(value=text, limit=_MOST_NUMBERS))
    text = as_computer_writes(text)
    number = parse_number(text)
    if number is None:
        return Printed(text, float(figure.exact), 0, _DIGITS_OF_FRACTION)
    _sign, digits, exponent = Decimal(number.digits).as_tuple()
    last_place = 10.0 ** int(exponent) / (100 if figure.unit else 1)
    return Printed(text, float(figure.exact), last_place, len(digits))
