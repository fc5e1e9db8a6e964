"""One line of a working: a factor for every class."""

import heapq
import math
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from fractions import Fraction
from functools import cached_property

from nbdesk.model.factors.factor import Factor, Points, Product


class Subject(StrEnum):
    """What a line's `value` is."""

    VALUE = "value"
    PRESENCE = "presence"
    """Whether the cell is filled in, for a column of numbers or texts whose blanks are a value."""
    WORD = "word"
    ABSENT_WORDS = "absent_words"
    """How many known words the text does not have."""
    CHOICE = "choice"
    ABSENT_CHOICE = "absent_choice"
    ADJUSTMENT = "adjustment"


@dataclass(frozen=True)
class Line:
    """One factor for every class. The prior is the line without a column."""

    factors: tuple[Factor, ...]
    column: str | None = None
    value: str | None = None
    """What the item has in that column; None if it is blank."""
    slot: int | None = None
    """Which of the column's counts this is, so that the rows behind it can be found."""
    power: float = 1
    """The exponent of each factor: how often a word occurs, times any weight from tuning."""
    subject: Subject = Subject.VALUE
    label: str | None = None
    """The value as people read it, where that differs: 2–5 for (1.5, 5]. Programs get the value."""

    def log(self, class_index: int) -> float:
        return self.factors[class_index].log * self.power if self.power else 0.0

    @cached_property
    def logs(self) -> tuple[float, ...]:
        """Of every class."""
        return tuple(map(self.log, range(len(self.factors))))

    def exact(self, class_index: int) -> Fraction | None:
        exact = self.factors[class_index].exact
        return exact ** int(self.power) if exact is not None and self.power % 1 == 0 else None

    def leaning(self) -> tuple[int, float]:
        """The class with the largest factor, and the log of its ratio to the next largest."""
        logs = ((self.log(class_index), class_index) for class_index in range(len(self.factors)))
        (best, favoured), (second, _runner_up) = heapq.nlargest(2, logs)
        return favoured, best - second if best > second else 0.0


def together(lines: Sequence[Line]) -> Line:
    """Their product, as one line."""
    class_indices = range(len(lines[0].factors))
    logs = [math.fsum(line.log(class_index) for line in lines) for class_index in class_indices]
    is_in_points = isinstance(lines[0].factors[0], Points)
    return Line(tuple(Points(log) if is_in_points else Product(log, None) for log in logs))
