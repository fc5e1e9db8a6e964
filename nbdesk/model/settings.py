"""Everything besides the table that decides a model."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from decimal import Decimal
from enum import StrEnum
from typing import Any

from nbdesk.notices import Refusal
from nbdesk.notices.editing import column_needed
from nbdesk.table import Reading

MOST_SMOOTHING = 1_000_000


class Kind(StrEnum):
    CATEGORY = "category"
    NUMBER = "number"
    RANGES = "ranges"
    TEXT = "text"
    IGNORE = "ignore"

    @property
    def is_numeric(self) -> bool:
        return self in (Kind.NUMBER, Kind.RANGES)


class TextModel(StrEnum):
    PRESENT = "present"
    COUNTS = "counts"
    BERNOULLI = "bernoulli"


@dataclass(frozen=True)
class WordRules:
    phrases: tuple[str, ...] = ()
    stop_words: tuple[str, ...] = ()
    least_count: int = 1


@dataclass(frozen=True)
class ColumnSettings:
    kind: Kind = Kind.CATEGORY
    guess: str | None = None
    """What the column looked like when its kind was guessed; None once the user has chosen."""
    cuts: tuple[float, ...] | None = None
    """The upper ends of the ranges; None for five of equal frequency."""
    blank_is_value: bool = False


@dataclass(frozen=True)
class Threshold:
    """Of two classes, this one is chosen whenever its posterior is at least `least`."""

    name: str
    least: Decimal


@dataclass(frozen=True)
class Score:
    accuracy: float
    log_loss: float
    beats_baseline: bool = True


@dataclass(frozen=True)
class Tuning:
    """What tuning chose. It lies over the plain settings, and holds no counts: those stay live."""

    kinds: dict[str, Kind]
    """The columns as they were when it was learned. It does not apply to one whose kind has changed."""
    plain_smoothing: Decimal
    plain_text_model: TextModel
    cuts: dict[str, tuple[float, ...]] = field(default_factory=dict)
    joins: tuple[tuple[str, str], ...] = ()
    weights: dict[str, float] = field(default_factory=dict)
    term_weights: dict[str, dict[str, float]] = field(default_factory=dict)
    """For each text column, the terms whose weight is not the column's."""
    adjustments: dict[str, float] = field(default_factory=dict)
    """A factor per class."""
    before: Score | None = None
    after: Score | None = None
    rows: int = 0
    witnesses: dict[int, int] = field(default_factory=dict)
    """Checksums of some rows by their id, to tell how much has been edited since."""

    @property
    def smoothing(self) -> Decimal:
        """Leaving one row out needs some."""
        return self.plain_smoothing or Decimal(1)

    @property
    def text_model(self) -> TextModel:
        return TextModel.COUNTS if self.term_weights else self.plain_text_model

    def renamed(self, old: str, new: str) -> "Tuning":
        def keyed(by_column: dict[str, Any]) -> dict[str, Any]:
            return {new if name == old else name: value for name, value in by_column.items()}

        joins = tuple(
            (new if first == old else first, new if second == old else second) for first, second in self.joins
        )
        parts = {part: keyed(getattr(self, part)) for part in ("kinds", "cuts", "weights", "term_weights")}
        return replace(self, joins=joins, **parts)  # type: ignore[arg-type]


@dataclass(frozen=True)
class Settings:
    columns: dict[str, ColumnSettings] = field(default_factory=dict)
    class_column: str | None = None
    class_is_guess: bool = False
    smoothing: Decimal = Decimal(0)
    smooth_prior: bool = False
    priors: dict[str, str] | None = None
    """Typed priors by class, as typed: 0.7, 70 % or 7/10."""
    reading: Reading = field(default_factory=Reading)
    text_model: TextModel = TextModel.COUNTS
    words: WordRules = field(default_factory=WordRules)
    prior_column: str | None = None
    """Set where the table holds given probabilities instead of rows to count; see `stated`."""
    threshold: Threshold | None = None
    tuning: Tuning | None = None

    def plain(self) -> "Settings":
        """As they were before tuning."""
        if self.tuning is None:
            return self
        # What the user has chosen since is theirs, and stays.
        smoothing = self.tuning.plain_smoothing if self.smoothing == self.tuning.smoothing else self.smoothing
        text_model = (
            self.tuning.plain_text_model if self.text_model is self.tuning.text_model else self.text_model
        )
        return replace(self, smoothing=smoothing, text_model=text_model, tuning=None)

    @property
    def has_left_tuning(self) -> bool:
        """Whether the columns, the smoothing or the text model are no longer those that were tuned."""
        tuning, kinds = self.tuning, {name: own.kind for name, own in self.inputs().items()}
        return tuning is not None and (kinds, self.smoothing, self.text_model) != (
            tuning.kinds,
            tuning.smoothing,
            tuning.text_model,
        )

    def with_class_renamed(self, old: str, new: str) -> "Settings":
        """Whatever was said of a class follows it. Of two that merge, it is for the user to say again."""
        key = self.reading.key

        def keyed(by_class: dict[str, Any]) -> dict[str, Any]:
            moved = {new if key(name) == key(old) else name: value for name, value in by_class.items()}
            return moved if len(moved) == len(by_class) else {}

        threshold, tuning = self.threshold, self.tuning
        return replace(
            self,
            priors=keyed(self.priors or {}) or None,
            threshold=replace(threshold, name=new)
            if threshold and key(threshold.name) == key(old)
            else threshold,
            tuning=replace(tuning, adjustments=keyed(tuning.adjustments)) if tuning else None,
        )

    def as_in_textbook(self) -> "Settings":
        text_model = TextModel.PRESENT if self.has_text else self.text_model
        return replace(self, smoothing=Decimal(0), text_model=text_model, tuning=None)

    def tuning_of(self, name: str) -> Tuning | None:
        """The tuning, if it applies to that column."""
        own = self.columns.get(name)
        return self.tuning if self.tuning and own and self.tuning.kinds.get(name) is own.kind else None

    def as_learned(self, name: str) -> ColumnSettings:
        """A column's settings, with the ranges that tuning chose for it."""
        own, tuning = self.columns[name], self.tuning_of(name)
        return (
            replace(own, kind=Kind.RANGES, cuts=tuning.cuts[name]) if tuning and name in tuning.cuts else own
        )

    @property
    def is_given(self) -> bool:
        return self.prior_column is not None

    def inputs(self) -> dict[str, ColumnSettings]:
        """The columns that the class is predicted from."""
        return {
            name: column
            for name, column in self.columns.items()
            if name not in (self.class_column, self.prior_column) and column.kind is not Kind.IGNORE
        }

    @property
    def has_text(self) -> bool:
        return any(own.kind is Kind.TEXT for own in self.inputs().values())

    def with_columns(self, names: Iterable[str], **changes: Any) -> "Settings":
        changed = {name: replace(self.columns[name], **changes) for name in names}
        return replace(self, columns=self.columns | changed)

    def with_kind(self, names: Iterable[str], kind: Kind) -> "Settings":
        """The user's choice overrules the ranges that tuning chose."""
        names, tuning = list(names), self.tuning
        if tuning:
            tuning = replace(
                tuning,
                kinds={n: k for n, k in tuning.kinds.items() if n not in names or n not in tuning.cuts},
            )
        return replace(self.with_columns(names, kind=kind, guess=None), tuning=tuning)

    def for_columns(self, columns: dict[str, ColumnSettings]) -> "Settings":
        """The settings for a table that now has these columns."""
        if self.is_given and not {self.class_column, self.prior_column} <= set(columns):
            raise Refusal(column_needed())
        if self.class_column in columns:
            return replace(self, columns=columns)
        return replace(self.for_class(None), columns=columns)

    def for_class(self, name: str | None) -> "Settings":
        """With another class column, and without whatever was said of the old classes."""
        return replace(self.plain(), class_column=name, class_is_guess=False, priors=None, threshold=None)

    def renamed(self, old: str, new: str) -> "Settings":
        def name_now(name: str | None) -> str | None:
            return new if name == old else name

        columns = {new if name == old else name: own for name, own in self.columns.items()}
        return replace(
            self,
            columns=columns,
            class_column=name_now(self.class_column),
            prior_column=name_now(self.prior_column),
            tuning=self.tuning.renamed(old, new) if self.tuning else None,
        )
