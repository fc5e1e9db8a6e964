"""Fits the exponents of the factors.

They minimise  −Σ log posterior(true class) + PULL/2 × Σ (w − 0.5)²  over leave-one-out
log-likelihoods. Columns that say the same thing end up sharing one column's worth of weight.
"""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from nbdesk.notices import Progress
from nbdesk.table import Rows
from nbdesk.table.column import Floats

NEUTRAL = 0.5
PULL = 4.0
GREATEST = 5.0
CURVATURE = 0.1
"""Roughly p(1 − p) of a row, which scales the search's steps. It bears on speed, and not on the optimum."""
_STEPS = 60


def loss_and_errors(scores: Floats, truth: Rows) -> tuple[float, Floats]:
    """For scores of classes × rows: the summed log loss, and its slope, posterior − truth."""
    rows = np.arange(len(truth))
    scores = scores - scores.max(0)
    own = scores[truth, rows]
    np.exp(scores, out=scores)
    totals = scores.sum(0)
    scores /= totals
    scores[truth, rows] -= 1
    return float((np.log(totals) - own).sum()), scores


def minimise(
    objective: Callable[[Floats], tuple[float, Floats]],
    start: Floats,
    progress: Progress,
    steps: int,
    bounds: object = None,
) -> tuple[Floats, float]:
    from scipy.optimize import minimize

    def watched(point: Floats) -> tuple[float, Floats]:
        progress(0)
        return objective(point)

    found = minimize(
        watched, start, jac=True, method="L-BFGS-B", bounds=bounds, options={"maxiter": steps, "ftol": 1e-6}
    )
    return found.x, float(found.fun)


@dataclass(frozen=True, eq=False)
class Weighing:
    truth: Rows
    log_prior: Floats
    progress: Progress

    def scores(self, logs: Floats, weights: Floats) -> Floats:
        """`logs` is factors × classes × rows."""
        return np.asarray(np.tensordot(weights, logs, 1) + self.log_prior[:, None])

    def fit(self, logs: Floats, start: Floats | None = None) -> tuple[Floats, float]:
        """The weights, and what is left of the loss and the pull."""
        flat = logs.reshape(len(logs), -1)
        # Weights are found in units that make their effects alike, which takes far fewer steps.
        units = 1 / np.sqrt(PULL + CURVATURE * np.einsum("ij,ij->i", flat, flat))

        def objective(point: Floats) -> tuple[float, Floats]:
            weights = point * units
            loss, errors = loss_and_errors(self.scores(logs, weights), self.truth)
            away = weights - NEUTRAL
            return loss + PULL / 2 * float(away @ away), (flat @ errors.ravel() + PULL * away) * units

        first = np.full(len(logs), NEUTRAL) if start is None else start
        point, loss = minimise(
            objective, first / units, self.progress, _STEPS, [(0, GREATEST / unit) for unit in units]
        )
        return point * units, loss
