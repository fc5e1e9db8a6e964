"""Numbers as people read them."""

import math
from decimal import ROUND_HALF_UP, Context, Decimal
from fractions import Fraction

_RAISED = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")
_TRUSTED_DIGITS = 13
"""A float that has come through a logarithm is noise beyond these."""

_SMALLEST_PLAIN = 1e-4
_LARGEST_PLAIN = 1e15
_LONGEST_EXACT = 15
LARGEST_LOG = 700
"""A float holds e^709 at the most."""
_LOGS_OF_DECIMALS = (-4 * math.log(10), 9 * math.log(10))
"""Between these, a number is short enough without an exponent."""
_LEAST_LOG_WITH_MANTISSA = -1e12
"""Below this, a logarithm has no digits left for a mantissa."""

# Three decimals would hide a probability or density beyond these.
_TINY = 0.01
_ROUNDS_TO_ONE = 0.9995
_HUGE = 1000


def raised(exponent: str) -> str:
    return exponent.translate(_RAISED)


def rounded(value: float, places: int) -> str:
    """As at school, a half goes up. So 37/80 is both 0.463 and 46.3 %."""
    if abs(value) * 10.0**places >= 10 ** (_TRUSTED_DIGITS - 2):
        return f"{value:.{places}f}"
    trusted = Context(_TRUSTED_DIGITS).create_decimal(float(value))
    return f"{trusted.quantize(Decimal(10) ** -places, ROUND_HALF_UP):f}"


def plain(value: float, digits: int = 4) -> str:
    """A measurement with about that many digits, and all of those before the point."""
    if value and not _SMALLEST_PLAIN <= abs(value) < _LARGEST_PLAIN:
        sign = "−" if value < 0 else ""
        return sign + from_log(math.log(abs(value)), digits)
    whole_digits = math.floor(math.log10(abs(value))) + 1 if value else 1
    text = rounded(value, max(digits - whole_digits, 0))
    return text.rstrip("0").rstrip(".") if "." in text else text


def scientific_parts(log: float, digits: int = 4) -> tuple[str, int]:
    """The mantissa and exponent of e^log, however far that is beyond a float."""
    exponent = math.floor(log / math.log(10))
    mantissa = rounded(10 ** (log / math.log(10) - exponent), digits - 1)
    if mantissa.startswith("10"):
        # It has been rounded up, from 9.9996 say.
        return f"{1:.{digits - 1}f}", exponent + 1
    return mantissa, exponent


def from_log(log: float, digits: int = 4) -> str:
    """e^log as a decimal, or in scientific notation where that would be long."""
    if log == -math.inf:
        return "0"
    least, greatest = _LOGS_OF_DECIMALS
    if least < log < greatest:
        return plain(math.exp(log), digits)
    if log < _LEAST_LOG_WITH_MANTISSA:
        return f"10^({log / math.log(10):.3g})"
    return scientific(*scientific_parts(log, digits))


def scientific(mantissa: str, exponent: int) -> str:
    return f"{mantissa}×10{raised(str(exponent))}"


def is_exactly(text: str, exact: Fraction | None) -> bool:
    """Whether a number from `plain` or `from_log` has lost nothing, and so may follow an equals sign."""
    is_scientific = "×" in text or "^" in text
    return not is_scientific and Fraction(text) == exact


def probability(log: float) -> str:
    """Three decimals, as in a column of a table; more where those would hide the value."""
    value = math.exp(min(log, LARGEST_LOG))
    if log > -math.inf and value < _TINY:
        return from_log(log, digits=2)
    if _ROUNDS_TO_ONE <= value < 1 or value >= _HUGE:
        return from_log(log, digits=7)
    return rounded(value, 3)


def percent(share: float, is_certain: bool = False) -> str:
    """Never 0 % or 100 % unless it is exactly that."""
    if is_certain:
        return f"{share:.0%}".replace("%", " %")
    text = rounded(100 * share, 1)
    return {"0.0": "< 0.1", "100.0": "> 99.9"}.get(text, text) + " %"


def exact_decimal(fraction: Fraction) -> str | None:
    """0.35 for 7/20; None for a fraction such as 1/3."""
    decimal = Decimal(fraction.numerator) / fraction.denominator
    text = f"{decimal:f}"
    return text if Fraction(decimal) == fraction and len(text) <= _LONGEST_EXACT else None
