"""How many rows have each choice, in a column of cells such as "Cold drinks;Pastries"."""

import re
from dataclasses import dataclass

import numpy as np

from nbdesk.model.statistics.bags import Bags, Split, split_into_bags
from nbdesk.model.statistics.tally import Tally, TrainingColumn
from nbdesk.model.statistics.word_counts import WordCounts, WordTally, count_bags
from nbdesk.notices import Progress, Refusal, no_progress
from nbdesk.notices.training import too_many_choices
from nbdesk.table import Column, Reading, limits
from nbdesk.table.column import Mask

SEPARATORS = ";；|┋\n"
COMMAS = ",，、"
"""These may also stand inside a choice."""
_SURVEYED_TEXTS = 2000


@dataclass(frozen=True, eq=False)
class ChoiceCounts:
    counts: WordCounts
    """Each choice is a word, and is counted once per row."""
    at_commas: bool
    is_in_order: bool = False
    """Whether the choices are numbered in the order in which to list them, as in a classifier's file."""


@dataclass(frozen=True, eq=False)
class ChoiceTally(Tally[ChoiceCounts]):
    """Choice n has the slot 2n for being present, and 2n + 1 for being absent."""

    words: WordTally
    is_answered: Mask

    def rows_with(self, slot: int | None) -> Mask:
        if slot is None:
            return self.is_answered
        choice, is_absent = divmod(slot, 2)
        has_choice = self.words.rows_with(choice)
        return self.is_answered & ~has_choice if is_absent else has_choice


def count_choices(training: TrainingColumn) -> ChoiceTally:
    at_commas = is_split_at_commas(training.column)
    bags = choice_bags(training.column, training.method.reading, at_commas, training.progress)
    words = count_bags(training, bags, counts_repeats=False)
    if np.count_nonzero(words.statistics.table.any(1)) > limits.CHOICES:
        raise Refusal(too_many_choices(column=training.column.name, limit=limits.CHOICES))
    is_answered = words.rows_with(None) | training.method.blank_is_value
    return ChoiceTally(ChoiceCounts(words.statistics, at_commas), words, is_answered)


def split_choices(text: str, at_commas: bool) -> list[str]:
    """What stands in brackets stays whole: "Deals (fave, iprice)" is one choice."""
    ends = re.escape(SEPARATORS + COMMAS if at_commas else SEPARATORS)
    pieces = re.findall(rf"(?:[(（][^()（）\n]*[)）]|[^{ends}])+", text)
    return [" ".join(piece.split()) for piece in pieces if piece.strip()]


def is_listed_with_commas(column: Column) -> bool:
    texts = _surveyed(column)
    with_separators = sum(len(split_choices(text, False)) > 1 for text in texts)
    with_any = sum(len(split_choices(text, True)) > 1 for text in texts)
    return with_any > 4 * with_separators


def is_split_at_commas(column: Column) -> bool:
    """Beside other separators too, unless that would cut a choice such as "Yes, often" into new ones."""

    def work_out() -> bool:
        texts = [text.casefold() for text in _surveyed(column)]
        whole, cut = ({each for text in texts for each in split_choices(text, at)} for at in (False, True))
        return cut <= whole or is_listed_with_commas(column)

    return column.memo(is_split_at_commas, work_out)


def _surveyed(column: Column) -> list[str]:
    codes = np.flatnonzero(column.text_counts())[:_SURVEYED_TEXTS]
    return [column.texts.all[code] for code in codes.tolist()]


def choice_bags(column: Column, reading: Reading, at_commas: bool, progress: Progress = no_progress) -> Bags:
    """A choice that has several spellings is known by the first."""

    def splitter() -> Split:
        spellings: dict[str, str] = {}

        def split(text: str) -> list[str]:
            keyed = ((reading.key(choice), choice) for choice in split_choices(text, at_commas))
            return [spellings.setdefault(key, choice) for key, choice in keyed if key]

        return split

    return split_into_bags(column, reading, (choice_bags, at_commas), splitter, progress)
