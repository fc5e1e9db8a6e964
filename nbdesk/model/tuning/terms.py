"""Fits an exponent for each term of a text column.

Every term starts from the column's own weight, and moves away from it only as far as its
leave-one-out record justifies. A small factor per class takes up what the prior then gets wrong.
"""

import numpy as np

from nbdesk.model.likelihoods.text.likelihood import Text
from nbdesk.model.tuning.weights import loss_and_errors, minimise
from nbdesk.notices import Progress
from nbdesk.table import Rows
from nbdesk.table.column import Floats

TERM_PULL = 8.0
_LEAST_CHANGE = 0.005


class HeldOutTerms:
    """A text column's leave-one-out scores as a linear function of its terms' weights."""

    def __init__(self, text: Text, rows: Rows) -> None:
        self._text, self._truth = text, text.class_of_row[rows].astype(np.intp)
        self.slots = np.flatnonzero(text.known & (text.table.sum(1) > 1))
        self._matrix = text.matrix(text.bags)[text.bags.codes[rows]][:, self.slots]
        counts, alpha = text.table[self.slots], float(text.smoothing)
        self._logs = text.log_table[self.slots] - text.log_table[self.slots].mean(1, keepdims=True)
        # A row's own class has one occurrence fewer of each of its terms.
        lost = np.log((np.maximum(counts - 1, 0) + alpha) / (counts + alpha))
        self._own = self._matrix.copy()
        self._own.data = lost[self._matrix.indices, np.repeat(self._truth, np.diff(self._matrix.indptr))]

    def scores(self, weights: Floats) -> Floats:
        """Classes × rows."""
        scores = np.ascontiguousarray((self._matrix @ (self._logs * weights[:, None])).T)
        scores[self._truth, np.arange(len(self._truth))] += self._own @ weights
        return scores

    def scores_with(self, shared: float, own: dict[str, float]) -> Floats:
        return self.scores(np.array([own.get(self._text.word(slot), shared) for slot in self.slots.tolist()]))

    def slope(self, errors: Floats) -> Floats:
        own = errors[self._truth, np.arange(len(self._truth))]
        return np.asarray(np.einsum("tc,tc->t", self._matrix.T @ errors.T, self._logs) + self._own.T @ own)

    def fit(
        self, weight: float, others: Floats, progress: Progress
    ) -> tuple[float, dict[str, float], Floats]:
        """The column's weight, the terms that have their own, and the log of each class's adjustment."""
        terms, rows = len(self.slots), len(self._truth)
        texts = np.bincount(self._matrix.indices, minlength=terms)
        units = np.concatenate(
            [
                1 / np.sqrt(TERM_PULL + 0.1 * texts * np.square(self._logs).sum(1)),
                [1 / np.sqrt(1 + 0.02 * np.square(self.scores(np.ones(terms))).sum())],
                np.full(len(others), 1 / np.sqrt(1 + 0.1 * rows)),
            ]
        )

        def objective(point: Floats) -> tuple[float, Floats]:
            away, (shared,), shifts = np.split(point * units, [terms, terms + 1])
            loss, errors = loss_and_errors(self.scores(shared + away) + others + shifts[:, None], self._truth)
            slope = self.slope(errors)
            loss += (
                TERM_PULL / 2 * float(away @ away) + float(shifts @ shifts) / 2 + (shared - weight) ** 2 / 2
            )
            return loss, np.concatenate(
                [slope + TERM_PULL * away, [slope.sum() + shared - weight], errors.sum(1) + shifts]
            ) * units

        start = np.zeros(len(units))
        start[terms] = weight
        away, (shared,), shifts = np.split(
            minimise(objective, start / units, progress, 40)[0] * units, [terms, terms + 1]
        )
        shared = max(round(float(shared), 2), 0.01)
        moved = np.flatnonzero(np.abs(away) > _LEAST_CHANGE)
        # Adding zero turns a rounded −0 into 0.
        weights = (np.round(shared + away[moved], 2) + 0.0).tolist()
        return (
            shared,
            dict(zip(map(self._text.word, self.slots[moved].tolist()), weights, strict=True)),
            shifts,
        )
