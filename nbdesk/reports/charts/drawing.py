"""A chart as lines, dots and labels in a box of a given size. Lengths are in pixels at normal zoom."""

import math
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from nbdesk.language.phrases import printed_width, shortened
from nbdesk.reports.charts.chart import Chart, Mark, Point

TEXT_SIZE = 11
TITLE_SIZE = 13
_LETTER = 0.62
"""A Latin letter's usual width, as a share of the text's size."""
_LINE = 16
_GAP = 6
_DOT = 4
_LEAST_BETWEEN_TICKS = 46


class Inks(NamedTuple):
    paper: str = "#ffffff"
    text: str = "#1b2027"
    muted: str = "#5d6774"
    grid: str = "#e6e9ed"
    accent: str = "#0b63b0"


class Stroke(NamedTuple):
    points: Sequence[Point]
    colour: str
    width: float = 1
    is_dashed: bool = False


class Dot(NamedTuple):
    centre: Point
    radius: float
    colour: str


class Label(NamedTuple):
    text: str
    anchor: Point
    """On the text's middle line."""
    colour: str
    align: float = 0
    """The share of the text that lies left of the anchor: 0, 0.5 or 1."""
    is_title: bool = False


Shape = Stroke | Dot | Label


def _width_of(text: str, size: float = TEXT_SIZE) -> float:
    return printed_width(text) * _LETTER * size


def _fitted(text: str, room: float, size: float = TEXT_SIZE) -> str:
    text = " ".join(text.split())
    excess = _width_of(text, size) / max(room, 1)
    return text if excess <= 1 else shortened(text, max(int(len(text) / excess), 2))


class Drawing:
    def __init__(self, chart: Chart, width: float, height: float, inks: Inks, has_title: bool = True) -> None:
        self._chart = chart
        self._inks = inks
        self._has_title = has_title
        self.width = width
        self.height = height
        self.left = max(_width_of(chart.y.text(tick)) for tick in chart.y.ticks) + 2 * _GAP
        self.right = width - _width_of(chart.x.text(chart.x.ticks[-1])) / 2 - _GAP
        self.top = _LINE + 2 * _GAP + (_LINE + _GAP if has_title else 0)
        self.bottom = height - 2 * _LINE - _GAP

    def place(self, point: Point) -> Point:
        x = self.left + self._chart.x.share_of(point[0]) * (self.right - self.left)
        y = self.bottom - self._chart.y.share_of(point[1]) * (self.bottom - self.top)
        return x, y

    def x_at(self, left: float) -> float:
        """The value on the lower axis that is drawn there."""
        ticks = self._chart.x.ticks
        return ticks[0] + (left - self.left) / (self.right - self.left) * (ticks[-1] - ticks[0])

    def shapes(self) -> Iterator[Shape]:
        chart = self._chart
        inks = self._inks
        if self._has_title:
            title = _fitted(chart.title, self.width - 2 * _GAP, TITLE_SIZE)
            yield Label(title, (_GAP, _GAP + _LINE / 2), inks.text, is_title=True)
        yield from self._axes()
        if chart.reference:
            yield Stroke(list(map(self.place, chart.reference)), inks.muted, is_dashed=True)
        yield Stroke(list(map(self.place, chart.curve)), inks.accent, 2)
        for mark in chart.marks:
            yield Dot(self.place(mark.point), _DOT * mark.size, inks.text if mark.text else inks.accent)
            if mark.text:
                yield self._beside(mark)

    def _axes(self) -> Iterator[Shape]:
        x_axis = self._chart.x
        y_axis = self._chart.y
        inks = self._inks
        for number, tick in enumerate(y_axis.ticks):
            _x, y = self.place((0, tick))
            yield Stroke([(self.left, y), (self.right, y)], inks.grid)
            if (self.bottom - self.top) / (len(y_axis.ticks) - 1) >= _LINE or number % 2 == 0:
                yield Label(y_axis.text(tick), (self.left - _GAP, y), inks.muted, align=1)
        for number, tick in enumerate(x_axis.ticks):
            x, _y = self.place((tick, 0))
            yield Stroke([(x, self.top), (x, self.bottom)], inks.grid)
            if (self.right - self.left) / (len(x_axis.ticks) - 1) >= _LEAST_BETWEEN_TICKS or number % 2 == 0:
                yield Label(x_axis.text(tick), (x, self.bottom + _GAP + _LINE / 3), inks.muted, align=0.5)
        room = self.width - 2 * _GAP
        yield Label(_fitted(y_axis.title, room), (_GAP, self.top - _LINE - _GAP / 2), inks.muted)
        yield Label(
            _fitted(x_axis.title, room), (self.width / 2, self.height - _LINE / 2), inks.muted, align=0.5
        )

    def _beside(self, mark: Mark) -> Label:
        """The mark's label, on the side of its dot where it covers least of the lines and stays inside."""
        x, y = self.place(mark.point)
        width = _width_of(mark.text)
        curve = [each for line in (self._chart.curve, self._chart.reference) for each in self._along(line)]

        def hindrance(corner: Point) -> tuple[bool, int]:
            left, middle = corner
            is_inside = self.left <= left <= self.right - width and self.top <= middle <= self.bottom - _GAP
            covered = sum(left <= x <= left + width and abs(y - middle) < _LINE / 2 for x, y in curve)
            return not is_inside, covered

        lefts = (x + _GAP, x - _GAP - width, x - width / 2)
        left, middle = min(((left, y + down) for left in lefts for down in (_LINE, -_LINE)), key=hindrance)
        return Label(mark.text, (left + width / 2, middle), self._inks.text, align=0.5)

    def _along(self, line: Sequence[Point]) -> Iterator[Point]:
        """Places along a line, a few pixels apart."""
        for (x, y), (next_x, next_y) in pairwise(map(self.place, line)):
            steps = math.ceil(math.dist((x, y), (next_x, next_y)) / _GAP)
            for step in range(steps):
                yield x + (next_x - x) * step / steps, y + (next_y - y) * step / steps
