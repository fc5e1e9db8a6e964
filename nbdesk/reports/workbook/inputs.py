"""The cells that the reader fills in."""

import math

from nbdesk.language import _
from nbdesk.model.likelihoods.discrete import BLANK, Discrete
from nbdesk.model.likelihoods.likelihood import Likelihood
from nbdesk.model.likelihoods.normal import Normal
from nbdesk.model.likelihoods.ranges import Ranges
from nbdesk.notices import Severity
from nbdesk.notices.verdicts import outside_range
from nbdesk.reports.workbook.page import (
    INPUT,
    NOTE,
    Page,
    literal,
)
from nbdesk.reports.workbook.tables import area, cell
from nbdesk.sheets.writing import write_text_cell
from nbdesk.table import Column
from nbdesk.table.measures import measures_of
from nbdesk.wording.working import slot_label


def write_input(page: Page, each: Likelihood, row: int) -> None:
    """The yellow cell, its tidied value on Steps, and a note when it adds no factor."""
    predict, text, reading = page.predict, page.item[each.name], page.model.settings.reading
    typed, value, listing = (
        cell(row, INPUT, predict),
        cell(row, INPUT, page.steps),
        page.sheets.listings.get(each),
    )
    tidied = f'TRIM(SUBSTITUTE(SUBSTITUTE({typed}&"","\u3000"," "),"\xa0"," "))'
    notes = each.explain(page.item).notices
    unseen, misfit, outside = (
        _("never seen: no factor"),
        _("not a number: no factor"),
        _("outside the training range"),
    )
    note = f'IF({cell(row, NOTE, page.steps)}=0,{literal(unseen)},"")'
    if isinstance(each, Normal | Ranges):
        x = float(measures_of(Column.of(each.name, [text], each.decimal_mark), reading, each.unit).values[0])
        shown: str | float = x if not math.isnan(x) else "" if reading.is_missing(text) else text
        is_missing = ",".join(
            f"EXACT({tidied},{literal(word)})" for word in ("", *reading.missing_words[:20])
        )
        page.steps.write_formula(row, INPUT, f'=IF(OR({is_missing}),"",{typed})', None, shown)
        rule = {"validate": "decimal", "criteria": "between", "minimum": -1e99, "maximum": 1e99}
        if isinstance(each, Normal) and listing:
            note = f'IF(OR({value}<{each.least:.17G},{value}>{each.greatest:.17G}),{literal(outside)},"")'
        note = f'IF({value}="","",IF(ISNUMBER({value}),{note},{literal(misfit)}))'
        if each.unit and each.unit not in each.name:
            write_text_cell(predict, row, 0, f"{each.name} ({each.unit})")
    else:
        assert isinstance(each, Discrete)
        slot = each.slot_of(page.item)
        shown = slot_label(each, slot) if slot != BLANK and each.seen[slot] else text.strip()
        formula, key = (f"LOWER({tidied})", shown.lower()) if reading.fold_case else (tidied, shown)
        page.steps.write_formula(row, INPUT, f"={formula}", None, key)
        rows = [number - 1 for own, number in listing.rows.items() if own != BLANK] if listing else []
        rule = (
            {
                "validate": "list",
                "source": "=" + area(rows[0], 1, rows[-1], 1, page.sheets.tables),
                "show_error": False,
            }
            if rows
            else {}
        )
    style = page.style["number" if isinstance(each, Normal | Ranges) else "text"]
    if isinstance(shown, float) or not shown:
        predict.write(row, INPUT, None if shown == "" else shown, style)
    else:
        write_text_cell(predict, row, INPUT, shown, style)
    if rule:
        predict.data_validation(row, INPUT, row, INPUT, rule)
    said = unseen if notes else ""
    if any(each.severity is Severity.ERROR for each in notes):
        said = misfit
    elif any(each.is_a(outside_range) for each in notes):
        said = outside
    if listing:
        predict.write_formula(row, NOTE, f"={note}", page.style["note"], said)
