"""What one cell means: whether it is missing, and which other spellings are the same value."""

import datetime
import re
import unicodedata
from dataclasses import dataclass
from decimal import Context, Decimal
from functools import cached_property

from nbdesk.table.numbers import parse_number

_ERRORS = {"#N/A", "#DIV/0!", "#VALUE!", "#REF!", "#NAME?", "#NUM!", "#NULL!", "#SPILL!", "#CALC!"}
_INVISIBLE = re.compile("[\0\u200b\u200e\u200f\u2060\ufeff\xad]")
_DATE = re.compile(
    r"""(?: [0-9]{4}[-/.年]\s?[0-9]{1,2}[-/.月]\s?[0-9]{1,2}日?
          | [0-9]{1,2}[-/.][0-9]{1,2}[-/.][0-9]{4} | [0-9]{1,2}/[0-9]{1,2}/[0-9]{2}
          | [0-9]{1,2}[- ][A-Za-z]{3,9}\.?[- ,]+[0-9]{2,4} | [A-Za-z]{3,9}\.?\ [0-9]{1,2},?\ [0-9]{4}
        )(?:[ T,]+[0-9]{1,2}:[0-9]{2}.{0,20})?""",
    re.VERBOSE,
)
TICKS = frozenset("✓✔√☑✅")
_ZERO_LED = re.compile(r"0[0-9]")
_LARGEST_EXACT = 2**53
"""Above this, the last digits of a whole float are not those that anyone typed."""
_LARGEST_SPELLED_OUT = 1e18
_LONGEST_MISSING = 200
"""Only so much of a long text is tidied, to see whether it is missing."""
_EXACT = Context(prec=80)


@dataclass(frozen=True)
class Reading:
    """The user's say in what cells mean."""

    missing_words: tuple[str, ...] = ("?", "NA", "N/A", "n/a", "NaN", "nan")
    fold_case: bool = True

    @cached_property
    def missing_numbers(self) -> tuple[float, ...]:
        """A missing word such as -999 is missing however many decimals it is written with."""
        numbers = (_bare_number(word, ".") for word in self.missing_words)
        return tuple(number for number in numbers if number is not None)

    def is_missing(self, text: str, decimal_mark: str = ".") -> bool:
        text = tidy(text if len(text) < _LONGEST_MISSING else text.strip()[:_LONGEST_MISSING])
        if not text or text in self.missing_words or text in _ERRORS:
            return True
        return bool(self.missing_numbers) and _bare_number(text, decimal_mark) in self.missing_numbers

    def key(self, text: str, decimal_mark: str = ".") -> str:
        """One spelling for all the ways to write a value; empty if the cell is missing."""
        if self.is_missing(text, decimal_mark):
            return ""
        text = tidy(text)
        text = text.rstrip(".。") or text
        if text.rstrip("\ufe0f") in TICKS:
            return "✓"
        # 007 is a code, not the number 7.
        if not _ZERO_LED.match(text) and (number := parse_number(text, decimal_mark)):
            text = f"{_EXACT.plus(Decimal(number.digits)).normalize(_EXACT):f}{number.unit}"
        return text.casefold() if self.fold_case else text


def _bare_number(text: str, decimal_mark: str) -> float | None:
    number = None if _ZERO_LED.match(text) else parse_number(text, decimal_mark)
    return number.value if number and not number.unit else None


def tidy(text: str) -> str:
    """The text at normal width, without stray or invisible spaces."""
    return " ".join(_at_normal_width(text).split())


def folded(text: str) -> str:
    """The text with its case and width folded."""
    return _at_normal_width(text).casefold().replace("’", "'")


def _at_normal_width(text: str) -> str:
    if text.isascii() and "\0" not in text:
        return text
    return _INVISIBLE.sub("", unicodedata.normalize("NFKC", text))


def name_key(name: str) -> str:
    """What is left of a column's name when case, width and spacing do not count."""
    return re.sub(r"[\s_]", "", tidy(name).casefold())


def is_date(text: str) -> bool:
    return bool(_DATE.fullmatch(text))


def cell_text(value: object) -> str:
    """A typed value, from a workbook or a DataFrame, as a spreadsheet shows it."""
    if isinstance(value, bool):
        return "TRUE" if value else "FALSE"
    if isinstance(value, float):
        if _LARGEST_EXACT < abs(value) < _LARGEST_SPELLED_OUT:
            return f"{Decimal(f'{value:.15g}'):f}"
        # Excel shows 15 digits, which hides binary noise such as 0.1 + 0.2.
        return (
            str(int(value)) if value.is_integer() and abs(value) < _LARGEST_SPELLED_OUT else f"{value:.15g}"
        )
    if isinstance(value, datetime.datetime):
        return value.isoformat(" ", "seconds").removesuffix(" 00:00:00")
    return str(value)
