"""The settings that a table starts with: kinds, class column and smoothing."""

import re
from collections.abc import Mapping
from dataclasses import replace
from decimal import Decimal

import numpy as np

from nbdesk.model.guessing.column_kind import guess_kind, plain_name
from nbdesk.model.likelihoods.counted import Counted
from nbdesk.model.likelihoods.likelihood import Lesson
from nbdesk.model.model import learn
from nbdesk.model.settings import ColumnSettings, Kind, Settings
from nbdesk.model.statistics.labels import labels_of
from nbdesk.notices import Refusal
from nbdesk.table import Reading, Table, limits
from nbdesk.table.values import values_of

_CLASS_WORDS = (
    "class|label|target|outcome|result|verdict|decision|diagnosis",
    "类别|類別|标签|標籤|结果|結果|判定|分类|结论",
)
_CLASS_NAME = re.compile("|".join(_CLASS_WORDS))
_CLASS_IN_NAME = re.compile(rf"\b({_CLASS_WORDS[0]})\b|{_CLASS_WORDS[1]}")


def starting_settings(
    table: Table, reading: Reading | None = None, known: Mapping[str, ColumnSettings] | None = None
) -> Settings:
    reading = reading or Reading()
    columns = {
        column.name: (known or {}).get(column.name) or guess_kind(column, reading) for column in table.columns
    }
    name, is_guess = _class_column(table, columns, reading)
    return with_starting_smoothing(table, Settings(columns, name, is_guess, reading=reading))


def with_class_column(table: Table, settings: Settings, name: str) -> Settings:
    if name == settings.class_column:
        return replace(settings, class_is_guess=False)
    return with_starting_smoothing(table, settings.for_class(name))


def with_guessed_class_column(table: Table, settings: Settings) -> Settings:
    likeliest, is_guess = _class_column(table, settings.columns, settings.reading)
    return replace(settings, class_column=likeliest, class_is_guess=is_guess)


def with_starting_smoothing(table: Table, settings: Settings) -> Settings:
    """None, as in a textbook, if no count is zero and there is no text; otherwise 1."""
    try:
        classes = labels_of(table, settings)
        needed = settings.has_text or any(
            isinstance(each, Counted) and each.has_zero
            for name, own in settings.inputs().items()
            if own.kind is not Kind.NUMBER
            for each in learn(Lesson(table[name], classes, settings))
        )
    except Refusal:
        # The first rows of a table that is still to be typed are bound to leave zeros.
        needed = True
    return replace(settings, smoothing=Decimal(needed))


def _class_column(
    table: Table, columns: dict[str, ColumnSettings], reading: Reading
) -> tuple[str | None, bool]:
    """The likeliest class column, and whether the user should be asked about it."""

    def distinct(name: str) -> int:
        return int(np.count_nonzero(values_of(table[name], reading).counts()[1:]))

    def is_category(name: str) -> bool:
        return columns[name].kind is Kind.CATEGORY and distinct(name) <= limits.CLASSES

    def repeats(name: str) -> bool:
        return not table[name].packed and distinct(name) <= min(limits.CLASSES, len(table) / 2)

    names = table.names[::-1]
    for name in names:
        if _CLASS_NAME.fullmatch(plain_name(name)) and (is_category(name) or repeats(name)):
            return name, False
    possible = [name for name in names if is_category(name)]
    varied = [name for name in possible if distinct(name) > 1]
    hinted = [name for name in varied if _CLASS_IN_NAME.search(plain_name(name))]
    found = hinted or varied or possible
    return (found[0], True) if found else (None, False)
