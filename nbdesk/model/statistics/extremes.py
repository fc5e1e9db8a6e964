"""Finds a training value so far from the others that it is probably a slip of the keyboard."""

import numpy as np

from nbdesk.model.statistics.moments import Moments

_FEW = 5
_GAP = 3
"""A value is extreme when the gap before it is this many times the whole range of the rest."""
_LEAST_REST = 5


def extreme_row(moments: Moments) -> int | None:
    counts = moments.blocks[:, 0]
    if counts.sum() <= _LEAST_REST:
        return None
    # In a long column the extremes of its blocks show that nothing stands apart, which spares sorting.
    blocks = moments.blocks[counts.any(1)]
    least, greatest = np.sort(blocks[:, 3].min(1)), np.sort(blocks[:, 4].max(1))
    if len(blocks) > 2 * _FEW and greatest[-1] - least[0] <= (_GAP + 1) * (greatest[-_FEW - 1] - least[_FEW]):
        return None
    trained = np.flatnonzero((moments.class_of_row < counts.shape[1]) & ~np.isnan(moments.values))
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
