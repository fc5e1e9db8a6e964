"""A row of a likelihood's table, as the window, the reports and the workbook all show it."""

from collections.abc import Callable
from dataclasses import dataclass

from nbdesk.language import _
from nbdesk.model.factors.factor import Factor
from nbdesk.model.factors.line import Subject


@dataclass(frozen=True)
class Statistic:
    """A figure that describes a class, such as its mean, and is not itself multiplied."""

    value: float
    rows: int | None = None
    """How many rows it is of, where that is to be shown."""
    more_digits: int = 0
    """How many digits to show beyond the usual, as for a mean of 1000.01 and 1000.03."""


@dataclass(frozen=True)
class TableRow:
    label: str
    cell: Callable[[int], Factor | Statistic | None]
    """By class; None where the class has none. Cells are made on demand, as there may be many classes."""
    event: str = ""
    """The x of P(x | c)."""
    condition: str = ""
    """What the training rows behind it have in common."""
    subject: Subject = Subject.VALUE
    weight: float = 1
    """An exponent that is this row's own, and not its whole table's."""
    bar: Callable[[int], float] | None = None
    """By class, the length of a bar, where the probabilities themselves are too small to draw."""


def value_label(value: str | None) -> str:
    return _("(blank)") if value is None else value


def relation(label: str) -> str:
    """What follows a column's name: "= green", or "≤ 20" for a range that has its own sign."""
    return label if label.startswith(("≤ ", "≥ ")) else f"= {label}"
