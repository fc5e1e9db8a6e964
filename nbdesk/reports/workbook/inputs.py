"""The yellow cells that the reader fills in, their tidied values on Steps, and the notes beside them."""

import math

from nbdesk.language import _
from nbdesk.model.factors.table_row import value_label
from nbdesk.model.likelihoods.likelihood import Likelihood
from nbdesk.model.statistics.counts import BLANK
from nbdesk.notices.notice import Severity
from nbdesk.notices.verdicts import outside_range, unseen_value
from nbdesk.reports.workbook.page import INPUT, NOTE, Page, literal
from nbdesk.reports.workbook.tables import NOT_FOUND, area, cell
from nbdesk.sheets.writing import write_text_cell
from nbdesk.table.column import Column
from nbdesk.table.measures import measures_of

_ANY_NUMBER = {"validate": "decimal", "criteria": "between", "minimum": -1e99, "maximum": 1e99}


def _write_text_input(page: Page, likelihood: Likelihood, text: str) -> None:
    row = page.row_of[likelihood]
    reading = page.model.settings.reading
    value = _tidied(page, row)
    key = text
    if reading.fold_case:
        value = f"LOWER({value})"
        key = text.lower()
    if reading.is_missing(text, likelihood.attribute.decimal_mark):
        key = ""
    _write_value(page, likelihood, value, key)
    _write_typed(page, likelihood, text, "text")


def write_choices_input(page: Page, likelihood: Likelihood, has_unseen: str) -> None:
    _write_text_input(page, likelihood, page.cells.get(likelihood.name, "").strip())
    _write_note(page, likelihood, f'IF({has_unseen},{literal(_unseen())},"")')


def write_value_input(page: Page, likelihood: Likelihood, text: str) -> None:
    row = page.row_of[likelihood]
    _write_text_input(page, likelihood, text)
    listing = page.sheets.listings.get(likelihood, {})
    if rows := [number - 1 for slot, number in listing.items() if slot != BLANK or page.offers_blank(row)]:
        choices = area(rows[0], 1, rows[-1], 1, page.sheets.tables)
        rule = {"validate": "list", "source": f"={choices}", "show_error": False}
        page.predict.data_validation(row, INPUT, row, INPUT, rule)
    _write_note(page, likelihood, _unseen_note(page, row))


def write_number_input(
    page: Page, likelihood: Likelihood, unit: str, bounds: tuple[float, float] | None = None
) -> None:
    """A number outside the `bounds` is pointed out; without them, one that has no row in the tables."""
    row = page.row_of[likelihood]
    shown = _number_or_text(page, likelihood, unit)
    _write_value(page, likelihood, cell(row, INPUT, page.predict), shown)
    _write_typed(page, likelihood, shown, "number")
    # Where blank is a value, the cell must also take the word for unknown, or for blank.
    rule = _ANY_NUMBER | {"error_type": "warning" if likelihood.method.blank_is_value else "stop"}
    if page.offers_blank(row):
        rule["input_message"] = _("A number, or {blank}").format(blank=value_label(None))
    page.predict.data_validation(row, INPUT, row, INPUT, rule)
    if unit and unit not in likelihood.name:
        write_text_cell(page.predict, row, 0, f"{likelihood.name} ({unit})")

    value = cell(row, INPUT, page.steps)
    note = _unseen_note(page, row)
    if bounds:
        least, greatest = bounds
        note = f'IF(OR({value}<{least:.17G},{value}>{greatest:.17G}),{literal(_outside())},"")'
    _write_note(page, likelihood, f'IF({value}="","",IF(ISNUMBER({value}),{note},{literal(_misfit())}))')


def is_unknown(page: Page, row: int) -> str:
    """The test for an unknown value, which differs from a blank where blank is a value."""
    if page.offers_blank(row):
        return f'{_tidied(page, row)}=""'
    return f"EXACT({_tidied(page, row)},{literal(_unknown())})"


def _number_or_text(page: Page, likelihood: Likelihood, unit: str) -> float | str:
    text = page.cells.get(likelihood.name, "")
    mark = likelihood.attribute.decimal_mark
    reading = page.model.settings.reading
    if reading.is_missing(text, mark):
        return ""
    number = float(measures_of(Column.of(likelihood.name, [text], mark), reading, unit).values[0])
    return text if math.isnan(number) else number


def _tidied(page: Page, row: int) -> str:
    typed = cell(row, INPUT, page.predict)
    return f'TRIM(SUBSTITUTE(SUBSTITUTE({typed}&"","\u3000"," "),"\xa0"," "))'


def _write_typed(page: Page, likelihood: Likelihood, shown: float | str, style_name: str) -> None:
    row = page.row_of[likelihood]
    style = page.style[style_name]
    if page.offers_blank(row):
        if shown == "" and likelihood.name in page.cells:
            shown = value_label(None)
    elif likelihood.method.blank_is_value and likelihood.name not in page.cells:
        shown = _unknown()
    if isinstance(shown, float):
        page.predict.write_number(row, INPUT, shown, style)
    elif shown:
        write_text_cell(page.predict, row, INPUT, shown, style)
    else:
        page.predict.write_blank(row, INPUT, None, style)


def _write_value(page: Page, likelihood: Likelihood, formula: str, result: float | str) -> None:
    """Writes the tidied input on Steps, or a blank if it is missing.

    That is decided before any change of case: NA is missing, and Na is sodium.
    """
    row = page.row_of[likelihood]
    tests = page.sheets.missing_tests(_tidied(page, row))
    if page.offers_blank(row):
        tests.append(f"EXACT({_tidied(page, row)},{literal(value_label(None))})")
    elif likelihood.method.blank_is_value:
        tests.append(is_unknown(page, row))
    page.steps.write_formula(row, INPUT, f'=IF(OR({",".join(tests)}),"",{formula})', None, result)


def _unseen_note(page: Page, row: int) -> str:
    return f'IF({cell(row, NOTE, page.steps)}={NOT_FOUND},{literal(_unseen())},"")'


def _write_note(page: Page, likelihood: Likelihood, formula: str) -> None:
    if likelihood not in page.sheets.listings:
        return
    notices = likelihood.explain(page.cells).notices if likelihood.name in page.cells else ()
    result = ""
    if any(notice.severity is Severity.ERROR for notice in notices):
        result = _misfit()
    elif any(notice.is_a(outside_range) for notice in notices):
        result = _outside()
    elif any(notice.is_a(unseen_value) for notice in notices):
        result = _unseen()
    page.predict.write_formula(page.row_of[likelihood], NOTE, f"={formula}", page.style["note"], result)


def _unknown() -> str:
    return f"({_('unknown')})"


def _unseen() -> str:
    return _("never seen: no factor")


def _misfit() -> str:
    return _("not a number: no factor")


def _outside() -> str:
    return _("outside the training range")
