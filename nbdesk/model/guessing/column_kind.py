"""Guesses the kind that a column starts with, from its values and its name."""

import re
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from nbdesk.model.guessing.choices import holds_choices
from nbdesk.model.guessing.codes import are_batch_codes, are_numbered_names, are_serial_numbers
from nbdesk.model.guessing.names import plain_name
from nbdesk.model.guessing.numbers import holds_numbers
from nbdesk.model.guessing.sentences import holds_sentences
from nbdesk.model.kinds import Guess, Kind
from nbdesk.model.settings import ColumnSettings
from nbdesk.table import Column, Reading
from nbdesk.table.cells import TICKS, is_date
from nbdesk.table.column import Floats
from nbdesk.table.measures import measures_of
from nbdesk.table.values import values_of

FEW_WHOLE_NUMBERS = 7
_TINY = 20
"""Below this many rows, values that are mostly different are still categories."""
_ALL_DIFFERENT = 10
_NEARLY_ALL = 0.8
_MOSTLY = 0.5
_LEAST_IDENTIFIERS = 3
_MOST_SPLITS = 3
"""Training, validation and test."""
_LEAST_CONSTANT = 5
_LEAST_MEASUREMENTS = 6
_UNTICKED = 0.1
"""The least share of blanks that makes a repeated text a tick, and not a constant with gaps."""
_SAMPLED_ROWS = 20_000
_SAMPLED_NUMBERS = 500
_SAMPLED_VALUES = 500

_ROW_NUMBER_NAME = re.compile(
    r"id|#|no\.?|nr\.?|index|row|row (no\.?|number)|serial( no\.?)?|序号|编号|序號|編號|行号"
)
_ID_NAME = re.compile(
    r".*(\bid|\bcode|\bno\.|phone|编号|序号|[学工单证账卡]号|号码|编码|代码|电话|手机号?|身份证)"
)
_PERSON_NAME = re.compile(r"(.* )?(sur)?name|.*(姓名|名字|名称)|file|e ?mail address")
_CODE = re.compile(r"0[0-9]+|[0-9]{11,}")
"""Digits that are no amount: a postcode with its leading zero, say, or a phone number."""
_TICK = re.compile(rf"1(\.0+)?|[xy×*+●○{''.join(TICKS)}]\ufe0f?|yes|true|是|有", re.IGNORECASE)
_SPLIT = re.compile(r"(?i)train(ing)?|test(ing)?|val(id(ation)?)?|dev|(训练|测试|验证)集?")
_REMARK_NAME = re.compile(r"(remark|note|comment|memo)s?|备注|備註|说明|附注")


def guess_kind(column: Column, reading: Reading) -> ColumnSettings:
    """The first rule that fits decides."""
    name = plain_name(column.name)
    if _ROW_NUMBER_NAME.fullmatch(name):
        return _ignored(Guess.ID)
    if _REMARK_NAME.fullmatch(name) and np.count_nonzero(column.codes) <= len(column) / 2:
        return _ignored(Guess.REMARK)

    sample = _sample(column)
    if holds_choices(sample):
        return _used(Kind.CHOICES)
    is_named_for_people = bool(_PERSON_NAME.fullmatch(name))
    if not is_named_for_people and holds_sentences(sample, name):
        return _used(Kind.TEXT)

    cells = _summary(sample, reading)
    is_named_as_id = bool(_ID_NAME.fullmatch(name))
    if not cells.filled:
        # A short table may still be waiting to be typed.
        return (
            ColumnSettings(Kind.CATEGORY, guess=Guess.EMPTY) if len(column) < _TINY else _ignored(Guess.BLANK)
        )
    if cells.distinct == 1 and (lone := _with_one_value(column, reading)):
        return lone
    if is_named_as_id and cells.are_mostly_unique and cells.filled >= _LEAST_IDENTIFIERS:
        return _ignored(Guess.ID)
    if cells.share(is_date) >= _NEARLY_ALL:
        return _ignored(Guess.DATE)
    if 1 < cells.distinct <= _MOST_SPLITS and cells.share(_SPLIT.fullmatch) == 1:
        return _ignored(Guess.SPLIT)
    if are_batch_codes(values_of(sample, reading).ids, cells.examples, name):
        return _ignored(Guess.BATCH)

    measures = measures_of(sample, reading)
    if not holds_numbers(sample, measures, cells.filled):
        return _kind_of_words(cells, is_named_for_people)
    are_codes = cells.share(_CODE.fullmatch) > _MOSTLY
    are_unique_codes = are_codes and cells.are_mostly_unique
    if are_unique_codes or are_serial_numbers(measures_of(column, reading).values, name):
        return _ignored(Guess.ID)
    are_labels = are_codes or is_named_as_id or _are_few_and_whole(measures.values)
    return _used(Kind.CATEGORY if are_labels else Kind.NUMBER)


def _kind_of_words(cells: "_Summary", is_named_for_people: bool) -> ColumnSettings:
    """A category, unless its values are too different from each other to recur in new rows."""
    nearly_all_differ = cells.distinct > _NEARLY_ALL * cells.filled
    if is_named_for_people and nearly_all_differ and cells.filled >= _LEAST_IDENTIFIERS:
        return _ignored(Guess.NAME)
    all_differ = cells.distinct == cells.filled
    is_tiny = cells.filled < _TINY
    if all_differ and is_tiny and are_numbered_names(cells.examples):
        return _ignored(Guess.ID)
    if all_differ and cells.filled >= _ALL_DIFFERENT:
        return _ignored(Guess.UNIQUE)
    if cells.are_mostly_unique and not is_tiny:
        return _ignored(Guess.UNIQUE)
    return _used(Kind.CATEGORY)


def _with_one_value(column: Column, reading: Reading) -> ColumnSettings | None:
    """The kind of a column that has a single value; None if that settles nothing.

    With blanks between, the value is a tick. Without, the column is a constant and tells nothing.
    """
    values = values_of(column, reading)
    blanks, *counts = values.counts().tolist()
    filled = sum(counts)
    if max(counts) < filled:
        return None
    value = values.label(counts.index(filled) + 1)
    is_repeated_text = filled > 1 and blanks >= _UNTICKED * len(column)
    if blanks and (_TICK.fullmatch(value) or is_repeated_text):
        return ColumnSettings(Kind.CATEGORY, guess=Guess.TICKS, blank_is_value=True)
    return _ignored(Guess.CONSTANT) if filled >= _LEAST_CONSTANT and not is_date(value) else None


def _used(kind: Kind) -> ColumnSettings:
    return ColumnSettings(kind, guess=Guess.VALUES)


def _ignored(looks_like: Guess) -> ColumnSettings:
    return ColumnSettings(Kind.IGNORE, guess=looks_like)


def _sample(column: Column) -> Column:
    """The filled cells of a long column, thinned out; a short column as it is."""
    if len(column) <= _SAMPLED_ROWS and not column.packed:
        return column
    size = _SAMPLED_NUMBERS if column.packed else _SAMPLED_ROWS
    filled = column if column.codes.all() else column.take(np.flatnonzero(column.codes))
    sample = filled.take(slice(None, None, len(filled) // size + 1))
    if len(column.texts) < _SAMPLED_ROWS:
        return sample
    # A sample shares its column's texts, and reading it would go through them all.
    return Column.of(column.name, sample.cells(), column.decimal_mark)


@dataclass(frozen=True)
class _Summary:
    filled: int
    distinct: int
    examples: list[str]
    """Some of the distinct values."""

    @property
    def are_mostly_unique(self) -> bool:
        return self.distinct > self.filled / 2

    def share(self, test: Callable[[str], object]) -> float:
        return sum(1 for text in self.examples if test(text)) / len(self.examples)


def _summary(column: Column, reading: Reading) -> _Summary:
    values = values_of(column, reading)
    counts = values.counts()[1:]
    present = np.flatnonzero(counts) + 1
    examples = values.labels(present[:: len(present) // _SAMPLED_VALUES + 1])
    return _Summary(int(counts.sum()), len(present), examples)


def _are_few_and_whole(numbers: Floats) -> bool:
    """Whether the numbers are labels, such as grades from 1 to 5.

    A short table has few measurements too, but those hardly recur.
    """
    numbers = numbers[~np.isnan(numbers)]
    distinct = np.unique(numbers)
    hardly_recur = len(distinct) >= _LEAST_MEASUREMENTS and 3 * len(distinct) > 2 * len(numbers)
    return len(distinct) <= FEW_WHOLE_NUMBERS and not hardly_recur and not (distinct % 1).any()
