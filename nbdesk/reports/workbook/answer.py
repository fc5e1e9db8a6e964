"""The formulas from the factors to the numerators, the posteriors and the class."""

import math
from typing import Any

from nbdesk.language import _
from nbdesk.model.decision import CostRule
from nbdesk.reports.workbook.costs import write_costs
from nbdesk.reports.workbook.page import (
    CLASS,
    HEADER,
    INPUT,
    LARGEST_LOG,
    LEFT,
    LOG,
    NOTE,
    NUMERATOR,
    POSTERIOR,
    PRIOR,
    PROBABILITY,
    Page,
    literal,
    safe_exp,
)
from nbdesk.reports.workbook.tables import ZERO, area, cell


def write_answer(page: Page) -> None:
    for class_index in page.class_indices:
        _write_numerator(page, class_index)
        _write_posterior(page, class_index)
    if isinstance(rule := page.model.rule, CostRule):
        write_costs(page, rule)
    else:
        _write_verdict(page)
    if page.model.threshold:
        _threshold_note(page, _all_classes(page, LOG, page.predict))


def _all_classes(page: Page, row: int, sheet: Any) -> str:
    return area(row, LEFT, row, LEFT + len(page.class_indices) - 1, sheet)


def _write_numerator(page: Page, class_index: int) -> None:
    position = LEFT + class_index
    log = page.working.log_numerators[page.model.classes[class_index]]
    is_possible = log > -math.inf
    factors = area(PRIOR, position, page.last, position, page.steps)
    added = area(PRIOR, position, page.last, position) if page.model.is_scorecard else factors
    formula = f'=IF(SUMPRODUCT(--({factors}="{ZERO}"))>0,"",SUM({added}))'
    style = page.style["total" if page.model.is_scorecard else "log"]
    page.predict.write_formula(LOG, position, formula, style, page.per_log * log if is_possible else "")

    own = cell(LOG, position, page.predict)
    own_log = page.as_log(own)
    formula = (
        f'=IF(ISNUMBER({own}),IF(ABS({own_log})<{LARGEST_LOG},EXP({own_log}),"e^"&ROUND({own_log},3)),0)'
    )
    is_beyond_floats = is_possible and abs(log) >= LARGEST_LOG
    numerator = f"e^{log:.3f}" if is_beyond_floats else safe_exp(log)
    page.predict.write_formula(NUMERATOR, position, formula, page.style["small"], numerator)


def _write_posterior(page: Page, class_index: int) -> None:
    """On Steps, the numerator as a share of the largest and whether the class wins; then the posterior."""
    working = page.working
    name = working.classes[class_index]
    position = LEFT + class_index
    own = cell(LOG, position, page.predict)
    logs = _all_classes(page, LOG, page.predict)

    log = working.log_numerators[name]
    share = safe_exp(log - max(working.log_numerators.values())) if log > -math.inf else 0
    behind = page.as_log(f"{own}-MAX({logs})")
    formula = f"=IF(ISNUMBER({own}),EXP(MAX({behind},-{LARGEST_LOG})),0)"
    page.steps.write_formula(POSTERIOR, position, formula, None, share)
    if not working.costs:
        wins = _wins(page, class_index, own, logs)
        page.steps.write_formula(NUMERATOR, position, f"={wins}", None, int(name in working.leaders))

    shares = _all_classes(page, POSTERIOR, page.steps)
    formula = f'=IF(COUNT({logs})=0,"",{cell(POSTERIOR, position, page.steps)}/SUM({shares}))'
    posterior = working.posteriors[name] if working.posteriors else ""
    page.predict.write_formula(POSTERIOR, position, formula, page.style["percent"], posterior)


def _write_verdict(page: Page) -> None:
    working = page.working
    style = page.style["answer"]
    wins = _all_classes(page, NUMERATOR, page.steps)
    page.write_verdict(_all_classes(page, HEADER, page.predict), wins)

    posteriors = _all_classes(page, POSTERIOR, page.predict)
    formula = f'=IF(SUM({wins})=1,SUMPRODUCT({wins},{posteriors}),"")'
    posterior = working.posteriors[working.chosen] if working.posteriors and working.chosen else ""
    page.predict.write_formula(PROBABILITY, INPUT, formula, style, posterior)


def _wins(page: Page, class_index: int, own: str, logs: str) -> str:
    if (threshold := page.model.threshold) is None:
        return _is_largest(page, own, logs)
    reaches = (
        f"{cell(POSTERIOR, LEFT + threshold.class_index, page.predict)}>={float(threshold.least)!r}-1E-13"
    )
    is_own = class_index == threshold.class_index
    return f"IF(COUNT({logs})=0,0,IF({reaches},{int(is_own)},{int(not is_own)}))"


def _is_largest(page: Page, own: str, logs: str) -> str:
    return f"IF(ISNUMBER({own}),IF(MAX({logs})-{own}<=1E-12*MAX(1,ABS({own})),1,0),0)"


def _threshold_note(page: Page, logs: str) -> None:
    said = _("decided by the threshold")
    steps = page.steps
    agrees = "+".join(
        f"ABS({cell(NUMERATOR, position, steps)}-{_is_largest(page, cell(LOG, position), logs)})"
        for position in (LEFT, LEFT + 1)
    )
    formula = f'=IF({agrees}>0,{literal(said)},"")'
    page.predict.write_formula(
        CLASS, NOTE, formula, page.style["note"], said if page.working.by_threshold else ""
    )
