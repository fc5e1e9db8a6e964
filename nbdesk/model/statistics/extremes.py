"""Finds a training value so far from the others that it is probably a slip of the keyboard."""

import numpy as np

from nbdesk.table.column import Floats

_FEW = 5
_GAP = 3
"""A value is extreme when the gap before it is this many times the whole range of the rest."""
_LEAST_REST = 5
_SHORT_COLUMN = 20


def may_have_extreme(least_of_blocks: Floats, greatest_of_blocks: Floats) -> bool:
    """In a long column the extremes of its blocks can show that nothing stands apart, without sorting it."""
    if len(least_of_blocks) <= 2 * _FEW:
        return True
    least = np.sort(least_of_blocks)
    greatest = np.sort(greatest_of_blocks)
    whole_range = greatest[-1] - least[0]
    range_of_rest = greatest[-_FEW - 1] - least[_FEW]
    return bool(whole_range > (_GAP + 1) * range_of_rest)


def find_extreme(numbers: Floats) -> int | None:
    """The position of the largest number, or else of the smallest, if it stands far apart."""
    if len(numbers) <= _LEAST_REST:
        return None
    ascending = np.sort(numbers)
    if _top_stands_apart(ascending):
        return int(numbers.argmax())
    if _top_stands_apart(-ascending[::-1]):
        return int(numbers.argmin())
    return None


def _top_stands_apart(ascending: Floats) -> bool:
    few = min(_FEW, max(1, len(ascending) // 10))
    # The other end may hold a slip of its own.
    bottom = ascending[few if len(ascending) > _SHORT_COLUMN else 0]
    for first_apart in range(len(ascending) - few, len(ascending)):
        top_of_rest = ascending[first_apart - 1]
        range_of_rest = top_of_rest - bottom
        if range_of_rest > 0 and ascending[first_apart] - top_of_rest > _GAP * range_of_rest:
            return True
    return False
