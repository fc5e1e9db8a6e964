"""The cases that each row of a frequency table stands for."""

import numpy as np

from nbdesk.notices import Notice, Refusal
from nbdesk.notices.training import bad_count, blank_counts, too_many_cases
from nbdesk.table import Column, Reading, Rows, limits
from nbdesk.table.column import Floats, Mask
from nbdesk.table.measures import measures_of

_DASHES = ("-", "–", "—")


def counts_in(column: Column, reading: Reading) -> tuple[Floats, Mask]:
    """Each cell's count, NaN for none, and which cells are no count. A dash is how tables write 0."""
    measures = measures_of(column, reading)
    is_dash = np.zeros(len(column), bool)
    is_dash[measures.misfit_rows] = [text in _DASHES for text in column.cells(measures.misfit_rows)]
    counts = np.where(is_dash, 0, measures.values)
    is_bad = (measures.misfits & ~is_dash) | (counts < 0) | (counts % 1 > 0)
    return counts, is_bad | (measures.unit == "%")


def cases_in(column: Column, reading: Reading, has_class: Mask) -> Rows:
    """A row without a class or a count stands for none. Refuses a count that is not a whole number."""
    counts, is_bad = counts_in(column, reading)
    counts = np.where(has_class, np.nan_to_num(counts), 0)
    is_bad &= has_class
    if is_bad.any():
        row = int(is_bad.argmax())
        raise Refusal(bad_count(column=column.name, row=row, value=column.text(row)))
    if counts.sum() > limits.CASES:
        raise Refusal(too_many_cases(column=column.name, limit=limits.CASES))
    return counts.astype(np.intp)


def blank_count_notices(column: Column, reading: Reading, uncounted: Rows) -> list[Notice]:
    """A count of 0 is meant, where a blank may have been forgotten."""
    blank = uncounted[np.isnan(counts_in(column, reading)[0][uncounted])]
    return [blank_counts(column=column.name, row=int(blank[0]), count=len(blank))] if len(blank) else []
