"""The working as a table: a row per factor, any total of points, the numerators and the posteriors."""

import math
from dataclasses import replace
from enum import Enum, auto

from PySide6.QtCore import QObject

from nbdesk.gui.widgets.figures.figure import (
    Figure,
    FigureModel,
    Heading,
    copied_number,
    factor_figure,
    points_figure,
)
from nbdesk.language import _
from nbdesk.language.numbers import plain
from nbdesk.model.factors.factor import Density, Points
from nbdesk.model.factors.line import Line, Subject
from nbdesk.model.working import Working
from nbdesk.wording.working import (
    exact_posterior_text,
    line_label,
    line_parts,
    numerator_decimal,
    posterior_text,
    short_numerator,
)

_IN_ORDER = 3
"""With more classes than this, the likeliest come first, where they are seen without scrolling."""


class _Step(Enum):
    """The rows after the lines."""

    POINTS = auto()
    NUMERATOR = auto()
    TOTAL = auto()
    POSTERIOR = auto()


class WorkingModel(FigureModel):
    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.working: Working | None = None
        self._is_given = False
        self._rows: list[Line | _Step] = []

    def show(self, working: Working | None, is_given: bool) -> None:
        self.beginResetModel()
        self._is_given = is_given
        self.working = working
        self.classes = []
        self._rows = []
        if working:
            index_of = {name: class_index for class_index, name in enumerate(working.classes)}
            names = working.classes if len(index_of) <= _IN_ORDER else working.ranked()
            self.classes = [(index_of[name], name) for name in names]
            if working.is_in_points and working.for_class:
                self.classes.reverse()
            steps = (step for step in _Step if working.is_in_points or step is not _Step.POINTS)
            self._rows = [*working.lines, *steps]
        self.length = len(self._rows)
        self.endResetModel()

    def line(self, row: int) -> Line | None:
        return line if isinstance(line := self._rows[row], Line) else None

    def heading(self, row: int) -> Heading:
        assert self.working
        is_in_points = self.working.is_in_points
        match self._rows[row]:
            case Line() as line:
                group, text = line_parts(line)
                sign = "+" if is_in_points else "×"
                return Heading(f"{sign} {group}" if row else group, text)
            case _Step.POINTS:
                return Heading("= " + _("total points"), starts_group=True, is_strong=True)
            case _Step.NUMERATOR if is_in_points:
                return Heading(_("numerator"), "2^(" + _("total ÷ 10") + ")", is_strong=True)
            case _Step.NUMERATOR:
                name = _("joint probability") if self._is_given else _("numerator")
                return Heading("= " + name, starts_group=True, is_strong=True)
            case _Step.TOTAL:
                return Heading("Σ " + (_("numerators") if is_in_points else _("total probability")))
        return Heading(_("posterior"), is_strong=True)

    def figure(self, row: int, class_index: int) -> Figure:
        working = self.working
        assert working
        name = working.classes[class_index]
        match self._rows[row]:
            case Line() as line if working.is_in_points:
                return replace(points_figure(line, class_index, working.for_class), decimal="")
            case Line() as line:
                return factor_figure(line.factors[class_index], _tip(line, class_index, name), line.power)
            case _Step.POINTS:
                total = Line(tuple(map(Points, working.log_numerators.values())))
                figure = points_figure(total, class_index, for_class=None)
                return replace(figure, tip=_("The sum of the points above, before rounding."), lean=None)
            case _Step.NUMERATOR:
                tip = _("The product of the factors above.")
                return _amount_figure(
                    working, name, _("Ten points double it.") if working.is_in_points else tip
                )
            case _Step.TOTAL:
                return _amount_figure(working, None, _("The sum of all the numerators."))
        return self._posterior_figure(working, name)

    def _posterior_figure(self, working: Working, name: str) -> Figure:
        share = working.posteriors[name] if working.posteriors else None
        return Figure(
            exact_posterior_text(working, name) if self._is_given else posterior_text(working, name),
            share=None if self._is_given else share,
            tip=_("The numerator divided by the total probability."),
            copied=("", "", f"{share or 0:.12g}"),
            is_summed=working.is_in_points,
        )


def _amount_figure(working: Working, name: str | None, tip: str) -> Figure:
    """A class's numerator or, for None, their total."""
    log = working.log_total if name is None else working.log_numerators[name]
    return Figure(
        short_numerator(working, name),
        numerator_decimal(working, name),
        tip=tip,
        is_zero=log == -math.inf,
        copied=("", "", copied_number(log)),
        is_summed=working.is_in_points,
    )


def _tip(line: Line, class_index: int, name: str) -> str:
    if line.column is None:
        return f"P({name})" if line.subject is Subject.VALUE else ""
    if isinstance(factor := line.factors[class_index], Density):
        return _(
            "The height at {x} of the normal curve with mean {mean} and standard deviation {deviation}."
        ).format(x=plain(factor.x, 8), mean=plain(factor.mean, 6), deviation=plain(factor.deviation, 6))
    return f"P({line_label(line)} | {name})"
