"""The formulas from the factors to the numerators, the posteriors and the class."""

import math

from nbdesk.language import _
from nbdesk.model.decision import Status
from nbdesk.reports.workbook.page import (
    CLASS,
    HEADER,
    INPUT,
    LEFT,
    LOG,
    NOTE,
    NUMERATOR,
    POSTERIOR,
    PRIOR,
    PROBABILITY,
    ZERO,
    Page,
    literal,
    safe_exp,
)
from nbdesk.reports.workbook.tables import area, cell
from nbdesk.wording.working import outcome_text


def write_answer(page: Page) -> None:
    predict, steps, working, style = page.predict, page.steps, page.working, page.style
    right, top = LEFT + len(page.class_indices) - 1, max(working.log_numerators.values())
    logs, names, posteriors = (area(row, LEFT, row, right, predict) for row in (LOG, HEADER, POSTERIOR))
    shares, chosen = (area(row, LEFT, row, right, steps) for row in (POSTERIOR, NUMERATOR))
    for place, name in enumerate(working.classes):
        position, log = LEFT + place, working.log_numerators[name]
        own, factors, is_possible = (
            cell(LOG, position, predict),
            area(PRIOR, position, page.last, position, steps),
            log > -math.inf,
        )
        predict.write_formula(
            LOG,
            position,
            f'=IF(SUMPRODUCT(--({factors}="{ZERO}"))>0,"",SUM({factors}))',
            style["log"],
            log if is_possible else "",
        )
        numerator = f'=IF(ISNUMBER({own}),IF(ABS({own})<700,EXP({own}),"e^"&ROUND({own},3)),0)'
        predict.write_formula(
            NUMERATOR,
            position,
            numerator,
            style["small"],
            safe_exp(log) if abs(log) < 700 or not is_possible else f"e^{log:.3f}",
        )
        steps.write_formula(
            POSTERIOR,
            position,
            f"=IF(ISNUMBER({own}),EXP(MAX({own}-MAX({logs}),-700)),0)",
            None,
            safe_exp(log - top) if is_possible else 0,
        )
        steps.write_formula(
            NUMERATOR, position, f"={_wins(page, place, own, logs)}", None, int(name in working.leaders)
        )
        posterior = f'=IF(COUNT({logs})=0,"",{cell(POSTERIOR, position, steps)}/SUM({shares}))'
        predict.write_formula(
            POSTERIOR,
            position,
            posterior,
            style["percent"],
            working.posteriors[name] if working.posteriors else "",
        )
    if page.model.threshold:
        _threshold_note(page, logs)
    tie, none = (literal(outcome_text(status, None)) for status in (Status.TIE, Status.ALL_ZERO))
    verdict = f"=IF(SUM({chosen})=1,INDEX({names},MATCH(1,{chosen},0)),IF(SUM({chosen})=0,{none},{tie}))"
    predict.write_formula(
        CLASS, INPUT, verdict, style["answer"], outcome_text(working.status, working.chosen)
    )
    share = working.posteriors[working.chosen] if working.posteriors and working.chosen else ""
    predict.write_formula(
        PROBABILITY,
        INPUT,
        f'=IF(SUM({chosen})=1,SUMPRODUCT({chosen},{posteriors}),"")',
        style["answer"],
        share,
    )


def _wins(page: Page, place: int, own: str, logs: str) -> str:
    if (threshold := page.model.threshold) is None:
        return _is_largest(page, own, logs)
    reaches = (
        f"{cell(POSTERIOR, LEFT + threshold.class_index, page.predict)}>={float(threshold.least)!r}-1E-13"
    )
    is_own = place == threshold.class_index
    return f"IF(COUNT({logs})=0,0,IF({reaches},{int(is_own)},{int(not is_own)}))"


def _is_largest(page: Page, own: str, logs: str) -> str:
    return f"IF(ISNUMBER({own}),IF(MAX({logs})-{own}<=1E-12*MAX(1,ABS({own})),1,0),0)"


def _threshold_note(page: Page, logs: str) -> None:
    said, steps = _("decided by the threshold"), page.steps
    agrees = "+".join(
        f"ABS({cell(NUMERATOR, position, steps)}-{_is_largest(page, cell(LOG, position), logs)})"
        for position in (LEFT, LEFT + 1)
    )
    formula = f'=IF({agrees}>0,{literal(said)},"")'
    page.predict.write_formula(CLASS, NOTE, formula, page.style["note"], said * page.working.by_threshold)
