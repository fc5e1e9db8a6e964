"""Leave-one-out log-likelihoods: each training row scored by the counts of all the others.

Since the model is its counts, that takes one subtraction per row. Each result is rows × classes,
and only its differences between classes matter.
"""

import numpy as np

from nbdesk.model.likelihoods.counted import Counted
from nbdesk.model.likelihoods.joined import Pair
from nbdesk.model.likelihoods.normal import Normal
from nbdesk.table import Rows
from nbdesk.table.column import Floats, Mask

_LOWEST = -30.0
"""One far-out number may not outvote everything else while weights are being chosen."""


def of_counts(counted: Counted, rows: Rows) -> tuple[Floats, Mask]:
    """The logs, and which rows have a factor: one that is alone with its value has none."""
    slots, own = counted.counts.slot_of_row[rows], counted.counts.class_of_row[rows]
    alpha = float(counted.smoothing)
    is_used = (counted.seen[:-1] & (counted.table.sum(1) > 1))[slots]
    logs = np.log((counted.table + alpha) / (counted.totals + alpha * max(counted.size, 1)))[slots]
    used = np.flatnonzero(is_used)
    logs[used, own[used]] = np.log(
        (counted.table[slots[used], own[used]] - 1 + alpha)
        / (counted.totals[own[used]] - 1 + alpha * counted.size)
    )
    logs[~is_used] = 0
    return logs, is_used


def of_pair(pair: Pair, rows: Rows, first: Floats, second: Floats) -> Floats:
    logs, is_used = of_counts(pair, rows)
    return np.where(is_used[:, None], logs, first + second)


def of_numbers(normal: Normal, rows: Rows) -> Floats:
    x, own = normal.moments.values[rows], normal.moments.class_of_row[rows]
    logs = np.zeros((len(rows), len(normal.totals)))
    if not normal.is_defined:
        return logs
    filled = np.flatnonzero(~np.isnan(x))
    x, own = x[filled], own[filled]
    logs[filled] = normal.log_densities(x).T
    count, offset = normal.totals[own], x - normal.means[own]
    others = np.maximum(count - 1, 1)
    variance = (normal.squares[own] - offset**2 * count / others) / np.maximum(count - 2, 1)
    variance = np.maximum(variance, (normal.deviations[own] / 10) ** 2)
    left_out = -((offset * count / others) ** 2) / variance / 2 - np.log(2 * np.pi * variance) / 2
    logs[filled, own] = np.where((count > 2) & ~normal.flat[own], left_out, logs[filled, own])
    return np.asarray(np.maximum(logs - logs.max(1, keepdims=True), _LOWEST))
