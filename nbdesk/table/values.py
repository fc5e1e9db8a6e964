"""A column read as categories: cells that differ only in spelling are one value."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from functools import partial

import numpy as np

from nbdesk.table.cells import Reading, tidy
from nbdesk.table.column import PACKED, Codes, Column, Mask, Rows, narrow
from nbdesk.table.numbers import parse_number
from nbdesk.table.texts import Texts


class _Grouping:
    """Numbers the values of a column's texts; 0 is "missing"."""

    def __init__(self, reading: Reading, decimal_mark: str) -> None:
        self._key = partial(reading.key, decimal_mark=decimal_mark)
        self.ids = {"": 0}
        self.first_codes = [0]
        self.id_of_code: Rows = np.zeros(0, np.intp)
        self.later_codes: dict[int, list[int]] = defaultdict(list)

    def extend(self, texts: list[str]) -> None:
        ids = [self.ids.setdefault(self._key(text), len(self.ids)) for text in texts]
        for code, value in enumerate(ids, len(self.id_of_code)):
            if value == len(self.first_codes):
                self.first_codes.append(code)
            elif value:
                self.later_codes[value].append(code)
        self.id_of_code = np.concatenate([self.id_of_code, np.array(ids, np.intp)])


@dataclass(frozen=True, eq=False)
class Lexicon:
    """A column's values, numbered, with their spellings. It says nothing of which row has which."""

    size: int
    """One more than the largest id. Some ids may no longer occur."""
    decimal_mark: str
    _texts: Texts
    _text_counts: Rows
    """How often each text occurs. Empty where no value has a second spelling to choose from."""
    _grouping: _Grouping

    def numbers_alike(self, other: "Lexicon") -> bool:
        """Whether every id means the same value in both."""
        return self._grouping is other._grouping and self.size == other.size

    def id_of(self, key: str) -> int | None:
        found = self._grouping.ids.get(key)
        return found if found is not None and found < self.size else None

    def value_keys(self) -> list[str]:
        return list(self._grouping.ids)[: self.size]

    def spellings(self, value: int) -> list[str]:
        """The ways in which the cells write a value, commonest first."""
        texts = self._texts.all
        first = self._grouping.first_codes[value]
        if value not in self._grouping.later_codes:
            return [texts[first]]
        used = sorted((-self._text_counts[code], texts[code]) for code in self._codes_in_use(value))
        return [text for _, text in used] or [texts[first]]

    def _codes_in_use(self, value: int) -> list[int]:
        """Of a value that has several spellings."""
        counts = self._text_counts
        codes = [self._grouping.first_codes[value], *self._grouping.later_codes[value]]
        return [code for code in codes if code < len(counts) and counts[code]]

    def label(self, value: int) -> str:
        return " ".join(self.spellings(value)[0].split())

    def labels(self, values: Rows) -> list[str]:
        return [self.label(value) for value in values.tolist()]

    def merged(self) -> list[list[str]]:
        """The spellings of each value that has several, beyond mere spacing and width."""
        groups = (self.spellings(value) for value in list(self._grouping.later_codes) if value < self.size)
        distinct = (list(dict.fromkeys(map(tidy, group))) for group in groups)
        return [group for group in distinct if len(group) > 1]

    def in_order(self, values: Rows) -> Rows:
        """Numbers in order of size; anything else in the order of its first appearance."""
        sizes = []
        for value in values.tolist():
            number = parse_number(self.label(value), self.decimal_mark)
            if number is None:
                return self._by_first_spelling(values)
            sizes.append(number.value)
        return values[np.argsort(sizes, kind="stable")]

    def _by_first_spelling(self, values: Rows) -> Rows:
        """A spelling that has been edited away does not count, since a saved project would not have it."""
        respelled = [value for value in list(self._grouping.later_codes) if value < self.size]
        if not respelled:
            return values
        first_codes = np.array(self._grouping.first_codes[: self.size])
        for value in respelled:
            first_codes[value] = min(self._codes_in_use(value), default=first_codes[value])
        return values[np.argsort(first_codes[values], kind="stable")]


@dataclass(frozen=True, eq=False)
class Values(Lexicon):
    ids: Codes
    """Each row's value; 0 where it is missing."""
    _column: Column

    @property
    def lexicon(self) -> Lexicon:
        return Lexicon(self.size, self.decimal_mark, self._texts, self._text_counts, self._grouping)

    def counts(self) -> Rows:
        counts = self._column.text_counts()
        return np.bincount(self._grouping.id_of_code[: len(counts)], counts, self.size).astype(np.intp)

    def present(self) -> Rows:
        """The ids of the values that some row has. The missing value is not one."""
        return np.flatnonzero(self.counts()[1:]) + 1

    def missing_texts(self) -> Counter[str]:
        """How often each text stands for a missing value."""
        return self._column.memo("missing texts", self._count_missing_texts)

    def _count_missing_texts(self) -> Counter[str]:
        counts = self._column.text_counts()
        found = Counter[str]()
        for code in np.flatnonzero(self._grouping.id_of_code[: len(counts)] == 0).tolist():
            found[tidy(self._texts.all[code])] += int(counts[code])
        return +found


def values_of(column: Column, reading: Reading) -> Values:
    def work_out() -> Values:
        coded = column.unpacked()
        mark = column.decimal_mark
        grouping = coded.texts.derived((_Grouping, reading, mark), lambda: _Grouping(reading, mark))
        id_of_code = grouping.id_of_code
        size = int(id_of_code.max()) + 1
        ids = coded.codes if size == len(id_of_code) else narrow(id_of_code, size)[coded.codes]
        # A copy without memos: a memo that held its own column would keep both alive until a collection.
        copy = coded.take(slice(None))
        text_counts = copy.text_counts() if grouping.later_codes else np.zeros(0, np.intp)
        return Values(size, mark, coded.texts, text_counts, grouping, ids, copy)

    return column.memo((Values, reading), work_out)


def lexicon_of(labels: list[str], decimal_mark: str, reading: Reading) -> Lexicon:
    """Different values get the ids 1, 2, 3 and so on."""
    return values_of(Column.of("", labels, decimal_mark), reading).lexicon


def missing_cells(column: Column, reading: Reading) -> Mask:
    of_text = np.array([reading.is_missing(text, column.decimal_mark) for text in column.texts.all[:]])
    is_missing: Mask = of_text[column.codes]
    if column.packed:
        is_missing_number = np.isin(column.packed.values, reading.missing_numbers)
        return np.where(column.codes == PACKED, is_missing_number, is_missing)
    return is_missing
