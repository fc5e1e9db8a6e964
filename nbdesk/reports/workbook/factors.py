"""The cells of one factor: its logarithm, its value and its weight."""

import math

from nbdesk.language import _
from nbdesk.model.factors.line import Line
from nbdesk.reports.workbook.page import (
    HEADER,
    LEFT,
    PRIOR,
    ZERO,
    Page,
    safe_exp,
)
from nbdesk.reports.workbook.tables import FIRST_CLASS, PRIOR_ROW, cell


def write_prior(page: Page) -> None:
    for class_index in page.class_indices:
        prior = cell(PRIOR_ROW, FIRST_CLASS + class_index, page.sheets.tables)
        write_factor(page, PRIOR, class_index, f'IF({prior}=0,"{ZERO}",LN({prior}))', [page.model.prior])


def write_factor(page: Page, row: int, class_index: int, log_formula: str, lines: list[Line]) -> None:
    """Its logarithm on Steps, and the factor itself on Predict. The item has those `lines` there."""
    log: float | str = ""
    factor: float | str = ""
    if lines:
        log = sum(line.log(class_index) for line in lines)
        factor = safe_exp(log)
    position = LEFT + class_index
    page.steps.write_formula(row, position, f"={log_formula}", None, ZERO if log == -math.inf else log)
    step = cell(row, position, page.steps)
    formula = f'=IF(ISNUMBER({step}),EXP(MAX({step},-700)),IF({step}="{ZERO}",0,""))'
    page.predict.write_formula(row, position, formula, page.style["factor"], factor)


def write_weight(page: Page, row: int, weight: float) -> str:
    """Returns what to put before a logarithm to weigh it."""
    if weight == 1:
        return ""
    page.predict.write_string(HEADER, page.weights, _("weight"), page.style["class"])
    page.predict.write_number(row, page.weights, weight)
    return f"{cell(row, page.weights, page.predict)}*"
