"""The cells of one factor: its logarithm and its value, or its points; and its weight."""

import math
from collections.abc import Sequence

from nbdesk.language import _
from nbdesk.model.factors.line import Line
from nbdesk.model.factors.points import points_of
from nbdesk.reports.workbook.page import (
    HEADER,
    LARGEST_LOG,
    LEFT,
    PRIOR,
    Page,
    literal,
    safe_exp,
)
from nbdesk.reports.workbook.tables import FIRST_CLASS, PRIOR_ROW, ZERO, area, cell
from nbdesk.wording.points import points_text


def write_prior(page: Page) -> None:
    is_points = page.model.is_scorecard
    for class_index in page.class_indices:
        prior = cell(PRIOR_ROW, FIRST_CLASS + class_index, page.sheets.tables)
        formula = prior if is_points else f'IF({prior}=0,"{ZERO}",LN({prior}))'
        write_factor(page, PRIOR, class_index, formula, [page.working.lines[0]])


def write_factor(page: Page, row: int, class_index: int, formula: str, lines: Sequence[Line]) -> None:
    """Writes the logarithm or points on Steps, and the factor or shifted points on Predict.

    `lines` are the item's own, which give the results that are stored with the formulas.
    """
    position = LEFT + class_index
    log = sum(line.log(class_index) for line in lines)
    amount = page.per_log * log if log > -math.inf else ZERO
    page.steps.write_formula(row, position, f"={formula}", None, amount if lines else "")
    if page.model.is_scorecard:
        _write_points(page, row, class_index, lines)
        return
    step = cell(row, position, page.steps)
    factor = f'=IF(ISNUMBER({step}),EXP(MAX({step},-{LARGEST_LOG})),IF({step}="{ZERO}",0,""))'
    page.predict.write_formula(row, position, factor, page.style["factor"], safe_exp(log) if lines else "")


def _write_points(page: Page, row: int, class_index: int, lines: Sequence[Line]) -> None:
    """Shifted as in the window. The tables' points already are, but those of a curve are not."""
    for_class = page.model.for_class
    step = cell(row, LEFT + class_index, page.steps)
    steps = area(row, LEFT, row, LEFT + len(page.class_indices) - 1, page.steps)
    level = f"AVERAGE({steps})"
    if for_class is not None:
        level = f"IF(COUNT({steps})=2,{cell(row, LEFT + 1 - for_class, page.steps)},{level})"
    rules_out = points_text(-math.inf)
    formula = f'=IF(ISNUMBER({step}),{step}-{level},IF({step}="{ZERO}",{literal(rules_out)},""))'

    points = sum(points_of(line, for_class)[class_index] for line in lines)
    result = points if points > -math.inf else rules_out
    page.predict.write_formula(
        row, LEFT + class_index, formula, page.style["points"], result if lines else ""
    )


def write_weight(page: Page, row: int, weight: float) -> str:
    """Returns what to put before a logarithm to weigh it."""
    if weight == 1:
        return ""
    page.predict.write_string(HEADER, page.weights, _("weight"), page.style["class"])
    page.predict.write_number(row, page.weights, weight)
    return f"{cell(row, page.weights, page.predict)}*"
