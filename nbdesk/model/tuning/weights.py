"""Fits the exponents of the factors, for `exponents`.

They minimise  −Σ log posterior(true class) + PULL/2 × Σ (w − 0.5)²  over leave-one-out
log-likelihoods. Columns that say the same thing end up sharing one column's worth of weight.
"""

from dataclasses import dataclass

import numpy as np

from nbdesk.model.tuning.descent import CURVATURE, loss_and_errors, minimise
from nbdesk.notices import Progress
from nbdesk.table import Rows
from nbdesk.table.column import Floats

NEUTRAL = 0.5
PULL = 4.0
GREATEST = 5.0
_STEPS = 60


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
