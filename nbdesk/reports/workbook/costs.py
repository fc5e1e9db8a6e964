"""The Costs sheet, and the formulas from the posteriors to the decision of least expected cost."""

from typing import Any

from nbdesk.language import _
from nbdesk.model.decision import CostRule
from nbdesk.reports.workbook.page import CLASS, HEADER, INPUT, LEFT, POSTERIOR, PROBABILITY, Page
from nbdesk.reports.workbook.tables import area, cell
from nbdesk.sheets.writing import write_text_cell

_TITLES = 2
_FIRST = 3
"""Rows of Costs. Its classes stand in the same columns as on Predict."""
_NAME, _EXPECTED, _WINS = range(3)
_COST = PROBABILITY + 1
"""The row of Predict."""


def write_costs(page: Page, costs: CostRule) -> None:
    sheet = page.book.add_worksheet(_("Costs"))
    style = page.style
    working = page.working
    last = _FIRST + len(costs.names) - 1
    right = LEFT + len(costs.classes) - 1
    posteriors = area(POSTERIOR, LEFT, POSTERIOR, right, page.predict)
    all_expected = area(_FIRST, _EXPECTED, last, _EXPECTED)

    text = _("A decision's expected cost is the sum of its costs times the classes' posteriors.")
    sheet.write_string(0, 0, text, style["muted"])
    sheet.write_row(_TITLES, 0, [_("Decision"), _("Expected cost"), _("is chosen")], style["head"])
    for position, name in enumerate(costs.classes, LEFT):
        write_text_cell(sheet, _TITLES, position, name, style["class"])
    sheet.set_column(_NAME, right, 18)
    for row, (name, amounts) in enumerate(zip(costs.names, costs.matrix.tolist(), strict=True), _FIRST):
        write_text_cell(sheet, row, _NAME, name, style["bold"])
        sheet.write_row(row, LEFT, amounts, style["number"])
        formula = f'=IF(COUNT({posteriors})=0,"",SUMPRODUCT({area(row, LEFT, row, right)},{posteriors}))'
        expected = working.expected_costs[name] if working.expected_costs else ""
        sheet.write_formula(row, _EXPECTED, formula, style["log"], expected)
        own = cell(row, _EXPECTED)
        formula = f"=IF(ISNUMBER({own}),IF({own}-MIN({all_expected})<=1E-12*ABS({own}),1,0),0)"
        sheet.write_formula(row, _WINS, formula, None, int(name in working.leaders))
    _write_decision(page, sheet, last, right)


def _write_decision(page: Page, sheet: Any, last: int, right: int) -> None:
    working = page.working
    style = page.style["answer"]
    names, expected, wins = (area(_FIRST, each, last, each, sheet) for each in (_NAME, _EXPECTED, _WINS))
    page.write_verdict(names, wins)

    is_chosen = f"--EXACT({area(HEADER, LEFT, HEADER, right)},{cell(CLASS, INPUT)})"
    of_chosen = f"SUMPRODUCT({is_chosen},{area(POSTERIOR, LEFT, POSTERIOR, right)})"
    formula = f'=IF(SUM({wins})*SUMPRODUCT({is_chosen})=1,{of_chosen},"")'
    posterior = (
        working.posteriors[working.chosen_class] if working.posteriors and working.chosen_class else ""
    )
    page.predict.write_formula(PROBABILITY, INPUT, formula, style, posterior)

    page.predict.write_string(_COST, 0, _("Expected cost"), page.style["bold"])
    least = min(working.expected_costs.values()) if working.expected_costs else ""
    page.predict.write_formula(
        _COST, INPUT, f'=IF(SUM({wins})=0,"",MIN({expected}))', page.style["cost"], least
    )
