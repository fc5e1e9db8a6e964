"""The log loss, and the search for its minimum."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache
from typing import Any

import numpy as np

from nbdesk.notices import Progress
from nbdesk.table import Rows
from nbdesk.table.column import Floats

CURVATURE = 0.1
"""Roughly p(1 − p) of a row, which scales the search's steps. It bears on speed, and not on the optimum."""


def own_cells(truth: Rows) -> Rows:
    """Where each row's true class is in a flattened array of classes × rows."""
    return truth.astype(np.intp) * len(truth) + np.arange(len(truth))


def loss_and_errors(scores: Floats, truth: Rows) -> tuple[float, Floats]:
    """For scores of classes × rows: the summed log loss, and its slope, posterior − truth."""
    own = own_cells(truth)
    scores = np.subtract(scores, scores.max(0), order="C")
    own_scores = scores.take(own)
    np.exp(scores, out=scores)
    totals = scores.sum(0)
    scores /= totals
    scores.ravel()[own] -= 1
    return float((np.log(totals) - own_scores).sum()), scores


def minimise(
    objective: Callable[[Floats], tuple[float, Floats]],
    start: Floats,
    progress: Progress,
    steps: int,
    bounds: object = None,
    least_gain: float = 1e-6,
) -> tuple[Floats, float]:
    """The best point that L-BFGS finds, and its loss.

    It stops after `steps`, or at a step that gains less than `least_gain` of the loss.
    """
    from scipy.optimize import minimize

    def watched(point: Floats) -> tuple[float, Floats]:
        progress(0)
        return objective(point)

    options = {"maxiter": steps, "ftol": least_gain}
    found = minimize(watched, start, jac=True, method="L-BFGS-B", bounds=bounds, options=options)
    return found.x, float(found.fun)


@contextmanager
def on_one_thread() -> Iterator[None]:
    """The matrices are small, and several threads would make multiplying them three times slower."""
    with _thread_pools().limit(limits=1, user_api="blas"):
        yield


@cache
def _thread_pools() -> Any:
    # SciPy brings a BLAS of its own, which has to be loaded before it can be limited.
    import scipy.optimize  # noqa: F401
    from threadpoolctl import ThreadpoolController

    return ThreadpoolController()
