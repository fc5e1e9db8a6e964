"""What is said of a classifier, for whoever only fills in its form."""

from dataclasses import dataclass

from nbdesk.notices import Notice


@dataclass(frozen=True)
class Cover:
    """What a classifier's author says of it. A project keeps this for the next export."""

    title: str = ""
    note: str = ""
    leaves_out_rare: bool = False
    """What the export dialog proposes. `Handover.least_rows` tells what was done."""


@dataclass(frozen=True)
class Handover:
    day: str
    """When the classifier was made, as 2026-07-01."""
    verdict: tuple[Notice, ...]
    """What the check found. Typed figures have no check."""
    least_rows: int = 1
    """Values and words that fewer rows had were left out."""
