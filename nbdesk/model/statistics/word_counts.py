"""How often each word occurs in each class. After an edit only the changed texts are counted again."""

from dataclasses import dataclass

import numpy as np

from nbdesk.model.statistics.bags import Bags, Vocabulary, bags_of
from nbdesk.model.statistics.labels import Labels, sums_by
from nbdesk.model.statistics.method import TextModel
from nbdesk.model.statistics.tally import Tally, TrainingColumn
from nbdesk.notices.notice import Refusal
from nbdesk.notices.training import too_many_values
from nbdesk.table import limits
from nbdesk.table.column import Codes, Mask, Rows


@dataclass(frozen=True, eq=False)
class WordCounts:
    vocabulary: Vocabulary
    table: Rows
    """Words × classes: occurrences for the `counts` model, otherwise texts that have the word."""
    texts: Rows
    """Per class, the rows that have a text."""
    blanks: Rows


@dataclass(frozen=True, eq=False)
class WordTally(Tally[WordCounts]):
    bags: Bags
    class_of_row: Codes
    counts_repeats: bool
    whole_table: Rows
    """Words × classes, with a last column for the rows that are not trained on."""

    def rows_with(self, slot: int | None) -> Mask:
        return self.bags.filled[self.bags.codes] if slot is None else self.bags.rows_with(slot)


def count_words(training: TrainingColumn) -> WordTally:
    bags = bags_of(training.column, training.method, training.progress)
    return count_bags(training, bags, counts_repeats=training.method.text_model is TextModel.COUNTS)


def count_bags(training: TrainingColumn, bags: Bags, counts_repeats: bool) -> WordTally:
    labels = training.labels
    size = bags.vocabulary.size
    if size * len(labels) > limits.COUNTS:
        raise Refusal(too_many_values(column=training.column.name, count=size))

    counter = _WordCounter(bags, labels, counts_repeats)
    earlier = training.earlier_tally(WordTally)
    table = counter.corrected(earlier) if earlier else None
    if table is None:
        table = counter.afresh()
    has_text = bags.filled[bags.codes]
    texts = sums_by(labels.of_row[has_text], labels.cases_of(has_text), len(labels) + 1)[:-1]
    statistics = WordCounts(bags.vocabulary, table[:, :-1], texts, labels.sizes - texts)
    return WordTally(statistics, bags, labels.of_row, counter.counts_repeats, table)


class _WordCounter:
    def __init__(self, bags: Bags, labels: Labels, counts_repeats: bool) -> None:
        self._bags = bags
        self._class_of_row = labels.of_row
        self._cases = labels.cases
        self._width = len(labels) + 1
        self.counts_repeats = counts_repeats

    def afresh(self) -> Rows:
        cells, amounts = self._additions(self._bags, self._class_of_row, slice(None))
        table = np.bincount(cells, amounts, self._bags.vocabulary.size * self._width)
        return table.astype(np.intp).reshape(-1, self._width)

    def corrected(self, earlier: WordTally) -> Rows | None:
        """The earlier counts with the changed and added rows; None if it is quicker to count afresh."""
        if not self._can_build_on(earlier):
            return None
        old_length = len(earlier.class_of_row)
        has_other_text = earlier.bags.codes != self._bags.codes[:old_length]
        has_other_class = earlier.class_of_row != self._class_of_row[:old_length]
        changed = np.flatnonzero(has_other_text | has_other_class)
        if len(changed) > old_length // 4:
            return None
        changed_or_added = np.concatenate([changed, np.arange(old_length, len(self._class_of_row))])

        table = np.zeros((self._bags.vocabulary.size, self._width), np.intp)
        table[: len(earlier.whole_table)] = earlier.whole_table
        np.subtract.at(table.ravel(), *self._additions(earlier.bags, earlier.class_of_row, changed))
        np.add.at(table.ravel(), *self._additions(self._bags, self._class_of_row, changed_or_added))
        return table

    def _can_build_on(self, earlier: WordTally) -> bool:
        vocabulary = self._bags.vocabulary
        return (
            earlier.bags.vocabulary.numbers_alike(vocabulary)
            and earlier.bags.vocabulary.size <= vocabulary.size
            and earlier.counts_repeats == self.counts_repeats
            and len(earlier.class_of_row) <= len(self._class_of_row)
            and earlier.whole_table.shape[1] == self._width
        )

    def _additions(self, bags: Bags, class_of_row: Codes, rows: Rows | slice) -> tuple[Rows, Codes]:
        """Where those rows add to the flattened table, and how much."""
        entries, lengths = bags.entries(bags.codes[rows])
        cells = bags.word_ids[entries] * np.intp(self._width) + np.repeat(class_of_row[rows], lengths)
        amounts = bags.times[entries] if self.counts_repeats else np.ones(len(cells), np.int32)
        return cells, amounts if self._cases is None else amounts * np.repeat(self._cases[rows], lengths)
