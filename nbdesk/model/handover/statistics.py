"""A model's statistics, with nothing in them that its answers do not need."""

import math
from dataclasses import replace

import numpy as np

from nbdesk.model.handover.listed import Listed, listed, rows_with_number
from nbdesk.model.likelihoods.joined import Pair
from nbdesk.model.model import Model
from nbdesk.model.rows import LearnedColumn, TrainingRows
from nbdesk.model.statistics.bags import Vocabulary
from nbdesk.model.statistics.choices import ChoiceCounts
from nbdesk.model.statistics.counts import BLANK, Counts, RangeCounts, ValueCounts
from nbdesk.model.statistics.labels import Labels
from nbdesk.model.statistics.moments import Moments
from nbdesk.model.statistics.saved import ColumnStatistics, PairCounts, SavedStatistics
from nbdesk.model.statistics.word_counts import WordCounts
from nbdesk.table import Rows
from nbdesk.table.values import lexicon_of

Extremes = tuple[float, float]


def saved_statistics(model: Model, least_rows: int) -> SavedStatistics:
    """The statistics of the columns that the form asks for.

    Whatever fewer than `least_rows` rows have is left out.
    """
    rows = model.require_rows()
    columns = {name: rows.columns[name] for name in model.asked}
    kept = {
        name: contents.seen_in(least_rows)
        for name, learned in columns.items()
        if (contents := listed(learned, rows.labels))
    }
    by_column = {}
    for name, learned in columns.items():
        *of_blanks, own = (tally.statistics for tally in learned.tallies)
        if name in kept:
            own = _only(own, kept[name], learned)
        elif isinstance(own, Moments):
            own = _without_ends_of_classes(own, learned, rows.labels, least_rows)
        by_column[learned.column.id] = (*of_blanks, own)
    pairs = {
        (pair.first.attribute.id, pair.second.attribute.id): _pair_counts(pair, rows, kept, least_rows)
        for pair in rows.pair_tallies
    }
    return SavedStatistics(model.classes, model.class_sizes, by_column, pairs)


def _only(statistics: ColumnStatistics, kept: Listed, learned: LearnedColumn) -> ColumnStatistics:
    if isinstance(statistics, ChoiceCounts):
        return replace(statistics, counts=_only_words(statistics.counts, kept))
    if isinstance(statistics, WordCounts):
        return _only_words(statistics, kept)
    assert isinstance(statistics, ValueCounts)
    values = lexicon_of(kept.labels, learned.column.decimal_mark, learned.method.reading)
    return ValueCounts(statistics.table[_with_blank(kept)], values)


def _only_words(counts: WordCounts, kept: Listed) -> WordCounts:
    return replace(counts, vocabulary=Vocabulary.of(kept.labels), table=counts.table[kept.slots])


def _with_blank(kept: Listed) -> Rows:
    return np.append(BLANK, kept.slots)


def _without_ends_of_classes(
    moments: Moments, learned: LearnedColumn, labels: Labels, least_rows: int
) -> Moments:
    """The moments with the column's extremes in place of each class's own.

    A class's extremes are single rows' values, and the model needs them only to tell whether the class has
    any spread.
    """
    has_spread = moments.least < moments.greatest
    if not has_spread.any():
        return moments
    extremes = float(moments.least.min()), float(moments.greatest.max())
    least, greatest = without_rare_ends(extremes, learned, labels, least_rows)
    return replace(
        moments,
        least=np.where(has_spread, least, moments.least),
        greatest=np.where(has_spread, greatest, moments.greatest),
    )


def without_rare_ends(
    extremes: Extremes, learned: LearnedColumn, labels: Labels, least_rows: int
) -> Extremes:
    """An end that few rows have moves out to a round number: 1,009 to 19,999 becomes 0 to 20,000."""
    least, greatest = extremes
    if least == greatest:
        return extremes
    places = -math.floor(math.log10(greatest - least))
    step = 10.0**-places
    if rows_with_number(learned, labels, least) < least_rows:
        least = min(round(math.floor(least / step) * step, places), least)
    if rows_with_number(learned, labels, greatest) < least_rows:
        greatest = max(round(math.ceil(greatest / step) * step, places), greatest)
    return least, greatest


def _pair_counts(pair: Pair, rows: TrainingRows, kept: dict[str, Listed], least_rows: int) -> PairCounts:
    sides = pair.first, pair.second
    first, second = (
        _with_blank(kept[side.name]) if side.name in kept else np.arange(len(side.table)) for side in sides
    )
    slots = np.add.outer(first * len(pair.second.table), second).ravel() + 1
    table = pair.table[slots]
    table[table.sum(1) < least_rows] = 0

    ranges = {}
    for side in sides:
        own = rows.columns[side.name].tallies[0].statistics
        if isinstance(own, RangeCounts):
            ranges[side.attribute.id] = replace(own, table=side.table, cuts=np.array(side.cuts))
    return PairCounts(Counts(np.vstack([pair.table[BLANK], table])), ranges)
