"""The bag of words of each text in a column. A text is segmented once, however often it is trained on."""

import zlib
from array import array
from collections import Counter
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass

import numpy as np

from nbdesk.model.statistics.method import Method
from nbdesk.model.statistics.segmenting import segmenter, words_or_terms
from nbdesk.notices import Progress, no_progress
from nbdesk.table import Column, Reading, Rows
from nbdesk.table.column import Codes, Mask

_STEP = 200
Split = Callable[[str], list[str]]


def _checksums(words: list[str]) -> list[int]:
    return [zlib.crc32(word.encode("utf-8", "replace")) for word in words]


class _Growing:
    def __init__(self, split: Split, reading: Reading) -> None:
        self._split = split
        self._reading = reading
        self.ids: dict[str, int] = {}
        self.words: list[str] = []
        self.checksums = array("I")
        self.ends = array("q", [0])
        self.word_ids = array("i")
        self.times = array("i")
        self.filled = array("b")

    def extend(self, texts: list[str]) -> None:
        ids = self.ids
        for text in texts:
            is_filled = not self._reading.is_missing(text)
            bag = Counter(self._split(text) if is_filled else [])
            if fresh := [word for word in bag if word not in ids]:
                self.checksums.extend(_checksums(fresh))
                self.words += fresh
                ids.update(zip(fresh, range(len(ids), len(self.words)), strict=True))
            self.word_ids.extend([ids[word] for word in bag])
            self.times.extend(bag.values())
            self.filled.append(is_filled)
            self.ends.append(len(self.word_ids))


@dataclass(frozen=True, eq=False)
class Vocabulary:
    """Words, numbered. The versions of an edited column share one growing list, and see its first `size`."""

    size: int
    _words: list[str]
    _ids: dict[str, int]
    _checksums: Sequence[int]

    @classmethod
    def of(cls, words: list[str]) -> "Vocabulary":
        ids = {word: word_id for word_id, word in enumerate(words)}
        return cls(len(words), words, ids, array("I", _checksums(words)))

    def __getitem__(self, word_id: int) -> str:
        return self._words[word_id]

    @property
    def words(self) -> list[str]:
        return self._words[: self.size]

    def in_fixed_order(self) -> Rows:
        """The ids, in an order that does not depend on which text came first."""
        return np.argsort(self._checksums[: self.size])

    def id_of(self, word: str) -> int:
        """`size` for a word that it does not have."""
        return min(self._ids.get(word, self.size), self.size)

    def numbers_alike(self, other: "Vocabulary") -> bool:
        """Whether the words that both have are numbered the same."""
        return self._words is other._words


@dataclass(frozen=True, eq=False)
class Bags:
    """A sparse matrix of distinct texts × words, and the text of each row."""

    codes: Codes
    ends: Rows
    word_ids: Codes
    times: Codes
    filled: Mask
    vocabulary: Vocabulary

    def entries(self, codes: Codes) -> tuple[Rows, Rows]:
        """Where the bags of those texts are in `word_ids` and `times`, and the length of each."""
        starts = self.ends[codes]
        lengths = self.ends[1:][codes] - starts
        starts_in_result = np.cumsum(lengths) - lengths
        return np.repeat(starts - starts_in_result, lengths) + np.arange(lengths.sum()), lengths

    def rows_with(self, word: int) -> Mask:
        has_word = np.zeros(len(self.filled), bool)
        has_word[np.searchsorted(self.ends, np.flatnonzero(self.word_ids == word), "right") - 1] = True
        return has_word[self.codes]


def bags_of(column: Column, method: Method, progress: Progress = no_progress) -> Bags:
    rules = method.words
    # Among plain words, the stop words are dropped after counting, so changing them segments nothing again.
    stop_words = rules.stop_words if method.counts_terms else None

    def splitter() -> Split:
        segment = segmenter(rules.phrases, rules.is_pre_cut)
        return lambda text: words_or_terms(segment(text), rules.stop_words, method.counts_terms)

    key = rules.phrases, rules.is_pre_cut, stop_words
    return split_into_bags(column, method.reading, key, splitter, progress)


def split_into_bags(
    column: Column, reading: Reading, rules: Hashable, splitter: Callable[[], Split], progress: Progress
) -> Bags:
    """`rules` stands for all that decides how the `splitter`'s function splits a text."""
    key = Bags, reading, rules

    def work_out() -> Bags:
        coded = column.unpacked()
        grown = coded.texts.derived(key, lambda: _Growing(splitter(), reading), _STEP, progress)
        # In this order, since another thread may be adding a text: each array covers the one before.
        ends = np.array(grown.ends[:])
        word_ids = np.array(grown.word_ids[: ends[-1]])
        times = np.array(grown.times[: ends[-1]])
        filled = np.array(grown.filled[: len(ends) - 1], bool)
        vocabulary = Vocabulary(len(grown.words), grown.words, grown.ids, grown.checksums)
        return Bags(coded.codes, ends, word_ids, times, filled, vocabulary)

    return column.memo(key, work_out)
