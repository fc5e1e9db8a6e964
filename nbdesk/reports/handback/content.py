"""What is handed back, apart from how a file holds it."""

from dataclasses import dataclass, field

from nbdesk.table import Table

Figure = int | float | None
"""A count, a share, or nothing."""


@dataclass(frozen=True)
class Figures:
    """A small table. Each row has a name, and a figure under each heading after the first."""

    title: str
    headings: list[str]
    rows: list[tuple[str, list[Figure]]]


@dataclass(frozen=True)
class Section:
    title: str
    sentences: list[str]


@dataclass(frozen=True)
class Summary:
    opening: Section
    counts: Figures
    """The rows per class. The chart shows its first column of figures."""
    more: list[Section | Figures]


@dataclass(frozen=True)
class Essential:
    """What to print of a table that is too wide for paper."""

    identity: str
    first_result: str
    """The first column of the results. It is printed, and so are all after it."""


@dataclass(frozen=True)
class Handback:
    name: str
    table: Table
    summary: Summary
    shares: list[str]
    """The columns that hold probabilities."""
    marked: list[str]
    """The columns that hold the class."""
    hidden: list[str] = field(default_factory=list)
    """The columns that a program may want, and a reader would not."""
    essential: Essential | None = None
