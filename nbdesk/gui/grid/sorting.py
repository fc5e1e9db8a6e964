"""The order of a column's cells: numbers by size, then words, and blanks last."""

import numpy as np

from nbdesk.gui.grid.columns import GridColumn
from nbdesk.table import Rows
from nbdesk.table.column import Floats
from nbdesk.table.measures import measures_of
from nbdesk.table.values import values_of

_SORTED_BYTES = 1 << 26
"""The most that all the words may take together. A text that is longer than its share is cut for sorting."""


def sorted_rows(column: GridColumn, descends: bool) -> Rows:
    sign = -1 if descends else 1
    numbers = column.numbers()
    is_word = None if column.is_numeric else measures_of(column.cells(), column.reading).misfits
    if is_word is None or not is_word.any():
        return np.argsort(sign * numbers, kind="stable")
    values = values_of(column.cells(), column.reading)
    ranks = _ranks(values.value_keys())
    sizes = np.where(is_word, np.inf, numbers)
    # The last key counts first. A blank is NaN in both, which sorts last with either sign.
    return np.lexsort((sign * ranks[values.ids], sign * sizes))


def _ranks(keys: list[str]) -> Floats:
    """Chinese goes by pinyin, as GB 18030 orders common characters. The first key is the blank."""
    words = [key.casefold().encode("gb18030", "replace") for key in keys]
    width = min(max(map(len, words)), _SORTED_BYTES // len(words))
    # Unlike `sorted`, NumPy lets the window go on meanwhile.
    order = np.argsort(np.array(words, f"S{width}"), kind="stable")
    ranks = np.argsort(order).astype(float)
    ranks[0] = np.nan
    return ranks
