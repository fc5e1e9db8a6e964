"""Fits an exponent for each term of a text column.

Every term starts from the column's own weight, and moves away from it only as far as its
leave-one-out record justifies. A small factor per class takes up what the prior then gets wrong.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from nbdesk.model.likelihoods.text.left_out import LeftOutTerms
from nbdesk.model.likelihoods.text.likelihood import Text
from nbdesk.model.rows import LearnedColumn
from nbdesk.model.statistics.word_counts import WordTally
from nbdesk.model.tuning.descent import CURVATURE, loss_and_errors, minimise
from nbdesk.notices import Progress
from nbdesk.table import ColumnId, Rows
from nbdesk.table.column import Floats

TERM_PULL = 8.0
_LEAST_CHANGE = 0.005
_STEPS = 40
_CURVATURE_OF_SHARED = 0.02
"""Lower than that of one term, since whole texts leave little doubt."""


@dataclass(frozen=True, eq=False)
class FittedTerms:
    shared: float
    of_terms: Floats
    moved: Rows
    """The terms whose weight is their own, and not the shared one."""
    log_adjustments: Floats
    """Per class."""


@dataclass(frozen=True, eq=False)
class FittedTexts:
    weights: dict[ColumnId, float]
    term_weights: dict[ColumnId, dict[str, float]]
    log_adjustments: Floats


def fit_texts(
    columns: Sequence[LearnedColumn],
    rows: Rows,
    weights: Mapping[ColumnId, float],
    scores: Floats,
    progress: Progress,
) -> FittedTexts:
    """Each text column in turn, against what all the others say.

    `scores` is classes × rows, and has each column in it with its weight so far.
    """
    shared_weights = {}
    term_weights = {}
    log_adjustments = np.zeros(len(scores))
    for learned in columns:
        column = learned.column.id
        text = learned.likelihoods[-1]
        tally = learned.tallies[-1]
        assert isinstance(text, Text) and isinstance(tally, WordTally)
        terms = text.left_out_terms(tally, rows)
        others = scores - weights[column] * learned.left_out(rows).T
        fitted = _fit_terms(terms, weights[column], others, progress)
        scores = others + terms.scores(fitted.of_terms) + fitted.log_adjustments[:, None]
        log_adjustments += fitted.log_adjustments
        shared_weights[column] = fitted.shared
        term_weights[column] = {
            text.vocabulary[terms.slots[term]]: float(fitted.of_terms[term]) for term in fitted.moved
        }
    return FittedTexts(shared_weights, term_weights, log_adjustments)


def _fit_terms(terms: LeftOutTerms, weight: float, others: Floats, progress: Progress) -> FittedTerms:
    """`weight` is the column's so far, and `others` the scores without it, classes × rows."""
    term_count = len(terms.slots)
    units = _units(terms, class_count=len(others))

    def unpack(point: Floats) -> tuple[Floats, float, Floats]:
        offsets, (shared,), log_adjustments = np.split(point * units, [term_count, term_count + 1])
        return offsets, shared, log_adjustments

    def objective(point: Floats) -> tuple[float, Floats]:
        offsets, shared, log_adjustments = unpack(point)
        scores = terms.scores(shared + offsets) + others + log_adjustments[:, None]
        loss, errors = loss_and_errors(scores, terms.class_of_row)
        pull = (
            TERM_PULL / 2 * float(offsets @ offsets)
            + float(log_adjustments @ log_adjustments) / 2
            + (shared - weight) ** 2 / 2
        )
        by_terms = terms.gradient(errors)
        by_offsets = by_terms + TERM_PULL * offsets
        by_shared = by_terms.sum() + shared - weight
        by_adjustments = errors.sum(1) + log_adjustments
        return loss + pull, np.concatenate([by_offsets, [by_shared], by_adjustments]) * units

    start = np.zeros(len(units))
    start[term_count] = weight
    best, _loss = minimise(objective, start / units, progress, _STEPS)
    offsets, shared, log_adjustments = unpack(best)

    shared = max(round(float(shared), 2), 0.01)
    moved = np.flatnonzero(np.abs(offsets) > _LEAST_CHANGE)
    weights = np.full(term_count, shared)
    # Adding zero turns a rounded −0 into 0.
    weights[moved] = np.round(shared + offsets[moved], 2) + 0.0
    return FittedTerms(shared, weights, moved, log_adjustments)


def _units(terms: LeftOutTerms, class_count: int) -> Floats:
    """A scale for each unknown in which it changes the loss about equally. That speeds up the search."""
    term_count = len(terms.slots)
    texts_with_term = np.bincount(terms.matrix.indices, minlength=term_count)
    of_offsets = 1 / np.sqrt(TERM_PULL + CURVATURE * texts_with_term * np.square(terms.logs).sum(1))
    of_shared = 1 / np.sqrt(1 + _CURVATURE_OF_SHARED * np.square(terms.scores(np.ones(term_count))).sum())
    of_adjustments = np.full(class_count, 1 / np.sqrt(1 + CURVATURE * len(terms.class_of_row)))
    return np.concatenate([of_offsets, [of_shared], of_adjustments])
