"""Guesses whether a table is a frequency table. Both a column's name and the table's shape must say so."""

import re
from collections.abc import Mapping

import numpy as np

from nbdesk.model.fitting.count_column import counts_in
from nbdesk.model.guessing.names import plain_name
from nbdesk.model.kinds import Guess, Kind
from nbdesk.model.settings import ColumnSettings
from nbdesk.table import Column, ColumnId, Reading, Table, limits
from nbdesk.table.checksums import row_checksums
from nbdesk.table.column import Floats
from nbdesk.table.values import values_of

_FREQUENCY_NAME = re.compile(
    r"(count|freq)s?|frequency|cnt|(n|no\.?|number) of cases|频[数次]|頻數|计数|例数|样本数"
)
_AMOUNT_NAME = re.compile(
    r"n|num|number|cases|people|persons|passengers|patients|students|customers|respondents"
    r"|(n|no\.?|number) of \w+|[人个次户件]数|数量|数目"
)
"""These may also be a feature, such as the people in a household."""
_MOST_ROWS = 100_000
_FEW_ROWS = 4
_MOST_COLUMNS = 12
_MOST_VALUES = 100
_MOST_DISTINCT_SHARE = 0.8
_LEAST_COVERAGE = 0.5
_LEAST_MEAN = 5
_LEAST_FILLED = 0.75


def guess_count_column(
    table: Table, columns: Mapping[ColumnId, ColumnSettings], reading: Reading
) -> ColumnId | None:
    if len(table) > _MOST_ROWS:
        return None
    used = [column for column in table.columns if columns[column.id].kind is not Kind.IGNORE]
    for column in reversed(table.columns):
        name = plain_name(column.name)
        is_frequency = bool(_FREQUENCY_NAME.fullmatch(name))
        if not (is_frequency or _AMOUNT_NAME.fullmatch(name)) or columns[column.id].guess is not Guess.VALUES:
            continue
        counts, is_bad = counts_in(column, reading)
        others = [other for other in used if other is not column]
        if is_bad.any() or not (_are_frequencies(counts) and _lists_combinations(others, reading)):
            continue
        are_categories = all(columns[other.id].kind is Kind.CATEGORY for other in others)
        sums_up_cases = _coverage(others, reading) >= _LEAST_COVERAGE or np.nanmean(counts) >= _LEAST_MEAN
        if is_frequency or (are_categories and sums_up_cases):
            return column.id
    return None


def _are_frequencies(counts: Floats) -> bool:
    given = counts[~np.isnan(counts)]
    if len(given) <= _LEAST_FILLED * len(counts):
        return False
    return bool(given.max() > 1 and given.sum() <= limits.CASES)


def _lists_combinations(columns: list[Column], reading: Reading) -> bool:
    """Each row is a different combination, of values that recur."""
    if not 2 <= len(columns) <= _MOST_COLUMNS:
        return False
    rows = len(columns[0])
    sizes = sorted(_distinct(column, reading) for column in columns)
    if rows > _FEW_ROWS and sizes[-1] > min(_MOST_VALUES, _MOST_DISTINCT_SHARE * rows):
        return False
    return len(np.unique(row_checksums(columns, rows))) == rows


def _coverage(columns: list[Column], reading: Reading) -> float:
    """The share of all possible combinations that the table lists."""
    return len(columns[0]) / float(np.prod([_distinct(column, reading) for column in columns], dtype=float))


def _distinct(column: Column, reading: Reading) -> int:
    return int(np.count_nonzero(values_of(column, reading).counts()))
