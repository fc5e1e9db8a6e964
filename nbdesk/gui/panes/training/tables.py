"""The prior and every column's probability table, one below the other, as rows made on demand."""

import re
from bisect import bisect_right
from dataclasses import dataclass
from itertools import accumulate

from PySide6.QtCore import QObject

from nbdesk.gui.panes.training.curves import describe_curve, has_curves
from nbdesk.gui.widgets.figures import Figure, FigureModel, Heading, factor_figure, table_figure
from nbdesk.language import _
from nbdesk.language.phrases import quoted
from nbdesk.model.factors.line import Subject
from nbdesk.model.likelihoods.likelihood import Likelihood
from nbdesk.model.model import Model
from nbdesk.table.cells import tidy
from nbdesk.table.column import Rows
from nbdesk.wording.working import weighed

# These stand in for a slot in the rows that are no part of a likelihood's table.
_PRIOR = -1
_NO_FACTOR = -2
_CURVES = -3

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
        ends = list(accumulate(len(section.slots) for section in sections))
        length = ends[-1] if ends else 0
        curve_rows = [
            end - 1 for section, end in zip(sections, ends, strict=True) if section.slots[-1] == _CURVES
        ]
        classes = list(enumerate(model.classes)) if model else []
        is_same_shape = (length, curve_rows, classes) == (self.length, self.curve_rows, self.classes)

        if not is_same_shape:
            self.beginResetModel()
        self._model = model
        self._sections = sections
        self._starts = [0, *ends]
        self.length = length
        self.curve_rows = curve_rows
        self.classes = classes
        if not is_same_shape:
            self.endResetModel()
        elif length:
            self.dataChanged.emit(self.index(0, 0), self.index(length - 1, len(classes) - 1))

    def locate(self, row: int) -> tuple[Likelihood | None, int]:
        """Whose row it is, and which slot."""
        position = bisect_right(self._starts, row) - 1
        section = self._sections[position]
        return section.likelihood, section.slots[row - self._starts[position]]

    def heading(self, row: int) -> Heading:
        assert self._model
        likelihood, slot = self.locate(row)
        if likelihood is None:
            return Heading(_("Prior"), starts_group=True)
        starts_group = self._starts[bisect_right(self._starts, row) - 1] == row
        weight = self._model.weight_of(likelihood)
        return Heading(likelihood.name, _label(likelihood, slot), starts_group, weight=weight)

    def figure(self, row: int, class_index: int) -> Figure:
        assert self._model
        likelihood, slot = self.locate(row)
        name = self._model.classes[class_index]
        if likelihood is None:
            return factor_figure(self._model.prior.factors[class_index], f"P({name})")
        if slot == _NO_FACTOR:
            return Figure("–")
        if slot == _CURVES:
            return Figure(spoken=describe_curve(likelihood, class_index))
        return table_figure(likelihood.table_row(slot), class_index, name)


def _label(likelihood: Likelihood, slot: int) -> str:
    if slot == _NO_FACTOR:
        return _("no factor")
    if slot == _CURVES:
        return _("curves")
    row = likelihood.table_row(slot)
    return weighed(quoted(row.label) if row.subject is Subject.WORD else row.label, row.weight)


def _sections(model: Model, sought: str) -> list[_Section]:
    """A table whose name has the text is shown whole; of the others, the rows that have it."""
    pattern = re.compile(re.escape(tidy(sought)), re.IGNORECASE)
    sections = [_Section(None, [_PRIOR])] if pattern.search(_("Prior")) else []
    for each in model.tables:
        if not sought or pattern.search(tidy(each.name)):
            slots = _shown(each, each.slots) or [_NO_FACTOR]
            if has_curves(each):
                slots.append(_CURVES)
        else:
            slots = _shown(each, each.find(sought))
        if slots:
            sections.append(_Section(each, slots))
    return sections


def _shown(likelihood: Likelihood, slots: Rows) -> list[int]:
    shown: list[int] = (slots[:_TELLING_WORDS] if likelihood.is_ranked else slots).tolist()
    return shown
