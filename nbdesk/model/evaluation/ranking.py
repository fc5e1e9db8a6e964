"""The rows in the order of one class's posterior, and what flagging the first so many would catch.

ROC, gains, lift, precision against recall, and cost against cut-off are all views of this.
"""

import math
from dataclasses import dataclass
from decimal import ROUND_CEILING, Decimal

import numpy as np

from nbdesk.model.factors.numerators import NEAR
from nbdesk.table.column import Floats, Mask, Rows

TOP = 0.1
"""The share of the rows whose lift is quoted."""
_MOST_PLACES = 12


@dataclass(frozen=True, eq=False)
class Ranking:
    """A step for flagging nothing, and then one for each different posterior, highest first."""

    cut_offs: Floats
    caught: Floats
    """The rows of the class whose posterior is at least the cut-off."""
    false_alarms: Floats
    """The other rows whose posterior is."""

    @classmethod
    def of(cls, posteriors: Floats, is_own: Mask, weights: Floats | None = None) -> "Ranking":
        if weights is None:
            ordered, own = _highest_first(posteriors, is_own)
            others = 1 - own
        else:
            order = np.argsort(-posteriors)
            ordered = posteriors[order]
            own = np.where(is_own, weights, 0)[order]
            others = np.where(is_own, 0, weights)[order]
        is_last_of_equals = np.append(ordered[1:] != ordered[:-1], True)
        return cls(
            np.append(math.inf, ordered[is_last_of_equals]),
            np.append(0.0, np.cumsum(own)[is_last_of_equals]),
            np.append(0.0, np.cumsum(others)[is_last_of_equals]),
        )

    @property
    def own(self) -> float:
        return float(self.caught[-1])

    @property
    def others(self) -> float:
        return float(self.false_alarms[-1])

    @property
    def flagged(self) -> Floats:
        return self.caught + self.false_alarms

    @property
    def base_rate(self) -> float:
        return self.own / (self.own + self.others)

    @property
    def auc(self) -> float:
        """The area under the ROC curve: how often a row of the class ranks above another row."""
        return float(np.trapezoid(self.caught, self.false_alarms)) / (self.own * self.others)

    def gains(self, shares: Floats | float) -> Floats:
        """The share of the class that is among the top so much of the rows. Ties count in proportion."""
        return np.asarray(np.interp(shares * (self.own + self.others), self.flagged, self.caught) / self.own)

    def lift(self, shares: Floats | float = TOP) -> Floats:
        """How many times as common the class is there as in all the rows."""
        return self.gains(shares) / shares

    def costs(self, miss: float, false_alarm: float) -> Floats:
        """Of the mistakes at each step, per row."""
        return (miss * (self.own - self.caught) + false_alarm * self.false_alarms) / (self.own + self.others)

    def step_at(self, cut_offs: Floats | float) -> np.ndarray:
        """A posterior within rounding of the cut-off reaches it, as it does a threshold."""
        reach = cut_offs - NEAR * cut_offs * (1 - cut_offs)
        return np.asarray(np.searchsorted(-self.cut_offs, -reach, "right") - 1)

    def step_of_top(self, count: float) -> int:
        """The step that flags most nearly so many rows. Equal posteriors cannot be parted."""
        return 1 + int(np.abs(self.flagged[1:] - count).argmin())

    def cut_off_of(self, step: int) -> Decimal:
        """The threshold with the fewest digits that flags the rows of that step, and no more.

        Where no twelve places do that, it is the nearest.
        """
        highest = min(float(self.cut_offs[step]), 1.0)
        unflagged = float(self.cut_offs[step + 1]) if step + 1 < len(self.cut_offs) else 0.0
        for places in range(1, _MOST_PLACES + 1):
            unit = Decimal(10) ** -places
            above = (Decimal(unflagged) + unit / 1000).quantize(unit, ROUND_CEILING)
            if above <= highest and above < 1:
                return above
        return max(min(above, 1 - unit), unit)


def _highest_first(posteriors: Floats, is_own: Mask) -> tuple[Floats, Rows]:
    """The posteriors in order, and for each 1 if its row is of the class, or else 0.

    Sorting numbers is ten times as fast as finding their order. Floats from 0 to 1 sort as their bits
    do, read as integers, and leave one bit to spare, which carries the class along.
    """
    keys = np.abs(posteriors).view(np.int64)
    keys <<= 1
    keys |= is_own
    keys.sort()
    keys = keys[::-1]
    return (keys >> 1).view(np.float64), keys & 1
