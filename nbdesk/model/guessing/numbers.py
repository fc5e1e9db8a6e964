"""Tells whether a column holds numbers, and whether those merely number its rows."""

import numpy as np

from nbdesk.table.column import Column, Floats
from nbdesk.table.measures import Measures
from nbdesk.table.numbers import parse_number

_NEARLY_ALL_NUMBERS = 0.8
_MOSTLY_NUMBERS = 0.5
_MOST_UNITS = 4
_SHARE_OF_MAIN_UNIT = 0.9
_MOST_PLACEHOLDERS = 8
_MOST_PLACEHOLDERS_WITH_DIGITS = 3

_LEAST_RUN = 5
_SHORT_RUN = 20
_FIRST_CELLS = 100
_LEAST_SERIAL_NUMBER = 1000
_STEPS_OF_ONE_IN_SHORT_RUN = 0.8
_STEPS_OF_ONE = 0.9


def holds_numbers(column: Column, measures: Measures, filled: int) -> bool:
    """Nearly all numbers, or mostly numbers beside a few placeholders such as "unknown"."""
    cells_by_unit = measures.units.values()
    # 12A, 7B, 31C and so on are codes, not amounts in as many units.
    if len(cells_by_unit) > _MOST_UNITS and max(cells_by_unit) < _SHARE_OF_MAIN_UNIT * filled:
        return False
    numbers = sum(cells_by_unit)
    if numbers >= _NEARLY_ALL_NUMBERS * filled:
        return True
    return numbers >= _MOSTLY_NUMBERS * filled and _rest_are_placeholders(column, measures)


def _rest_are_placeholders(column: Column, measures: Measures) -> bool:
    """Many different texts, or several with digits in them, are values in their own right."""
    misfits = [column.texts.all[code] for code in np.unique(column.codes[measures.misfits]).tolist()]
    words = [text for text in misfits if not parse_number(text)]
    with_digits = [text for text in words if any(map(str.isdigit, text))]
    return len(words) <= _MOST_PLACEHOLDERS and len(with_digits) <= _MOST_PLACEHOLDERS_WITH_DIGITS


def are_row_numbers(numbers: Floats) -> bool:
    """Whole numbers that nearly all follow one another: 1, 2, 3, 5, 6, in any order if there are many."""
    # Most columns show a fraction at once, which spares going through a million cells.
    if _has_fraction(numbers[:_FIRST_CELLS]):
        return False
    numbers = numbers[~np.isnan(numbers)]
    if len(numbers) < _LEAST_RUN or _has_fraction(numbers[:_FIRST_CELLS]):
        return False
    must_repeat = np.ptp(numbers) + 1 < len(numbers)
    if must_repeat:
        return False
    if len(numbers) >= _SHORT_RUN:
        return _rises_by_one(np.sort(numbers), _STEPS_OF_ONE)
    starts_like_numbering = numbers[0] in (0, 1) or numbers[0] > _LEAST_SERIAL_NUMBER
    return bool(starts_like_numbering) and _rises_by_one(numbers, _STEPS_OF_ONE_IN_SHORT_RUN)


def _has_fraction(numbers: Floats) -> bool:
    return bool((numbers % 1 > 0).any())


def _rises_by_one(numbers: Floats, least_share: float) -> bool:
    steps = np.diff(numbers)
    return bool(steps.min() >= 1 and np.mean(steps == 1) >= least_share)
