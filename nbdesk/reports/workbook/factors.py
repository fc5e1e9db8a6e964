"""The formulas that turn each input into a factor per class."""

import math

from nbdesk.language import _
from nbdesk.model.likelihoods.discrete import BLANK, Discrete
from nbdesk.model.likelihoods.factors import LOG_ROOT_TWO_PI
from nbdesk.model.likelihoods.joined import Pair
from nbdesk.model.likelihoods.likelihood import Likelihood
from nbdesk.model.likelihoods.line import Line
from nbdesk.model.likelihoods.normal import Normal
from nbdesk.model.likelihoods.presence import Presence
from nbdesk.model.likelihoods.ranges import Ranges
from nbdesk.reports.workbook.inputs import write_input
from nbdesk.reports.workbook.page import (
    HEADER,
    INPUT,
    LEFT,
    NOTE,
    PRIOR,
    ZERO,
    Page,
    safe_exp,
)
from nbdesk.reports.workbook.tables import FIRST_CLASS, PRIOR_ROW, area, cell
from nbdesk.sheets.writing import write_text_cell


def write_factors(page: Page) -> None:
    for place in page.places:
        prior = cell(PRIOR_ROW, FIRST_CLASS + place, page.sheets.tables)
        _factor(page, PRIOR, place, f'IF({prior}=0,"{ZERO}",LN({prior}))', page.working.lines[0])
    for each, row in page.row_of.items():
        _column(page, each, row)


def _factor(page: Page, row: int, place: int, log_formula: str, line: Line | None) -> None:
    log = line.log(place) if line else None
    page.steps.write_formula(
        row,
        LEFT + place,
        f"={log_formula}",
        None,
        "" if log is None else ZERO if log == -math.inf else log,
    )
    step = cell(row, LEFT + place, page.steps)
    formula = f'=IF(ISNUMBER({step}),EXP(MAX({step},-700)),IF({step}="{ZERO}",0,""))'
    page.predict.write_formula(
        row, LEFT + place, formula, page.style["factor"], "" if log is None else safe_exp(log)
    )


def _column(page: Page, each: Likelihood, row: int) -> None:
    for sheet in (page.predict, page.steps):
        write_text_cell(sheet, row, 0, each.name + (" ✓" if isinstance(each, Presence) else ""))
    if page.input_row.get(each.name) == row:
        write_input(page, each, row)
    listing, line = page.sheets.listings.get(each), page.lines.get(each)
    if listing is None:
        page.predict.write_string(row, NOTE, _("no factor"), page.style["muted"])
        return
    tables, found, weight = page.sheets.tables, cell(row, NOTE), page.model.weight_of(each)
    times = "" if weight == 1 else f"{cell(row, page.weights, page.predict)}*"
    if times:
        page.predict.write_string(HEADER, page.weights, _("weight"), page.style["class"])
        page.predict.write_number(row, page.weights, weight)
    if isinstance(each, Normal):
        x = cell(row, INPUT)
        for place in page.places:
            mean, deviation = (cell(listing.first_row + down, FIRST_CLASS + place, tables) for down in (0, 1))
            log = f"-((({x}-{mean})/{deviation})^2)/2-LN({deviation})-{LOG_ROOT_TWO_PI!r}"
            _factor(page, row, place, f'IF(ISNUMBER({x}),{times}({log}),"")', line)
        return
    assert isinstance(each, Discrete)
    slot = each.slot_of(page.item)
    page.steps.write_formula(
        row,
        NOTE,
        f"={_row_formula(page, each)}",
        None,
        listing.rows.get(slot, -(slot == BLANK and not isinstance(each, Pair))),
    )
    for place in page.places:
        shares = area(0, FIRST_CLASS + place, page.sheets.last_row, FIRST_CLASS + place, tables)
        share = f"INDEX({shares},{found})"
        _factor(
            page, row, place, f'IF({_is_used(page, each)},IF({share}=0,"{ZERO}",{times}LN({share})),"")', line
        )


def _is_used(page: Page, each: Discrete) -> str:
    """A column's own table stands in only where its pair has no row."""
    pairs = [
        pair for pair in page.sheets.listings if isinstance(pair, Pair) and each in (pair.first, pair.second)
    ]
    found = f"{cell(page.row_of[each], NOTE)}>0"
    return f"AND({found},{cell(page.row_of[pairs[0]], NOTE)}<=0)" if pairs else found


def _row_formula(page: Page, each: Discrete) -> str:
    if isinstance(each, Pair):
        listing = page.sheets.listings[each]
        first, second = (cell(page.row_of[part], NOTE) for part in (each.first, each.second))
        return f'SUMPRODUCT(EXACT({listing.keys},{first}&" "&{second})*{listing.targets})'
    listing, value = page.sheets.listings[each], cell(page.input_row[each.name], INPUT)
    if isinstance(each, Presence):
        found = str(listing.rows.get(1, 0))
    elif isinstance(each, Ranges):
        found = f"IF(ISNUMBER({value}),INDEX({listing.targets},1+SUMPRODUCT(--({listing.keys}<{value}))),0)"
    else:
        found = f"SUMPRODUCT(EXACT({listing.keys},{value})*{listing.targets})"
    return f'IF({value}="",{listing.rows.get(BLANK, -1)},{found})'
