"""Which words tell most about the class."""

import numpy as np

from nbdesk.table.column import Floats, Rows


def most_telling_first(counts: Rows, totals: Rows, weights: Floats) -> Rows:
    """An order for words × classes: each class's most telling in turn, then each one's second, and so on.

    A word tells of a class by (p − q) × log(p / q), p being its rate there and q elsewhere,
    so it has to be both lopsided and common. That is multiplied by any weight from tuning.
    """
    rate_inside = (counts + 0.5) / (totals + 1)
    rate_outside = (counts.sum(1, keepdims=True) - counts + 0.5) / (totals.sum() - totals + 1)
    scores = np.abs(rate_inside - rate_outside) * np.log(rate_inside / rate_outside)
    favoured = scores.argmax(1)
    best_scores = scores[np.arange(len(counts)), favoured] * weights

    by_class = np.lexsort((-best_scores, favoured))
    class_starts = np.searchsorted(favoured[by_class], favoured[by_class])
    rank_in_class = np.arange(len(counts)) - class_starts
    return by_class[np.argsort(rank_in_class, kind="stable")]
