"""Guesses which column holds the class."""

import re
from collections.abc import Mapping

import numpy as np

from nbdesk.model.guessing.names import plain_name
from nbdesk.model.kinds import Kind
from nbdesk.model.settings import ColumnSettings, Settings
from nbdesk.notices import Notice
from nbdesk.notices.cells import class_guessed
from nbdesk.table import Column, ColumnId, Reading, Table, limits
from nbdesk.table.values import values_of

_ENGLISH_NAMES = "class|label|target|outcome|result|verdict|decision|diagnosis"
_CHINESE_NAMES = "类别|類別|标签|標籤|结果|結果|判定|分类|结论"
_CLASS_NAME = re.compile(f"{_ENGLISH_NAMES}|{_CHINESE_NAMES}")
_CLASS_IN_NAME = re.compile(rf"\b({_ENGLISH_NAMES})\b|{_CHINESE_NAMES}")


def guess_class_column(
    table: Table, columns: Mapping[ColumnId, ColumnSettings], reading: Reading
) -> tuple[ColumnId | None, bool]:
    """The likeliest class column, and whether the user should be asked about it."""

    def distinct(column: Column) -> int:
        return int(np.count_nonzero(values_of(column, reading).counts()[1:]))

    def is_category(column: Column) -> bool:
        return columns[column.id].kind is Kind.CATEGORY and distinct(column) <= limits.CLASSES

    def repeats(column: Column) -> bool:
        return not column.packed and distinct(column) <= min(limits.CLASSES, len(table) / 2)

    last_first = table.columns[::-1]
    for column in last_first:
        if _CLASS_NAME.fullmatch(plain_name(column.name)) and (is_category(column) or repeats(column)):
            return column.id, False
    possible = [column for column in last_first if is_category(column)]
    varied = [column for column in possible if distinct(column) > 1]
    hinted = [column for column in varied if _CLASS_IN_NAME.search(plain_name(column.name))]
    found = hinted or varied or possible
    return (found[0].id, True) if found else (None, False)


def class_guess(table: Table, settings: Settings) -> list[Notice]:
    """The question to ask, while the class column is only a guess."""
    if settings.class_column is None or not settings.class_is_guess:
        return []
    return [class_guessed(column=table[settings.class_column].name)]
