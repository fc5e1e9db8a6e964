"""A column with several choices in one cell. Each choice is a yes-or-no feature of its own.

P(has it | c)   = (rows of c with the choice + α) / (rows of c that answered + 2α)
P(lacks it | c) = 1 − P(has it | c)
"""

from dataclasses import replace
from functools import cached_property

import numpy as np

from nbdesk.language import _
from nbdesk.model.factors.factor import Ratio
from nbdesk.model.factors.information import information_of_ticks
from nbdesk.model.factors.line import Line, Subject
from nbdesk.model.factors.table_row import TableRow
from nbdesk.model.likelihoods.likelihood import Cells, Evidence, Likelihood, RowLines, Scorer
from nbdesk.model.statistics.bags import Bags
from nbdesk.model.statistics.choices import ChoiceCounts, ChoiceTally, choice_bags, split_choices
from nbdesk.model.statistics.method import Method
from nbdesk.notices import Progress, no_progress
from nbdesk.notices.verdicts import unseen_value
from nbdesk.table import Attribute, Rows, Table
from nbdesk.table.cells import folded
from nbdesk.table.column import Codes, Floats

_UNSEEN = -1


class Choices(Likelihood):
    """Choice n has the slot 2n for being present, and 2n + 1 for being absent."""

    def __init__(
        self, attribute: Attribute, statistics: ChoiceCounts, classes: tuple[str, ...], method: Method
    ) -> None:
        super().__init__(attribute, classes, method)
        counts = statistics.counts
        self.at_commas = statistics.at_commas
        self._vocabulary = counts.vocabulary
        self._table = counts.table
        seen = np.flatnonzero(counts.table.any(1)).tolist()
        if not statistics.is_in_order:
            # By name, since their numbers depend on cells that have been edited away.
            seen.sort(key=lambda choice: method.reading.key(self._vocabulary[choice]))
        self._seen = np.array(seen, np.intp)
        self._choice_of = {method.reading.key(self._vocabulary[each]): each for each in self._seen.tolist()}
        self.totals = counts.texts + counts.blanks if method.blank_is_value else counts.texts
        self.blanks = counts.texts + counts.blanks - self.totals
        self._alpha = method.smoothing.alpha(2)
        self.is_defined = len(self._seen) > 0 and bool(method.smoothing or self.totals.all())

    @property
    def has_zero(self) -> bool:
        counts = self._table[self._seen]
        return bool(((counts == 0) | (counts == self.totals)).any())

    def _factor(self, slot: int, class_index: int) -> Ratio:
        choice, is_absent = divmod(slot, 2)
        count = int(self._table[choice, class_index])
        total = int(self.totals[class_index])
        return Ratio(total - count if is_absent else count, total, self._alpha, 2)

    def _heading(self, slot: float) -> Line:
        choice, is_absent = divmod(int(slot), 2)
        subject = Subject.ABSENT_CHOICE if is_absent else Subject.CHOICE
        return Line((), self.name, self._vocabulary[choice], int(slot), subject=subject)

    def line(self, slot: int) -> Line:
        factors = tuple(self._factor(slot, class_index) for class_index in range(len(self.classes)))
        return replace(self._heading(slot), factors=factors)

    def explain(self, item: Cells) -> Evidence:
        reading = self.method.reading
        is_blank = reading.is_missing(item[self.name])
        if is_blank and not self.method.blank_is_value:
            return Evidence()
        pieces = [] if is_blank else split_choices(item[self.name], self.at_commas)
        given = {key: piece for piece in pieces if (key := reading.key(piece))}
        lines = [self.line(2 * choice + (key not in given)) for key, choice in self._choice_of.items()]
        lines.sort(key=lambda line: line.subject is Subject.ABSENT_CHOICE)
        unseen = (piece for key, piece in given.items() if key not in self._choice_of)
        notices = tuple(unseen_value(column=self.name, value=piece) for piece in unseen)
        return Evidence(tuple(lines) if self.is_defined else (), notices)

    def scorer(self, rows: Table, progress: Progress = no_progress) -> Scorer:
        bags = choice_bags(rows[self.name], self.method.reading, self.at_commas, progress)
        keys = map(self.method.reading.key, bags.vocabulary.words)
        ours = np.array([self._choice_of.get(key, _UNSEEN) for key in keys], np.intp)
        used = (bags.filled[bags.codes] | self.method.blank_is_value) & self.is_defined
        unseen_so_far = np.append(0, np.cumsum(ours[bags.word_ids] == _UNSEEN))
        has_unseen = np.diff(unseen_so_far[bags.ends]) > 0

        def logs(block: slice) -> Floats:
            sums = self._log_sums(bags, bags.codes[block], ours, without_own=False)
            return np.where(used[block], sums.T, 0.0)

        def lines(block: slice) -> list[RowLines]:
            rows = np.flatnonzero(used[block])
            slots = self._slots_of(bags, bags.codes[block][rows], ours).ravel()
            return [
                RowLines(np.repeat(rows, len(self._seen)), slots, self._log_table[:, slots], self._heading)
            ]

        return Scorer(logs, lines, used, has_unseen[bags.codes])

    def _slots_of(self, bags: Bags, texts: Codes, ours: Rows) -> Rows:
        """Texts × known choices: the slot for having it, or the next one, for lacking it."""
        entries, lengths = bags.entries(texts)
        choices = ours[bags.word_ids[entries]]
        text_of_choice = np.repeat(np.arange(len(texts)), lengths)
        is_absent = np.ones((len(texts), len(self._table)), bool)
        is_absent[text_of_choice[choices != _UNSEEN], choices[choices != _UNSEEN]] = False
        return np.asarray(2 * self._seen + is_absent[:, self._seen])

    @cached_property
    def _log_table(self) -> Floats:
        """Classes × slots."""
        alpha = float(self._alpha)
        counts = np.stack([self._table, self.totals - self._table], 1).reshape(-1, len(self.classes))
        with np.errstate(divide="ignore", invalid="ignore"):
            return np.asarray(np.log((counts + alpha) / (self.totals + 2 * alpha)).T)

    def information(self, posteriors: Floats) -> float:
        alpha = float(self._alpha)
        chances = (self._table[self._seen] + alpha) / (self.totals + 2 * alpha)
        return information_of_ticks(posteriors, chances.T)

    def left_out(self, tally: ChoiceTally, rows: Rows) -> Floats:
        bags = tally.words.bags
        ours = np.where(self._table.any(1), np.arange(len(self._table)), _UNSEEN)
        is_own = tally.words.class_of_row[rows, None] == np.arange(len(self.classes))
        of_own = self._log_sums(bags, bags.codes[rows], ours, without_own=True)
        of_others = self._log_sums(bags, bags.codes[rows], ours, without_own=False)
        return np.where(tally.is_answered[rows, None], np.where(is_own, of_own, of_others), 0.0)

    def _log_sums(self, bags: Bags, texts: Codes, ours: Rows, without_own: bool) -> Floats:
        """Texts × classes. `without_own` takes each text out of the counts that it is judged by."""
        alpha = float(self._alpha)
        own = int(without_own)
        whole = np.maximum(self.totals - own, 0) + 2 * alpha
        whole[whole == 0] = 1
        present = (np.maximum(self._table - own, 0) + alpha) / whole
        absent = (np.maximum(self.totals - self._table - own, 0) + alpha) / whole

        entries, lengths = bags.entries(texts)
        choices = ours[bags.word_ids[entries]]
        text_of_choice = np.repeat(np.arange(len(texts)), lengths)[choices != _UNSEEN]
        choices = choices[choices != _UNSEEN]

        def summed(if_present: Floats, if_absent: Floats) -> Floats:
            sums = np.tile(if_absent[self._seen].sum(0), (len(texts), 1))
            np.add.at(sums, text_of_choice, if_present[choices] - if_absent[choices])
            return sums

        # Zeros are counted apart, since log 0 cannot be subtracted from a sum again.
        zeros = summed(1.0 * (present == 0), 1.0 * (absent == 0))
        logs = summed(np.log(np.where(present, present, 1)), np.log(np.where(absent, absent, 1)))
        return np.where(zeros > 0, -np.inf, logs)

    @cached_property
    def slots(self) -> Rows:
        return 2 * self._seen

    @property
    def line_slots(self) -> Rows:
        present = self.slots if self.is_defined else self.slots[:0]
        return np.column_stack([present, present + 1]).ravel()

    def label(self, slot: int) -> str:
        return self._vocabulary[slot // 2]

    def table_row(self, slot: int) -> TableRow:
        def cell(class_index: int) -> Ratio | None:
            is_zero_over_zero = not (self.is_defined or self.totals[class_index])
            return None if is_zero_over_zero else self._factor(slot, class_index)

        event = _("{column} has {choice}").format(column=self.name, choice=self.label(slot))
        return TableRow(self.label(slot), cell, event, condition=event, subject=Subject.CHOICE)

    def find(self, sought: str) -> Rows:
        found = [slot for slot in self.slots.tolist() if folded(sought) in folded(self.label(slot))]
        return np.array(found, np.intp)

    @property
    def remark(self) -> str:
        return _("Each choice gives a factor: p if it is present, and 1 − p if it is not.")
