"""What `project.json` holds in the current format.

These classes are the format, and are made of nothing but each other and JSON's own types. The classes
in memory can therefore change freely. Any change here needs a migration.
"""

from decimal import Decimal
from typing import Annotated, Any, Literal

from msgspec import Meta, Struct

Mark = Literal[".", ","]
Kind = Literal["category", "number", "ranges", "text", "ignore"]
TextModel = Literal["present", "counts", "bernoulli"]
Weight = Annotated[float, Meta(ge=0, le=100)]


class Version(Struct):
    """The keys that every format has."""

    format: Annotated[int, Meta(ge=1)]
    written_by: str = ""


class Column(Struct):
    name: str
    folder: str
    decimal_mark: Mark
    is_packed: bool


class ColumnSettings(Struct):
    kind: Kind
    guess: str | None
    cuts: tuple[float, ...] | None
    blank_is_value: bool


class Reading(Struct):
    missing_words: tuple[str, ...]
    fold_case: bool


class WordRules(Struct):
    phrases: tuple[str, ...]
    stop_words: tuple[str, ...]
    least_count: int


class Threshold(Struct):
    name: str
    least: Decimal


class Score(Struct):
    accuracy: float
    log_loss: float
    beats_baseline: bool


class Tuning(Struct):
    kinds: dict[str, Kind]
    plain_smoothing: Decimal
    plain_text_model: TextModel
    cuts: dict[str, tuple[float, ...]]
    joins: tuple[tuple[str, str], ...]
    weights: dict[str, Weight]
    term_weights: dict[str, dict[str, float]]
    adjustments: dict[str, Weight]
    before: Score | None
    after: Score | None
    rows: int
    witnesses: dict[int, int]


class Settings(Struct):
    columns: dict[str, ColumnSettings]
    class_column: str | None
    class_is_guess: bool
    prior_column: str | None
    smoothing: Decimal
    smooth_prior: bool
    priors: dict[str, str] | None
    reading: Reading
    text_model: TextModel
    words: WordRules
    threshold: Threshold | None
    tuning: Tuning | None


class Record(Struct):
    time: str
    reference: str
    inputs: dict[str, str]
    status: Literal["chosen", "tie", "all_zero"]
    chosen: str | None
    posterior: float | None
    is_certain: bool
    by_threshold: bool
    row_id: int | None


class ImportOptions(Struct):
    sheet: str | None
    header_row: int | None
    last_row: int | None
    encoding: str | None
    separator: str | None
    decimal_mark: str | None


class Notice(Struct):
    code: str
    args: dict[str, Any]


class Source(Struct):
    path: str | None
    beside: str | None
    """The path from the project's folder, which finds the source when both have been moved."""
    stamp: tuple[int, int]
    options: ImportOptions
    notices: list[Notice]
    columns: list[Column]
    renamed: dict[str, str]
    pasted: str


class Project(Struct):
    format: int
    written_by: str
    columns: list[Column]
    settings: Settings
    form: dict[str, str]
    pinned: list[str]
    history: list[Record]
    source: Source | None
