"""Judges a list of parts and a pull (an L2 penalty) by cross-validation within the training rows."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from nbdesk.model.factors.points import POINTS_PER_LOG
from nbdesk.model.tuning.descent import loss_and_errors
from nbdesk.model.tuning.scorecard.layout import Layout, Unknowns
from nbdesk.model.tuning.scorecard.parts import Part, SlopePart
from nbdesk.model.tuning.scorecard.regression import FoldScores, Regression, Sample
from nbdesk.table import ColumnId, Rows
from nbdesk.table.column import Floats

PULLS = (1e7, 64, 16, 4, 1, 1 / 4, 1 / 16)
"""The L2 penalties that are tried, strongest first. The first leaves no adjustments or slopes at all."""
_FOLDS = 3
_CLEARLY_WORSE = 1.0
_NO_WORSE = 0.5
"""These two are differences in the loss of all the rows together."""
_WEAK = 3.0
"""In points. A stronger part stays even if the folds show no gain, since three folds are a noisy judge."""


@dataclass(frozen=True, eq=False)
class Judged:
    """A list of parts and a pull, with what each inner fold's fit says of its held-out rows."""

    layout: Layout
    pull: float
    folds: list[FoldScores]
    truth: Rows

    def _gathered(self, of_fold: Callable[[FoldScores], Floats]) -> Floats:
        scores = np.empty((len(self.truth), self.layout.class_count))
        for fold in self.folds:
            scores[fold.rows] = of_fold(fold)
        return scores

    @cached_property
    def scores(self) -> Floats:
        """Rows × classes, each row by the fit that has not seen it."""
        return self._gathered(FoldScores.scores)

    @cached_property
    def loss(self) -> float:
        return self.loss_of(self.scores)

    def loss_of(self, scores: Floats) -> float:
        return loss_and_errors(np.ascontiguousarray(scores.T), self.truth)[0]

    def variation_from(self, parts: Sequence[Part]) -> Floats:
        """What those parts add to the scores, less what they add to every row alike."""

        def of_fold(fold: FoldScores) -> Floats:
            scores = np.sum([fold.scores_from(part) for part in parts], 0)
            return np.asarray(scores - scores.mean(0))

        return self._gathered(of_fold)

    @property
    def unknowns(self) -> Unknowns:
        return Unknowns.mean([fold.unknowns for fold in self.folds])


def strength(variation: Floats) -> float:
    """The root mean square, in points, of what a part puts between two classes."""
    return POINTS_PER_LOG * float(np.sqrt(2 * variation.var(1, ddof=1).mean()))


def with_best_pull(parts: Sequence[Part], sample: Sample, to_beat: Judged | None = None) -> Judged:
    """The pull is loosened until the held-out loss rises. `to_beat` is returned if nothing is better."""
    layout = Layout(parts, len(sample.truth), len(sample.log_prior))
    regressions = [Regression(layout, sample, rows) for rows in _folds(sample.truth)]
    starts = [layout.zeros() for _each in regressions]
    pulls: Sequence[float] = PULLS
    if to_beat:
        starts = [layout.carried_over(to_beat.layout, fold.unknowns) for fold in to_beat.folds]
        pulls = [pull for pull in PULLS[1:] if pull <= to_beat.pull]

    best = to_beat
    last_loss = np.inf
    for pull in pulls:
        starts = [each.fit(pull, start) for each, start in zip(regressions, starts, strict=True)]
        folds = [each.fold_scores(fitted) for each, fitted in zip(regressions, starts, strict=True)]
        judged = Judged(layout, pull, folds, sample.truth)
        if best is None or judged.loss < best.loss:
            best = judged
        if judged.loss > last_loss + _CLEARLY_WORSE or not layout.pulled_of:
            break
        last_loss = min(last_loss, judged.loss)
    assert best
    return best


def _folds(truth: Rows) -> list[Rows]:
    """The rows of each inner fold, stratified by class."""
    shuffled = np.random.default_rng(0).permutation(len(truth))
    by_class = shuffled[np.argsort(truth[shuffled], kind="stable")]
    return [np.sort(by_class[turn::_FOLDS]) for turn in range(min(_FOLDS, len(truth)))]


def useful_parts(judged: Judged) -> list[Part]:
    """Without the weak parts that the held-out rows are no worse without. One column always stays."""
    kept = dict.fromkeys(judged.layout.parts)
    scores = judged.scores
    loss = judged.loss

    def drop_where_no_worse(groups: list[list[Part]]) -> None:
        nonlocal scores, loss
        losses_without = {}
        for position, group in enumerate(groups):
            if strength(variation := judged.variation_from(group)) < _WEAK:
                losses_without[position] = judged.loss_of(scores - variation)
        for position in sorted(losses_without, key=losses_without.__getitem__):
            group = groups[position]
            scores_without = scores - judged.variation_from(group)
            loss_without = judged.loss_of(scores_without)
            if loss_without <= loss + _NO_WORSE and len(group) < len(kept):
                scores = scores_without
                loss = loss_without
                for part in group:
                    del kept[part]

    drop_where_no_worse([[part] for part in kept if len(part.columns) == 2])
    paired = {column for part in kept if len(part.columns) == 2 for column in part.columns}
    by_column = parts_by_columns(list(kept))
    drop_where_no_worse([group for columns, group in by_column.items() if not paired & set(columns)])
    drop_where_no_worse([[part] for part in kept if isinstance(part, SlopePart)])
    return list(kept)


def parts_by_columns(parts: Sequence[Part]) -> dict[tuple[ColumnId, ...], list[Part]]:
    """A number's ranges and its slope belong together."""
    groups: dict[tuple[ColumnId, ...], list[Part]] = {}
    for part in parts:
        groups.setdefault(part.columns, []).append(part)
    return groups
