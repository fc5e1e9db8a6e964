"""Where a scorecard cuts a column of numbers: at round numbers, into at most a dozen ranges.

First come the places where the class clearly changes. Then the fullest range is halved, again and again.
"""

import math
from bisect import insort
from itertools import pairwise

import numpy as np

from nbdesk.model.tuning.cuts import class_bits, supervised_cuts
from nbdesk.table import Rows
from nbdesk.table.column import Codes, Floats

_MOST_RANGES = 12
_FEWEST_RANGES = 3
_ROWS_PER_RANGE = 20
_RANGES_IN_A_PAIR = 4
_BITS_FOR_ROUNDING = 2
"""How much less a round cut may tell about the classes than the best one."""
_SHARE_FOR_ROUNDING = 1 / 3
"""By how much the smaller half of a range may change, so that it is halved at a round number."""
_ROUND_CANDIDATES = 12
_ROUND_STEPS = np.outer(0.1 ** np.arange(30), [1, 0.5]).ravel()


def card_cuts(numbers: Floats, class_of_row: Codes, class_count: int) -> tuple[float, ...]:
    filled = np.flatnonzero(~np.isnan(numbers))
    in_order = filled[np.argsort(numbers[filled])]
    numbers = numbers[in_order]
    class_of_row = class_of_row[in_order]
    most_cuts = min(max(len(numbers) // _ROWS_PER_RANGE, _FEWEST_RANGES), _MOST_RANGES) - 1

    cuts = _telling_cuts(numbers, class_of_row, class_count, most_cuts)
    least_half = min(_ROWS_PER_RANGE, len(numbers) / (most_cuts + 1)) / 2
    while len(cuts) < most_cuts and (fullest := _fullest_range(numbers, cuts, least_half)) is not None:
        insort(cuts, _halving_cut(fullest))
    return tuple(cuts)


def pair_cuts(numbers: Floats, cuts: tuple[float, ...]) -> tuple[float, ...]:
    """Those of a column's cuts that are nearest to its quartiles."""
    if len(cuts) < _RANGES_IN_A_PAIR:
        return cuts
    numbers = np.sort(numbers[~np.isnan(numbers)])
    rows_below = np.searchsorted(numbers, cuts, "right")
    quartiles = len(numbers) * np.arange(1, _RANGES_IN_A_PAIR) / _RANGES_IN_A_PAIR
    return tuple(sorted({cuts[np.abs(rows_below - each).argmin()] for each in quartiles}))


def round_middle(numbers: Floats) -> float:
    """A round number near the mean."""
    middle = float(numbers.mean())
    nearby = _round_numbers_near(middle, float(np.ptp(numbers)))
    return _tidy(nearby[np.argmax(np.abs(nearby - middle) <= np.abs(numbers - middle).mean() / 4)])


def _telling_cuts(numbers: Floats, class_of_row: Codes, class_count: int, most: int) -> list[float]:
    """The supervised cuts, each moved to a round number. From here on, `numbers` are sorted."""
    cuts = list(supervised_cuts(numbers, class_of_row, class_count, most))
    if not cuts:
        return cuts
    classes_below = np.vstack([np.zeros(class_count), np.eye(class_count)[class_of_row].cumsum(0)])
    for position in range(len(cuts)):
        start, best, stop = _ends(numbers, cuts)[position : position + 3]
        candidates, places = _round_cuts(numbers[start:stop], best - start)
        lower = classes_below[start + places] - classes_below[start]
        upper = classes_below[stop] - classes_below[start + places]
        bits = class_bits(lower) + class_bits(upper)
        cuts[position] = float(candidates[np.argmax(bits <= bits[-1] + _BITS_FOR_ROUNDING)])
    # Of two cuts close together, one may have been rounded to where it does the work of both.
    for cut in tuple(cuts):
        position = cuts.index(cut)
        start, place, stop = classes_below[_ends(numbers, cuts)[position : position + 3]]
        whole, lower, upper = class_bits(np.array([stop - start, place - start, stop - place]))
        if whole - lower - upper <= _BITS_FOR_ROUNDING:
            cuts.remove(cut)
    return cuts


def _ends(numbers: Floats, cuts: list[float]) -> list[int]:
    return [0, *np.searchsorted(numbers, cuts, "right").tolist(), len(numbers)]


def _fullest_range(numbers: Floats, cuts: list[float], least_half: float) -> Floats | None:
    """The numbers of the fullest range that can be halved. Equal numbers cannot be parted."""
    ranges = [numbers[start:stop] for start, stop in pairwise(_ends(numbers, cuts))]
    for each in sorted(ranges, key=len, reverse=True):
        place = _middle_place(each)
        if place and min(place, len(each) - place) >= least_half:
            return each
    return None


def _middle_place(numbers: Floats) -> int:
    """Of the places where the number changes, the nearest to the middle; 0 if it never does."""
    changes = np.flatnonzero(numbers[1:] > numbers[:-1]) + 1
    return int(changes[np.abs(changes - len(numbers) / 2).argmin()]) if len(changes) else 0


def _halving_cut(numbers: Floats) -> float:
    best = _middle_place(numbers)
    candidates, places = _round_cuts(numbers, best)
    moved = np.abs(places - best)
    smaller_half = min(best, len(numbers) - best)
    return float(candidates[np.argmax(moved <= _SHARE_FOR_ROUNDING * smaller_half)])


def _round_cuts(numbers: Floats, place: int) -> tuple[Floats, Rows]:
    """Cuts that leave about `place` numbers below them, and how many each does leave.

    The roundest comes first. The last leaves exactly so many, and none leaves either side empty.
    """
    low = float(numbers[place - 1])
    high = float(numbers[place])
    nearby = _round_numbers_near((low + high) / 2, float(numbers[-1] - numbers[0]))
    inside = nearby[(nearby >= numbers[0]) & (nearby < numbers[-1])]
    # Beside one huge number, all the coarse steps lead to 0.
    different = list(dict.fromkeys(inside.tolist()))[:_ROUND_CANDIDATES]
    tidied = [cut for cut in map(_tidy, different) if numbers[0] <= cut < numbers[-1]]
    candidates = np.array([*tidied, low])
    return candidates, np.searchsorted(numbers, candidates, "right")


def _round_numbers_near(number: float, span: float) -> Floats:
    """The nearest multiples of 100, 50, 10, 5 and so on, from a step as large as the span."""
    steps = 10.0 ** math.ceil(math.log10(span)) * _ROUND_STEPS
    # A number that is halfway goes down, since a range includes its upper end.
    return np.asarray(np.ceil(number / steps - 0.5 - 1e-9) * steps)


def _tidy(number: float) -> float:
    """Without the binary noise of 3 × 0.1, or the sign of −0."""
    return float(f"{number:.14g}") + 0.0
