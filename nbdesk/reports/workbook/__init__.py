"""The model as a workbook that classifies by itself, with formulas no newer than Excel 2007.

Predict has the inputs and the answer. Steps turns each input into a row of the tables and each
factor into its logarithm; adding those is what keeps a wide table from underflowing. Values are
compared with EXACT, since MATCH and COUNTIF would take <0 or a* for a pattern. Each formula is
stored with its result, which is all that Excel's Protected View shows.
"""

from pathlib import Path

from nbdesk.model.likelihoods.discrete import Discrete
from nbdesk.model.likelihoods.text.likelihood import Text
from nbdesk.model.model import Model
from nbdesk.notices import Refusal
from nbdesk.notices.files import model_too_large_for_excel, text_in_workbook
from nbdesk.reports.workbook.answer import write_answer
from nbdesk.reports.workbook.factors import write_factors
from nbdesk.reports.workbook.page import Page
from nbdesk.sheets.writing import EXCEL_ROWS, new_workbook
from nbdesk.table import Item


def check_fits_workbook(model: Model) -> None:
    if texts := [each.name for each in model.tables if isinstance(each, Text)]:
        raise Refusal(text_in_workbook(columns=texts))
    if 3 * sum(len(each.slots) for each in model.tables if isinstance(each, Discrete)) >= EXCEL_ROWS:
        raise Refusal(model_too_large_for_excel())


def write_living_workbook(model: Model, item: Item, path: Path) -> None:
    check_fits_workbook(model)
    with new_workbook(path) as book:
        page = Page(book, model, item)
        page.write_labels()
        write_factors(page)
        write_answer(page)
