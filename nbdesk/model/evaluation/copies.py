"""Rows that repeat other rows, and whether there are more of them than chance explains."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from nbdesk.model.likelihoods.text.likelihood import Text
from nbdesk.model.model import Model
from nbdesk.notices import Notice
from nbdesk.notices.evaluation import duplicate_rows
from nbdesk.table import Rows
from nbdesk.table.measures import measures_of
from nbdesk.table.values import values_of

Hashes = NDArray[np.uint64]
_COPIES = 0.1
_MANY_KINDS = 30
_ODD = np.uint64(0x9E3779B97F4A7C15)


def _column_hashes(model: Model, rows: Rows | slice) -> Iterator[Hashes]:
    """Per column, a number for each row that is equal where the cells are. A row's hash is their sum."""
    reading = model.settings.reading
    for place, (name, group) in enumerate(model.by_column.items()):
        column = model.table[name]
        if model.settings.columns[name].kind.is_numeric:
            hashes = measures_of(column, reading).values[rows].view(np.uint64).copy()
        else:
            codes = column.unpacked().codes if isinstance(group[-1], Text) else values_of(column, reading).ids
            hashes = codes[rows].astype(np.uint64)
        for salt in (0, (place + 1) << 40):
            hashes += np.uint64(salt)
            hashes ^= hashes >> np.uint64(32)
            hashes *= _ODD
        yield hashes ^ (hashes >> np.uint64(29))


def _repeats(hashes: Hashes) -> int:
    ordered = np.sort(hashes)
    return int((ordered[1:] == ordered[:-1]).sum())


def _row_hashes(model: Model, rows: Rows) -> Hashes:
    hashes = model.labels.of_row[rows].astype(np.uint64)
    for column in _column_hashes(model, slice(None) if len(rows) == len(model.table) else rows):
        hashes += column
    return hashes


def copied_rows(model: Model) -> Rows:
    """The training rows that repeat an earlier one in their class and in every column that is used."""
    rows = np.flatnonzero(model.labels.of_row < len(model.classes))
    return np.delete(rows, np.unique(_row_hashes(model, rows), return_index=True)[1])


def copies(model: Model, sample: Model) -> Iterator[Notice]:
    """Where repeats are natural, so are rows that differ in one column. Pasted copies have no such kin."""
    rows = sample.labels.sample(len(sample.table))
    hashes = _row_hashes(sample, rows)
    # A copy is in a sample only if its original is too.
    least = _COPIES * len(rows) * len(rows) / model.labels.trained
    if not model.by_column or (repeats := _repeats(hashes)) < least:
        return
    _, firsts, times = np.unique(hashes, return_index=True, return_counts=True)
    is_doubled = len(times) >= _MANY_KINDS and np.gcd.reduce(times) > 1
    columns = [column[firsts] for column in _column_hashes(sample, rows)]
    # With one column there is nothing else to agree in, and with few values repeats are all but certain.
    near = sum(_repeats(hashes[firsts] - column) for column in columns) if len(columns) > 1 else 0
    is_roomy = (
        sum(np.log(len(np.unique(column))) for column in columns) > np.log(10 * len(rows))
        or sample.settings.has_text
    )
    if is_doubled or (is_roomy and repeats >= least + near):
        yield duplicate_rows(count=len(copied_rows(model)))
