"""Fits a scorecard's unknowns to some rows of the sample, and scores the others with them.

    score(c) = log P(c) + bias(c) + Σ w × log lift(v, c) + Σ adjustment(v, c) + Σ slope(c) × distance

It minimises  −Σ log posterior(true class) + pull/2 × Σ (steps² + slopes²/4) + 2 × Σ (w − ¼)².
Each row's lifts are counted without that row, or its own class would always look right.
"""

from dataclasses import dataclass

import numpy as np

from nbdesk.model.likelihoods.scored import log_lifts
from nbdesk.model.statistics.counts import contingency_table
from nbdesk.model.tuning.descent import CURVATURE, loss_and_errors, minimise, own_cells
from nbdesk.model.tuning.scorecard.layout import Layout, Unknowns
from nbdesk.model.tuning.scorecard.parts import Part, SlopePart, TablePart
from nbdesk.notices import Progress
from nbdesk.table import Rows
from nbdesk.table.column import Floats

_NEUTRAL_WEIGHT = 0.25
_WEIGHT_PULL = 4.0
_SLOPE_PULL = 0.25
"""As a share of the pull on a step: a slope stands for many steps."""
_WALL = 5.0
"""A penalty that keeps weights from going negative, as a multiple of the loss's curvature.

It takes the place of bounds, which would slow the search.
"""
_STEPS = 40
_LEAST_GAIN = 5e-4


@dataclass(frozen=True, eq=False)
class Sample:
    truth: Rows
    log_prior: Floats
    progress: Progress


class Regression:
    def __init__(
        self, layout: Layout, sample: Sample, held_out: Rows, bias_shares: Floats | None = None
    ) -> None:
        """The `held_out` rows are in none of its counts.

        `bias_shares` is how much of the bias each row gets. By default that is all of it.
        """
        rows = np.setdiff1d(np.arange(len(sample.truth)), held_out)
        self.layout = layout
        self.held_out = held_out
        self._sample = sample
        self._truth = sample.truth[rows]
        self._own = own_cells(self._truth)
        self._one_hot = layout.one_hot(rows)
        self._one_hot_turned = self._one_hot.T
        self._distances = layout.distances[rows]
        self._logs = layout.logs[:, rows]
        self._bias_shares = np.ones(len(rows)) if bias_shares is None else bias_shares[rows]

        self._lifts, self._lifts_of_others, lifts_of_own = self._count()
        change_in_own_class = lifts_of_own - self._lifts_of_others
        self._own_changes = change_in_own_class[layout.slot_of_cell[rows], self._truth[:, None]]
        self._lifts_of_others -= self._lifts_of_others.mean(1, keepdims=True)
        self._curvatures = self._estimate_curvatures()

    def _count(self) -> tuple[Floats, Floats, Floats]:
        """Three tables of log lifts, each slots × classes.

        The first is for a new row. The others leave a training row out: one is for the classes that it is
        not in, and one for its own.
        """
        layout = self.layout
        counts = np.zeros((len(layout.shares), layout.class_count))
        totals = np.zeros_like(counts)
        m = np.ones((len(counts), 1))
        held_out_truth = self._sample.truth[self.held_out]
        for table in layout.tables:
            if table.is_pair:
                continue
            slots = layout.slots_of[table]
            counted = table.counted
            positions = table.position_of_row[self.held_out]
            hidden = contingency_table(positions, len(table.slots), held_out_truth, layout.class_count)
            is_scored = counted.seen[table.slots, None]
            counts[slots] = (counted.table[table.slots] - hidden) * is_scored
            totals[slots] = counted.totals - (hidden * is_scored).sum(0)
            m[slots] = float(counted.alpha) * counted.size

        def lifts(without: int, without_in_class: int) -> Floats:
            with_value = counts.sum(1, keepdims=True) - without
            shares = np.maximum(with_value, 1) / np.maximum(totals.sum(1, keepdims=True) - without, 1)
            left = np.maximum(counts - without_in_class, 0)
            logs = log_lifts(left, np.maximum(totals - without_in_class, 0), shares, m)
            return np.where(with_value > 0, logs, 0)

        return lifts(0, 0), lifts(1, 0), lifts(1, 1)

    def _estimate_curvatures(self) -> Unknowns:
        """How sharply the loss bends with each unknown, roughly."""
        layout = self.layout
        per_row = CURVATURE * 2 / layout.class_count
        rows_in_slot = self._one_hot.sum(0)
        of_tables = self._by_table(rows_in_slot * np.square(self._lifts_of_others).sum(1))
        of_weighed = np.square(self._logs).sum((1, 2))
        # A step that nearly all rows have is mostly taken back by the centring.
        of_steps = (layout.steps.T @ rows_in_slot) * np.maximum(1 - layout.steps.T @ layout.shares, 0)
        of_slopes = np.square(self._distances).sum(0)
        return Unknowns(
            per_row * np.concatenate([of_tables, of_weighed]),
            np.outer(np.concatenate([of_steps, of_slopes]), np.full(layout.class_count, per_row)),
            np.full(layout.class_count, per_row * len(self._truth)),
        )

    def _by_table(self, of_slots: Floats) -> Floats:
        return np.asarray(np.bincount(self.layout.table_of_slot, of_slots, len(self.layout.tables)), float)

    def scores(self, unknowns: Unknowns) -> Floats:
        """Classes × the rows that it fits. Only the differences between a row's classes mean anything."""
        layout = self.layout
        of_tables = unknowns.weights[: len(layout.tables)]
        of_weighed = unknowns.weights[len(layout.tables) :]
        table = of_tables.take(layout.table_of_slot)[:, None] * self._lifts_of_others
        table += layout.adjustments(unknowns.pulled)

        scores = unknowns.bias[:, None] * self._bias_shares + self._sample.log_prior[:, None]
        # This product takes most of the time. Measuring from the first class saves it a column.
        scores[1:] += (self._one_hot @ (table[:, 1:] - table[:, :1])).T
        scores.ravel()[self._own] += self._own_changes @ of_tables
        if layout.slopes:
            scores += unknowns.pulled[layout.step_count :].T @ self._distances.T
        if layout.weighed:
            scores += np.tensordot(of_weighed, self._logs, 1).T
        return scores

    def _gradient(self, errors: Floats) -> Unknowns:
        """The gradient of the loss by the unknowns, given its gradient by the scores."""
        # A row's errors add up to 0, so the first class's follow from the others'.
        by_slots = np.empty_like(self._lifts_of_others)
        by_slots[:, 1:] = self._one_hot_turned @ errors[1:].T
        by_slots[:, 0] = -np.einsum("sc->s", by_slots[:, 1:])

        by_tables = self._by_table(np.einsum("sc,sc->s", by_slots, self._lifts_of_others))
        by_tables += errors.take(self._own) @ self._own_changes
        return Unknowns(
            np.concatenate([by_tables, np.einsum("prc,cr->p", self._logs, errors)]),
            np.concatenate([self.layout.gradient_by_steps(by_slots), (errors @ self._distances).T]),
            errors @ self._bias_shares,
        )

    def fit(self, pull: float, start: Unknowns) -> Unknowns:
        """The unknowns that minimise the penalised loss. `pull` is the L2 penalty on steps and slopes."""
        layout = self.layout
        pulls = np.full(start.pulled.shape, pull, float)
        pulls[layout.step_count :] *= _SLOPE_PULL
        penalties = _flat(
            Unknowns(np.full(len(start.weights), _WEIGHT_PULL), pulls, np.ones(len(start.bias)))
        )
        centres = np.zeros(len(penalties))
        centres[: len(start.weights)] = _NEUTRAL_WEIGHT
        curvatures = _flat(self._curvatures) + penalties
        wall = _WALL * curvatures * (centres > 0)
        # In these units every unknown changes the loss about equally, which takes far fewer steps.
        units = 1 / np.sqrt(curvatures)

        def objective(point: Floats) -> tuple[float, Floats]:
            flat = point * units
            loss, errors = loss_and_errors(self.scores(_shaped(flat, start)), self._truth)
            offsets = flat - centres
            negative = np.minimum(flat, 0)
            penalty = (penalties * offsets) @ offsets / 2 + (wall * negative) @ negative / 2
            gradient = _flat(self._gradient(errors)) + penalties * offsets + wall * negative
            return loss + float(penalty), gradient * units

        progress = self._sample.progress
        best, _loss = minimise(objective, _flat(start) / units, progress, _STEPS, least_gain=_LEAST_GAIN)
        found = _shaped(best * units, start)
        np.maximum(found.weights, 0, out=found.weights)
        return found

    def fold_scores(self, unknowns: Unknowns) -> "FoldScores":
        weights = unknowns.weights[self.layout.table_of_slot, None]
        table = weights * self._lifts + self.layout.adjustments(unknowns.pulled)
        return FoldScores(self.layout, self.held_out, unknowns, table, self._sample.log_prior)


@dataclass(frozen=True, eq=False)
class FoldScores:
    """What a fit says of the rows that it has not seen. All its scores are rows × classes."""

    layout: Layout
    rows: Rows
    unknowns: Unknowns
    table: Floats
    log_prior: Floats

    def scores(self) -> Floats:
        layout = self.layout
        scores = layout.one_hot(self.rows) @ self.table + self.log_prior + self.unknowns.bias
        scores += layout.distances[self.rows] @ self.unknowns.pulled[layout.step_count :]
        return np.asarray(scores + sum(map(self.scores_from, layout.weighed)))

    def scores_from(self, part: Part) -> Floats:
        layout = self.layout
        if isinstance(part, TablePart):
            return np.asarray(self.table[layout.slots_of[part]][part.position_of_row[self.rows]])
        if isinstance(part, SlopePart):
            return np.asarray(part.distances[self.rows, None] * self.unknowns.pulled[layout.pulled_of[part]])
        return np.asarray(self.unknowns.weights[layout.weight_of[part]] * part.logs[self.rows])


def _flat(unknowns: Unknowns) -> Floats:
    return np.concatenate([unknowns.weights, unknowns.pulled.ravel(), unknowns.bias])


def _shaped(flat: Floats, like: Unknowns) -> Unknowns:
    weights = len(like.weights)
    classes = len(like.bias)
    return Unknowns(flat[:weights], flat[weights:-classes].reshape(like.pulled.shape), flat[-classes:])
