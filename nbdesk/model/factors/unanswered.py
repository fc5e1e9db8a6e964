"""Whether a scorecard is too sure, given how many points its unanswered fields usually bring.

Their points are taken as normal noise with variance v on the lead of the first class over the second.
Averaged over that noise, the first wins with about  σ(lead / √(1 + πv/8))  in place of  σ(lead).
"""

import numpy as np

from nbdesk.model.factors.points import POINTS_PER_LOG
from nbdesk.table.column import Floats, Mask

_TOLERANCE = 0.1
"""In the posterior."""


def is_too_sure(logs: Floats, variance: Floats | float) -> Mask:
    """`logs` are those of the numerators, classes × items, and `variance` is in points squared."""
    second, first = np.sort(np.maximum(logs, -1e9), 0)[-2:]
    lead = first - second
    tempered = lead / np.sqrt(1 + np.pi / 8 * variance / POINTS_PER_LOG**2)
    return np.asarray(_logistic(lead) - _logistic(tempered) > _TOLERANCE)


def _logistic(x: Floats) -> Floats:
    return np.asarray(1 / (1 + np.exp(-x)))
