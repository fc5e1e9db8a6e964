"""What tuning chose. It lies over the user's settings, and holds no counts: those stay live."""

from dataclasses import dataclass, field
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


@dataclass(frozen=True)
class Tuning:
    kinds: dict[ColumnId, Kind]
    """The columns as they were when it was learned. It does not apply to one whose kind has changed."""
    smoothing: Decimal
    text_model: TextModel
    """These two are what it was learned with."""
    overrides_smoothing: bool = False
    overrides_text_model: bool = False
    """Whether they stand in for the user's own, which they do until the user chooses again."""
    cuts: dict[ColumnId, tuple[float, ...]] = field(default_factory=dict)
    joins: tuple[tuple[ColumnId, ColumnId], ...] = ()
    weights: dict[ColumnId, float] = field(default_factory=dict)
    term_weights: dict[ColumnId, dict[str, float]] = field(default_factory=dict)
    """For each text column, the terms whose weight is not the column's."""
    adjustments: dict[ClassId, float] = field(default_factory=dict)
    """A factor per class."""
    before: Score | None = None
    after: Score | None = None
    settings_checksum: int | None = None
    cells_checksum: int | None = None
    """Of what the scores were measured on; None where that is not known."""
    rows: int = 0
    witnesses: dict[int, int] = field(default_factory=dict)
    """Checksums of some rows by their id, to tell how much has been edited since."""
