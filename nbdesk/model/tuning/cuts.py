"""Supervised ranges, by Fayyad and Irani's minimum description length rule.

A range is cut where that leaves the classes purest, for as long as the information gained pays
for describing the cut.
"""

import math

import numpy as np

from nbdesk.model.statistics.counts import contingency_table
from nbdesk.table.column import Codes, Floats

_CANDIDATES = 512
_MOST_CUTS = 24


def supervised_cuts(
    values: Floats, class_of_row: Codes, class_count: int, most: int = _MOST_CUTS
) -> tuple[float, ...]:
    filled = ~np.isnan(values)
    values = values[filled]
    class_of_row = class_of_row[filled]
    ends = np.unique(values)
    if len(ends) > _CANDIDATES:
        ends = np.unique(np.quantile(values, np.linspace(0, 1, _CANDIDATES), method="higher"))
    table = contingency_table(np.searchsorted(ends, values), len(ends), class_of_row, class_count)
    below = np.vstack([np.zeros(class_count), np.cumsum(table, 0)])
    cuts: list[float] = []
    spans = [(0, len(ends))]
    while spans and len(cuts) < most:
        low, high = spans.pop(0)
        if (cut := _best_cut(below[low : high + 1] - below[low])) is not None:
            last = float(ends[low + cut - 1])
            cuts.append(_round_between(last, float(values[values > last].min())))
            spans += [(low, low + cut), (low + cut, high)]
    return tuple(sorted(cuts))


def class_bits(counts: Floats) -> Floats:
    """The bits that it takes to encode the classes of those rows: rows × entropy."""
    rows = counts.sum(-1)
    return np.asarray(rows * np.log2(np.maximum(rows, 1)) - (counts * np.log2(np.maximum(counts, 1))).sum(-1))


def _best_cut(below: Floats) -> int | None:
    """`below` is, for each place to cut a range, the rows of each class that lie below it.

    A cut pays if  bits saved > log₂(places) + log₂(3ᵏ − 2) − (kH − k₁H₁ − k₂H₂),  where k is the number
    of classes in the range and H their entropy, and 1 and 2 stand for its two parts.
    """
    places = len(below) - 2
    if places < 1:
        return None
    whole = below[-1]
    lower_parts = below[1:-1]
    best = int(np.argmin(class_bits(lower_parts) + class_bits(whole - lower_parts)))
    lower = lower_parts[best]
    upper = whole - lower

    saved = float(class_bits(whole)) - float(class_bits(lower)) - float(class_bits(upper))
    cost = (
        math.log2(places)
        + math.log2(3 ** int(np.count_nonzero(whole)) - 2)
        - (_classes_times_entropy(whole) - _classes_times_entropy(lower) - _classes_times_entropy(upper))
    )
    return best + 1 if saved > cost else None


def _classes_times_entropy(counts: Floats) -> float:
    return float(np.count_nonzero(counts) * class_bits(counts) / counts.sum())


def _round_between(low: float, high: float) -> float:
    """A number with few digits near the middle of the gap, for people to read."""
    middle = (low + high) / 2
    for digits in range(1, 16):
        rounded = float(f"{middle:.{digits}g}")
        if low <= rounded < high and abs(rounded - middle) <= (high - low) / 4:
            return rounded
    return low
