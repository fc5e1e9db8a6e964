"""What was decided for each held-out row, and the figures that follow from that.

Counts are of real rows. Where the priors were typed, every share is weighted to them.
"""

import math
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from nbdesk.model.decision import ALL_ZERO, CostRule, LargestNumerator, Rule, ThresholdRule, verdict_positions
from nbdesk.model.evaluation.held_out import HeldOut
from nbdesk.model.factors.numerators import NEAR
from nbdesk.model.overlay import Score
from nbdesk.model.statistics.labels import sums_by
from nbdesk.notices import Notice
from nbdesk.notices.evaluation import no_better_than_baseline, threshold_out_of_reach, too_few_rows
from nbdesk.table import Rows
from nbdesk.table.column import Codes, Floats, Mask

TOO_FEW = 30
_Z_INTERVAL = 1.96
_Z_BETTER = 1.645
_RARE = 0.5
"""A class is rare if it has at most this much of an equal share of the rows."""
_BLOCK_CELLS = 1 << 18


class Confusion(NamedTuple):
    truth: int
    answer: int
    rows: int


class MeanCosts(NamedTuple):
    """The cost per row."""

    own: float
    baseline: float
    """The cost of always making the one decision that is cheapest on the whole."""
    baseline_name: str


@dataclass(frozen=True, eq=False)
class Outcome:
    held_out: HeldOut
    chosen: Codes
    """Negative where no class was chosen, which counts as wrong."""
    rule: Rule | None = None
    """None where the largest numerator decided."""
    costs: CostRule | None = None
    """What its mistakes cost, whichever rule made them."""

    def __len__(self) -> int:
        return len(self.held_out)

    @property
    def classes(self) -> tuple[str, ...]:
        return self.held_out.classes

    @property
    def others(self) -> tuple[str, ...]:
        return self.rule.others if self.rule else ()

    def under(self, rule: Rule | None, costs: CostRule | None = None) -> "Outcome":
        """The same posteriors, decided by a threshold or by costs."""
        if rule is None or isinstance(rule, LargestNumerator):
            return self
        held_out = self.held_out
        chosen = np.full(len(self.chosen), ALL_ZERO, np.int16)
        possible = np.flatnonzero(held_out.of_likeliest)
        step = max(_BLOCK_CELLS // len(held_out.posteriors), 1)
        for start in range(0, len(possible), step):
            rows = possible[start : start + step]
            with np.errstate(divide="ignore"):
                logs = np.log(held_out.posteriors.take(rows, 1) / held_out.of_likeliest[rows])
            chosen[rows] = rule.decide_rows(logs, NEAR).chosen
        return Outcome(held_out, chosen, rule, costs)

    # Counts

    @cached_property
    def is_right(self) -> Mask:
        return np.asarray(self.chosen == self.held_out.truth)

    @cached_property
    def _answers(self) -> Rows:
        return verdict_positions(self.chosen, len(self.classes), len(self.others))

    @cached_property
    def answer_called(self) -> dict[str, int]:
        """The column of `confusion` for each class and other decision."""
        return {name: answer for answer, name in enumerate((*self.classes, *self.others))}

    @cached_property
    def confusion(self) -> Rows:
        """True class × answer. The answers are the classes, the other decisions, and last the undecided."""
        width = len(self.classes) + len(self.others) + 1
        cells = self.held_out.truth.astype(np.intp) * width + self._answers
        return sums_by(cells, self.held_out.cases, len(self.classes) * width).reshape(-1, width)

    @property
    def sizes(self) -> Rows:
        return self.held_out.sizes

    def rows_in(self, truth: int, answer: int | None = None) -> Rows:
        """Of one cell of the matrix, or of a whole true class."""
        is_counted = self.held_out.truth == truth
        if answer is not None:
            is_counted &= self._answers == answer
        rows = self.held_out.rows.compress(is_counted)
        return rows if self.held_out.cases is None else np.unique(rows)

    def commonest_confusions(self, most: int) -> list[Confusion]:
        """Of one class for another."""
        mistakes = self.confusion[:, : len(self.classes)].copy()
        np.fill_diagonal(mistakes, 0)
        truths, answers = np.nonzero(mistakes)
        order = np.argsort(-mistakes[truths, answers], kind="stable")[:most]
        pairs = zip(truths[order].tolist(), answers[order].tolist(), strict=True)
        return [Confusion(truth, answer, int(mistakes[truth, answer])) for truth, answer in pairs]

    # Shares

    @cached_property
    def _weighted(self) -> Floats:
        weights = self.held_out.class_weights
        return self.confusion.astype(float) if weights is None else self.confusion * weights[:, None]

    @cached_property
    def _answered(self) -> Floats:
        return np.asarray(self._weighted.sum(0))

    def share_answered(self, answer: int) -> float:
        return float(self._answered[answer]) / len(self)

    @property
    def accuracy(self) -> float:
        return float(self._weighted.trace() / self._weighted.sum())

    @property
    def commonest(self) -> int:
        return int(self.held_out.weighted_sizes.argmax())

    @property
    def baseline(self) -> float:
        return float(self.held_out.weighted_sizes.max()) / len(self)

    @property
    def interval(self) -> tuple[float, float]:
        """Wilson's 95 % interval for the accuracy."""
        p = self.accuracy
        n = self.held_out.effective_size
        z = _Z_INTERVAL
        middle = p + z * z / (2 * n)
        reach = z * math.sqrt(max(p * (1 - p), 0) / n + z * z / (4 * n * n))
        scale = 1 + z * z / n
        # Rounded, the ends are exactly 0 and 1 where they should be; `abs` takes the sign off a −0.
        low = abs(round((middle - reach) / scale, 12))
        high = round((middle + reach) / scale, 12)
        return low, high

    def recall(self, class_index: int) -> float | None:
        size = self.sizes[class_index]
        return float(self.confusion[class_index, class_index] / size) if size else None

    def precision(self, class_index: int) -> float | None:
        answers = self._answered[class_index]
        return float(self._weighted[class_index, class_index] / answers) if answers else None

    def f1(self, class_index: int) -> float | None:
        """The harmonic mean of precision and recall."""
        both = self._answered[class_index] + self._weighted[class_index].sum()
        return float(2 * self._weighted[class_index, class_index] / both) if both else None

    @property
    def kappa(self) -> float | None:
        """Cohen's: how much of the way it goes from agreeing by chance to always being right."""
        answered = self._answered[: len(self.classes)]
        by_chance = float(self.held_out.weighted_sizes @ answered) / len(self) ** 2
        return None if math.isclose(by_chance, 1) else (self.accuracy - by_chance) / (1 - by_chance)

    def mean_costs(self, costs: CostRule) -> MeanCosts:
        """Over the rows whose class the costs know. An undecided row is charged the dearest decision."""
        known = self._weighted[: len(costs.classes)]
        of_answers = np.tile(costs.matrix.max(0)[:, None], known.shape[1])
        for name, amounts in zip(costs.names, costs.matrix, strict=True):
            if name in self.answer_called:
                of_answers[:, self.answer_called[name]] = amounts
        always = costs.expected(known.sum(1) / known.sum())
        own = float((known * of_answers).sum() / known.sum())
        return MeanCosts(own, float(always.min()), costs.names[int(always.argmin())])

    # Verdicts

    @property
    def is_more_accurate(self) -> bool:
        """A one-sided McNemar test against always answering the commonest class."""
        weights = self.held_out.class_weights
        weights = np.ones(len(self.classes)) if weights is None else weights
        # By class, the rows that are gained; for the commonest, those that are lost.
        changes = self.confusion.diagonal().astype(float)
        changes[self.commonest] -= self.sizes[self.commonest]
        return bool(weights @ changes > _Z_BETTER * math.sqrt(weights**2 @ np.abs(changes)) + 1)

    @property
    def has_signal(self) -> bool:
        return self.is_more_accurate or bool(self.held_out.well_ranked)

    @property
    def score(self) -> Score:
        return Score(self.accuracy, self.held_out.log_loss, self.has_signal)

    @property
    def doubts(self) -> tuple[Notice, ...]:
        """What belongs beside every verdict."""
        if len(self) < TOO_FEW or self.has_signal or not self.held_out.rankable:
            return ()
        return (no_better_than_baseline(name=self.classes[self.commonest]),)

    @property
    def notices(self) -> tuple[Notice, ...]:
        return (too_few_rows(count=len(self)),) if len(self) < TOO_FEW else self.doubts

    @property
    def rule_warnings(self) -> tuple[Notice, ...]:
        """Warns of a threshold that leaves a class without a single row."""
        if not isinstance(self.rule, ThresholdRule) or len(self) < TOO_FEW:
            return ()
        unnamed = (each for each in self.held_out.rankable if not self.confusion[:, each].any())
        least = float(self.rule.least)
        return tuple(threshold_out_of_reach(name=self.classes[each], threshold=least) for each in unnamed)

    @property
    def rare_class(self) -> int | None:
        """Of the classes that are well under their fair share, the one that is missed most."""
        sizes = self.held_out.weighted_sizes[: len(self.held_out.posteriors)]
        rare = np.flatnonzero((sizes > 0) & (sizes * len(sizes) <= _RARE * len(self))).tolist()
        return min(rare, key=lambda each: self.recall(each) or 0) if rare else None

    @property
    def class_of_interest(self) -> int | None:
        """The class to rank by: that whose ranking is furthest beyond luck, and the commonest only last."""
        held_out = self.held_out

        def merit(class_index: int) -> tuple[bool, float]:
            lead = held_out.rank_scores[class_index].auc - 0.5
            return class_index != self.commonest, lead * math.sqrt(self.sizes[class_index])

        return max(held_out.well_ranked or held_out.ranked_classes, key=merit, default=None)
