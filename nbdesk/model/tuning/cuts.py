"""Supervised ranges, by Fayyad and Irani's minimum description length rule.

A range is cut where that leaves the classes purest, for as long as the information gained pays
for describing the cut.
"""

import math

import numpy as np

from nbdesk.table.column import Codes, Floats

_CANDIDATES = 512
_MOST_CUTS = 24


def supervised_cuts(values: Floats, classes: Codes, count: int) -> tuple[float, ...]:
    filled = ~np.isnan(values)
    values = values[filled]
    classes = classes[filled]
    ends = np.unique(values)
    if len(ends) > _CANDIDATES:
        ends = np.unique(np.quantile(values, np.linspace(0, 1, _CANDIDATES), method="higher"))
    table = np.bincount(np.searchsorted(ends, values) * count + classes, minlength=len(ends) * count)
    below = np.vstack([np.zeros(count), np.cumsum(table.reshape(len(ends), count), 0)])
    cuts: list[float] = []
    spans = [(0, len(ends))]
    while spans and len(cuts) < _MOST_CUTS:
        low, high = spans.pop(0)
        if (cut := _best_cut(below[low : high + 1] - below[low])) is not None:
            last = float(ends[low + cut - 1])
            cuts.append(_round_between(last, float(values[values > last].min())))
            spans += [(low, low + cut), (low + cut, high)]
    return tuple(sorted(cuts))


def _bits(counts: Floats) -> Floats:
    """What it takes to send the classes of those rows: rows × entropy."""
    rows = counts.sum(-1)
    return np.asarray(rows * np.log2(np.maximum(rows, 1)) - (counts * np.log2(np.maximum(counts, 1))).sum(-1))


def _best_cut(below: Floats) -> int | None:
    if len(below) < 3:
        return None
    whole = below[-1]
    left = below[1:-1]
    best = int(np.argmin(_bits(left) + _bits(whole - left)))
    parts = [whole, left[best], whole - left[best]]
    kinds = [int(np.count_nonzero(part)) for part in parts]
    bits = [float(_bits(part)) for part in parts]
    described = [k * b / part.sum() for k, b, part in zip(kinds, bits, parts, strict=True)]
    cost = (
        math.log2(len(below) - 2)
        + math.log2(3 ** kinds[0] - 2)
        - (described[0] - described[1] - described[2])
    )
    return best + 1 if bits[0] - bits[1] - bits[2] > cost else None


def _round_between(low: float, high: float) -> float:
    """A number with few digits near the middle of the gap, for people to read."""
    middle = (low + high) / 2
    for digits in range(1, 16):
        rounded = float(f"{middle:.{digits}g}")
        if low <= rounded < high and abs(rounded - middle) <= (high - low) / 4:
            return rounded
    return low
