"""The rows among and below the data that are not data: totals and notes."""

import math
import re

import numpy as np

from nbdesk.sheets.likeness import Survey, is_figure
from nbdesk.table import Reading, Rows
from nbdesk.table.cells import tidy
from nbdesk.table.measures import measures_of

_SEARCHED_ROWS = 60
_LABEL_COLUMNS = 3
_SUBTOTAL = re.compile(r".{0,12}([小合总總共][计計]|汇总|subtotal|grandtotal)(\W.*|\d.*)?")
_SUMMARY = re.compile(
    r"(.{0,20}totals?|sum|average|mean|count|总和|总数|平均[值数]?|均值|gesamt|summe)(\W.*)?"
)
"""These can be values too, so they mark a total only where they stand once."""


def total_rows(survey: Survey, rows: Rows) -> Rows:
    """Rows that a word such as 合计 or Total labels, and that otherwise hold only figures."""
    found = set()
    is_body = np.zeros(len(survey.grid), bool)
    is_body[rows] = True
    for column in [column for column in survey.grid.columns if column.codes.any()][:_LABEL_COLUMNS]:
        counts = column.text_counts()
        for code, text in enumerate(column.texts.all):
            if len(text) > 30 or not re.search(r"(?i)[计計总均]|tot|sum|average|mean|count|gesamt", text):
                continue
            label = tidy(text).casefold().replace(" ", "")
            if _SUBTOTAL.fullmatch(label) or (_SUMMARY.fullmatch(label) and counts[code] == 1):
                for row in np.flatnonzero((column.codes == code) & is_body).tolist():
                    first, *others = filter(None, survey.grid.row(row))
                    if first != text or survey.typical == 1:
                        continue
                    is_last = row >= rows[-min(5, len(rows))]
                    if all(is_figure(cell) or cell in "-—–/" for cell in others) and (
                        is_last or _SUBTOTAL.fullmatch(label) or "total" in label
                    ):
                        found.add(row)
    return np.array(sorted(found), np.intp)


def is_unlabelled_total(survey: Survey, rows: Rows) -> bool:
    """Whether the last row leaves cells out and holds just the sums of the rows above it."""
    if len(rows) < 4 or survey.filled[rows[-1]] >= survey.typical:
        return False
    for column in survey.grid.columns:
        if column.codes[rows[-1]]:
            values = measures_of(column, Reading()).values[rows]
            if np.count_nonzero(values[:-1]) < 3 or not math.isclose(values[-1], np.nansum(values[:-1])):
                return False
    return True


def trailing_notes(survey: Survey, rows: Rows) -> int:
    """How many of the last rows are remarks: unlike the data, and set apart from it or too empty."""
    tail = [int(row) for row in rows[-_SEARCHED_ROWS:]][len(rows) <= _SEARCHED_ROWS :]
    for start, row in enumerate(tail):
        is_apart = row - rows[np.searchsorted(rows, row) - 1] > 1
        if all(_is_note(survey, later, is_apart) for later in reversed(tail[start:])):
            return len(tail) - start
    return 0


def _is_note(survey: Survey, row: int, is_apart: bool) -> bool:
    filled = survey.filled[row]
    if filled >= survey.typical and not (is_apart and survey.is_note(row)):
        return False
    likeness = survey.likeness(row, below=False)
    if is_apart and likeness.unlike:
        return not likeness.is_data and likeness.like < 2
    if likeness.like:
        return False
    if survey.is_wide(row):
        return survey.is_note(row)
    return bool(likeness.unlike or 3 * filled <= survey.typical or (is_apart and survey.is_note(row)))
