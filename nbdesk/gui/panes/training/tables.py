"""The prior and every column's probabilities or points, one below the other, as rows made on demand."""

import re
from bisect import bisect_right
from collections.abc import Mapping
from dataclasses import dataclass
from itertools import accumulate

from PySide6.QtCore import QObject, Qt

from nbdesk.gui.panes.training.curves import describe_curve, has_curves
from nbdesk.gui.widgets.figures.figure import (
    Figure,
    FigureModel,
    Heading,
    factor_figure,
    points_figure,
    table_figure,
)
from nbdesk.language import _
from nbdesk.language.phrases import quoted
from nbdesk.model.factors.line import Subject
from nbdesk.model.likelihoods.likelihood import Likelihood
from nbdesk.model.model import Model
from nbdesk.table.cells import tidy
from nbdesk.table.column import Rows
from nbdesk.wording.points import SlopeRow, strongest_first
from nbdesk.wording.working import card_label, line_label, weighed

# These stand in for a slot in the rows that are no part of a likelihood's table.
_PRIOR = -1
_NO_FACTOR = -2
_CURVES = -3
_SLOPE = -4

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
        self._search = ""
        self._sections: list[_Section] = []
        self._starts = [0]
        self.curve_rows: set[int] = set()

    def show(self, model: Model | None, search: str, classes: list[tuple[int, str]]) -> None:
        is_as_before = (
            model and self._model and model.settings is self._model.settings and search == self._search
        )
        unchanged = {each.likelihood: each for each in self._sections} if is_as_before else {}
        sections = _sections(model, search, unchanged) if model else []
        ends = list(accumulate(len(section.slots) for section in sections))
        length = ends[-1] if ends else 0
        curve_rows = {
            end - 1 for section, end in zip(sections, ends, strict=True) if section.slots[-1] == _CURVES
        }
        has_same_rows = length == self.length and curve_rows == self.curve_rows
        is_same_shape = has_same_rows and len(classes) == len(self.classes)
        has_other_classes = classes != self.classes

        if not is_same_shape:
            self.beginResetModel()
        self._model = model
        self._search = search
        self._sections = sections
        self._starts = [0, *ends]
        self.length = length
        self.curve_rows = curve_rows
        self.classes = classes
        self.all_classes = list(enumerate(model.classes)) if model else []
        if not is_same_shape:
            self.endResetModel()
        elif length:
            self.dataChanged.emit(self.index(0, 0), self.index(length - 1, len(classes) - 1))
            if has_other_classes:
                self.headerDataChanged.emit(Qt.Orientation.Horizontal, 0, len(classes) - 1)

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
        if _is_on_card(self._model, likelihood):
            return Heading(likelihood.name, _card_label(self._model, likelihood, slot), starts_group)
        weight = self._model.weight_of(likelihood)
        return Heading(likelihood.name, _label(likelihood, slot), starts_group, weight=weight)

    def condition(self, row: int) -> str:
        """What the training rows behind a row have in common."""
        assert self._model
        likelihood, slot = self.locate(row)
        if likelihood and _is_on_card(self._model, likelihood):
            return line_label(likelihood.line(slot))
        return likelihood.table_row(slot).condition if likelihood else ""

    def figure(self, row: int, class_index: int) -> Figure:
        figure = self._figure(row, class_index)
        return figure if self._model and self._model.rows else figure.without_rows()

    def _figure(self, row: int, class_index: int) -> Figure:
        assert self._model
        likelihood, slot = self.locate(row)
        name = self._model.classes[class_index]
        if _is_on_card(self._model, likelihood):
            return _card_figure(self._model, likelihood, slot, class_index)
        if likelihood is None:
            return factor_figure(self._model.prior.factors[class_index], f"P({name})")
        if slot == _NO_FACTOR:
            return Figure("–")
        if slot == _CURVES:
            return Figure(spoken=describe_curve(likelihood, class_index))
        return table_figure(likelihood.table_row(slot), class_index, name)


def _is_on_card(model: Model, likelihood: Likelihood | None) -> bool:
    """A column that has been made a curve since tuning keeps its plain table."""
    return model.is_scorecard and (likelihood is None or len(likelihood.line_slots) > 0)


def _card_label(model: Model, likelihood: Likelihood, slot: int) -> str:
    if slot == _SLOPE and (slope := SlopeRow.of(model, likelihood)):
        return slope.label
    return card_label(likelihood.line(slot))


def _card_figure(model: Model, likelihood: Likelihood | None, slot: int, class_index: int) -> Figure:
    if slot == _SLOPE and likelihood and (slope := SlopeRow.of(model, likelihood)):
        text = slope.text(class_index) if model.for_class in (None, class_index) else ""
        copied = ("", "", f"{slope.points[class_index]:.12g}")
        return Figure(text, tip=slope.remark, copied=copied, is_summed=True)
    return points_figure(model.card_line(likelihood, slot), class_index, model.for_class)


def _label(likelihood: Likelihood, slot: int) -> str:
    if slot == _NO_FACTOR:
        return _("no factor")
    if slot == _CURVES:
        return _("curves")
    row = likelihood.table_row(slot)
    return weighed(quoted(row.label) if row.subject is Subject.WORD else row.label, row.weight)


def _sections(model: Model, sought: str, unchanged: Mapping[Likelihood | None, _Section]) -> list[_Section]:
    pattern = re.compile(re.escape(tidy(sought)), re.IGNORECASE)
    sections = [_Section(None, [_PRIOR])] if pattern.search(_("Prior")) else []
    for each in strongest_first(model):
        section = unchanged.get(each) or _Section(each, _slots(model, each, sought, pattern))
        if section.slots:
            sections.append(section)
    return sections


def _slots(model: Model, likelihood: Likelihood, sought: str, pattern: re.Pattern[str]) -> list[int]:
    """A table whose name has the text is shown whole; of the others, the rows that have it."""
    if sought and not pattern.search(tidy(likelihood.name)):
        return _shown(likelihood, likelihood.find(sought))
    own = likelihood.line_slots if _is_on_card(model, likelihood) else likelihood.slots
    slots = _shown(likelihood, own) or [_NO_FACTOR]
    if SlopeRow.of(model, likelihood):
        slots.append(_SLOPE)
    if has_curves(likelihood):
        slots.append(_CURVES)
    return slots


def _shown(likelihood: Likelihood, slots: Rows) -> list[int]:
    shown: list[int] = (slots[:_TELLING_WORDS] if likelihood.is_ranked else slots).tolist()
    return shown
