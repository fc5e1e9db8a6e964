"""How much two columns say about each other."""

import numpy as np

from nbdesk.table import Rows
from nbdesk.table.column import Codes

_LEAST_ENTROPY = 0.2
"""In nats per row. Two columns that hardly ever vary agree only by having nothing to say."""


def _crossed(*columns: Codes) -> Rows:
    """The contingency table of those columns, with an axis for each."""
    sizes = [int(column.max(initial=0)) + 1 for column in columns]
    return np.bincount(np.ravel_multi_index(columns, sizes), minlength=int(np.prod(sizes))).reshape(sizes)


def _sum_n_log_n(counts: Rows) -> float:
    filled = counts[counts > 0]
    return float(filled @ np.log(filled))


def dependence(first: Codes, second: Codes, classes: Codes) -> float:
    """Rows × the conditional mutual information given the class, less a nat per degree of freedom."""
    table = _crossed(classes, first, second)
    firsts = table.sum(2)
    seconds = table.sum(1)
    gain = _sum_n_log_n(table) + _sum_n_log_n(firsts.sum(1)) - _sum_n_log_n(firsts) - _sum_n_log_n(seconds)
    free_in_first = np.maximum(np.count_nonzero(firsts, axis=1) - 1, 0)
    free_in_second = np.maximum(np.count_nonzero(seconds, axis=1) - 1, 0)
    freedom = free_in_first @ free_in_second
    return gain - float(freedom)


def overlap(first: Codes, second: Codes) -> float:
    """The share of the richer column's information that the other has too; 1 if either gives the other."""
    table = _crossed(first, second)
    whole = _sum_n_log_n(table.sum(keepdims=True))
    entropies = [whole - _sum_n_log_n(table.sum(axis)) for axis in (0, 1)]
    shared = sum(entropies) - (whole - _sum_n_log_n(table))
    return shared / max(entropies) if min(entropies) > _LEAST_ENTROPY * len(first) else 0.0
