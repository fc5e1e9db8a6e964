"""What could make a check's score misleading. Each rule is strict enough to pass ordinary tables."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations

import numpy as np

from nbdesk.model.evaluation.importance import Importance
from nbdesk.model.kinds import Holds, Kind
from nbdesk.model.model import Model
from nbdesk.model.statistics.counts import BLANK, contingency_table, range_slots
from nbdesk.model.tuning.cuts import supervised_cuts
from nbdesk.model.tuning.dependence import overlap
from nbdesk.notices import Notice, Progress
from nbdesk.notices.evaluation import duplicate_columns, leak, small_class
from nbdesk.table.column import Codes, Floats, Rows
from nbdesk.table.measures import measures_of
from nbdesk.table.values import values_of

_SMALL_CLASS = 5
_LEAK = 0.95
"""The share of the baseline's errors that one column must remove to be questioned."""
_LEAST_BASELINE_ERRORS = 3
_CUT_CASES = 25_000
_TWIN_OVERLAP = 0.9
_TWIN_CORRELATION = 0.99
_TWIN_RANK_CORRELATION = 0.97
_TWIN_FILLED = 0.5
_TWIN_ROWS = 3000
_TWIN_COLUMNS = 80
_FEW_NUMBERS = 50
_FEW_VALUES = 500


def small_classes(model: Model) -> Iterator[Notice]:
    sizes = zip(model.classes, model.class_sizes, strict=True)
    if names := [name for name, size in sizes if size < _SMALL_CLASS]:
        yield small_class(classes=names, least=_SMALL_CLASS)


def leaks(model: Model, importances: list[Importance]) -> Iterator[Notice]:
    """Columns that by their values, their blanks or a plain cut remove nearly all the baseline's errors."""
    rows = model.row_count
    baseline_errors = rows - model.class_sizes.max()
    if baseline_errors < _LEAST_BASELINE_ERRORS:
        return
    for importance in importances:
        name = importance.name
        kind = model.settings_of(name).kind
        if kind.holds is Holds.TEXTS:
            continue
        errors = [(1 - importance.alone) * rows, _errors_of_blanks(model, name)]
        if kind is Kind.NUMBER:
            errors.append(_errors_of_cuts(model, name))
        elif kind is Kind.CATEGORY:
            errors.append(_errors_of_values(model, name))
        removed = float(1 - min(errors) / baseline_errors)
        if removed >= _LEAK - 1e-9:
            yield leak(column=name, share=round(removed, 9))


def _errors_of_values(model: Model, name: str) -> float:
    """The errors of a column with no more values than there are classes, or else infinity.

    In a short table, cross-validation can miss such a copy of the class.
    """
    rows = model.labels.sample(_CUT_CASES)
    values, slots = np.unique(
        values_of(model.table[name], model.settings.reading).ids[rows], return_inverse=True
    )
    return (
        _errors_of_slots(model, rows, slots, len(values)) if len(values) <= len(model.classes) else math.inf
    )


def _errors_of_slots(model: Model, rows: Rows, slots: Codes, slot_count: int) -> float:
    """The errors in the whole table, if each slot gets its commonest class among those rows."""
    counts = contingency_table(slots, slot_count, model.labels.of_row[rows], len(model.classes))
    return float(len(rows) - counts.max(1).sum()) * model.row_count / len(rows)


def _errors_of_blanks(model: Model, name: str) -> float:
    """The rows that are wrong if a blank gets one class, and anything else another."""
    blanks = model.by_column[name][-1].blanks
    filled = model.class_sizes - blanks
    return float(model.row_count - blanks.max() - filled.max())


def _errors_of_cuts(model: Model, name: str) -> float:
    """The rows that a few plain cuts get wrong; a normal curve can miss a rule such as "over 30"."""
    rows = model.labels.sample(_CUT_CASES)
    numbers = measures_of(model.table[name], model.settings.reading).values[rows]
    class_of_row = model.labels.of_row[rows]
    class_count = len(model.classes)
    cuts = supervised_cuts(numbers, class_of_row, class_count)
    if not 0 < len(cuts) <= 2 * class_count:
        return math.inf
    return _errors_of_slots(model, rows, range_slots(numbers, np.array(cuts)), len(cuts) + 2)


@dataclass(frozen=True, eq=False)
class _Sample:
    """Some rows of a column: as numbers if it has them, and as slots if it has few enough values."""

    numbers: Floats | None = None
    slots: Codes | None = None


def twin_columns(model: Model, importances: list[Importance], progress: Progress) -> Iterator[Notice]:
    rows = model.labels.sample(_TWIN_ROWS)
    samples = {each.name: _sample(model, each.name, rows) for each in importances[:_TWIN_COLUMNS]}
    reported: set[str] = set()
    for first, second in combinations(samples, 2):
        progress(1)
        if first in reported or second in reported:
            continue
        if _are_twins(samples[first], samples[second]):
            reported.add(second)
            yield duplicate_columns(column=second, other=first)


def _sample(model: Model, name: str, rows: Rows) -> _Sample:
    column = model.table[name]
    holds = model.settings_of(name).kind.holds
    if holds is Holds.NUMBERS:
        numbers = measures_of(column, model.settings.reading).values[rows]
        distinct, ranks = np.unique(numbers, return_inverse=True)
        has_few = len(distinct) <= min(_FEW_NUMBERS, len(rows) / 5)
        return _Sample(numbers, np.where(np.isnan(numbers), BLANK, ranks + 1) if has_few else None)
    if holds is Holds.VALUES:
        values = values_of(column, model.settings.reading)
        if values.size <= min(_FEW_VALUES, len(rows) / 5):
            return _Sample(slots=values.ids[rows])
    return _Sample()


def _are_twins(first: _Sample, second: _Sample) -> bool:
    """Judged on the rows where both have a value, if those are at least half."""
    if first.numbers is not None and second.numbers is not None:
        has_both = ~np.isnan(first.numbers + second.numbers)
        if has_both.mean() >= _TWIN_FILLED and _correlate(first.numbers[has_both], second.numbers[has_both]):
            return True
    if first.slots is not None and second.slots is not None:
        has_both = (first.slots != BLANK) & (second.slots != BLANK)
        if has_both.mean() >= _TWIN_FILLED:
            return overlap(first.slots[has_both], second.slots[has_both]) >= _TWIN_OVERLAP
    return False


def _correlate(first: Floats, second: Floats) -> bool:
    if not (np.ptp(first) and np.ptp(second)):
        return False
    # Scaled, so that the squares of very large or very small numbers stay in range.
    of_numbers = np.corrcoef(first / np.ptp(first), second / np.ptp(second))[0, 1]
    if abs(of_numbers) < _TWIN_CORRELATION:
        return False
    # Ranks as well, or one far-out row would make any two columns correlate.
    of_ranks = np.corrcoef(_ranks(first), _ranks(second))[0, 1]
    return bool(abs(of_ranks) >= _TWIN_RANK_CORRELATION)


def _ranks(numbers: Floats) -> Rows:
    return np.searchsorted(np.sort(numbers), numbers)
