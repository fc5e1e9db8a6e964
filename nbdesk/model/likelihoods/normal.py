"""A column of numbers: a normal curve for each class.

    p(x | c) = exp(−(x − mean)² / 2s²) / √(2πs²)        s² = Σ(xᵢ − mean)² / (n − 1)

A class with one value or no spread gets s² = δ²/12, the variance of rounding to δ, the smallest
gap between the column's values.
"""

import math

import numpy as np

from nbdesk.model.likelihoods.factors import FARTHEST, LOG_ROOT_TWO_PI, Density
from nbdesk.model.likelihoods.likelihood import Cells, Evidence, Lesson, Likelihood, Scorer
from nbdesk.model.likelihoods.line import Line
from nbdesk.model.statistics.extremes import extreme_row
from nbdesk.model.statistics.moments import Moments, moments
from nbdesk.notices import Notice, Progress, no_progress
from nbdesk.notices.training import constant_column, extreme_value, no_spread
from nbdesk.notices.verdicts import outside_range, unit_passed_over
from nbdesk.table import Column, Table
from nbdesk.table.column import Floats, Mask
from nbdesk.table.measures import measures_of, misfit_notice


class Normal(Likelihood):
    moments: Moments

    def __init__(self, lesson: Lesson) -> None:
        column, classes = lesson.column, lesson.classes
        self.name, self.reading, self.decimal_mark = column.name, lesson.reading, column.decimal_mark
        measures = measures_of(column, self.reading)
        self.unit = measures.unit
        before = lesson.before(Normal)
        self.moments = moments(measures.values, classes, before.moments if before else None)
        counts, means, self.squares, least, greatest = self.moments.merged()
        self.totals = counts.astype(np.intp)
        self.blanks = classes.sizes - self.totals
        self.least, self.greatest = float(least.min()), float(greatest.max())
        self.is_defined = bool(self.totals.all()) and self.least < self.greatest
        self.flat = least == greatest
        self.means = np.where(self.flat, least, means)
        self.deviations = np.sqrt(self.squares / np.maximum(counts - 1, 1))
        if self.is_defined and self.flat.any():
            gap = np.diff(np.unique(self._trained_values())).min()
            self.deviations[self.flat] = gap / math.sqrt(12)
        self.notices = tuple(self._notices(lesson))

    def _trained_values(self) -> Floats:
        values = self.moments.values
        return values[(self.moments.class_of_row < len(self.totals)) & ~np.isnan(values)]

    def _notices(self, lesson: Lesson) -> list[Notice]:
        def named(which: Mask) -> list[str]:
            return [lesson.classes.names[place] for place in np.flatnonzero(which)]

        if not self.totals.any():
            return []
        if not self.totals.all():
            return list(self._notices_of_empty_classes(lesson.classes))
        if not self.is_defined:
            return [constant_column(column=self.name)]
        notices = []
        if self.flat.any():
            deviation = float(self.deviations[self.flat][0])
            notices.append(no_spread(column=self.name, classes=named(self.flat), deviation=deviation))
        if (row := extreme_row(self.moments)) is not None:
            notices.append(extreme_value(column=self.name, row=row, value=lesson.column.text(row)))
        return notices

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
        measures = measures_of(rows[self.name], self.reading, self.unit)
        x = measures.values
        used = ~np.isnan(x) & self.is_defined

        def logs(block: slice) -> Floats:
            if not self.is_defined:
                return np.zeros((len(self.totals), len(x[block])))
            densities = self.log_densities(x[block])
            return densities if used[block].all() else np.where(used[block], densities, 0.0)

        return Scorer(
            logs,
            used,
            measures.misfits | (used & (measures.has_idle_unit | (x < self.least) | (x > self.greatest))),
        )

    def explain(self, item: Cells) -> Evidence:
        text = item[self.name]
        measures = measures_of(Column.of(self.name, [text], self.decimal_mark), self.reading, self.unit)
        x = float(measures.values[0])
        if measures.misfits[0]:
            return Evidence(notices=(misfit_notice(self.name, text, self.unit),))
        if math.isnan(x) or not self.is_defined:
            return Evidence()
        curves = zip(self.means.tolist(), self.deviations.tolist(), strict=True)
        line = Line(tuple(Density(x, *curve) for curve in curves), self.name, f"{x:.15g}")
        notices = (unit_passed_over(column=self.name, value=text.strip()),) * bool(measures.has_idle_unit[0])
        if self.least <= x <= self.greatest:
            return Evidence((line,), notices)
        outside = outside_range(column=self.name, value=x, least=self.least, greatest=self.greatest)
        return Evidence((line,), (*notices, outside))

    def rows_with(self, slot: int | None) -> Mask:
        return ~np.isnan(self.moments.values)
