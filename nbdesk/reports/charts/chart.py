"""What a chart shows, whatever draws it."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from nbdesk.language.numbers import plain

Point = tuple[float, float]
_MOST_INTERVALS = 5


@dataclass(frozen=True)
class Axis:
    title: str
    ticks: Sequence[float] = (0, 0.25, 0.5, 0.75, 1)
    """The first and the last are its ends."""
    is_share: bool = True

    @classmethod
    def of_amounts(cls, title: str, least: float, greatest: float) -> "Axis":
        """With round numbers for ticks, and 0 among them."""
        least = min(least, 0)
        greatest = max(greatest, 0)
        span = greatest - least or 1
        power = 10.0 ** math.floor(math.log10(span / _MOST_INTERVALS))
        step = next(each * power for each in (1, 2, 5, 10) if span / (each * power) <= _MOST_INTERVALS)
        first = math.floor(least / step)
        last = max(math.ceil(greatest / step), first + 1)
        return cls(title, [number * step for number in range(first, last + 1)], is_share=False)

    def text(self, value: float) -> str:
        return f"{100 * value:.0f} %" if self.is_share else plain(value).replace("-", "−")

    def share_of(self, value: float) -> float:
        """How far along the axis it lies."""
        return (value - self.ticks[0]) / (self.ticks[-1] - self.ticks[0])


class Mark(NamedTuple):
    point: Point
    text: str = ""
    size: float = 1


@dataclass(frozen=True)
class Chart:
    title: str
    x: Axis
    y: Axis
    curve: Sequence[Point]
    reference: Sequence[Point] = ()
    """A dashed line to compare it with."""
    marks: Sequence[Mark] = ()
    reading: str = ""
    """What it shows, in words: beside it, and for a screen reader."""
    points_in_words: str = ""
    """For a screen reader alone."""
