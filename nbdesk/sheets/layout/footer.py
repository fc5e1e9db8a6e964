"""The rows among and below the data that are not data: totals and notes."""

import math
import re

import numpy as np

from nbdesk.sheets.layout.likeness import ENOUGH_ROWS, Survey, is_figure
from nbdesk.table import Reading, Rows
from nbdesk.table.cells import tidy
from nbdesk.table.measures import measures_of

_SEARCHED_ROWS = 60
_LABEL_COLUMNS = 3
_STATISTIC_ROWS = 8
"""An average or a maximum is looked for among this many last rows."""
_SUBTOTAL = re.compile(r".{0,12}([小合总總共][计計]|汇总|subtotal|grandtotal)(\W.*|\d.*)?")
_TOTAL = re.compile(r"(.{0,20}totals?|sum|总和|总数|gesamt|summe)(\W.*)?")
_STATISTIC = re.compile(
    r"(average|mean|median|count|max|min|maximum|minimum|std\.?(dev)?|stdev|sd|平均[值数]?|均值|最[大小]值|标准差)(\W.*)?"
)
_CLASS_STATISTIC = re.compile(r"(?i)\b(mean|variance|std|stdev)\b|(均值|方差|标准差)\W*$")
"""These three can be values as well, so they count only where they stand once, beside nothing but figures."""
_MAY_BE_TOTAL = re.compile(r"(?i)[计計总均最差]|tot|sum|ave|me[ad]|count|gesamt|m[ai][xn]|st?d|varia")


def total_rows(survey: Survey, rows: Rows) -> Rows:
    """Rows that start with a word such as 合计, Total or Average."""
    found: set[int] = set()
    statistics = []
    is_body = np.zeros(len(survey.grid), bool)
    is_body[rows] = True
    for column in [column for column in survey.grid.columns if column.codes.any()][:_LABEL_COLUMNS]:
        counts = column.text_counts()
        # A range shares its texts with the whole sheet, and so has some that it does not use.
        for code in np.flatnonzero(counts).tolist():
            text = column.texts.all[code]
            if len(text) > 30 or not _MAY_BE_TOTAL.search(text):
                continue
            label = tidy(text).casefold().replace(" ", "")
            is_plain = _SUBTOTAL.fullmatch(label)
            is_statistic = _STATISTIC.fullmatch(label) or _CLASS_STATISTIC.search(text)
            if not (is_plain or ((is_statistic or _TOTAL.fullmatch(label)) and counts[code] == 1)):
                continue
            for row in np.flatnonzero((column.codes == code) & is_body).tolist():
                first, *others = filter(None, survey.grid.row(row))
                if first != text or survey.typical == 1:
                    continue
                has_figures = all(is_figure(cell) or cell in "-—–/" for cell in others)
                if is_statistic:
                    if has_figures and row in rows[-_STATISTIC_ROWS:]:
                        statistics.append(row)
                elif has_figures or (len(label) <= 6 and not survey.likeness(row, False).is_data):
                    found.add(row)
    # A lone, full "Average" is more likely a grade beside Good and Poor, unless it is the average.
    if len(statistics) > 1 or found or any(_is_mean(survey, row, rows) for row in statistics):
        found.update(statistics)
    return np.array(sorted(found), np.intp)


def _is_mean(survey: Survey, row: int, rows: Rows) -> bool:
    if survey.filled[row] < survey.typical or not survey.filled[row - 1]:
        return True
    columns = (measures_of(column, Reading()).values for column in survey.grid.columns)
    pairs = [(values[row], values[rows[rows != row]]) for values in columns if not np.isnan(values[row])]
    return all(
        np.isfinite(rest).any() and math.isclose(own, np.nanmean(rest), rel_tol=0.02) for own, rest in pairs
    )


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
    is_odd = likeness.unlike or 3 * filled <= survey.typical
    return bool(
        (is_odd and (is_apart or len(survey.rows) >= ENOUGH_ROWS))
        or (survey.is_note(row) and (is_odd or is_apart))
    )
