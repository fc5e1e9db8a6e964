"""Sets the pieces of a paragraph or a cell as lines of boxes, for a printed page."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple

from nbdesk.reports.parts.blocks import Labelled, Math, Over, Piece, Pieces, Raised, Strong

_BREAKABLE = re.compile(r"(?:[^\s\u2e80-\uffef_]{1,24}_?|_)\s*|[\u2e80-\uffef][，。：；、）”]?\s*|\s+")
"""A word, or a Chinese character with any punctuation that must not start the next line."""
_LONGEST_UNBROKEN_MATH = 15

# In multiples of the size of the type.
_LINE_HEIGHT = 1.5
_BAR_OVERHANG = 0.3
_NUMERATOR_RISE = 0.6
_DENOMINATOR_DROP = 0.65
_EXPONENT_RISE = 0.7


class Run(NamedTuple):
    """Text in one typeface."""

    x: float
    y: float
    text: str
    size: int
    is_bold: bool


class FractionBar(NamedTuple):
    x: float
    y: float
    length: float


@dataclass
class Box:
    """Things to draw, placed from the left end of the box's centre line."""

    width: float = 0
    height: float = 0
    runs: list[Run] = field(default_factory=list)
    bars: list[FractionBar] = field(default_factory=list)

    def put(self, other: "Box", x: float, y: float = 0) -> None:
        self.runs += [run._replace(x=run.x + x, y=run.y + y) for run in other.runs]
        self.bars += [bar._replace(x=bar.x + x, y=bar.y + y) for bar in other.bars]
        self.width = max(self.width, x + other.width)
        self.height = max(self.height, 2 * abs(y) + other.height)


class LineSetter:
    def __init__(self, width_of: Callable[[str, int, bool], float]) -> None:
        """`width_of` measures a text of a given size, bold or not."""
        self._width_of = width_of

    def lines(self, pieces: Pieces, size: int, width: float) -> list[Box]:
        lines = [Box(height=_LINE_HEIGHT * size)]

        def make_room(needed: float) -> None:
            if lines[-1].width and lines[-1].width + needed > width:
                lines.append(Box())

        for piece in pieces:
            boxes = [part for word in self.boxes(piece, size) for part in self._broken(word, width)]
            if isinstance(piece, Labelled):
                make_room(sum(box.width for box in boxes))
            for box in boxes:
                make_room(box.width)
                lines[-1].put(box, lines[-1].width)
        return lines

    def boxes(self, piece: Piece, size: int) -> list[Box]:
        """The parts of a piece between which a line may end."""
        if isinstance(piece, Over):
            return [self._fraction(piece, size)]
        if isinstance(piece, Raised):
            return [self._power(piece, size)]
        if isinstance(piece, Labelled):
            gap = Box(width=size)
            return [*self.boxes(f"{piece.label}: ", size), *self.boxes(Strong(piece.value), size), gap]
        if isinstance(piece, Math) and len(piece.text) <= _LONGEST_UNBROKEN_MATH:
            return [self.text(piece.text, size)]
        text = re.sub(r"\s", " ", piece if isinstance(piece, str) else piece.text)
        return [self.text(word, size, isinstance(piece, Strong)) for word in _BREAKABLE.findall(text)]

    def text(self, text: str, size: int, is_bold: bool = False) -> Box:
        return Box(self._width_of(text, size, is_bold), _LINE_HEIGHT * size, [Run(0, 0, text, size, is_bold)])

    def _fraction(self, fraction: Over, size: int) -> Box:
        top = self.text(fraction.top, size)
        bottom = self.text(fraction.bottom, size)
        width = max(top.width, bottom.width) + _BAR_OVERHANG * size
        box = Box(width, bars=[FractionBar(0, 0, width)])
        box.put(top, (width - top.width) / 2, -_NUMERATOR_RISE * size)
        box.put(bottom, (width - bottom.width) / 2, _DENOMINATOR_DROP * size)
        return box

    def _power(self, power: Raised, size: int) -> Box:
        box = Box()
        for part in (self.text("(", size), *self.boxes(power.base, size), self.text(")", size)):
            box.put(part, box.width)
        box.put(self.text(power.exponent, size * 3 // 4), box.width, -_EXPONENT_RISE * size)
        return box

    def _broken(self, word: Box, width: float) -> list[Box]:
        """The word itself or, if it is wider than a line, its letters."""
        if word.width <= width or len(word.runs) != 1:
            return [word]
        (run,) = word.runs
        return [self.text(letter, run.size, run.is_bold) for letter in run.text]
