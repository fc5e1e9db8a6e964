"""Numbers as people read them."""

import math
from collections.abc import Iterable
from decimal import Decimal
from fractions import Fraction
from functools import lru_cache

from nbdesk.model.factors import Factor, Given, Ratio
from nbdesk.model.working import SHORT
from nbdesk.wording.language import _

_RAISED = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")
_LISTED = 5
_LONGEST_VALUE = 60


def raised(exponent: str) -> str:
    return exponent.translate(_RAISED)


def plain(value: float, digits: int = 4) -> str:
    """A measurement with about that many digits, and all of those before the point."""
    if value and not 1e-4 <= abs(value) < 1e15:
        return "−" * (value < 0) + from_log(math.log(abs(value)), digits)
    whole_digits = math.floor(math.log10(abs(value))) + 1 if value else 1
    text = f"{value:.{max(digits - whole_digits, 0)}f}"
    return text.rstrip("0").rstrip(".") if "." in text else text


def scientific_parts(log: float, digits: int = 4) -> tuple[str, int]:
    """The mantissa and exponent of e^log, however far that is beyond a float."""
    exponent = math.floor(log / math.log(10))
    mantissa = f"{10 ** (log / math.log(10) - exponent):.{digits - 1}f}"
    return (f"{1:.{digits - 1}f}", exponent + 1) if mantissa.startswith("10") else (mantissa, exponent)


def from_log(log: float, digits: int = 4) -> str:
    """e^log as a decimal, or in scientific notation where that would be long."""
    if log == -math.inf:
        return "0"
    if -4 * math.log(10) < log < 9 * math.log(10):
        return plain(math.exp(log), digits)
    if log < -1e12:
        # The logarithm has no digits left for a mantissa.
        return f"10^({log / math.log(10):.3g})"
    mantissa, exponent = scientific_parts(log, digits)
    return f"{mantissa}×10{raised(str(exponent))}"


def probability(log: float) -> str:
    """Three decimals, as in a column of a table; more where those would hide the value."""
    value = math.exp(min(log, 700))
    is_clear = value in (0, 1) or 0.01 <= value < 0.9995 or 1 < value < 1000
    return (
        f"{value:.3f}" if is_clear and (value or log == -math.inf) else from_log(log, 2 if value < 0.5 else 7)
    )


def percent(share: float, is_certain: bool = False) -> str:
    """Never 0 % or 100 % unless it is exactly that."""
    if is_certain:
        return f"{share:.0%}".replace("%", " %")
    text = f"{100 * share:.1f}"
    return {"0.0": "< 0.1", "100.0": "> 99.9"}.get(text, text) + " %"


def exact_decimal(fraction: Fraction) -> str | None:
    """0.35 for 7/20; None for a fraction such as 1/3."""
    decimal = Decimal(fraction.numerator) / fraction.denominator
    return f"{decimal:f}" if Fraction(decimal) == fraction and len(f"{decimal:f}") < 16 else None


def ratio_parts(ratio: Ratio) -> tuple[str, str]:
    """The top and bottom of a counted factor, with its smoothing in sight."""
    if not ratio.smoothing:
        return str(ratio.count), str(ratio.total)
    added, slots = _smoothing_texts(*ratio.smoothing.as_integer_ratio(), ratio.slots)
    return f"{ratio.count}+{added}", f"{ratio.total}+{slots}"


@lru_cache(1024)
def _smoothing_texts(top: int, bottom: int, slots: int) -> tuple[str, ...]:
    return tuple(exact_decimal(Fraction(each, bottom)) or plain(each / bottom) for each in (top, top * slots))


def factor_text(factor: Factor) -> str:
    if isinstance(factor, Ratio):
        top, bottom = ratio_parts(factor)
        return f"({top})/({bottom})" if factor.smoothing else f"{top}/{bottom}"
    if isinstance(factor, Given):
        return exact_decimal(factor.exact) or str(factor.exact)
    is_short = factor.exact is not None and factor.exact.denominator < SHORT
    return str(factor.exact) if is_short else from_log(factor.log)


def powered(text: str, power: float) -> str:
    if power == 1:
        return text
    base = text if text.replace(".", "").isdigit() else f"[{text}]" if "(" in text else f"({text})"
    return base + raised(f"{power:g}") if power % 1 == 0 else f"{base}^{power:g}"


def quoted(text: str | None) -> str:
    """A name or value inside a sentence; None is a blank cell."""
    if text is None:
        return _("(blank)")
    text = " ".join(text.split())
    return _("“{text}”").format(text=text if len(text) <= _LONGEST_VALUE else text[:_LONGEST_VALUE] + "…")


def joined(parts: Iterable[str], most: int = _LISTED) -> str:
    parts = list(parts)
    if len(parts) > most + 1:
        parts[most:] = [_("{count} more").format(count=len(parts) - most)]
    if len(parts) < 2:
        return "".join(parts)
    return _("{first} and {last}").format(first=_(", ").join(parts[:-1]), last=parts[-1])
