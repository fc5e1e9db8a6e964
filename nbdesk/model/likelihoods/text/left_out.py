"""A text column's leave-one-out scores, as a linear function of its terms' weights."""

from typing import TYPE_CHECKING

import numpy as np

from nbdesk.table.column import Floats, Rows

if TYPE_CHECKING:
    from scipy.sparse import csr_array


class LeftOutTerms:
    def __init__(
        self, slots: Rows, matrix: "csr_array", class_of_row: Rows, counts: Rows, logs: Floats, alpha: float
    ) -> None:
        """`matrix` is rows × terms. `counts` and `logs` are terms × classes, with every row counted in."""
        self.slots = slots
        self.class_of_row = class_of_row
        self.matrix = matrix
        self.logs = logs - logs.mean(1, keepdims=True)

        # A row's own class has one occurrence fewer of each of its terms.
        change = np.log((np.maximum(counts - 1, 0) + alpha) / (counts + alpha))
        class_of_entry = np.repeat(class_of_row, np.diff(matrix.indptr))
        self._change_in_own_class = matrix.copy()
        self._change_in_own_class.data = change[matrix.indices, class_of_entry]
        self._own_classes = class_of_row, np.arange(len(class_of_row))

    def scores(self, weights: Floats) -> Floats:
        """Classes × rows."""
        scores = np.ascontiguousarray((self.matrix @ (self.logs * weights[:, None])).T)
        scores[self._own_classes] += self._change_in_own_class @ weights
        return scores

    def gradient(self, errors: Floats) -> Floats:
        """The gradient of a loss by the weights, given its gradient by the scores."""
        counted_in = np.einsum("tc,tc->t", self.matrix.T @ errors.T, self.logs)
        return np.asarray(counted_in + self._change_in_own_class.T @ errors[self._own_classes])
