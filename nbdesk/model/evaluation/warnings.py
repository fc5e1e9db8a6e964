"""What could make a check's score misleading. Each rule is strict enough to pass ordinary tables."""

import math
from collections.abc import Iterator
from itertools import combinations

import numpy as np

from nbdesk.model.evaluation.importance import Importance
from nbdesk.model.likelihoods.counted import Counted
from nbdesk.model.likelihoods.normal import Normal
from nbdesk.model.likelihoods.text.likelihood import Text
from nbdesk.model.model import Model
from nbdesk.model.statistics.counts import tally
from nbdesk.model.tuning.cuts import supervised_cuts
from nbdesk.model.tuning.dependence import overlap
from nbdesk.notices import Notice, Progress
from nbdesk.notices.evaluation import duplicate_columns, leak, small_class
from nbdesk.table.column import Codes, Floats
from nbdesk.table.measures import measures_of

_SMALL_CLASS = 5
_LEAK_ERRORS = 0.01
_TWIN_OVERLAP, _TWIN_CORRELATION = 0.9, 0.99
_TWIN_ROWS, _TWIN_COLUMNS, _FEW_NUMBERS = 3000, 80, 50


def small_classes(model: Model) -> Iterator[Notice]:
    if names := [
        name for name, size in zip(model.classes, model.labels.sizes, strict=True) if size < _SMALL_CLASS
    ]:
        yield small_class(classes=names, least=_SMALL_CLASS)


def leaks(model: Model, importances: list[Importance]) -> Iterator[Notice]:
    """Columns that by themselves, by their blanks, or by a plain cut tell nearly every row's class."""
    sizes, rows = model.labels.sizes, model.labels.trained
    allowed = min(_LEAK_ERRORS * rows, (rows - sizes.max()) / 10)
    if rows - sizes.max() < 10:
        return
    for importance in importances:
        each = model.by_column[importance.name][-1]
        if isinstance(each, Text):
            continue
        by_blanks = rows - each.blanks.max() - (sizes - each.blanks).max()
        by_cuts = _errors_of_cuts(each) if isinstance(each, Normal) else math.inf
        if min((1 - importance.alone) * rows, by_blanks, by_cuts) <= allowed + 1e-9:
            yield leak(column=importance.name)


def _errors_of_cuts(normal: Normal) -> float:
    """The rows that a few plain cuts get wrong; a normal curve can miss a rule such as "over 30"."""
    count, of_row = len(normal.totals), normal.moments.class_of_row
    values, classes = normal.moments.values[of_row < count], of_row[of_row < count]
    cuts = supervised_cuts(values, classes, count)
    if not 0 < len(cuts) <= 2 * count:
        return math.inf
    slots = np.where(np.isnan(values), 0, np.searchsorted(cuts, values) + 1)
    return float(len(values) - tally(slots, len(cuts) + 2, classes, count).max(1).sum())


def twin_columns(model: Model, importances: list[Importance], progress: Progress) -> Iterator[Notice]:
    rows = model.labels.sample(_TWIN_ROWS)
    slots: dict[str, Codes] = {}
    numbers: dict[str, Floats] = {}
    for name in (importance.name for importance in importances[:_TWIN_COLUMNS]):
        each = model.by_column[name][-1]
        if model.settings_of(name).kind.is_numeric:
            numbers[name] = measures_of(model.table[name], model.settings.reading).values[rows]
            distinct, places = np.unique(numbers[name], return_inverse=True)
            if len(distinct) <= min(_FEW_NUMBERS, len(rows) / 5):
                slots[name] = np.where(np.isnan(numbers[name]), 0, places + 1)
        elif isinstance(each, Counted) and len(each.table) <= min(500, len(rows) / 5):
            slots[name] = each.counts.slot_of_row[rows]
    reported: set[str] = set()
    for first, second in combinations((importance.name for importance in importances[:_TWIN_COLUMNS]), 2):
        progress(1)
        if not {first, second} & reported and _are_twins(first, second, slots, numbers, len(rows) / 2):
            reported.add(second)
            yield duplicate_columns(column=second, other=first)


def _are_twins(
    first: str, second: str, slots: dict[str, Codes], numbers: dict[str, Floats], least: float
) -> bool:
    if first in numbers and second in numbers:
        both = ~np.isnan(numbers[first] + numbers[second])
        a, b = numbers[first][both], numbers[second][both]
        if len(a) >= least and np.ptp(a) and np.ptp(b):
            # Ranks as well, or one far-out row would make any two columns correlate.
            ranks = [np.searchsorted(np.sort(each), each) for each in (a, b)]
            if (
                min(
                    abs(np.corrcoef(a / np.ptp(a), b / np.ptp(b))[0, 1]),
                    abs(np.corrcoef(ranks[0], ranks[1])[0, 1]) + 0.02,
                )
                >= _TWIN_CORRELATION
            ):
                return True
    if first in slots and second in slots:
        both = (slots[first] > 0) & (slots[second] > 0)
        return bool(both.sum() >= least and overlap(slots[first][both], slots[second][both]) >= _TWIN_OVERLAP)
    return False
