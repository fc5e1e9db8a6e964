"""The cases that each row of a frequency table stands for."""

import numpy as np

from nbdesk.notices import Notice, Refusal
from nbdesk.notices.training import bad_count, blank_counts, too_many_cases
from nbdesk.table import Column, Reading, Rows, limits
from nbdesk.table.column import Mask
from nbdesk.table.measures import measures_of


def cases_in(column: Column, reading: Reading, has_class: Mask) -> Rows:
    """A row without a class or a count stands for none. Refuses a count that is not a whole number."""
    measures = measures_of(column, reading)
    counts = np.where(has_class, np.nan_to_num(measures.values), 0)
    is_bad = (measures.misfits & has_class) | (counts < 0) | (counts % 1 != 0)
    if is_bad.any() or measures.unit == "%":
        row = int(is_bad.argmax())
        raise Refusal(bad_count(column=column.name, row=row, value=column.text(row)))
    if counts.sum() > limits.CASES:
        raise Refusal(too_many_cases(column=column.name, limit=limits.CASES))
    return counts.astype(np.intp)


def blank_count_notices(column: Column, reading: Reading, uncounted: Rows) -> list[Notice]:
    """A count of 0 is meant, where a blank may have been forgotten."""
    blank = uncounted[np.isnan(measures_of(column, reading).values[uncounted])]
    return [blank_counts(column=column.name, row=int(blank[0]), count=len(blank))] if len(blank) else []
