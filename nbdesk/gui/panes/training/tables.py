"""The prior and every column's probability table, one below the other, as rows made on demand."""

import re
from bisect import bisect_right
from dataclasses import dataclass
from itertools import accumulate

from PySide6.QtCore import QObject

from nbdesk.gui.panes.training.words import TELLING, ordered_words, word_figure
from nbdesk.gui.widgets.figures import Figure, FigureModel, Heading, factor_figure
from nbdesk.language import _
from nbdesk.language.numbers import plain
from nbdesk.language.phrases import quoted
from nbdesk.model.likelihoods.discrete import Discrete
from nbdesk.model.likelihoods.likelihood import Likelihood
from nbdesk.model.likelihoods.normal import Normal
from nbdesk.model.likelihoods.text.likelihood import Text
from nbdesk.model.model import Model
from nbdesk.table.cells import tidy
from nbdesk.wording.working import slot_label, weighed

MEAN, DEVIATION, CURVES = 0, 1, 2
NO_FACTOR = -1
_TELLING_WORDS = 10
"""Of a text column; the Words tab has them all."""


@dataclass(frozen=True)
class _Section:
    likelihood: Likelihood | None
    """None for the prior."""
    slots: list[int]


class TablesModel(FigureModel):
    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._model: Model | None = None
        self._sections: list[_Section] = []
        self._starts = [0]
        self.curve_rows: list[int] = []

    def show(self, model: Model | None, search: str) -> None:
        sections = _sections(model, search) if model else []
        starts = [0, *accumulate(len(section.slots) for section in sections)]
        curves = [
            end - 1
            for s, end in zip(sections, starts[1:], strict=True)
            if isinstance(s.likelihood, Normal) and CURVES in s.slots
        ]
        classes = list(enumerate(model.classes)) if model else []
        is_same_shape = (starts[-1], curves, classes) == (self.length, self.curve_rows, self.classes)
        if not is_same_shape:
            self.beginResetModel()
        self._model, self._sections, self._starts = model, sections, starts
        self.length, self.curve_rows, self.classes = starts[-1], curves, classes
        if not is_same_shape:
            self.endResetModel()
        elif self.length:
            self.dataChanged.emit(self.index(0, 0), self.index(self.length - 1, len(classes) - 1))

    def locate(self, row: int) -> tuple[Likelihood | None, int]:
        number = bisect_right(self._starts, row) - 1
        return self._sections[number].likelihood, self._sections[number].slots[row - self._starts[number]]

    def heading(self, row: int) -> Heading:
        likelihood, slot = self.locate(row)
        starts = self._starts[bisect_right(self._starts, row) - 1] == row
        if likelihood is None:
            return Heading(_("Prior"), starts_group=True)
        if slot == NO_FACTOR:
            text = _("no factor")
        elif isinstance(likelihood, Discrete):
            text = slot_label(likelihood, slot)
        elif isinstance(likelihood, Text):
            text = weighed(quoted(likelihood.word(slot)), likelihood.weight_of(slot))
        else:
            text = [_("mean"), _("std. deviation"), _("curves")][slot]
        assert self._model
        return Heading(
            likelihood.name,
            text,
            starts,
            weight=1 if isinstance(likelihood, Text) else self._model.weight_of(likelihood),
        )

    def figure(self, row: int, place: int) -> Figure:
        assert self._model
        (likelihood, slot), name = self.locate(row), self._model.classes[place]
        if likelihood is None:
            return factor_figure(self._model.prior.factors[place], f"P({name})")
        if slot == NO_FACTOR or (not likelihood.is_defined and not likelihood.totals[place]):
            return Figure("–")
        if isinstance(likelihood, Discrete):
            event = f"{likelihood.name} = {slot_label(likelihood, slot)}"
            return factor_figure(likelihood.factor(slot, place), f"P({event} | {name})")
        if isinstance(likelihood, Text):
            return word_figure(likelihood, slot, place, name)
        assert isinstance(likelihood, Normal)
        if slot == CURVES:
            return Figure()
        value = float((likelihood.means if slot == MEAN else likelihood.deviations)[place])
        count = f"n = {likelihood.totals[place]}" if slot == MEAN else ""
        # The mean of 1000.01 and 1000.03 needs more digits than most.
        spread = likelihood.greatest - likelihood.least
        digits = 4 + (
            len(str(int(abs(value) / spread))) if slot == MEAN and spread and abs(value) > 5 * spread else 0
        )
        return Figure(
            plain(value, min(digits, 15)), count, has_rows=slot == MEAN, copied=("", "", f"{value:.12g}")
        )


def _sections(model: Model, sought: str) -> list[_Section]:
    search = re.compile(re.escape(tidy(sought)), re.IGNORECASE)
    sections = [_Section(None, [0] if search.search(_("Prior")) else [])]
    for each in model.tables:
        is_named = not sought or bool(search.search(tidy(each.name)))
        if isinstance(each, Discrete):
            slots = each.slots.tolist() or [NO_FACTOR] * is_named
            if not is_named:
                slots = [slot for slot in slots if search.search(tidy(slot_label(each, slot)))]
        elif isinstance(each, Text):
            found = each.telling if is_named else ordered_words(each, TELLING, sought)
            slots = found[:_TELLING_WORDS].tolist() or [NO_FACTOR] * is_named
        else:
            slots = ([MEAN, DEVIATION, CURVES] if each.is_defined else [NO_FACTOR]) * is_named
        sections.append(_Section(each, slots))
    return [section for section in sections if section.slots]
