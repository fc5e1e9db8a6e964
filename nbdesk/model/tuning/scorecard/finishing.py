"""The last fit, on the whole sample, and its result as a scorecard's entries."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np

from nbdesk.model.factors.points import POINTS_PER_LOG
from nbdesk.model.kinds import Kind
from nbdesk.model.likelihoods.joined import Pair
from nbdesk.model.overlay import ByClass, Entry, Slope, Tuning
from nbdesk.model.rows import LearnedColumn
from nbdesk.model.statistics.labels import Labels
from nbdesk.model.tuning.scorecard.inner_folds import Judged, parts_by_columns, strength
from nbdesk.model.tuning.scorecard.layout import Layout
from nbdesk.model.tuning.scorecard.parts import Part, SlopePart, TablePart
from nbdesk.model.tuning.scorecard.regression import Regression, Sample
from nbdesk.model.tuning.terms import fit_texts
from nbdesk.table import ColumnId, Rows
from nbdesk.table.column import Floats
from nbdesk.table.measures import measures_of


def finished_tuning(
    counting: Tuning,
    columns: Mapping[ColumnId, LearnedColumn],
    labels: Labels,
    rows: Rows,
    sample: Sample,
    judged: Judged,
    parts: Sequence[Part],
) -> Tuning:
    """`counting` has the ranges and blanks, and `parts` are those of `judged` that are to stay."""
    assert counting.scorecard
    groups = parts_by_columns(parts)
    strengths = {key: strength(judged.variation_from(group)) for key, group in groups.items()}
    layout = Layout(parts, len(rows), len(labels))
    fit = _LastFit(layout, sample, judged, strengths)

    entries = []
    for key, group in groups.items():
        entry = Entry(key, round(strengths[key], 2), shift=(0.0,) * len(labels), adjustments={})
        if isinstance(table := group[0], TablePart):
            entry = fit.with_table(entry, table)
        if counting.kinds[key[0]] is Kind.NUMBER and len(key) == 1:
            entry = replace(entry, slope=fit.slope(columns[key[0]], labels))
        entries.append(entry)

    texts = [columns[key[0]] for key in groups if key[0] in counting.term_weights]
    fitted = fit_texts(texts, rows, fit.weights, fit.scores, sample.progress)
    scorecard = replace(
        counting.scorecard,
        entries=tuple(entries),
        prior_shift=_points(fit.bias_left + fitted.log_adjustments),
        left_out=frozenset(column for column in columns if (column,) not in groups),
    )
    weights = fit.weights | fitted.weights
    return replace(counting, weights=weights, term_weights=fitted.term_weights, scorecard=scorecard)


class _LastFit:
    """The bias is shared out among the tables, by the variance of their points.

    An item then gets only the shares of the fields that it answers, and an empty form gives the prior.
    """

    def __init__(
        self, layout: Layout, sample: Sample, judged: Judged, strengths: Mapping[tuple[ColumnId, ...], float]
    ) -> None:
        variances = {key: each**2 + 1e-9 for key, each in strengths.items()}
        self._shares = {table: variances[table.columns] / sum(variances.values()) for table in layout.tables}
        share_left = 1 - sum(self._shares.values())
        share_of_row = np.full(len(sample.truth), share_left)
        for table, share in self._shares.items():
            share_of_row += share * table.answered

        regression = Regression(layout, sample, np.zeros(0, np.intp), share_of_row)
        unknowns = regression.fit(judged.pull, layout.carried_over(judged.layout, judged.unknowns))
        self._layout = layout
        self._unknowns = unknowns
        self._steps = layout.steps @ unknowns.pulled[: layout.step_count]
        self._slopes = {part.columns[0]: part for part in layout.slopes}
        self.scores = regression.scores(unknowns)
        self.bias_left = share_left * unknowns.bias
        """The share of the texts and choices, which have no table to take it."""
        self.weights = {
            part.columns[0]: round(float(unknowns.weights[position]), 3)
            for part, position in layout.weight_of.items()
            if len(part.columns) == 1
        }

    def with_table(self, entry: Entry, table: TablePart) -> Entry:
        steps = self._steps[self._layout.slots_of[table]]
        shift = self._shares[table] * self._unknowns.bias - table.shares @ steps
        adjustments = {
            table.counted.names_of(int(table.slots[position])): points
            for position in np.flatnonzero(steps.any(1))
            if any(points := _points(steps[position]))
        }
        return replace(entry, shift=_points(shift), adjustments=adjustments, cuts=_cuts_of_pair(table))

    def slope(self, learned: LearnedColumn, labels: Labels) -> Slope:
        """A number without a slope still has the ends of its range, to point out a value beyond them."""
        numbers = measures_of(learned.column, learned.method.reading).values[labels.is_trained]
        least = float(np.nanmin(numbers))
        greatest = float(np.nanmax(numbers))
        part = self._slopes.get(learned.column.id)
        if part is None:
            return Slope(least, greatest, origin=least, per_unit=(0.0,) * len(labels))
        return Slope(least, greatest, part.origin, self._per_unit(part))

    def _per_unit(self, part: SlopePart) -> ByClass:
        """To three digits. Of two classes, one has it all, so that the card's one figure is as short."""
        (logs,) = self._unknowns.pulled[self._layout.pulled_of[part]]
        level = logs[1] if len(logs) == 2 else logs.mean()
        return tuple(float(f"{each:.3g}") for each in POINTS_PER_LOG * (logs - level) / part.unit)


def _cuts_of_pair(table: TablePart) -> dict[ColumnId, tuple[float, ...]]:
    pair = table.counted
    sides = (pair.first, pair.second) if isinstance(pair, Pair) else ()
    return {side.attribute.id: side.cuts for side in sides if side.cuts}


def _points(logs: Floats) -> ByClass:
    # Adding zero turns a rounded −0 into 0.
    return tuple((np.round(POINTS_PER_LOG * logs, 2) + 0.0).tolist())
