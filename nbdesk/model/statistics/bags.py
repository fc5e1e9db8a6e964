"""The bag of words of each text in a column. A text is segmented once, however often it is trained on."""

from array import array
from collections import Counter
from dataclasses import dataclass

import numpy as np

from nbdesk.model.statistics.method import WordRules
from nbdesk.model.statistics.segmenting import counted_parts, segmenter
from nbdesk.notices import Progress, no_progress
from nbdesk.table import Column, Reading, Rows
from nbdesk.table.column import Codes, Mask

_STEP = 200


class _Growing:
    def __init__(self, rules: WordRules, reading: Reading, as_terms: bool) -> None:
        self._stop_words, self._as_terms = rules.stop_words, as_terms
        self._segment, self._reading = segmenter(rules.phrases), reading
        self.ids: dict[str, int] = {}
        self.words: list[str] = []
        self.ends, self.word_ids, self.times = array("q", [0]), array("i"), array("i")
        self.filled = array("b")

    def extend(self, texts: list[str]) -> None:
        ids = self.ids
        for text in texts:
            is_filled = not self._reading.is_missing(text)
            bag = Counter(
                counted_parts(self._segment(text) if is_filled else [], self._stop_words, self._as_terms)
            )
            if fresh := [word for word in bag if word not in ids]:
                self.words += fresh
                ids.update(zip(fresh, range(len(ids), len(self.words)), strict=True))
            self.word_ids.extend([ids[word] for word in bag])
            self.times.extend(bag.values())
            self.filled.append(is_filled)
            self.ends.append(len(self.word_ids))


@dataclass(frozen=True, eq=False)
class Bags:
    """A sparse matrix of distinct texts × words, and the text of each row."""

    codes: Codes
    ends: Rows
    word_ids: Codes
    times: Codes
    filled: Mask
    size: int
    """The words that there were when this was made; `words` and `ids` may have grown since."""
    words: list[str]
    ids: dict[str, int]

    def entries(self, codes: Codes) -> tuple[Rows, Rows]:
        """Where the bags of those texts are in `word_ids` and `times`, and the length of each."""
        starts = self.ends[codes]
        lengths = self.ends[1:][codes] - starts
        return np.repeat(starts - np.cumsum(lengths) + lengths, lengths) + np.arange(lengths.sum()), lengths

    def rows_with(self, word: int) -> Mask:
        has_word = np.zeros(len(self.filled), bool)
        has_word[np.searchsorted(self.ends, np.flatnonzero(self.word_ids == word), "right") - 1] = True
        return has_word[self.codes]


def bags_of(
    column: Column, rules: WordRules, reading: Reading, as_terms: bool, progress: Progress = no_progress
) -> Bags:
    key = Bags, rules.phrases, reading, rules.stop_words if as_terms else None

    def work_out() -> Bags:
        coded = column.unpacked()
        grown = coded.texts.derived(key, lambda: _Growing(rules, reading, as_terms), _STEP, progress)
        # In this order, since another thread may be adding a text: each array covers the one before.
        ends = np.array(grown.ends[:])
        word_ids, times, filled = (
            np.array(grown.word_ids[: ends[-1]]),
            np.array(grown.times[: ends[-1]]),
            grown.filled[: len(ends) - 1],
        )
        return Bags(
            coded.codes,
            ends,
            word_ids,
            times,
            np.array(filled, bool),
            len(grown.words),
            grown.words,
            grown.ids,
        )

    return column.memo(key, work_out)
