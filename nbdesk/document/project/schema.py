"""What `project.json` holds in the current format.

These classes are the format, and are made of nothing but each other and JSON's own types. The classes
in memory can therefore change freely. Any change here needs a migration.
"""

from decimal import Decimal
from typing import Annotated, Any, Literal

from msgspec import Meta, Struct

Mark = Literal[".", ","]
Kind = Literal["category", "number", "ranges", "text", "choices", "count", "ignore"]
TextModel = Literal["present", "counts", "bernoulli"]
RowId = Annotated[int, Meta(ge=0, lt=2**31)]
Weight = Annotated[float, Meta(ge=0, le=100)]
Points = Annotated[float, Meta(ge=-1e6, le=1e6)]
Count = Annotated[int, Meta(ge=0, lt=2**62)]
Amount = Annotated[str, Meta(pattern="^-?[0-9]{1,250}(/[1-9][0-9]{0,250})?$")]


class Version(Struct):
    """The keys that every format has."""

    format: Annotated[int, Meta(ge=1)]
    written_by: str = ""


class Column(Struct):
    id: int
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
    is_pre_cut: bool


class ClassId(Struct):
    name: str
    renames: Annotated[int, Meta(ge=0)]


class Threshold(Struct):
    class_id: ClassId
    least: Decimal


class Costs(Struct):
    classes: list[ClassId]
    decisions: list[ClassId | str]
    amounts: list[list[Amount]]
    """Decisions × classes."""


class Score(Struct):
    accuracy: float
    log_loss: float
    beats_baseline: bool


class Slope(Struct):
    least: float
    greatest: float
    origin: float
    per_unit: tuple[float, ...]


class Entry(Struct):
    columns: Annotated[tuple[int, ...], Meta(min_length=1, max_length=2)]
    strength: float
    shift: tuple[Points, ...]
    adjustments: list[tuple[tuple[str, ...], tuple[Points, ...]]]
    slope: Slope | None
    cuts: dict[int, tuple[float, ...]]


class Scorecard(Struct):
    classes: list[ClassId]
    smallest_class: ClassId
    entries: list[Entry]
    prior_shift: tuple[Points, ...]
    blanks: list[int]
    left_out: list[int]


class Tuning(Struct):
    kinds: dict[int, Kind]
    smoothing: Decimal
    text_model: TextModel
    overrides_smoothing: bool
    overrides_text_model: bool
    cuts: dict[int, tuple[float, ...]]
    joins: list[tuple[int, int]]
    weights: dict[int, Weight]
    term_weights: dict[int, dict[str, float]]
    adjustments: list[tuple[ClassId, Weight]]
    scorecard: Scorecard | None
    before: Score | None
    after: Score | None
    settings_checksum: int | None
    cells_checksum: int | None
    rows: int
    witnesses: dict[RowId, int]


class Settings(Struct):
    columns: dict[int, ColumnSettings]
    class_column: int | None
    class_is_guess: bool
    smoothing: Decimal
    is_m_estimate: bool
    divisor: Literal["n-1", "n"]
    smooth_prior: bool
    priors: list[tuple[ClassId, str]] | None
    reading: Reading
    text_model: TextModel
    words: WordRules
    threshold: Threshold | None
    costs: Costs | None
    tuning: Tuning | None
    class_renames: list[dict[str, str]]


class Cell(Struct):
    text: str
    decimal_mark: Mark


class Item(Struct):
    cells: dict[int, Cell]
    unknown: list[int]


class Ruling(Struct):
    column: int
    class_id: ClassId
    is_correction: bool
    is_added: bool


class Record(Struct):
    time: str
    reference: str
    item: Item
    names: dict[int, str]
    status: Literal["chosen", "tie", "all_zero"]
    chosen: ClassId | None
    posterior: float | None
    is_certain: bool
    by_threshold: bool
    row_id: RowId | None
    ruling: Ruling | None
    class_column: int | None
    decision: str | None
    expected_cost: float | None


class ImportOptions(Struct):
    sheet: str | None
    header_row: int | None
    last_row: int | None
    encoding: str | None
    separator: str | None
    decimal_mark: str | None
    range: str | None
    transpose: bool | None
    add_sheet: tuple[str, ...] | None
    fill_down: tuple[str, ...] | None


class LikeSheet(Struct):
    name: str
    lacks: tuple[str, ...]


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
    row_ids: str | None
    """The member that holds them. None if they are 0, 1, 2 and so on."""
    pasted: str
    like_sheets: list[LikeSheet]


class Sheet(Struct):
    path: str | None
    beside: str | None
    pasted: str
    """With neither this nor a path, the rows are the table's own."""
    options: ImportOptions
    sheet_names: tuple[str, ...]
    notices: list[Notice]
    columns: list[Column]
    headings: dict[int, str | None]
    class_renames: Annotated[int, Meta(ge=0)]
    rulings: list[Ruling]


class Judging(Struct):
    folds: Annotated[int, Meta(ge=2, le=10_000)] | None
    holdout: Decimal | None
    seed: Annotated[int, Meta(ge=0, lt=2**32)]


# A classifier's statistics. Each `table` names the member that holds its counts, row after row.


class PresenceCounts(Struct, tag="presence"):
    table: str


class ValueCounts(Struct, tag="values"):
    table: str
    values: list[str]


class RangeCounts(Struct, tag="ranges"):
    table: str
    cuts: list[float]
    unit: str
    is_whole: bool


class WordCounts(Struct, tag="words"):
    table: str
    words: list[str]
    texts: list[Count]
    blanks: list[Count]


class ChoiceCounts(Struct, tag="choices"):
    counts: WordCounts
    at_commas: bool


class Moments(Struct, tag="moments"):
    counts: list[Count]
    means: list[float]
    squares: list[Annotated[float, Meta(ge=0)]]
    least: list[float | None]
    greatest: list[float | None]
    blanks: list[Count]
    unit: str
    smallest_gap: float | None


ColumnStatistics = PresenceCounts | ValueCounts | RangeCounts | WordCounts | ChoiceCounts | Moments


class PairCounts(Struct):
    columns: tuple[int, int]
    table: str
    ranges: dict[int, RangeCounts]


class Statistics(Struct):
    classes: Annotated[list[str], Meta(min_length=2)]
    class_sizes: list[Annotated[int, Meta(ge=1, lt=2**62)]]
    columns: dict[int, list[ColumnStatistics]]
    pairs: list[PairCounts]
    doubts: list[Notice]


class Classifier(Struct):
    day: str
    verdict: list[Notice]
    least_rows: Annotated[int, Meta(ge=1)]
    statistics: Statistics | None
    """None beside typed figures."""


class Project(Struct):
    format: int
    written_by: str
    columns: list[Column]
    settings: Settings
    form: Item
    pinned: list[int]
    history: list[Record]
    source: Source | None
    sheet: Sheet | None
    judging: Judging
    test: Sheet | None
    typed: list[Column] | None
    title: str
    note: str
    leaves_out_rare: bool
    classifier: Classifier | None


def mark(decimal_mark: str) -> Mark:
    return "," if decimal_mark == "," else "."
