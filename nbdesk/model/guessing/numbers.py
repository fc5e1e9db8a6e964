"""Tells whether a column holds numbers."""

import numpy as np

from nbdesk.table.column import Column
from nbdesk.table.measures import Measures
from nbdesk.table.numbers import parse_number

_NEARLY_ALL_NUMBERS = 0.8
_MOSTLY_NUMBERS = 0.5
_MOST_UNITS = 4
_SHARE_OF_MAIN_UNIT = 0.9
_MOST_PLACEHOLDERS = 8
_MOST_PLACEHOLDERS_WITH_DIGITS = 3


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
