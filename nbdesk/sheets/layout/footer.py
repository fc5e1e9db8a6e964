"""The rows among and below the data that are not data: totals and notes."""

import math
import re
from collections.abc import Iterator

import numpy as np

from nbdesk.sheets.layout.likeness import ENOUGH_ROWS, Survey, is_figure
from nbdesk.table import Reading, Rows
from nbdesk.table.cells import tidy
from nbdesk.table.measures import measures_of

_SEARCHED_ROWS = 60
_LABEL_COLUMNS = 3
_STATISTIC_ROWS = 8
"""An average or a maximum is looked for among this many last rows."""
_LONGEST_LABEL = 30
_LONGEST_BARE_LABEL = 6
"""A label this short, such as 合计, marks a total even beside words."""
_LEAST_SUMMED = 3
_ROUNDING_OF_MEAN = 0.02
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
    for row, text in _labelled_rows(survey, rows):
        first, *others = filter(None, survey.grid.row(row))
        if first != text or survey.typical == 1:
            continue
        has_figures = all(is_figure(cell) or cell in "-—–/" for cell in others)
        is_short = len(_label(text)) <= _LONGEST_BARE_LABEL
        if _names_statistic(text):
            if has_figures and row in rows[-_STATISTIC_ROWS:]:
                statistics.append(row)
        elif has_figures or (is_short and not survey.likeness(row, below=False).is_data):
            found.add(row)
    # A lone, full "Average" is more likely a grade beside Good and Poor, unless it is the average.
    if len(statistics) > 1 or found or any(_is_mean(survey, row, rows) for row in statistics):
        found.update(statistics)
    return np.array(sorted(found), np.intp)


def _labelled_rows(survey: Survey, rows: Rows) -> Iterator[tuple[int, str]]:
    """Those of the `rows` that have the label of a total in one of the first columns, each with its text."""
    is_body = np.zeros(len(survey.grid), bool)
    is_body[rows] = True
    for column in [column for column in survey.grid.columns if column.codes.any()][:_LABEL_COLUMNS]:
        counts = column.text_counts()
        # A range shares its texts with the whole sheet, and so has some that it does not use.
        for code in np.flatnonzero(counts).tolist():
            text = column.texts.all[code]
            if len(text) > _LONGEST_LABEL or not _MAY_BE_TOTAL.search(text):
                continue
            may_be_value = _names_statistic(text) or _TOTAL.fullmatch(_label(text))
            if _SUBTOTAL.fullmatch(_label(text)) or (may_be_value and counts[code] == 1):
                yield from ((row, text) for row in np.flatnonzero((column.codes == code) & is_body).tolist())


def _label(text: str) -> str:
    return tidy(text).casefold().replace(" ", "")


def _names_statistic(text: str) -> bool:
    return bool(_STATISTIC.fullmatch(_label(text)) or _CLASS_STATISTIC.search(text))


def _is_mean(survey: Survey, row: int, rows: Rows) -> bool:
    if survey.filled[row] < survey.typical or not survey.filled[row - 1]:
        return True
    columns = (measures_of(column, Reading()).values for column in survey.grid.columns)
    pairs = [(values[row], values[rows[rows != row]]) for values in columns if not np.isnan(values[row])]
    return all(
        np.isfinite(rest).any() and math.isclose(own, np.nanmean(rest), rel_tol=_ROUNDING_OF_MEAN)
        for own, rest in pairs
    )


def is_unlabelled_total(survey: Survey, rows: Rows) -> bool:
    """Whether the last row leaves cells out and holds just the sums of the rows above it."""
    if len(rows) <= _LEAST_SUMMED or survey.filled[rows[-1]] >= survey.typical:
        return False
    for column in survey.grid.columns:
        if column.codes[rows[-1]]:
            values = measures_of(column, Reading()).values[rows]
            is_sum = math.isclose(values[-1], np.nansum(values[:-1]))
            if np.count_nonzero(values[:-1]) < _LEAST_SUMMED or not is_sum:
                return False
    return True


def trailing_notes(survey: Survey, rows: Rows) -> int:
    """How many of the last rows are remarks: unlike the data, and set apart from it or too empty."""
    # The first row is never a note.
    tail = rows[1:][-_SEARCHED_ROWS:].tolist()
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
