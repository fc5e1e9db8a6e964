"""A column of texts, as bags of words.

    counts      each occurrence of a known word:  (occurrences in c + α) / (all occurrences in c + αV)
    present     each distinct known word:         p = (texts of c with the word + α) / (texts of c + 2α)
    bernoulli   as present, and each known word that is absent:  1 − p

A word is known if the training texts have it often enough and it is no stop word; V counts those.
Once tuned, the column counts terms instead of words, and each term's factor has an exponent.
"""

import math
from collections import Counter
from dataclasses import replace
from fractions import Fraction
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np

from nbdesk.language import _
from nbdesk.language.phrases import quoted
from nbdesk.model.factors.factor import Product, Ratio
from nbdesk.model.factors.information import information_of_ticks
from nbdesk.model.factors.line import Line, Subject
from nbdesk.model.factors.table_row import TableRow
from nbdesk.model.likelihoods.likelihood import Cells, Evidence, Likelihood, RowLines, Scorer
from nbdesk.model.likelihoods.text.left_out import LeftOutTerms
from nbdesk.model.likelihoods.text.telling import most_telling_first
from nbdesk.model.statistics.bags import Bags, bags_of
from nbdesk.model.statistics.method import Method, TermWeights, TextModel
from nbdesk.model.statistics.segmenting import normal_form, segmenter, words_or_terms
from nbdesk.model.statistics.word_counts import WordCounts, WordTally
from nbdesk.notices import Progress, no_progress
from nbdesk.notices.notice import Notice
from nbdesk.notices.verdicts import no_known_word
from nbdesk.table import Rows, Table
from nbdesk.table.attributes import Attribute
from nbdesk.table.column import Floats, Mask

if TYPE_CHECKING:
    from scipy.sparse import csr_array

_EXACT_VOCABULARY = 2000
"""With more words than this, the fraction for the absent ones is too long to be of use."""
_TELLING_WORDS = 500
_LEAST_UNSMOOTHED_WEIGHT = 0.01
"""Without smoothing a factor may be 0, and only a positive exponent leaves it 0."""


class Text(Likelihood):
    """A word's slot is its id in the vocabulary."""

    is_ranked = True
    weighs_itself = True

    def __init__(
        self, attribute: Attribute, counts: WordCounts, classes: tuple[str, ...], method: Method
    ) -> None:
        super().__init__(attribute, classes, method)
        self.vocabulary = counts.vocabulary
        self.table = counts.table
        self.blanks = counts.blanks
        self._texts = counts.texts
        self.known = self._known_words()
        self.size = int(self.known.sum())
        self._counts_repeats = method.text_model is TextModel.COUNTS
        self.totals = self.known @ self.table if self._counts_repeats else counts.texts
        self._outcomes = self.size if self._counts_repeats else 2
        self._alpha = method.smoothing.alpha(self._outcomes)
        self.is_defined = self.size > 0 and bool(method.smoothing or self.totals.all())
        self._counts_absence = self.is_defined and method.text_model is TextModel.BERNOULLI
        self._weights = method.term_weights or TermWeights(1, {})

    def _known_words(self) -> Mask:
        rules = self.method.words
        # Over a few classes, a product adds up several times as fast as `sum`.
        occurrences = self.table @ np.ones(len(self.classes), np.intp)
        known: Mask = occurrences >= max(rules.least_count, 1)
        stops = (self.vocabulary.id_of(normal_form(word)) for word in rules.stop_words)
        known[[slot for slot in stops if slot < self.vocabulary.size]] = False
        return known

    @property
    def notices(self) -> tuple[Notice, ...]:
        return super().notices if self.size else ()

    def slot_of(self, word: str) -> int | None:
        slot = self.vocabulary.id_of(word)
        return slot if slot < self.vocabulary.size and self.known[slot] else None

    def factor(self, slot: int, class_index: int) -> Ratio:
        return self._ratio(int(self.table[slot, class_index]), class_index)

    def _ratio(self, count: int, class_index: int) -> Ratio:
        return Ratio(count, int(self.totals[class_index]), self._alpha, self._outcomes)

    def weight_of(self, slot: int) -> float:
        """The exponent of a term's factor."""
        weight = self._weights.own.get(self.vocabulary[slot], self._weights.shared)
        return weight if self._alpha else max(weight, _LEAST_UNSMOOTHED_WEIGHT)

    def information(self, posteriors: Floats) -> float:
        """Each of the most telling words is a yes-or-no question."""
        counts = self.table[self.slots[:_TELLING_WORDS]]
        return information_of_ticks(posteriors, np.minimum(counts / np.maximum(self._texts, 1), 1).T)

    # One item

    def explain(self, item: Cells) -> Evidence:
        text = item[self.name]
        if self.method.reading.is_missing(text):
            return Evidence()
        rules = self.method.words
        words = segmenter(rules.phrases, rules.is_pre_cut)(text)
        bag = Counter(words_or_terms(words, rules.stop_words, self.method.counts_terms))
        found = {slot: times for word, times in bag.items() if (slot := self.slot_of(word)) is not None}

        lines = [self._word_line(slot, times) for slot, times in found.items()] if self.is_defined else []
        if self._counts_absence and len(found) < self.size:
            lines.append(self._absent_words_line(list(found)))
        notices = () if found else (no_known_word(column=self.name),)
        return Evidence(tuple(lines), notices, {self.name: tuple(words)})

    def _word_line(self, slot: int, times: int) -> Line:
        factors = tuple(self.factor(slot, class_index) for class_index in range(len(self.classes)))
        power = (times if self._counts_repeats else 1) * self.weight_of(slot)
        return replace(self._word_heading(slot), factors=factors, power=power)

    def _word_heading(self, slot: float) -> Line:
        return Line((), self.name, self.vocabulary[int(slot)], int(slot), subject=Subject.WORD)

    def _absent_words_heading(self, count: float) -> Line:
        return Line((), self.name, str(int(count)), subject=Subject.ABSENT_WORDS)

    def _absent_words_line(self, present: list[int]) -> Line:
        absent = self.known.copy()
        absent[present] = False
        logs, is_zero = self._absence
        sums = np.where(is_zero[absent].any(0), -math.inf, logs[absent].sum(0)).tolist()
        factors = tuple(
            Product(log, self._exact_absence(absent, class_index)) for class_index, log in enumerate(sums)
        )
        heading = self._absent_words_heading(self.size - len(present))
        return replace(heading, factors=factors, power=self._weights.shared)

    def _exact_absence(self, absent: Mask, class_index: int) -> Fraction | None:
        if self.size > _EXACT_VOCABULARY:
            return None
        texts_without = self.totals[class_index] - self.table[absent, class_index]
        product = Fraction(1)
        for count, words in Counter(texts_without.tolist()).items():
            product *= self._ratio(count, class_index).exact ** words
        return product

    # Many rows

    def _rates(self, counts: Rows) -> Floats:
        alpha = float(self._alpha)
        return np.asarray((counts + alpha) / (self.totals + alpha * self._outcomes))

    def _logs(self, counts: Rows) -> Floats:
        with np.errstate(divide="ignore", invalid="ignore"):
            logs = np.log(self._rates(counts))
        return np.where(self.known[:, None] & self.is_defined, logs, 0.0)

    @cached_property
    def log_table(self) -> Floats:
        """Words × classes; 0 for a word that is not known."""
        return self._logs(self.table)

    @cached_property
    def _weighted_logs(self) -> Floats:
        if not self.method.counts_terms:
            return self.log_table
        weights = np.fromiter(map(self.weight_of, range(self.vocabulary.size)), float)
        return np.asarray(self.log_table * weights[:, None])

    @cached_property
    def _absence(self) -> tuple[Floats, Mask]:
        """log(1 − p) for each word and class, with 0 in place of −∞, and a mask of those places.

        Kept apart like this, the logarithms can be added and subtracted.
        """
        logs = self._logs(self.totals - self.table)
        is_zero = logs == -math.inf
        return np.where(is_zero, 0.0, logs), is_zero

    def scorer(self, rows: Table, progress: Progress = no_progress) -> Scorer:
        bags = bags_of(rows[self.name], self.method, progress)
        matrix = self._matrix(bags)
        has_known_word = (np.diff(matrix.indptr) > 0)[bags.codes]
        filled = bags.filled[bags.codes]

        def logs(block: slice) -> Floats:
            texts = matrix[bags.codes[block]]
            result: Floats = texts @ self._weighted_logs
            if self._counts_absence:
                result += self._absent_words_logs(texts)
                result[~filled[block]] = 0
            return result.T

        def lines(block: slice) -> list[RowLines]:
            texts = matrix[bags.codes[block]]
            lengths = np.diff(texts.indptr)
            rows = np.repeat(np.arange(len(lengths)), lengths)
            of_words = self._weighted_logs[texts.indices].T * texts.data
            found = [RowLines(rows, texts.indices, of_words, self._word_heading).only(used[block])]
            if self._counts_absence:
                absent = self.size - lengths
                of_absent = self._absent_words_logs(texts).T
                heading = self._absent_words_heading
                found.append(RowLines.one_each(filled[block] & (absent > 0), absent, of_absent, heading))
            return found

        used = filled if self._counts_absence else has_known_word & self.is_defined
        return Scorer(logs, lines, used, noticed=filled & ~has_known_word)

    def _absent_words_logs(self, texts: "csr_array") -> Floats:
        """Texts × classes."""
        absence, is_zero = self._absence
        logs: Floats = self._weights.shared * (absence.sum(0) - texts @ absence)
        lacks_certain_word = texts @ is_zero < is_zero.sum(0)
        logs[lacks_certain_word] = -math.inf
        return logs

    def _matrix(self, bags: Bags) -> "csr_array":
        """How often each of the model's known words counts in each distinct text of `bags`."""
        from scipy.sparse import csr_array

        size = self.vocabulary.size
        if bags.vocabulary.numbers_alike(self.vocabulary):
            slots = np.minimum(bags.word_ids, size)
        else:
            slots = np.fromiter(map(self.vocabulary.id_of, bags.vocabulary.words), np.intp)[bags.word_ids]
        is_known = np.append(self.known, False)[slots]
        amounts = bags.times[is_known] if self._counts_repeats else np.ones(is_known.sum())
        ends = np.append(0, np.cumsum(is_known))[bags.ends]
        return csr_array((amounts.astype(float), slots[is_known], ends), (len(bags.filled), size))

    # Its table

    @cached_property
    def slots(self) -> Rows:
        # Equally telling words keep this order.
        words = self.vocabulary.in_fixed_order()
        known = words[self.known[words]]
        weights = np.ones(len(known))
        if self._weights.own:
            weights = np.array([self.weight_of(slot) for slot in known.tolist()])
        return known[most_telling_first(self.table[known], self.totals, weights)]

    @property
    def line_slots(self) -> Rows:
        return self.slots if self.is_defined else self.slots[:0]

    def line(self, slot: int) -> Line:
        return self._word_line(slot, times=1)

    def table_row(self, slot: int) -> TableRow:
        def cell(class_index: int) -> Ratio | None:
            return self.factor(slot, class_index) if self.is_defined else None

        def share_among_classes(class_index: int) -> float:
            rates = self._rates(self.table[slot])
            return float(rates[class_index] / rates.sum())

        word = self.vocabulary[slot]
        return TableRow(
            word,
            cell,
            event=word,
            condition=_("{column} contains {value}").format(column=self.name, value=quoted(word)),
            subject=Subject.WORD,
            weight=self.weight_of(slot),
            bar=share_among_classes,
        )

    def find(self, sought: str) -> Rows:
        sought = normal_form(sought)
        if not sought:
            return self.slots
        contains = np.array([sought in word for word in self.vocabulary.words], bool)
        found: Rows = self.slots[contains[self.slots]]
        # The word that was asked for comes before those that only contain it.
        return found[np.argsort(found != self.slot_of(sought), kind="stable")]

    # For tuning

    def left_out(self, tally: WordTally, rows: Rows) -> Floats:
        terms = self.left_out_terms(tally, rows)
        return terms.scores(np.ones(len(terms.slots))).T

    def left_out_terms(self, tally: WordTally, rows: Rows) -> LeftOutTerms:
        # A term that occurs once is unknown when its row is left out.
        slots = np.flatnonzero(self.known & (self.table.sum(1) > 1))
        return LeftOutTerms(
            slots,
            matrix=self._matrix(tally.bags)[tally.bags.codes[rows]][:, slots],
            class_of_row=tally.class_of_row[rows].astype(np.intp),
            counts=self.table[slots],
            logs=self.log_table[slots],
            alpha=float(self._alpha),
        )
