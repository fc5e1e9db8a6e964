"""What happened to each row when it was held out, and the figures that follow from that."""

import math
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np

from nbdesk.model.decision import ALL_ZERO, ThresholdRule
from nbdesk.model.factors.numerators import NEAR
from nbdesk.model.overlay import Score
from nbdesk.model.statistics.labels import sums_by
from nbdesk.notices import Notice
from nbdesk.notices.evaluation import no_better_than_baseline, too_few_rows
from nbdesk.table import Rows
from nbdesk.table.column import Codes, Floats, Mask

TOO_FEW = 30
_Z_INTERVAL = 1.96
_Z_BETTER = 1.645
_LEAST_PROBABILITY = 1e-15
_CONFIDENCE_BINS = np.array([0, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 0.97])


class CalibrationPoint(NamedTuple):
    confidence: float
    """The mean posterior of the likeliest class."""
    share_right: float
    rows: int


@dataclass(frozen=True, eq=False)
class Outcome:
    classes: tuple[str, ...]
    folds: int
    rows: Rows
    truth: Codes
    chosen: Codes
    """Negative where no class was chosen, which counts as wrong."""
    of_truth: Floats
    """The posterior of each row's own class."""
    of_likeliest: Floats
    has_threshold: bool = False
    cases: Rows | None = None
    """A row of a frequency table is listed once for each fold that it was in, with its cases there."""

    def __len__(self) -> int:
        return len(self.rows) if self.cases is None else int(self.cases.sum())

    def share_of(self, is_counted: Mask) -> float:
        return float(np.average(is_counted, weights=self.cases))

    def under(self, threshold: ThresholdRule | None) -> "Outcome":
        """The same posteriors, decided by a threshold."""
        if threshold is None:
            return self
        posteriors = np.where(self.truth == np.arange(2)[:, None], self.of_truth, 1 - self.of_truth)
        with np.errstate(divide="ignore"):
            logs = np.log(posteriors / posteriors.max(0))
        decided = threshold.decide_rows(logs, NEAR).chosen
        return replace(self, chosen=np.where(self.chosen == ALL_ZERO, ALL_ZERO, decided), has_threshold=True)

    @cached_property
    def is_right(self) -> Mask:
        return np.asarray(self.chosen == self.truth)

    @cached_property
    def confusion(self) -> Rows:
        """True class × chosen class, with a last column for the undecided."""
        width = len(self.classes) + 1
        cells = self.truth.astype(np.intp) * width + np.where(self.chosen < 0, width - 1, self.chosen)
        return sums_by(cells, self.cases, (width - 1) * width).reshape(-1, width)

    @property
    def sizes(self) -> Rows:
        return np.asarray(self.confusion.sum(1))

    @property
    def accuracy(self) -> float:
        return float(self.confusion.trace()) / len(self)

    @property
    def commonest(self) -> int:
        return int(self.sizes.argmax())

    @property
    def baseline(self) -> float:
        return float(self.sizes.max()) / len(self)

    @cached_property
    def log_loss(self) -> float:
        logs = np.log(np.maximum(self.of_truth, _LEAST_PROBABILITY))
        return abs(float(np.average(logs, weights=self.cases)))

    @property
    def interval(self) -> tuple[float, float]:
        """Wilson's 95 % interval for the accuracy."""
        p = self.accuracy
        n = len(self)
        z = _Z_INTERVAL
        middle = p + z * z / (2 * n)
        reach = z * math.sqrt(p * (1 - p) / n + z * z / (4 * n * n))
        scale = 1 + z * z / n
        # Rounded, the ends are exactly 0 and 1 where they should be; `abs` takes the sign off a −0.
        low = abs(round((middle - reach) / scale, 12))
        high = round((middle + reach) / scale, 12)
        return low, high

    @property
    def beats_baseline(self) -> bool:
        """A one-sided McNemar test against always answering the commonest class."""
        own = int(self.confusion[self.commonest, self.commonest])
        gained = int(self.confusion.trace()) - own
        lost = int(self.sizes.max()) - own
        return gained - lost > _Z_BETTER * math.sqrt(gained + lost) + 1

    @property
    def score(self) -> Score:
        return Score(self.accuracy, self.log_loss, self.beats_baseline)

    @property
    def doubts(self) -> tuple[Notice, ...]:
        """What belongs beside every verdict."""
        if len(self) < TOO_FEW or self.beats_baseline:
            return ()
        return (no_better_than_baseline(name=self.classes[self.commonest]),)

    @property
    def notices(self) -> tuple[Notice, ...]:
        return (too_few_rows(count=len(self)),) if len(self) < TOO_FEW else self.doubts

    def recall(self, class_index: int) -> float:
        return float(self.confusion[class_index, class_index] / self.sizes[class_index])

    def precision(self, class_index: int) -> float | None:
        answers = self.confusion[:, class_index].sum()
        return float(self.confusion[class_index, class_index] / answers) if answers else None

    @property
    def rare_class(self) -> int | None:
        """Of the classes that are well under their fair share, the one that is missed most."""
        rare = np.flatnonzero(self.sizes * len(self.classes) <= 0.5 * len(self)).tolist()
        return min(rare, key=self.recall) if rare else None

    @cached_property
    def calibration(self) -> list[CalibrationPoint]:
        """The rows in groups, by how sure the model was."""
        is_decided = self.chosen >= 0
        confidence = self.of_likeliest[is_decided]
        bins = np.searchsorted(_CONFIDENCE_BINS, confidence, "right") - 1
        is_likeliest_right = self.of_truth[is_decided] == confidence
        cases = np.ones(len(bins)) if self.cases is None else self.cases[is_decided]
        rows = np.bincount(bins, cases)
        said = np.bincount(bins, cases * confidence)
        right = np.bincount(bins, cases * is_likeliest_right)
        return [
            CalibrationPoint(float(said[each] / rows[each]), float(right[each] / rows[each]), int(rows[each]))
            for each in np.flatnonzero(rows).tolist()
        ]

    def doubted(self, most: int) -> Rows:
        """The positions in `rows` of those whose own class the model believes least."""
        wrong = np.flatnonzero((self.chosen >= 0) & (self.of_truth < self.of_likeliest))
        if self.cases is not None:
            _rows, first_of_each = np.unique(self.rows[wrong], return_index=True)
            wrong = wrong[first_of_each]
        if len(wrong) > most:
            wrong = np.sort(wrong[np.argpartition(self.of_truth[wrong], most)[:most]])
        return wrong[np.argsort(self.of_truth[wrong], kind="stable")]

    def rows_in(self, truth: int, chosen: int) -> Rows:
        is_chosen = self.chosen < 0 if chosen == len(self.classes) else self.chosen == chosen
        rows = self.rows.compress((self.truth == truth) & is_chosen)
        return rows if self.cases is None else np.unique(rows)
