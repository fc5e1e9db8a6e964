"""A working as rows of figures: one per factor, any total of points, the numerators and the posteriors."""

import math
from dataclasses import replace
from enum import Enum, auto

from nbdesk.gui.widgets.figures.figure import Figure, Heading, copied_number, factor_figure, points_figure
from nbdesk.gui.widgets.figures.stage import Stage
from nbdesk.language import _
from nbdesk.language.numbers import plain
from nbdesk.model.factors.factor import Density, Points
from nbdesk.model.factors.line import Line, Subject
from nbdesk.model.model import Model
from nbdesk.model.working import Working
from nbdesk.wording.numerators import numerators_alike, with_total
from nbdesk.wording.working import exact_posterior_text, line_label, line_parts, posterior_text


class Step(Enum):
    """The rows after the lines."""

    POINTS = auto()
    NUMERATOR = auto()
    TOTAL = auto()
    POSTERIOR = auto()


Row = Line | Step
_DUE = {
    Step.POINTS: Stage.NUMERATORS,
    Step.NUMERATOR: Stage.NUMERATORS,
    Step.TOTAL: Stage.VERDICT,
    Step.POSTERIOR: Stage.VERDICT,
}


class WorkingRows:
    def __init__(self, working: Working, classes: list[tuple[int, str]], model: Model, stage: Stage) -> None:
        """It has the rows up to that `stage`. The numerators of `classes` are written alike."""
        self.working = working
        self.classes = classes
        self._is_given = model.settings.is_typed
        self._has_rows = model.rows is not None
        self.lines = {Stage.NOTHING: (), Stage.PRIORS: working.lines[:1]}.get(stage, working.lines)
        steps = [step for step in Step if working.is_in_points or step is not Step.POINTS]
        self.steps = [step for step in steps if stage >= _DUE[step]]
        self._written = with_total(working, [name for _class_index, name in classes])

    @property
    def columns_needed(self) -> int:
        """Of a scorecard's two classes only the first has points, unless the other is ruled out."""
        working = self.working
        is_for_one_class = working.is_in_points and working.for_class is not None
        if is_for_one_class and min(working.log_numerators.values()) > -math.inf:
            return 1
        return len(self.classes)

    def heading(self, row: Row) -> Heading:
        is_in_points = self.working.is_in_points
        match row:
            case Line() as line:
                sign = "+" if is_in_points else "×"
                return Heading(*line_parts(line), sign="" if line is self.lines[0] else sign)
            case Step.POINTS:
                return Heading(_("total points"), starts_group=True, is_strong=True, sign="=")
            case Step.NUMERATOR if is_in_points:
                return Heading(_("numerator"), "2^(" + _("total ÷ 10") + ")", is_strong=True)
            case Step.NUMERATOR:
                name = _("joint probability") if self._is_given else _("numerator")
                return Heading(name, starts_group=True, is_strong=True, sign="=")
            case Step.TOTAL:
                return Heading(_("numerators") if is_in_points else _("total probability"), sign="Σ")
        return Heading(_("posterior"), is_strong=True)

    def figure(self, row: Row, class_index: int) -> Figure:
        working = self.working
        name = working.classes[class_index]
        match row:
            case Line() as line if working.is_in_points:
                return replace(points_figure(line, class_index, working.for_class), decimal="")
            case Line() as line:
                figure = factor_figure(line.factors[class_index], _tip(line, class_index, name), line.power)
                # The probability tables and the answer have the bars.
                figure = replace(figure, share=None)
                return figure if self._has_rows else figure.without_rows()
            case Step.POINTS:
                total = Line(tuple(map(Points, working.log_numerators.values())))
                figure = points_figure(total, class_index, for_class=None)
                return replace(figure, tip=_("The sum of the points above, before rounding."), lean=None)
            case Step.NUMERATOR if working.is_in_points:
                return self._amount(name, _("Ten points double it. It comes from the total before rounding."))
            case Step.NUMERATOR:
                return self._amount(name, _("The product of the factors above."))
            case Step.TOTAL:
                return self._amount(None, _("The sum of all the numerators."))
        return self._posterior(name)

    def _amount(self, name: str | None, tip: str) -> Figure:
        """A class's numerator or, for None, their total."""
        working = self.working
        exact, log = working.amount(name)
        if name not in self._written:
            # A class that is not shown is still copied.
            self._written[name] = numerators_alike(working, [name])[0]
        written = self._written[name]
        return Figure(
            written.text,
            written.decimal,
            tip=tip if written.is_exact or exact is None else f"{tip}\n= {exact}",
            is_zero=log == -math.inf,
            copied=("", "", copied_number(log)),
            is_summed=working.is_in_points,
        )

    def _posterior(self, name: str) -> Figure:
        working = self.working
        share = working.posteriors[name] if working.posteriors else None
        return Figure(
            exact_posterior_text(working, name) if self._is_given else posterior_text(working, name),
            tip=_("The numerator divided by the total probability."),
            copied=("", "", f"{share or 0:.12g}"),
            is_summed=working.is_in_points,
        )


def _tip(line: Line, class_index: int, name: str) -> str:
    if line.column is None:
        return f"P({name})" if line.subject is Subject.VALUE else ""
    if isinstance(factor := line.factors[class_index], Density):
        return _(
            "The probability density at {x}: the height of the normal curve with mean {mean} and standard "
            "deviation {deviation}."
        ).format(x=plain(factor.x, 8), mean=plain(factor.mean, 6), deviation=plain(factor.deviation, 6))
    return f"P({line_label(line)} | {name})"
