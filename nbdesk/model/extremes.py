"""Finds a training value so far from the others that it is probably a slip of the keyboard."""

import numpy as np

from nbdesk.model.moments import Moments

_FEW = 5
_GAP = 3
"""A value is extreme when the gap before it is this many times the whole range of the rest."""
_LEAST_REST = 5


def extreme_row(moments: Moments) -> int | None:
    counts, means, squares, least, greatest = moments.merged()
    rows = counts.sum()
    mean = (counts * means).sum() / rows
    spread = (squares + counts * (means - mean) ** 2).sum()
    farthest = max(greatest.max() - mean, mean - least.min())
    # The rest spread over a fraction of the way to such a value; where they do not, sorting is spared.
    if rows <= _LEAST_REST or farthest**2 < spread / (_FEW + rows / _GAP**2):
        return None
    trained = np.flatnonzero((moments.class_of_row < len(counts)) & ~np.isnan(moments.values))
    values = np.sort(moments.values[trained])
    few = min(_FEW, max(1, len(values) // 10))
    for side in (values, -values[::-1]):
        # The far end may hold a slip of its own.
        bottom = side[few if len(side) > 20 else 0]
        for rest in range(len(side) - few, len(side)):
            span = side[rest - 1] - bottom
            if span > 0 and side[rest] - side[rest - 1] > _GAP * span:
                value = side[-1] if side is values else -side[-1]
                return int(trained[np.argmax(moments.values[trained] == value)])
    return None
