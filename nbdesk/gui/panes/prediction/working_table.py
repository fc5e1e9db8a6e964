"""The working as a table: a row per factor, then the numerators, their sum and the posteriors."""

import math

from PySide6.QtCore import QObject

from nbdesk.gui.widgets.figures import Figure, FigureModel, Heading, copied_number, factor_figure
from nbdesk.language import _
from nbdesk.language.numbers import plain
from nbdesk.model.factors.factor import Density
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


class WorkingModel(FigureModel):
    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.working: Working | None = None
        self._is_given = False

    def show(self, working: Working | None, is_given: bool) -> None:
        self.beginResetModel()
        self._is_given = is_given
        self.working = working
        self.classes = []
        self.length = 0
        if working:
            index_of = {name: class_index for class_index, name in enumerate(working.classes)}
            names = working.classes if len(index_of) <= _IN_ORDER else working.ranked()
            self.classes = [(index_of[name], name) for name in names]
            self.length = len(working.lines) + 3
        self.endResetModel()

    def line(self, row: int) -> Line | None:
        return self.working.lines[row] if self.working and row < len(self.working.lines) else None

    def heading(self, row: int) -> Heading:
        if (line := self.line(row)) is None:
            step = row - self.length + 3
            return Heading(
                [
                    "= " + (_("joint probability") if self._is_given else _("numerator")),
                    "Σ " + _("total probability"),
                    _("posterior"),
                ][step],
                "",
                not step,
                step != 1,
            )
        group, text = line_parts(line)
        return Heading(f"× {group}" if row else group, text)

    def figure(self, row: int, class_index: int) -> Figure:
        working = self.working
        assert working
        name = working.classes[class_index]
        if line := self.line(row):
            return factor_figure(line.factors[class_index], _tip(line, class_index, name), line.power)
        if row == self.length - 1:
            share = working.posteriors[name] if working.posteriors else None
            tip = _("The numerator divided by the total probability.")
            text = exact_posterior_text(working, name) if self._is_given else posterior_text(working, name)
            return Figure(
                text, share=None if self._is_given else share, tip=tip, copied=("", "", f"{share or 0:.12g}")
            )
        whose = name if row == self.length - 3 else None
        log = working.log_total if whose is None else working.log_numerators[name]
        tip = _("The sum of all the numerators.") if whose is None else _("The product of the factors above.")
        text = short_numerator(working, whose)
        decimal = numerator_decimal(working, whose)
        return Figure(text, decimal, None, tip, log == -math.inf, copied=("", "", copied_number(log)))


def _tip(line: Line, class_index: int, name: str) -> str:
    if line.column is None:
        return f"P({name})" if line.subject is Subject.VALUE else ""
    if isinstance(factor := line.factors[class_index], Density):
        return _(
            "The height at {x} of the normal curve with mean {mean} and standard deviation {deviation}."
        ).format(x=plain(factor.x, 8), mean=plain(factor.mean, 6), deviation=plain(factor.deviation, 6))
    return f"P({line_label(line)} | {name})"
