"""Points and scorecards in words and figures, the same in the window, in reports and in the workbook."""

import math
from dataclasses import dataclass

from nbdesk.language import _
from nbdesk.language.numbers import plain
from nbdesk.language.phrases import quoted
from nbdesk.model.factors.factor import Points
from nbdesk.model.factors.line import Line
from nbdesk.model.factors.points import POINTS_PER_LOG, shifted
from nbdesk.model.likelihoods.likelihood import Likelihood
from nbdesk.model.model import Model
from nbdesk.model.working import Working
from nbdesk.table.cells import cell_text

_MANY_POINTS = 1e6
"""From here on, tenths of a point are not shown."""


def points_text(log: float) -> str:
    """+12.3 for a factor of e^0.853."""
    if log == -math.inf:
        return _("rules out")
    points = POINTS_PER_LOG * log
    size = abs(points)
    return signed(plain(size) if size >= _MANY_POINTS else f"{size:.1f}", points)


def signed(digits: str, number: float) -> str:
    if not digits.strip("0."):
        return "0"
    return ("−" if number < 0 else "+") + digits


def line_points_text(line: Line, class_index: int, for_class: int | None) -> str:
    """A line's points for a class.

    Of two classes only `for_class` shows any, unless the other is ruled out.
    """
    log = line.log(class_index)
    return points_text(log) if for_class in (None, class_index) or log == -math.inf else ""


def total_text(working: Working, name: str) -> str:
    return points_text(working.log_numerators[name])


def parts_text(line: Line, class_index: int) -> str:
    """How a number's points come about; empty where it has no slope."""
    factor = line.factors[class_index]
    if not (isinstance(factor, Points) and factor.slope_log):
        return ""
    return _("{of_range} for its range, and {of_slope} from the slope").format(
        of_range=points_text(factor.log - factor.slope_log), of_slope=points_text(factor.slope_log)
    )


def points_heading(classes: tuple[str, ...], for_class: int | None) -> str:
    """What the points mean."""
    if for_class is None:
        return _("The class with the most points wins. Ten points double the odds.")
    return _("Plus speaks for {name}, and minus for {other}. Ten points double the odds.").format(
        name=quoted(classes[for_class]), other=quoted(classes[1 - for_class])
    )


def strongest_first(model: Model) -> list[Likelihood]:
    """The model's tables. Those that have no strength from tuning come last, in their own order."""
    return sorted(model.tables, key=lambda table: -(model.strength_of(table) or 0))


@dataclass(frozen=True)
class SlopeRow:
    """A number gets these points for each `step` that it lies above the origin."""

    step: float
    origin: float
    least: float
    greatest: float
    points: list[float]

    @classmethod
    def of(cls, model: Model, table: Likelihood) -> "SlopeRow | None":
        slope = table.slope
        if slope is None or not slope.per_unit.any() or slope.least == slope.greatest:
            return None
        step = float(f"1e{math.floor(math.log10((slope.greatest - slope.least) / 2))}")
        points = shifted((POINTS_PER_LOG * step * slope.per_unit).tolist(), model.for_class)
        return cls(step, slope.origin, slope.least, slope.greatest, points)

    @property
    def label(self) -> str:
        return _("per {step} over {origin}").format(step=cell_text(self.step), origin=cell_text(self.origin))

    @property
    def remark(self) -> str:
        text = _(
            "On top of the range's points; below {origin} the sign turns. It stops at {least} and {greatest}."
        )
        return text.format(
            origin=cell_text(self.origin), least=cell_text(self.least), greatest=cell_text(self.greatest)
        )

    def text(self, class_index: int) -> str:
        return signed(plain(round(abs(self.points[class_index]), 3)), self.points[class_index])
