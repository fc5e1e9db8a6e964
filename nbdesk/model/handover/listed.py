"""The cells' own contents that a model holds, and in how many training rows each of them is."""

from dataclasses import dataclass

import numpy as np

from nbdesk.model.likelihoods.category import Category
from nbdesk.model.likelihoods.choices import Choices
from nbdesk.model.likelihoods.text.likelihood import Text
from nbdesk.model.rows import LearnedColumn
from nbdesk.model.statistics.counts import BLANK
from nbdesk.model.statistics.labels import Labels
from nbdesk.model.statistics.tally import TrainingColumn
from nbdesk.model.statistics.word_counts import WordTally, count_bags
from nbdesk.table import Rows
from nbdesk.table.measures import measures_of

RARE_BELOW = 5
"""A value that fewer rows have may identify one of them."""


@dataclass(frozen=True, eq=False)
class Listed:
    """The values, words or choices of one column."""

    slots: Rows
    labels: list[str]
    rows: Rows

    def seen_in(self, least_rows: int) -> "Listed":
        return self._take(np.flatnonzero(self.rows >= least_rows))

    def alphabetical(self) -> "Listed":
        return self._take(np.array(sorted(range(len(self.labels)), key=self.labels.__getitem__), np.intp))

    def _take(self, places: Rows) -> "Listed":
        return Listed(self.slots[places], [self.labels[each] for each in places.tolist()], self.rows[places])


def listed(learned: LearnedColumn, labels: Labels) -> Listed | None:
    """What a column's statistics list; None for a column of numbers.

    Values and words are sorted, since the order in which they first appear would spell out the first rows.
    Choices keep their order, which is that of the working's lines.
    """
    tally = learned.tallies[-1]
    match learned.likelihoods[-1]:
        case Category() as category:
            slots = category.slots[category.slots != BLANK]
            values = [category.label(slot) for slot in slots.tolist()]
            return Listed(slots, values, category.table[slots].sum(1)).alphabetical()
        case Text() as text if isinstance(tally, WordTally):
            slots = np.flatnonzero(text.known)
            words = [text.vocabulary[slot] for slot in slots.tolist()]
            return Listed(slots, words, _texts_with_each_word(learned, tally, labels)[slots]).alphabetical()
        case Choices() as choices:
            slots = choices.slots // 2
            names = [choices.label(slot) for slot in choices.slots.tolist()]
            return Listed(slots, names, tally.statistics.counts.table[slots].sum(1))
    return None


def _texts_with_each_word(learned: LearnedColumn, tally: WordTally, labels: Labels) -> Rows:
    """A word that one text repeats is still in one row."""
    if tally.counts_repeats:
        tally = count_bags(TrainingColumn(learned.column, labels, learned.method), tally.bags, False)
    return np.asarray(tally.statistics.table.sum(1))


def rows_with_number(learned: LearnedColumn, labels: Labels, number: float) -> int:
    has_it = labels.is_trained & (measures_of(learned.column, learned.method.reading).values == number)
    return int(has_it.sum() if labels.cases is None else labels.cases[has_it].sum())
