"""What is said of a classifier, for whoever only fills in its form."""

from dataclasses import dataclass

from nbdesk.notices import Notice


@dataclass(frozen=True)
class Cover:
    """Its author's words. A project keeps them for the next export."""

    title: str = ""
    note: str = ""


@dataclass(frozen=True)
class Handover:
    day: str
    """On which it was made, as 2026-07-01."""
    verdict: tuple[Notice, ...]
    """Of the check. Typed figures have none."""
    least_rows: int = 1
    """Values and words that fewer rows had were left out."""
