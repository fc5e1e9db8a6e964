"""A column of numbers: a normal curve for each class.

    p(x | c) = exp(−(x − mean)² / 2s²) / √(2πs²)        s² = Σ(xᵢ − mean)² / (n − 1)

The divisor may be n instead. A class with one value or no spread gets s² = δ²/12, the variance of
rounding to δ, the smallest gap between the column's values.
"""

import math
from dataclasses import replace
from functools import cached_property, partial
from statistics import NormalDist

import numpy as np

from nbdesk.language import _
from nbdesk.model.factors.factor import FARTHEST, LOG_ROOT_TWO_PI, Density
from nbdesk.model.factors.information import information
from nbdesk.model.factors.table_row import Statistic, TableRow
from nbdesk.model.likelihoods.likelihood import Cells, Evidence, Likelihood, RowLines, Scorer, number_heading
from nbdesk.model.statistics.method import Method
from nbdesk.model.statistics.moments import Moments, NumberTally
from nbdesk.model.statistics.typed import TypedCurves
from nbdesk.notices import Notice, Progress, no_progress
from nbdesk.notices.training import constant_column, no_spread
from nbdesk.notices.verdicts import outside_range, unit_passed_over
from nbdesk.table import Column, Table
from nbdesk.table.attributes import Attribute
from nbdesk.table.column import Codes, Floats, Rows
from nbdesk.table.measures import Measures, measures_of, misfit_notice

_MEAN, _DEVIATION, _VARIANCE = range(3)
_TYPED_DIGITS = 8
_FAR_FROM_ZERO = 5
"""In multiples of the column's whole range."""
_LOWEST_LEFT_OUT = -30.0
"""One far-out number may not outvote everything else while weights are being chosen."""
_SAMPLES = np.array([NormalDist().inv_cdf((step + 0.5) / 25) for step in range(25)])
"""In standard deviations from the mean: each stands for an equal share of a class."""
_MOST_SAMPLED_CLASSES = 30


class Normal(Likelihood):
    """Its subclasses say where the curves come from."""

    means: Floats
    deviations: Floats
    least = -math.inf
    greatest = math.inf
    """Of the numbers that it has seen."""

    @property
    def extremes(self) -> tuple[float, float] | None:
        return (self.least, self.greatest) if math.isfinite(self.least) else None

    def _measures(self, column: Column) -> Measures:
        return measures_of(column, self.method.reading, self.unit)

    def explain(self, item: Cells) -> Evidence:
        text = item[self.name]
        measures = self._measures(Column.of(self.name, [text], self.attribute.decimal_mark))
        x = float(measures.values[0])
        if measures.misfits[0]:
            return Evidence(notices=(misfit_notice(self.name, text, self.unit),))
        if math.isnan(x) or not self.is_defined:
            return Evidence()

        notices = []
        if measures.has_idle_unit[0]:
            notices.append(unit_passed_over(column=self.name, value=text.strip()))
        if not self.least <= x <= self.greatest:
            notices.append(outside_range(column=self.name, value=x, least=self.least, greatest=self.greatest))
        curves = zip(self.means.tolist(), self.deviations.tolist(), strict=True)
        factors = tuple(Density(x, mean, deviation) for mean, deviation in curves)
        return Evidence((replace(number_heading(self.name, x), factors=factors),), tuple(notices))

    def log_densities(self, x: Floats) -> Floats:
        """Classes × values."""
        logs = x - self.means[:, None]
        logs /= self.deviations[:, None]
        np.clip(logs, -FARTHEST, FARTHEST, out=logs)
        logs *= logs
        logs *= -0.5
        logs -= (np.log(self.deviations) + LOG_ROOT_TWO_PI)[:, None]
        return logs

    def scorer(self, rows: Table, progress: Progress = no_progress) -> Scorer:
        measures = self._measures(rows[self.name])
        x = measures.values
        used = ~np.isnan(x) & self.is_defined

        def logs(block: slice) -> Floats:
            if not self.is_defined:
                return np.zeros((len(self.classes), len(x[block])))
            densities = self.log_densities(x[block])
            return densities if used[block].all() else np.where(used[block], densities, 0.0)

        def lines(block: slice) -> list[RowLines]:
            return [RowLines.one_each(used[block], x[block], logs(block), partial(number_heading, self.name))]

        is_odd = measures.has_idle_unit | (x < self.least) | (x > self.greatest)
        return Scorer(logs, lines, used, noticed=measures.misfits | (used & is_odd))

    def information(self, posteriors: Floats) -> float:
        """The possible answers are a sample of numbers from the curve of each likely class."""
        likely = np.argsort(-posteriors)[:_MOST_SAMPLED_CLASSES]
        numbers = self.means[likely, None] + np.outer(self.deviations[likely], _SAMPLES)
        chances = np.repeat(np.eye(len(likely)), len(_SAMPLES), 1) / len(_SAMPLES)
        logs = self.log_densities(numbers.ravel())[likely]
        return float(information(posteriors[likely], chances, np.exp(logs - logs.max(0))))

    @property
    def slots(self) -> Rows:
        return np.array([_MEAN, _DEVIATION] if self.is_defined else [], np.intp)


class FittedNormal(Normal):
    def __init__(
        self, attribute: Attribute, moments: Moments, classes: tuple[str, ...], method: Method
    ) -> None:
        super().__init__(attribute, classes, method)
        self._moments = moments
        self.unit = moments.unit
        self.totals = moments.counts
        self.blanks = moments.blanks
        self.least = float(moments.least.min())
        self.greatest = float(moments.greatest.max())
        self.is_defined = moments.can_compare_classes

        # The mean of equal numbers is that number, without any error from adding them up.
        self.means = np.where(moments.is_flat, moments.least, moments.means)
        self.deviations = np.sqrt(moments.squares / np.maximum(moments.counts - method.divisor.lost, 1))
        if self.is_defined:
            self.deviations[moments.is_flat] = moments.smallest_gap / math.sqrt(12)

    @cached_property
    def notices(self) -> tuple[Notice, ...]:
        if not self.totals.all():
            return super().notices
        if not self.is_defined:
            return (constant_column(column=self.name),)
        flat = np.flatnonzero(self._moments.is_flat).tolist()
        if not flat:
            return ()
        names = [self.classes[class_index] for class_index in flat]
        return (no_spread(column=self.name, classes=names, deviation=float(self.deviations[flat[0]])),)

    def table_row(self, slot: int) -> TableRow:
        if slot == _MEAN:
            return TableRow(_("mean"), self._mean, condition=self.name)
        return TableRow(_("standard deviation"), self._deviation, condition=self.name)

    def _mean(self, class_index: int) -> Statistic:
        mean = float(self.means[class_index])
        # The mean of 1000.01 and 1000.03 needs more digits than most.
        spreads_from_zero = abs(mean) / (self.greatest - self.least)
        shared_digits = 0
        if spreads_from_zero > _FAR_FROM_ZERO:
            shared_digits = math.floor(math.log10(spreads_from_zero)) + 1
        return Statistic(mean, int(self.totals[class_index]), shared_digits)

    def _deviation(self, class_index: int) -> Statistic:
        return Statistic(float(self.deviations[class_index]))

    def left_out(self, tally: NumberTally, rows: Rows) -> Floats:
        logs = np.zeros((len(rows), len(self.classes)))
        if not self.is_defined:
            return logs
        numbers = tally.numbers[rows]
        filled = np.flatnonzero(~np.isnan(numbers))
        x = numbers[filled]
        own = tally.labels.of_row[rows[filled]]
        logs[filled] = self.log_densities(x).T

        has_spread_without = (self.totals[own] > 2) & ~self._moments.is_flat[own]
        logs[filled, own] = np.where(has_spread_without, self._log_density_without(x, own), logs[filled, own])
        return np.asarray(np.maximum(logs - logs.max(1, keepdims=True), _LOWEST_LEFT_OUT))

    def _log_density_without(self, x: Floats, own: Codes) -> Floats:
        """Of each number under the curve that the rest of its own class gives."""
        count = self.totals[own]
        others = np.maximum(count - 1, 1)
        from_mean = x - self.means[own]
        from_mean_of_others = from_mean * count / others
        squares_of_others = self._moments.squares[own] - from_mean**2 * count / others
        least_variance = (self.deviations[own] / 10) ** 2
        variance = np.maximum(
            squares_of_others / np.maximum(others - self.method.divisor.lost, 1), least_variance
        )
        return np.asarray(-(from_mean_of_others**2) / variance / 2 - np.log(2 * np.pi * variance) / 2)


class TypedNormal(Normal):
    def __init__(
        self, attribute: Attribute, curves: TypedCurves, classes: tuple[str, ...], method: Method
    ) -> None:
        super().__init__(attribute, classes, method)
        self._spreads = np.array([float(each.amount) for each in curves.spreads])
        self._are_variances = curves.are_variances
        self.means = np.array([float(each.amount) for each in curves.means])
        self.deviations = np.sqrt(self._spreads) if curves.are_variances else self._spreads
        self.unit = next(filter(None, (each.unit for each in curves.means)), "")
        self.totals = self.blanks = np.zeros(len(classes), np.intp)
        self.is_defined = True

    @property
    def slots(self) -> Rows:
        """The standard deviation is there even if the variance was typed."""
        return np.array([_MEAN, _VARIANCE, _DEVIATION] if self._are_variances else [_MEAN, _DEVIATION])

    def table_row(self, slot: int) -> TableRow:
        label, figures = {
            _MEAN: (_("mean"), self.means),
            _VARIANCE: (_("variance"), self._spreads),
            _DEVIATION: (_("standard deviation"), self.deviations),
        }[slot]
        is_typed = not (slot == _DEVIATION and self._are_variances)
        more_digits = _TYPED_DIGITS if is_typed else 0
        return TableRow(label, lambda class_index: Statistic(float(figures[class_index]), None, more_digits))
