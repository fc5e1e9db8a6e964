"""Guesses which column holds the class, by adding up points for each piece of evidence."""

import re
from collections import Counter
from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from nbdesk.model.guessing.names import plain_name
from nbdesk.model.kinds import Guess, Kind
from nbdesk.model.settings import ColumnSettings, Settings
from nbdesk.notices import Notice
from nbdesk.notices.cells import class_guessed
from nbdesk.table import Column, ColumnId, Reading, Table, limits
from nbdesk.table.values import Values, values_of

_PLAIN_LEAD = 2.5
"""A column that is this many points ahead of the next is taken without asking."""
_LEAST_PLAIN = 4
"""The points that a column needs to be taken without asking: more than standing last gives by itself."""
_STRONG_RIVAL = 6
"""The points of a column that stands last, and has a name and values that speak for it too."""
_MOST_OFFERED = 3
_MOST_NUMBERED_CLASSES = 30
_ROWS_PER_NUMBERED_CLASS = 5
_SMALLEST_OF_MEAN = 0.25
_MANY_CLASSES = 30
_LEAST_SORTED_ROWS = 12
_LEAST_SIBLINGS = 4


class _Names(NamedTuple):
    """Patterns for a name that is one of some words, and for a name that has one among others."""

    whole: re.Pattern[str]
    part: re.Pattern[str]


def _names(english: str, chinese: str) -> _Names:
    return _Names(re.compile(f"{english}|{chinese}"), re.compile(rf"\b({english})\b|{chinese}"))


_CLASS = _names(
    "class(es)?|labels?|target|outcome|result|verdict|decision|diagnosis",
    "类别|類別|标签|標籤|结果|結果|判定|分类|结论",
)
_SORT = _names(
    "y|category|type|kind|species|variety|grade|quality|status|response|sentiment",
    "类|类型|种类|品种|等级|级别|评级|状态",
)
_QUESTION = re.compile(r"^(is|has|was|will|did)\b|\?$|是否|能否|吗")
_EVENT = _names(
    "churn(ed)?|attrition|default(ed)?|fraud|spam|surviv(ed|al)|play|buys?|purchased?|disease|risk",
    "流失|违约|购买|合格|好瓜|患病",
)
_TRAIT = re.compile(
    r"(.* )?(sex|gender|age|region|country|city|year|month|day|count|freq)"
    "|性别|年龄|地区|城市|年份|月份|人数|频数"
)
"""What describes a case, and is seldom what one wants to find out about it."""
_YES_OR_NO = (
    {"0", "1"},
    {"-1", "1"},
    {"no", "yes"},
    {"n", "y"},
    {"false", "true"},
    {"f", "t"},
    {"negative", "positive"},
    {"否", "是"},
    {"无", "有"},
)


def is_named_as_class(name: str) -> bool:
    return bool(_CLASS.whole.fullmatch(plain_name(name)))


def guess_class_column(
    table: Table, columns: Mapping[ColumnId, ColumnSettings], reading: Reading
) -> tuple[ColumnId | None, bool]:
    """The likeliest class column, and whether the user should be asked about it."""
    points = class_points(table, columns, reading)
    if not points:
        return None, False
    best, *others = points
    if is_named_as_class(table[best].name):
        return best, _has_rival_at_end(table, points)
    needed = max(_LEAST_PLAIN, points[others[0]] + _PLAIN_LEAD) if others else _PLAIN_LEAD
    return best, points[best] < needed


def _has_rival_at_end(table: Table, points: dict[ColumnId, float]) -> bool:
    """A column named Class may hold a school class or a ticket's, above all in the middle of a table."""
    best = next(iter(points))
    in_order = [column.id for column in table.columns if column.id in points]
    enough = _STRONG_RIVAL if best == in_order[0] else _LEAST_PLAIN
    return best != in_order[-1] and points[in_order[-1]] >= enough


def class_points(
    table: Table, columns: Mapping[ColumnId, ColumnSettings], reading: Reading
) -> dict[ColumnId, float]:
    """The points of each column that could be the class, the likeliest first. Of equals, the later wins."""
    possible = {
        column.id: values_of(column, reading)
        for column in table.columns
        if _could_be_class(column, columns[column.id], reading)
    }
    for_place = _points_for_place(table, columns, list(possible))
    keys = {column: _keys(values) for column, values in possible.items()}
    with_same_values = Counter(keys.values())
    names = {column: plain_name(table[column].name) for column in possible}
    is_survey = sum(bool(_QUESTION.search(name)) for name in names.values()) >= _LEAST_SIBLINGS
    points = {}
    for column, values in possible.items():
        name = names[column]
        own = for_place[column] + _points_for_name(name, is_survey) + _points_for_values(values)
        if keys[column] in _YES_OR_NO:
            # "Survived" or "Approved" tells what became of a case.
            own += 2.5 if name.endswith("ed") else 1
        # Many columns with the same values are the questions of a survey.
        if keys[column] and with_same_values[keys[column]] >= _LEAST_SIBLINGS:
            own -= 1.5
        if columns[column].kind is not Kind.CATEGORY:
            own -= 1.5
        points[column] = own
    return dict(sorted(points.items(), key=lambda entry: entry[1])[::-1])


def _could_be_class(column: Column, own: ColumnSettings, reading: Reading) -> bool:
    if own.kind is Kind.CATEGORY:
        return _distinct(values_of(column, reading)) <= limits.CLASSES
    name = plain_name(column.name)
    is_named = bool(
        _CLASS.whole.fullmatch(name) or (own.guess is Guess.VALUES and _SORT.whole.fullmatch(name))
    )
    if column.packed or not (is_named or (own.kind is Kind.NUMBER and own.guess)):
        return False
    if not is_named and np.count_nonzero(column.text_counts()) > 2 * _MOST_NUMBERED_CLASSES:
        return False
    values = values_of(column, reading)
    if is_named:
        return _distinct(values) <= min(limits.CLASSES, len(column) / 2)
    sizes = values.counts()[1:]
    sizes = sizes[sizes > 0]
    if not 0 < len(sizes) <= min(_MOST_NUMBERED_CLASSES, len(column) / _ROWS_PER_NUMBERED_CLASS):
        return False
    # Numbered classes are of like sizes, where amounts have a tail of rare values.
    if sizes.min() < _SMALLEST_OF_MEAN * sizes.mean():
        return False
    return all(key.isdigit() for key in _keys(values))


def _points_for_name(name: str, is_survey: bool) -> float:
    if _CLASS.whole.fullmatch(name):
        return 8
    if _SORT.whole.fullmatch(name) or _EVENT.whole.fullmatch(name):
        return 4.5
    if _CLASS.part.search(name):
        return 3
    if _EVENT.part.search(name) or (_QUESTION.search(name) and not is_survey):
        return 2.5
    if _SORT.part.search(name):
        return 1
    return -2 if _TRAIT.fullmatch(name) else 0


def _points_for_place(
    table: Table, columns: Mapping[ColumnId, ColumnSettings], possible: list[ColumnId]
) -> dict[ColumnId, float]:
    """A class stands at the end or, less often, at the start or beside the ID."""
    points = dict.fromkeys(possible, 0.0)
    used = [each.id for each in table.columns if columns[each.id].kind.is_input or each.id in possible]
    if possible:
        is_last = possible[-1] == used[-1]
        points[possible[-1]] = 3.5 if is_last else 1.5
    if len(used) > 1 and used[0] in possible:
        follows_id = columns[table.columns[0].id].guess in (Guess.ID, Guess.NAME)
        points[used[0]] += 2 if follows_id else 1.5
    return points


def _points_for_values(values: Values) -> float:
    distinct = _distinct(values)
    if distinct < 2:
        return -4
    rows = len(values.ids)
    points = 0.5 if distinct == 2 else 0.0
    if distinct > min(_MANY_CLASSES, max(rows / 2, 3)):
        points -= 1.5
    is_filled = values.ids != 0
    # Rows that wait for their class stand at the end.
    if not is_filled[: np.count_nonzero(is_filled)].all():
        points -= 1.5 + 3 * (1 - float(is_filled.mean()))
    # Collections of examples are often sorted by class.
    runs = 1 + np.count_nonzero(np.diff(values.ids[is_filled]))
    if rows >= _LEAST_SORTED_ROWS and runs == distinct:
        points += 1
    return points


def _distinct(values: Values) -> int:
    return len(values.present())


def _keys(values: Values) -> frozenset[str]:
    """The column's values, to compare with those of others. Empty where there are too many."""
    present = values.present()
    if len(present) > _MANY_CLASSES:
        return frozenset()
    return frozenset(label.casefold().removesuffix(".0") for label in values.labels(present))


def class_guess(table: Table, settings: Settings) -> list[Notice]:
    """The question to ask, while the class column is only a guess."""
    if settings.class_column is None or not settings.class_is_guess:
        return []
    return [class_guessed(column=table[settings.class_column].name)]


def rival_class_columns(table: Table, settings: Settings) -> list[str]:
    """The next likeliest after the one that is being asked about."""
    if not settings.class_is_guess:
        return []
    points = class_points(table, settings.columns, settings.reading)
    rivals = [table[column].name for column in points if column != settings.class_column]
    return rivals[: _MOST_OFFERED - 1]
