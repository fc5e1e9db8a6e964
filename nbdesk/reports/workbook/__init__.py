"""The model as a workbook that classifies by itself, with formulas no newer than Excel 2007.

Predict has the inputs and the answer. Steps turns each input into a row of the tables and each
factor into its logarithm; adding those is what keeps a wide table from underflowing. A scorecard
has points in place of both. Values are compared with EXACT, since MATCH and COUNTIF would take <0
or a* for a pattern. Each formula is stored with its result, which is all that Excel's Protected
View shows.
"""

from pathlib import Path

from nbdesk.model.model import Model
from nbdesk.notices import Refusal
from nbdesk.notices.files import model_too_large_for_excel, text_in_workbook
from nbdesk.reports.workbook.answer import write_answer
from nbdesk.reports.workbook.columns import has_formulas, write_column
from nbdesk.reports.workbook.factors import write_prior
from nbdesk.reports.workbook.page import Page
from nbdesk.sheets.writing import EXCEL_ROWS, new_workbook
from nbdesk.table import Item


def check_fits_workbook(model: Model) -> None:
    if texts := [each.name for each in model.tables if not has_formulas(each)]:
        raise Refusal(text_in_workbook(columns=texts))
    # The look-up sheet has about three spellings of each value.
    if 3 * sum(len(each.slots) for each in model.tables) >= EXCEL_ROWS:
        raise Refusal(model_too_large_for_excel())


def write_living_workbook(model: Model, item: Item, path: Path) -> None:
    check_fits_workbook(model)
    with new_workbook(path) as book:
        page = Page(book, model, item)
        page.write_labels()
        write_prior(page)
        for likelihood in model.tables:
            write_column(page, likelihood)
        write_answer(page)
        for sheet in book.worksheets():
            # Without a password: this is against stray typing, and anyone may lift it.
            sheet.protect(options={"format_columns": True, "format_rows": True})
