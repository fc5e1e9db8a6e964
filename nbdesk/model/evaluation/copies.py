"""Rows that repeat other rows, and whether there are more of them than chance explains."""

from collections.abc import Iterator

import numpy as np

from nbdesk.model.kinds import Holds
from nbdesk.model.model import Model
from nbdesk.notices import Notice
from nbdesk.notices.evaluation import duplicate_rows
from nbdesk.table import Rows
from nbdesk.table.checksums import Checksums, occurrence_numbers, row_checksums, scrambled
from nbdesk.table.measures import measures_of
from nbdesk.table.values import values_of

_COPIES = 0.1
_LEAST_DISTINCT_ROWS = 30
"""With fewer, it may be chance that each occurs an even number of times."""
_POSSIBLE_ROWS_PER_ROW = 10


def _column_hashes(model: Model, rows: Rows | slice) -> Iterator[Checksums]:
    """Per column, a number for each row that is equal where the cells are. A row's hash is their sum."""
    reading = model.settings.reading
    for position, name in enumerate(model.by_column):
        column = model.table[name]
        holds = model.settings_of(name).kind.holds
        if holds is Holds.NUMBERS:
            hashes = measures_of(column, reading).values[rows].view(np.uint64).copy()
        elif holds is Holds.VALUES:
            hashes = values_of(column, reading).ids[rows].astype(np.uint64)
        else:
            hashes = column.unpacked().codes[rows].astype(np.uint64)
        yield scrambled(hashes, position)


def _repeats(hashes: Checksums) -> int:
    ordered = np.sort(hashes)
    return int((ordered[1:] == ordered[:-1]).sum())


def _row_hashes(model: Model, rows: Rows) -> Checksums:
    hashes = model.labels.of_row[rows].astype(np.uint64)
    for column in _column_hashes(model, slice(None) if len(rows) == len(model.table) else rows):
        hashes += column
    return hashes


def copied_rows(model: Model) -> Rows:
    """The training rows that are copies of earlier ones. Two cases may also just happen to be alike."""
    rows = np.flatnonzero(model.labels.is_trained)
    hashes = _row_hashes(model, rows)
    # An ID or a name tells a copy from a look-alike, unless the copies were given new ones.
    unused = [column for column in model.table.columns if column.name not in model.by_column]
    unused.remove(model.table[model.class_column.id])
    with_unused = hashes + row_checksums(unused, len(model.table))[rows]
    if _repeats(with_unused):
        hashes = with_unused
    _, groups, times = np.unique(hashes, return_inverse=True, return_counts=True)
    # In a table that was pasted twice, the look-alikes among its own rows have doubled too.
    pastes = np.gcd.reduce(times)
    originals = times // pastes if pastes > 1 else np.ones_like(times)
    return rows[occurrence_numbers(hashes) >= originals[groups]]


def copies(model: Model, sample: Model) -> Iterator[Notice]:
    """Where rows repeat by chance, many also differ in just one column. Pasting adds only exact repeats."""
    if not model.by_column or model.labels.cases is not None:
        return
    rows = np.flatnonzero(sample.labels.is_trained)
    hashes = _row_hashes(sample, rows)
    repeats = _repeats(hashes)
    # A copy shows in a sample only if its original is there too, so the bar is lowered by the share sampled.
    least_repeats = _COPIES * len(rows) * len(rows) / model.row_count
    if repeats < least_repeats:
        return

    _, firsts, times = np.unique(hashes, return_index=True, return_counts=True)
    is_pasted_whole = len(times) >= _LEAST_DISTINCT_ROWS and np.gcd.reduce(times) > 1
    columns = [column[firsts] for column in _column_hashes(sample, rows)]
    # With one column there is nothing else to agree in.
    near_repeats = sum(_repeats(hashes[firsts] - column) for column in columns) if len(columns) > 1 else 0
    # With few possible rows, repeats are all but certain.
    log_possible_rows = sum(np.log(len(np.unique(column))) for column in columns)
    has_room_to_differ = sample.settings.has_text or log_possible_rows > np.log(
        _POSSIBLE_ROWS_PER_ROW * len(rows)
    )
    if is_pasted_whole or (has_room_to_differ and repeats >= least_repeats + near_repeats):
        yield duplicate_rows(count=len(copied_rows(model)))
