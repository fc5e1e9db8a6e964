"""What is said of a classifier, for whoever only fills in its form."""

from dataclasses import dataclass

from nbdesk.notices import Notice


@dataclass(frozen=True)
class Cover:
    """What its author has said. A project keeps that for the next export."""

    title: str = ""
    note: str = ""
    leaves_out_rare: bool = False
    """What the window proposes. `Handover.least_rows` tells what was done."""


@dataclass(frozen=True)
class Handover:
    day: str
    """On which it was made, as 2026-07-01."""
    verdict: tuple[Notice, ...]
    """Of the check. Typed figures have none."""
    least_rows: int = 1
    """Values and words that fewer rows had were left out."""
