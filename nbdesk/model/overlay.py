"""What tuning chose. It lies over the user's settings, and holds no counts: those stay live."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from decimal import Decimal

from nbdesk.model.classes import ClassId
from nbdesk.model.kinds import Kind
from nbdesk.model.statistics.method import TextModel
from nbdesk.table import ColumnId


@dataclass(frozen=True)
class Score:
    accuracy: float
    log_loss: float
    beats_baseline: bool = True
    """Whether it does so in accuracy or in ranking. Projects before format 6 tested only accuracy."""


ByClass = tuple[float, ...]
"""Points, in the order of `Scorecard.classes`."""


@dataclass(frozen=True)
class Slope:
    """Points in proportion to a number's distance from `origin`, between the ends of the training range."""

    least: float
    greatest: float
    origin: float
    per_unit: ByClass


@dataclass(frozen=True)
class Entry:
    """What tuning adds to the counts of one column, or of a pair."""

    columns: tuple[ColumnId, ...]
    strength: float
    """How many points it typically gave a training row."""
    shift: ByClass
    """The points that every value gets alike."""
    adjustments: dict[tuple[str, ...], ByClass]
    """By the value in each column: its spelling, or the number of its range. A blank's is empty."""
    slope: Slope | None = None
    cuts: dict[ColumnId, tuple[float, ...]] = field(default_factory=dict)
    """A pair has fewer ranges than its columns. Each of its cuts is one of theirs."""

    def respelled(self, column: ColumnId, new_name: Callable[[str], str]) -> "Entry":
        """The entry with the values of one column renamed.

        A value that is merged into another takes the other's adjustment.
        """
        if column not in self.columns:
            return self
        position = self.columns.index(column)
        moved: dict[tuple[str, ...], ByClass] = {}
        stayed: dict[tuple[str, ...], ByClass] = {}
        for names, points in self.adjustments.items():
            new_names = (*names[:position], new_name(names[position]), *names[position + 1 :])
            (stayed if new_names == names else moved)[new_names] = points
        return replace(self, adjustments=moved | stayed)


@dataclass(frozen=True)
class Scorecard:
    classes: tuple[ClassId, ...]
    smallest_class: ClassId
    entries: tuple[Entry, ...] = ()
    prior_shift: ByClass = ()
    blanks: frozenset[ColumnId] = frozenset()
    """The columns in which a blank tells something about the class."""
    left_out: frozenset[ColumnId] = frozenset()
    """The columns that add nothing to the others."""


@dataclass(frozen=True)
class Tuning:
    kinds: dict[ColumnId, Kind]
    """Each input's kind when it was tuned. Tuning does not apply to a column whose kind has changed."""
    smoothing: Decimal
    text_model: TextModel
    """These two are what it was learned with."""
    overrides_smoothing: bool = False
    overrides_text_model: bool = False
    """Whether they stand in for the user's own, which they do until the user chooses again."""
    cuts: dict[ColumnId, tuple[float, ...]] = field(default_factory=dict)
    weights: dict[ColumnId, float] = field(default_factory=dict)
    """The exponent of each column's counted factors."""
    term_weights: dict[ColumnId, dict[str, float]] = field(default_factory=dict)
    """For each text column, the terms whose weight is not the column's."""
    scorecard: Scorecard | None = None
    """None in a tuning of version 0.1.0, which has the next two instead."""
    joins: tuple[tuple[ColumnId, ColumnId], ...] = ()
    adjustments: dict[ClassId, float] = field(default_factory=dict)
    """A factor per class."""
    before: Score | None = None
    after: Score | None = None
    settings_checksum: int | None = None
    cells_checksum: int | None = None
    """Checksums of what the scores were measured on; None where that is not known."""
    rows: int = 0
    witnesses: dict[int, int] = field(default_factory=dict)
    """Checksums of some rows by their id, to tell how much has been edited since."""
