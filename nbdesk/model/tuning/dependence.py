"""How much two columns say about each other."""

import numpy as np

from nbdesk.table import Rows
from nbdesk.table.column import Codes


def _crossed(*columns: Codes) -> Rows:
    sizes = [int(column.max(initial=0)) + 1 for column in columns]
    return np.bincount(np.ravel_multi_index(columns, sizes), minlength=int(np.prod(sizes))).reshape(sizes)


def _sum_n_log_n(counts: Rows) -> float:
    filled = counts[counts > 0]
    return float(filled @ np.log(filled))


def dependence(first: Codes, second: Codes, classes: Codes) -> float:
    """Rows × mutual information within the classes, less one nat for each extra count that it takes."""
    table = _crossed(classes, first, second)
    firsts = table.sum(2)
    seconds = table.sum(1)
    gain = _sum_n_log_n(table) + _sum_n_log_n(firsts.sum(1)) - _sum_n_log_n(firsts) - _sum_n_log_n(seconds)
    freedom = np.maximum(np.count_nonzero(firsts, axis=1) - 1, 0) @ np.maximum(
        np.count_nonzero(seconds, axis=1) - 1, 0
    )
    return gain - float(freedom)


def overlap(first: Codes, second: Codes) -> float:
    """The share of the richer column's information that the other has too; 1 if either gives the other."""
    table = _crossed(first, second)
    whole = _sum_n_log_n(table.sum(keepdims=True))
    entropies = [whole - _sum_n_log_n(table.sum(axis)) for axis in (0, 1)]
    shared = sum(entropies) - (whole - _sum_n_log_n(table))
    # Two columns that hardly ever vary agree by having nothing to say.
    return shared / max(entropies) if min(entropies) > 0.2 * len(first) else 0.0
