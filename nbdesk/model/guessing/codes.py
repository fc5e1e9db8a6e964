"""Tells the columns that name rows or batches of rows. New rows will not repeat their values."""

import re

import numpy as np

from nbdesk.table.column import Codes, Floats

_SERIAL_NAME = re.compile(r".*(\bnumber|\bnum|\bno|\bnr|#|号)")
_MEASURE_NAME = re.compile(
    r"\b(age|hours|minutes|days|years|score|height|weight)\b|年龄|小时|年限|分数|身高|体重"
)
_NUMBERED_NAME = re.compile(r"(\D+)([0-9]{1,9})(\D*)")
_BATCH_NAME = re.compile(r"(.* )?(batch|lot)( (no\.?|nr\.?|number|code|id))?|.*(批次号?|[批箱炉托]号)")
_BATCH_CODE = re.compile(r"[A-Za-z]{1,4}[-_/]?[0-9][-_/0-9]{2,}[A-Za-z]?|0[0-9]{3,}|[0-9]{4,}[-_/][0-9]+")

_LEAST_RUN = 5
_SHORT_RUN = 20
_LONG_RUN = 50
_FIRST_CELLS = 100
_LEAST_SERIAL_NUMBER = 1000
_STEPS_OF_ONE_IN_SHORT_RUN = 0.8
_STEPS_OF_ONE = 0.9
_STEPS_OF_ONE_IN_ORDER = 0.5
_LEAST_NAMED_BATCHES = 3
_LEAST_BATCHES = 6


def are_serial_numbers(numbers: Floats, name: str) -> bool:
    """Whole numbers that run 1, 2, 3, 5, 6, or that never repeat under a name such as "Staff number"."""
    if _MEASURE_NAME.search(name):
        return False
    # Most columns show a fraction at once, which spares going through a million cells.
    if _has_fraction(numbers[:_FIRST_CELLS]):
        return False
    numbers = numbers[~np.isnan(numbers)]
    if len(numbers) < _LEAST_RUN or _has_fraction(numbers[:_FIRST_CELLS]):
        return False
    must_repeat = np.ptp(numbers) + 1 < len(numbers)
    if must_repeat:
        return False
    if len(numbers) < _SHORT_RUN:
        starts_like_numbering = numbers[0] in (0, 1) or numbers[0] > _LEAST_SERIAL_NUMBER
        return bool(starts_like_numbering) and _rises_by_one(numbers, _STEPS_OF_ONE_IN_SHORT_RUN)
    if len(numbers) >= _LONG_RUN and _rises_by_one(numbers, _STEPS_OF_ONE_IN_ORDER):
        return True
    return _rises_by_one(np.sort(numbers), 0 if _SERIAL_NAME.fullmatch(name) else _STEPS_OF_ONE)


def are_numbered_names(cells: list[str]) -> bool:
    """D1, D2, D3 or "bed 1", "bed 2": one word, and the row's number."""
    found = [match for cell in cells if (match := _NUMBERED_NAME.fullmatch(cell))]
    if len(found) < len(cells) or len({(match[1], match[3]) for match in found}) != 1:
        return False
    return are_serial_numbers(np.array([float(match[2]) for match in found]), "")


def _has_fraction(numbers: Floats) -> bool:
    return bool((numbers % 1 > 0).any())


def _rises_by_one(numbers: Floats, least_share: float) -> bool:
    steps = np.diff(numbers)
    return bool(steps.min() >= 1 and np.mean(steps == 1) >= least_share)


def are_batch_codes(values: Codes, examples: list[str], name: str) -> bool:
    """Two of three must hold: the name says so, the values look like codes, each stays in one run of rows."""
    is_named = bool(_BATCH_NAME.fullmatch(name))
    look_like_codes = all(map(_BATCH_CODE.fullmatch, examples))
    if len(examples) < (_LEAST_NAMED_BATCHES if is_named else _LEAST_BATCHES):
        return False
    if is_named == look_like_codes:
        return is_named
    values = values[values != 0]
    runs = 1 + np.count_nonzero(np.diff(values))
    return bool(runs == len(np.unique(values)) <= len(values) / 2)
