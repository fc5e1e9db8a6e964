"""What a report is made of, whatever its format. A plain `str` is text, and is escaped by each writer."""

from collections.abc import Sequence
from dataclasses import dataclass

from nbdesk.reports.charts.chart import Chart


@dataclass(frozen=True)
class Math:
    """Digits and signs that the program wrote, never the user's text."""

    text: str
    latex: str | None = None


@dataclass(frozen=True)
class Over:
    """A fraction of two pieces of `Math` text."""

    top: str
    bottom: str

    def bracketed(self) -> tuple[str, str]:
        """Its two halves as they are written on one line: (4+1) and (6+2)."""
        top, bottom = (f"({half})" if "+" in half else half for half in (self.top, self.bottom))
        return top, bottom


@dataclass(frozen=True)
class Raised:
    base: Math | Over
    exponent: str


@dataclass(frozen=True)
class Strong:
    text: str


@dataclass(frozen=True)
class Labelled:
    """One of a run of labels with their values. A line ends between two of them, if it can."""

    label: str
    value: str


Piece = str | Strong | Labelled | Math | Over | Raised
Pieces = Sequence[Piece]


@dataclass(frozen=True)
class Heading:
    text: str
    level: int = 2


@dataclass(frozen=True)
class Paragraph:
    pieces: Pieces
    is_formula: bool = False


@dataclass(frozen=True)
class Grid:
    header: Sequence[str]
    rows: Sequence[Sequence[Pieces]]
    widest_column: int | None = None
    """The column that gets most of a page that is too narrow."""

    @classmethod
    def of_texts(cls, header: Sequence[str], rows: Sequence[Sequence[str]]) -> "Grid":
        return cls(header, [[[text] for text in row] for row in rows])


@dataclass(frozen=True)
class Charts:
    """Side by side, where there is room."""

    charts: Sequence[Chart]


class EndOfFirstPage:
    """On paper, what follows starts the second page, unless that has begun."""


Block = Heading | Paragraph | Grid | Charts | EndOfFirstPage


def title_of(blocks: Sequence[Block]) -> str:
    return next(block.text for block in blocks if isinstance(block, Heading))
