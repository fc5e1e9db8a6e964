"""The types of a notice's arguments. Each names the function that words it in a sentence."""

from collections.abc import Sequence
from typing import Annotated, Any

from nbdesk.language.numbers import percent, plain
from nbdesk.language.phrases import joined, quoted
from nbdesk.notices.notice import Notice

_MOST_NAMES = 6
_NAMED_OF_MANY = 2
_NEARLY_ALL = 0.9999


def _names(names: Sequence[str]) -> str:
    return joined(map(quoted, names), _NAMED_OF_MANY if len(names) > _MOST_NAMES else _MOST_NAMES)


def _percentage(share: float) -> str:
    """A share that is nearly 1 gets more digits, so as not to read as 100 %."""
    digits = 6 if share < _NEARLY_ALL else 12
    return f"{100 * share:.{digits}g} %"


Name = Annotated[str | None, quoted]
"""The user's own text. None is a blank cell."""
Names = Annotated[Sequence[str], _names]
Verbatim = Annotated[str | int, lambda text: " ".join(str(text).split())]
Count = Annotated[int, "{:,}".format]
Row = Annotated[int, lambda row: f"{row + 1:,}"]
"""Counts from 0, and is worded from 1."""
Measure = Annotated[float, lambda number: plain(number, 7)]
Estimate = Annotated[float, lambda number: plain(number, 3)]
Cost = Annotated[float, plain]
Share = Annotated[float, lambda share: percent(share, share in (0, 1))]
Percentage = Annotated[float, _percentage]
"""A share that the user chose, with all its digits."""
Loss = Annotated[float, "{:.3f}".format]
Nested = Annotated[dict[str, Any], lambda fields: str(Notice(**fields))]
"""Another notice, as its code and arguments."""
