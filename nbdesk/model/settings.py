"""Everything besides the table that decides a model."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from decimal import Decimal
from enum import StrEnum
from typing import Any

from nbdesk.table import Reading, Refusal
from nbdesk.table.numbers import parse_number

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
        return self.with_columns(names, kind=kind, guess=None)

    def for_columns(self, columns: dict[str, ColumnSettings]) -> "Settings":
        """The settings for a table that now has these columns."""
        if self.is_given and not {self.class_column, self.prior_column} <= set(columns):
            raise Refusal("column_needed")
        if self.class_column in columns:
            return replace(self, columns=columns)
        return replace(self, columns=columns, class_column=None, class_is_guess=False, priors=None)

    def renamed(self, old: str, new: str) -> "Settings":
        def name_now(name: str | None) -> str | None:
            return new if name == old else name

        columns = {new if name == old else name: own for name, own in self.columns.items()}
        return replace(
            self,
            columns=columns,
            class_column=name_now(self.class_column),
            prior_column=name_now(self.prior_column),
        )

    def check(self, names: list[str]) -> None:
        """Raises ValueError unless these settings, read from a file, suit a table with those columns."""
        if list(self.columns) != names or not {self.class_column, self.prior_column} <= {None, *names}:
            raise ValueError("the settings are for other columns")
        if not (self.smoothing.is_finite() and 0 <= self.smoothing <= MOST_SMOOTHING):
            raise ValueError("the smoothing is out of range")


def parse_smoothing(text: str) -> Decimal:
    number = parse_number(text.strip(), "," if "," in text else ".")
    if number is None or number.unit or not 0 <= number.value <= MOST_SMOOTHING:
        raise Refusal("bad_smoothing", value=text, limit=MOST_SMOOTHING)
    return abs(Decimal(number.digits))


def parse_kind(text: str) -> Kind:
    try:
        return Kind(text.strip().lower())
    except ValueError:
        raise Refusal("bad_kind", value=text, kinds=[kind.value for kind in Kind]) from None


def parse_text_model(text: str) -> TextModel:
    try:
        return TextModel(text.strip().lower())
    except ValueError:
        raise Refusal("bad_text_model", value=text, models=[model.value for model in TextModel]) from None
