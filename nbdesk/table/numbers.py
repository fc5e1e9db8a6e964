"""Numbers as people write them: 1,200 and 1.200,5 and １２ % and ¥35 and (4.5) and 5kg."""

import math
import re
import unicodedata
from collections.abc import Iterable
from decimal import Decimal
from fractions import Fraction
from typing import NamedTuple

from nbdesk.language.numbers import exact_decimal

LARGEST = 1e100
"""Beyond this a square would overflow, and nobody measured it."""

SCALES = {"%": 0.01, "‰": 0.001}
"""Units that multiply a number when it meets a column of bare ones."""

_LONGEST = 60
_POWERS = {"千": 3, "万": 4, "亿": 8}
_NUMBER_LIST = re.compile(r"[0-9]{1,2}(, ?[0-9]{1,2})+")
_MYRIADS = re.compile(r"(?:千?[万亿]+|千(?=元|$))(?![23])")
_PLAIN = re.compile(r"-?(?:0|[1-9][0-9]{0,17})(?:\.[0-9]{1,18})?")
_SIGNS = str.maketrans({"−": "-", "–": "-", "—": "-", "。": ".", "’": "'"})
_SWAPPED_MARKS = str.maketrans(",.", ".,")
_CURRENCY = r"(?:US|HK|NT|R)?\$|[¥€£₩₹]|RMB|CNY|USD|EUR"
_WRITTEN = re.compile(
    rf"""(?P<sign>[+-]?)\s?
        (?P<currency>{_CURRENCY})?\s?
        (?P<inner_sign>[+-]?)
        (?P<digits>[0-9]+(?:[.,' ][0-9]+)*\.?|[.,][0-9]+)
        (?:[eE](?P<exponent>[+-]?[0-9]{{1,3}}))?
        (?P<minus>-?)\s?
        (?P<unit>(?:[^\W\d_]|[%‰°¥$€£])(?:[^\W\d_]|[/·°]){{0,9}}[23]?)?""",
    re.VERBOSE,
)
_GROUPED = re.compile(r"[1-9][0-9]{0,2}(?P<by>[.,' ])(?:[0-9]{2,3}(?P=by))*[0-9]{3}")


class Number(NamedTuple):
    digits: str
    """The number as Python would write it."""
    unit: str = ""
    mark: str = ""
    """The decimal mark that this spelling proves, `?` if it reads both ways, else nothing."""

    @property
    def value(self) -> float:
        return float(self.digits)


def parse_number(text: str, decimal_mark: str = ".") -> Number | None:
    """The number that a text spells, if any. `decimal_mark` settles only 1,200 and 1.200."""
    if _PLAIN.fullmatch(text):
        return _with_marks(text.lstrip("-"), decimal_mark, negative=text[0] == "-")
    if len(text) > _LONGEST:
        return None
    text = " ".join(unicodedata.normalize("NFKC", text).translate(_SIGNS).split())
    bracketed = text[:1] == "(" and text[-1:] == ")"
    match = _WRITTEN.fullmatch(text[1:-1] if bracketed else text)
    if not match:
        return None
    signs = match["sign"] + match["inner_sign"] + match["minus"] + ("-" if bracketed else "")
    number = _with_marks(match["digits"].rstrip("."), decimal_mark, negative=signs == "-")
    if number is None or len(signs) > 1:
        return None
    digits = number.digits + (f"e{match['exponent']}" if match["exponent"] else "")
    unit = match["unit"] or ""
    if myriads := _MYRIADS.match(unit):
        digits = f"{Decimal(digits).scaleb(sum(_POWERS[sign] for sign in myriads[0])):f}"
        unit = unit[myriads.end() :]
    if Decimal(digits) and not 1 / LARGEST < abs(float(digits)) < LARGEST:
        return None
    return Number(digits, (match["currency"] or "") + unit, number.mark)


def is_currency(unit: str) -> bool:
    return bool(re.fullmatch(f"{_CURRENCY}|[美欧日港]?元|块", unit))


def _with_marks(digits: str, decimal_mark: str, negative: bool) -> Number | None:
    """Tell the decimal mark from the marks between thousands."""
    sign = "-" if negative else ""
    if digits.isdigit():
        return Number(sign + digits)
    if grouped := _GROUPED.fullmatch(digits):
        by = grouped["by"]
        if by in ".," and digits.count(by) == 1:
            return Number(sign + digits.replace(by, "." if by == decimal_mark else ""), mark="?")
        return Number(sign + digits.replace(by, ""), mark={".": ",", ",": "."}.get(by, ""))
    mark = "," if digits.rfind(",") > digits.rfind(".") else "."
    whole, _, decimals = digits.rpartition(mark)
    if (grouped := _GROUPED.fullmatch(whole)) and grouped["by"] != mark:
        whole = whole.replace(grouped["by"], "")
    if not (whole + decimals).isdigit():
        return None
    return Number(f"{sign}{whole or 0}.{decimals}", mark=mark)


def respelled(text: str, decimal_mark: str, new_mark: str) -> str:
    """The text that means the same where `new_mark` is the decimal mark. Only the likes of 1,625 change."""
    if decimal_mark == new_mark or not (number := parse_number(text)) or number.mark != "?":
        return text
    return unicodedata.normalize("NFKC", text).translate(_SIGNS).translate(_SWAPPED_MARKS)


def parse_fraction(text: str) -> Fraction | None:
    """An exact share, typed as 0.7, 70 % or 7/10."""
    parts = [
        parse_number(part.strip(), "," if "," in part else ".")
        for part in unicodedata.normalize("NFKC", text).split("/")
    ]
    values = [
        Fraction(Decimal(part.digits)) / (100 if part.unit else 1)
        for part in parts
        if part and part.unit in ("", "%")
    ]
    if len(values) != len(parts) or len(values) > 2 or 0 in values[1:]:
        return None
    return values[0] / values[1] if len(values) == 2 else values[0]


def typed_denominator(text: str) -> int | None:
    """The 10 of 6/10."""
    _top, _bar, bottom = unicodedata.normalize("NFKC", text).partition("/")
    return int(bottom) if bottom.strip().isdecimal() else None


def written_like(share: Fraction, others: Iterable[str]) -> str:
    """4/10 beside 6/10, and 0.4 beside 0.6."""
    denominators = [each for each in map(typed_denominator, others) if each]
    if not denominators or share.denominator == 1:
        return exact_decimal(share) or str(share)
    denominator = math.lcm(share.denominator, *denominators)
    return f"{share * denominator}/{denominator}"


def are_number_lists(texts: list[str]) -> bool:
    """Whether so many texts are like 1,3,5 that 1,5 is a list as well, and not one and a half."""
    lists = sum(text.count(",") > 1 and bool(_NUMBER_LIST.fullmatch(text)) for text in texts)
    return lists >= max(2, len(texts) / 10)
