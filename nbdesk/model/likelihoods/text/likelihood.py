"""A column of texts, as bags of words.

    counts      each occurrence of a known word:  (occurrences in c + α) / (all occurrences in c + αV)
    present     each distinct known word:         p = (texts of c with the word + α) / (texts of c + 2α)
    bernoulli   as present, and each known word that is absent:  1 − p

A word is known if the training texts have it often enough and it is no stop word; V counts those.
Once tuned, the column counts terms instead of words, and each term's factor has an exponent.
"""

import math
from collections import Counter
from fractions import Fraction
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np

from nbdesk.model.likelihoods.factors import Product, Ratio
from nbdesk.model.likelihoods.likelihood import Cells, Evidence, Lesson, Likelihood, Scorer
from nbdesk.model.likelihoods.line import Line, Subject
from nbdesk.model.statistics.bags import Bags, bags_of
from nbdesk.model.statistics.method import TextModel
from nbdesk.model.statistics.segmenting import counted_parts, normal_form, segmenter
from nbdesk.notices import Progress, Refusal, no_progress
from nbdesk.notices.training import too_many_values
from nbdesk.notices.verdicts import no_known_word
from nbdesk.table import Rows, Table, limits
from nbdesk.table.column import Codes, Floats, Mask

if TYPE_CHECKING:
    from scipy.sparse import csr_array

_EXACT_VOCABULARY = 2000
"""With more words than this, the fraction for the absent ones is too long to be of use."""


class Text(Likelihood):
    table: Rows
    """Words × classes: occurrences for `counts`, otherwise texts."""

    def __init__(self, lesson: Lesson) -> None:
        classes, settings = lesson.classes, lesson.settings
        self.name, self.reading, self.smoothing = lesson.column.name, lesson.reading, lesson.smoothing
        self.rules, self.model = settings.words, settings.text_model_in_force
        tuning = settings.tuning_of(lesson.column.id)
        self.as_terms = tuning is not None
        self.weight = tuning.weights.get(lesson.column.id, 1) if tuning else 1
        self._term_weights = tuning.term_weights.get(lesson.column.id, {}) if tuning else {}
        self.bags = bags_of(lesson.column, self.rules, self.reading, self.as_terms, lesson.progress)
        self.class_of_row = classes.of_row
        if self.bags.size * len(classes) > limits.COUNTS:
            raise Refusal(too_many_values(column=self.name, count=self.bags.size))
        self._counted = self._count(len(classes) + 1, lesson.before(Text))
        self.table = self._counted[:, :-1]
        self.known = self.table @ np.ones(len(classes), np.intp) >= max(self.rules.least_count, 1)
        stops = (self.bags.ids.get(normal_form(word), -1) for word in self.rules.stop_words)
        self.known[[word for word in stops if 0 <= word < self.bags.size]] = False
        self.size = int(self.known.sum())
        self.texts = np.bincount(
            classes.of_row[self.bags.filled[self.bags.codes]], minlength=len(classes) + 1
        )[:-1]
        self.blanks = classes.sizes - self.texts
        self.totals = self.known @ self.table if self.model is TextModel.COUNTS else self.texts
        self._slots = self.size if self.model is TextModel.COUNTS else 2
        self.is_defined = self.size > 0 and bool(self.smoothing or self.totals.all())
        self.notices = self._notices_of_empty_classes(classes) if self.size else ()

    def _count(self, width: int, before: "Text | None") -> Rows:
        bags, of_row = self.bags, self.class_of_row
        if (
            before
            and (
                before.bags.words is bags.words
                and before.bags.size <= bags.size
                and before.model is self.model
            )
            and (len(before.class_of_row) <= len(of_row) and before._counted.shape[1] == width)
        ):
            kept = len(before.class_of_row)
            changed = np.flatnonzero(
                (before.bags.codes != bags.codes[:kept]) | (before.class_of_row != of_row[:kept])
            )
            if len(changed) <= kept // 4:
                table = np.zeros((bags.size, width), np.intp)
                table[: len(before._counted)] = before._counted
                rows = np.concatenate([changed, np.arange(kept, len(of_row))])
                np.subtract.at(
                    table.ravel(),
                    *self._cells(before.bags.codes[changed], before.class_of_row[changed], width),
                )
                np.add.at(table.ravel(), *self._cells(bags.codes[rows], of_row[rows], width))
                return table
        cells, amounts = self._cells(bags.codes, of_row, width)
        return np.bincount(cells, amounts, bags.size * width).astype(np.intp).reshape(-1, width)

    def _cells(self, codes: Codes, class_of_row: Codes, width: int) -> tuple[Rows, Codes]:
        """What those rows add to the flattened table, and where."""
        entries, lengths = self.bags.entries(codes)
        cells = self.bags.word_ids[entries] * np.intp(width) + np.repeat(class_of_row, lengths)
        return cells, self.bags.times[entries] if self.model is TextModel.COUNTS else np.ones(
            len(cells), np.int32
        )

    def word(self, slot: int) -> str:
        return self.bags.words[slot]

    def slot_of(self, word: str) -> int | None:
        slot = self.bags.ids.get(word, self.bags.size)
        return slot if slot < self.bags.size and self.known[slot] else None

    def factor(self, slot: int, place: int) -> Ratio:
        return Ratio(int(self.table[slot, place]), int(self.totals[place]), self.smoothing, self._slots)

    def _logs(self, counts: Rows) -> Floats:
        alpha = float(self.smoothing)
        with np.errstate(divide="ignore", invalid="ignore"):
            logs = np.log((counts + alpha) / (self.totals + alpha * self._slots))
        return np.where(self.known[:, None] & self.is_defined, logs, 0.0)

    @cached_property
    def log_table(self) -> Floats:
        """Words × classes; 0 for a word that is not known."""
        return self._logs(self.table)

    def weight_of(self, slot: int) -> float:
        """The exponent of a term's factor. Unsmoothed, a zero must stay a zero, so none is below 0."""
        weight = self._term_weights.get(self.word(slot), self.weight)
        return weight if self.smoothing else max(weight, 0.01)

    @cached_property
    def _weighted_logs(self) -> Floats:
        if not self.as_terms:
            return self.log_table
        return np.asarray(
            self.log_table * np.fromiter(map(self.weight_of, range(self.bags.size)), float)[:, None]
        )

    @cached_property
    def _absence(self) -> tuple[Floats, Mask]:
        """log(1 − p), with 0 where that is −∞; and where. Apart, the two can be added and subtracted."""
        logs = self._logs(self.totals - self.table)
        is_zero = logs == -math.inf
        return np.where(is_zero, 0.0, logs), is_zero

    def scorer(self, rows: Table, progress: Progress = no_progress) -> Scorer:
        theirs = bags_of(rows[self.name], self.rules, self.reading, self.as_terms, progress)
        matrix = self.matrix(theirs)
        has_known, filled = np.diff(matrix.indptr) > 0, theirs.filled[theirs.codes]
        is_bernoulli = self.model is TextModel.BERNOULLI and self.is_defined

        def logs(block: slice) -> Floats:
            texts = matrix[theirs.codes[block]]
            result: Floats = texts @ self._weighted_logs
            if is_bernoulli:
                absent, is_zero = self._absence
                result += self.weight * (absent.sum(0) - texts @ absent)
                result[texts @ is_zero < is_zero.sum(0)] = -math.inf
                result[~filled[block]] = 0
            return result.T

        used = filled if is_bernoulli else has_known[theirs.codes] & self.is_defined
        return Scorer(logs, used, filled & ~has_known[theirs.codes])

    def matrix(self, theirs: Bags) -> "csr_array":
        """Their distinct texts × our words: how often each known word counts."""
        from scipy.sparse import csr_array

        if theirs.words is self.bags.words:
            slots = np.minimum(theirs.word_ids, self.bags.size)
        else:
            ours = np.array(
                [self.bags.ids.get(word, self.bags.size) for word in theirs.words[: theirs.size]], np.intp
            )
            slots = np.minimum(ours[theirs.word_ids], self.bags.size)
        is_known = np.append(self.known, False)[slots]
        amounts = theirs.times[is_known] if self.model is TextModel.COUNTS else np.ones(is_known.sum())
        ends = np.append(0, np.cumsum(is_known))[theirs.ends]
        return csr_array((amounts.astype(float), slots[is_known], ends), (len(theirs.filled), self.bags.size))

    def explain(self, item: Cells) -> Evidence:
        if self.reading.is_missing(item[self.name]):
            return Evidence()
        words = segmenter(self.rules.phrases)(item[self.name])
        found = {
            slot: times
            for word, times in Counter(counted_parts(words, self.rules.stop_words, self.as_terms)).items()
            if (slot := self.slot_of(word)) is not None
        }
        places, lines = range(len(self.totals)), []
        for slot, times in found.items() if self.is_defined else ():
            factors = tuple(self.factor(slot, place) for place in places)
            power = (times if self.model is TextModel.COUNTS else 1) * self.weight_of(slot)
            lines.append(Line(factors, self.name, self.word(slot), slot, power, Subject.WORD))
        if self.model is TextModel.BERNOULLI and self.is_defined and len(found) < self.size:
            lines.append(self._absent_words(list(found)))
        notices = () if found else (no_known_word(column=self.name),)
        return Evidence(tuple(lines), notices, {self.name: tuple(words)})

    def _absent_words(self, present: list[int]) -> Line:
        absent = self.known.copy()
        absent[present] = False
        logs, is_zero = self._absence
        sums = np.where(is_zero[absent].any(0), -math.inf, logs[absent].sum(0)).tolist()
        factors = tuple(Product(log, self._exact_absence(absent, place)) for place, log in enumerate(sums))
        return Line(
            factors, self.name, str(self.size - len(present)), power=self.weight, subject=Subject.ABSENT_WORDS
        )

    def _exact_absence(self, absent: Mask, place: int) -> Fraction | None:
        if self.size > _EXACT_VOCABULARY:
            return None
        total, counts = int(self.totals[place]), Counter(self.table[absent, place].tolist())
        return Fraction(
            math.prod(
                Ratio(total - count, total, self.smoothing, 2).exact ** n for count, n in counts.items()
            )
        )

    @cached_property
    def telling(self) -> Rows:
        """The known words: each class's most telling in turn, then each one's second, and so on.

        A word tells of a class by (p − q) × log(p / q), p being its rate there and q elsewhere,
        so it has to be both lopsided and common.
        """
        slots = np.flatnonzero(self.known)
        counts = self.table[slots]
        inside = (counts + 0.5) / (self.totals + 1)
        outside = (counts.sum(1, keepdims=True) - counts + 0.5) / (self.totals.sum() - self.totals + 1)
        scores = np.abs(inside - outside) * np.log(inside / outside)
        favoured = scores.argmax(1)
        order = np.lexsort((-scores[np.arange(len(slots)), favoured], favoured))
        ranks = np.arange(len(slots)) - np.searchsorted(favoured[order], favoured[order])
        return slots[order[np.argsort(ranks, kind="stable")]]

    def rows_with(self, slot: int | None) -> Mask:
        return self.bags.filled[self.bags.codes] if slot is None else self.bags.rows_with(slot)
