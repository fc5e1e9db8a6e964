"""The posteriors of rows that the model had not seen, and what follows from those whatever the rule."""

import math
from dataclasses import dataclass, field
from functools import cached_property
from statistics import NormalDist
from typing import NamedTuple

import numpy as np

from nbdesk.model.evaluation.judging import Judging
from nbdesk.model.evaluation.ranking import Ranking
from nbdesk.model.statistics.labels import sums_by
from nbdesk.table import Rows
from nbdesk.table.column import Codes, Floats

MOST_POSTERIORS = 50_000_000
"""Rows × classes. Beyond this a sample of the rows is judged."""
_LEAST_PROBABILITY = 1e-15
_CONFIDENCE_BINS = np.array([0, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 0.97])
_LEAST_AUC = 0.55
_LUCK = 0.005
"""How often the ranking of a model without signal may pass for one."""
_SPREAD_OF_FOLDS = math.sqrt(2)
"""Each of two rows is also trained on for the other, so luck moves the AUC of folds this much further."""


class CalibrationPoint(NamedTuple):
    confidence: float
    """The mean posterior of the likeliest class."""
    share_right: float
    rows: int


class RankScore(NamedTuple):
    auc: float
    lift: float
    """Of the top tenth."""


class Design(NamedTuple):
    """How the rows came to be unseen."""

    judging: Judging = Judging()
    models: int = 1
    """One for each fold."""
    test_name: str | None = None
    available: int = 0
    """The cases that could have been judged, or were split."""
    is_sample: bool = False

    @property
    def is_cross_validation(self) -> bool:
        return self.test_name is None and self.judging.holdout is None


@dataclass(frozen=True, eq=False)
class HeldOut:
    design: Design
    classes: tuple[str, ...]
    """The model's, and then any that only a test file has."""
    rows: Rows
    """Of the table, or of the test file."""
    truth: Codes
    posteriors: Floats
    """The model's classes × rows. All are 0 where no class was possible."""
    cases: Rows | None = None
    """A row of a frequency table is listed once for each fold that it was in, with its cases there."""
    priors: Floats | None = None
    """Where they were typed."""
    _rankings: dict[int, Ranking] = field(default_factory=dict, init=False, repr=False)
    _counted_rankings: dict[int, Ranking] = field(default_factory=dict, init=False, repr=False)

    def __len__(self) -> int:
        return len(self.rows) if self.cases is None else int(self.cases.sum())

    @cached_property
    def sizes(self) -> Rows:
        return sums_by(self.truth, self.cases, len(self.classes))

    @cached_property
    def class_weights(self) -> Floats | None:
        """What a case of each class counts for, so that the classes are as common as the priors say.

        The weighted cases add up to the real ones. A class without a prior keeps its share.
        """
        if self.priors is None:
            return None
        known = self.sizes[: len(self.priors)]
        priors = np.where(known > 0, self.priors, 0)
        if not priors.any():
            return None
        weights = np.ones(len(self.classes))
        weights[: len(known)] = priors / priors.sum() * known.sum() / np.maximum(known, 1)
        return weights

    @property
    def weighted_sizes(self) -> Floats:
        return self.sizes.astype(float) if self.class_weights is None else self.sizes * self.class_weights

    @cached_property
    def weights(self) -> Floats | None:
        """Of each row. None if all count alike."""
        if self.class_weights is None:
            return None if self.cases is None else self.cases.astype(float)
        return self.class_weights[self.truth] * (1 if self.cases is None else self.cases)

    @property
    def effective_size(self) -> float:
        """Kish's: so many equal cases would give as sure an answer as the weighted ones."""
        if self.class_weights is None:
            return len(self)
        return len(self) ** 2 / float(self.sizes @ self.class_weights**2)

    @cached_property
    def of_truth(self) -> Floats:
        """The posterior of each row's own class."""
        is_known = self.truth < len(self.posteriors)
        own = self.posteriors[np.where(is_known, self.truth, 0), np.arange(len(self.rows))]
        return np.where(is_known, own, 0)

    @cached_property
    def of_likeliest(self) -> Floats:
        return np.asarray(self.posteriors.max(0))

    @cached_property
    def log_loss(self) -> float:
        logs = np.log(np.maximum(self.of_truth, _LEAST_PROBABILITY))
        return abs(float(np.average(logs, weights=self.weights)))

    @cached_property
    def calibration(self) -> list[CalibrationPoint]:
        """The rows in groups, by how sure the model was."""
        is_possible = self.of_likeliest > 0
        confidence = self.of_likeliest[is_possible]
        bins = np.searchsorted(_CONFIDENCE_BINS, confidence, "right") - 1
        is_likeliest_right = self.of_truth[is_possible] == confidence
        weights = np.ones(len(bins)) if self.weights is None else self.weights[is_possible]
        rows = np.bincount(bins, weights)
        said = np.bincount(bins, weights * confidence)
        right = np.bincount(bins, weights * is_likeliest_right)
        return [
            CalibrationPoint(
                float(said[each] / rows[each]), float(right[each] / rows[each]), round(rows[each])
            )
            for each in np.flatnonzero(rows).tolist()
        ]

    def doubted(self, most: int) -> Rows:
        """The positions in `rows` of those whose own class the model believes least."""
        wrong = np.flatnonzero(self.of_truth < self.of_likeliest)
        if self.cases is not None:
            _rows, first_of_each = np.unique(self.rows[wrong], return_index=True)
            wrong = wrong[first_of_each]
        if len(wrong) > most:
            wrong = np.sort(wrong[np.argpartition(self.of_truth[wrong], most)[:most]])
        return wrong[np.argsort(self.of_truth[wrong], kind="stable")]

    # Ranking

    @cached_property
    def rankable(self) -> list[int]:
        """The model's classes that have rows here, and other rows to be ranked against."""
        sizes = self.weighted_sizes
        present = np.flatnonzero(sizes[: len(self.posteriors)]).tolist()
        return present if np.count_nonzero(sizes) > 1 else []

    def ranking(self, class_index: int) -> Ranking:
        return self._ranking(class_index, self.weights, self._rankings)

    def counted_ranking(self, class_index: int) -> Ranking:
        """The same steps in real rows, whatever the priors."""
        if self.class_weights is None:
            return self.ranking(class_index)
        cases = None if self.cases is None else self.cases.astype(float)
        return self._ranking(class_index, cases, self._counted_rankings)

    def _ranking(self, class_index: int, weights: Floats | None, kept: dict[int, Ranking]) -> Ranking:
        """Only the latest is kept, since each is as long as the rows."""
        if (ranking := kept.get(class_index)) is None:
            ranking = Ranking.of(self.posteriors[class_index], self.truth == class_index, weights)
            kept.clear()
            kept[class_index] = ranking
        return ranking

    @cached_property
    def ranked_classes(self) -> list[int]:
        """Of two, only the rarer: the other's ranking is its reverse."""
        if len(self.classes) == len(self.rankable) == 2:
            # Of equal classes the second, as "yes" follows "no".
            return [int(self.weighted_sizes[1] <= self.weighted_sizes[0])]
        return self.rankable

    @cached_property
    def rank_scores(self) -> dict[int, RankScore]:
        rankings = ((each, self.ranking(each)) for each in self.ranked_classes)
        return {each: RankScore(ranking.auc, float(ranking.lift())) for each, ranking in rankings}

    @property
    def auc(self) -> float | None:
        """Of two classes, or the mean of each against the rest."""
        scores = self.rank_scores.values()
        return sum(each.auc for each in scores) / len(scores) if scores else None

    def auc_of(self, class_index: int) -> float | None:
        """Against all the other classes."""
        if class_index not in self.rankable:
            return None
        return self.rank_scores[class_index].auc if class_index in self.rank_scores else self.auc

    @cached_property
    def well_ranked(self) -> list[int]:
        """The classes that it ranks better than luck would, by Mann and Whitney's test."""
        if not self.rank_scores:
            return []
        z = NormalDist().inv_cdf(1 - _LUCK / len(self.rank_scores))
        if self.design.is_cross_validation:
            z *= _SPREAD_OF_FOLDS

        def least_auc(size: int) -> float:
            deviation = math.sqrt((len(self) + 1) / (12 * size * (len(self) - size)))
            return max(_LEAST_AUC, 0.5 + z * deviation)

        scores = self.rank_scores.items()
        return [each for each, score in scores if score.auc >= least_auc(int(self.sizes[each]))]
