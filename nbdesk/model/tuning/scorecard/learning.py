"""The one procedure that tunes every table into a scorecard. `docs/tuning.md` lists its steps."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from nbdesk.model.fitting.columns import pairable
from nbdesk.model.fitting.fit import fit_labelled
from nbdesk.model.fitting.pairs import count_pair
from nbdesk.model.kinds import Holds, Kind
from nbdesk.model.likelihoods.scored import log_lifts
from nbdesk.model.overlay import Scorecard, Tuning
from nbdesk.model.rows import LearnedColumn
from nbdesk.model.settings import Settings
from nbdesk.model.statistics.counts import contingency_table, range_slots
from nbdesk.model.statistics.labels import Labels
from nbdesk.model.tuning.budget import RowBudget
from nbdesk.model.tuning.descent import on_one_thread
from nbdesk.model.tuning.scorecard.finishing import finished_tuning
from nbdesk.model.tuning.scorecard.inner_folds import Judged, strength, useful_parts, with_best_pull
from nbdesk.model.tuning.scorecard.pairs import MOST_VALUES, PairSearch, Side
from nbdesk.model.tuning.scorecard.parts import Part, SlopePart, TablePart, WeighedPart
from nbdesk.model.tuning.scorecard.ranges import card_cuts, pair_cuts, round_middle
from nbdesk.model.tuning.scorecard.regression import Sample
from nbdesk.model.tuning.start import empty_tuning
from nbdesk.notices import Progress
from nbdesk.table import ColumnId, Rows, Table
from nbdesk.table.column import Floats, Mask
from nbdesk.table.measures import measures_of
from nbdesk.table.values import values_of

_BUDGET = RowBudget(least_rows=500, most_rows=40_000, most_cells=8_000_000)
_ROUNDS = 3
_PAIRS_PER_ROUND = 6
_BLANK_GAIN = 2.0
"""How much blanks must lower the leave-one-out loss of all the rows together."""


def learn_tuning(table: Table, settings: Settings, labels: Labels, progress: Progress) -> Tuning:
    """A tuning from the rows that `labels` trains on. No other row is looked at."""
    with on_one_thread():
        return _Tuner(table, settings.plain(), labels, lambda _share: progress(0)).tuning()


class _Tuner:
    def __init__(self, table: Table, settings: Settings, labels: Labels, progress: Progress) -> None:
        self._table = table
        self._settings = settings
        self._labels = labels
        self._rows = labels.sample(_BUDGET.rows(len(settings.inputs()), len(labels)))
        truth = labels.of_row[self._rows].astype(np.intp)
        self._sample = Sample(truth, np.log(labels.sizes / labels.trained), progress)

        self._counting = self._choose_counting()
        model = fit_labelled(table, replace(settings, tuning=self._counting), labels, progress=progress)
        self._columns = {each.column.id: each for each in model.require_rows().columns.values()}
        self._pair_cuts = {
            column: pair_cuts(self._numbers(column), cuts) for column, cuts in self._counting.cuts.items()
        }

    def tuning(self) -> Tuning:
        parts = [part for learned in self._columns.values() for part in self._parts_of(learned)]
        if not parts:
            return self._counting
        judged = self._with_pairs(with_best_pull(parts, self._sample))
        return finished_tuning(
            self._counting,
            self._columns,
            self._labels,
            self._rows,
            self._sample,
            judged,
            useful_parts(judged),
        )

    def _numbers(self, column: ColumnId) -> Floats:
        return np.asarray(measures_of(self._table[column], self._settings.reading).values[self._rows])

    def _choose_counting(self) -> Tuning:
        """The ranges of each number, and the columns whose blanks count."""
        cuts = {}
        blanks = set()
        for column, own in self._settings.inputs().items():
            self._sample.progress(0)
            if own.kind.is_numeric:
                numbers = self._numbers(column)
                typed_cuts = own.cuts if own.kind is Kind.RANGES else None
                cuts[column] = typed_cuts or card_cuts(numbers, self._sample.truth, len(self._labels))
                is_blank = np.isnan(numbers)
            elif own.kind.holds is Holds.VALUES:
                is_blank = values_of(self._table[column], self._settings.reading).ids[self._rows] == 0
            else:
                continue
            if self._blanks_help(is_blank):
                blanks.add(column)
        classes = tuple(map(self._settings.class_id, self._labels.names))
        smallest = classes[int(self._labels.sizes.argmin())]
        scorecard = Scorecard(classes, smallest, prior_shift=(0.0,) * len(classes), blanks=frozenset(blanks))
        return replace(empty_tuning(self._settings), cuts=cuts, scorecard=scorecard)

    def _blanks_help(self, is_blank: Mask) -> bool:
        """Whether a row's class is better foretold by knowing if its cell is blank."""
        if is_blank.all() or not is_blank.any():
            return False
        counts = contingency_table(is_blank.astype(np.int8), 2, self._sample.truth, len(self._labels))
        shares = counts.sum(1, keepdims=True) / len(is_blank)
        left_out = log_lifts(np.maximum(counts - 1.0, 0), np.maximum(counts.sum(0) - 1.0, 0), shares, m=2)
        return float((counts * left_out).sum()) > _BLANK_GAIN

    def _parts_of(self, learned: LearnedColumn) -> Iterator[Part]:
        self._sample.progress(0)
        column = learned.column.id
        if (counted := pairable(learned)) is None:
            logs = learned.left_out(self._rows)
            yield WeighedPart((column,), logs - logs.mean(1, keepdims=True))
        elif counted.likelihood.size > 1:
            yield TablePart.of((column,), counted.likelihood, counted.slot_of_row[self._rows])
            if self._settings.columns[column].kind is Kind.NUMBER and counted.likelihood.cuts:
                yield self._slope_part(column)

    def _slope_part(self, column: ColumnId) -> SlopePart:
        numbers = self._numbers(column)
        filled = numbers[~np.isnan(numbers)]
        origin = round_middle(filled)
        span = float(np.ptp(filled))
        unit = span * float(np.sqrt(np.square((filled - origin) / span).mean()))
        return SlopePart((column,), np.nan_to_num((numbers - origin) / unit), origin, unit)

    def _with_pairs(self, judged: Judged) -> Judged:
        """Pairs are added a few at a time, for as long as the inner folds gain by them."""
        strongest_first = sorted(
            judged.layout.tables, key=lambda part: -strength(judged.variation_from([part]))
        )
        sides = (self._side(part) for part in strongest_first)
        small_sides = [each for each in sides if 1 < each.size <= MOST_VALUES]
        search = PairSearch(small_sides, self._sample.truth, self._sample.progress)
        for _round in range(_ROUNDS):
            taken = {frozenset(part.columns) for part in judged.layout.parts}
            new = [self._pair_part(pair) for pair in search.best(judged.scores, taken)[:_PAIRS_PER_ROUND]]
            if not new:
                break
            with_new = with_best_pull([*judged.layout.parts, *new], self._sample, to_beat=judged)
            if with_new is judged:
                break
            judged = with_new
        return judged

    def _side(self, part: TablePart) -> Side:
        (column,) = part.columns
        slots: Rows = part.slots[part.position_of_row]
        if column in self._pair_cuts:
            slots = range_slots(self._numbers(column), np.array(self._pair_cuts[column])).astype(np.intp)
        is_answered = part.answered > 0
        value_of_row = np.full(len(slots), -1)
        value_of_row[is_answered] = np.unique(slots[is_answered], return_inverse=True)[1]
        return Side(column, value_of_row)

    def _pair_part(self, pair: frozenset[ColumnId]) -> TablePart:
        columns = [learned for column, learned in self._columns.items() if column in pair]
        counted, tally = count_pair(columns, self._pair_cuts, self._labels)
        return TablePart.of(tuple(each.column.id for each in columns), counted, tally.slot_of_row[self._rows])
