"""Cuts the table out of a grid, and says what it left behind."""

from collections import defaultdict
from dataclasses import replace

import numpy as np

from nbdesk.notices import Notice, Refusal
from nbdesk.notices.files import blank_header_row, no_data
from nbdesk.notices.reading import (
    long_rows,
    merged_cells,
    no_header,
    repeated_names,
    skipped_rows,
    two_row_header,
    unnamed_columns,
)
from nbdesk.sheets.layout.decimals import with_decimal_marks
from nbdesk.sheets.layout.footer import is_unlabelled_total, total_rows, trailing_notes
from nbdesk.sheets.layout.grid import Grid
from nbdesk.sheets.layout.header import Header, find_header, header_at, header_names
from nbdesk.sheets.layout.imported import Imported, ImportOptions
from nbdesk.sheets.layout.likeness import Survey
from nbdesk.table import Column, Rows, Table
from nbdesk.table.table import unused_name

_PREVIEW_HEAD = 100
_PREVIEW_TAIL = 20
_PREVIEW_COLUMNS = 60


def find_table(grid: Grid, options: ImportOptions) -> Imported:
    survey = Survey(grid)
    if not len(survey.rows):
        raise Refusal(no_data())
    header = _header(survey, options.header_row)
    rows, skipped = _body(survey, header, options.last_row)
    names = header_names(grid, header)
    columns, merged = _filled_down(grid, header.first_data_row)
    selection = slice(rows[0], rows[-1] + 1) if len(rows) and rows[-1] - rows[0] < len(rows) else rows
    kept = [(name, column.take(selection)) for name, column in zip(names, columns, strict=True)]
    kept = [(name, column) for name, column in kept if name or column.codes.any()]
    if not kept:
        raise Refusal(no_data())
    columns, overflow, naming = _named(kept, bool(header.rows), is_text=options.separator is not None)
    columns, decimals = with_decimal_marks(columns, options.decimal_mark, options.separator)
    notices = [
        *([skipped_rows(**skipped)] if skipped else []),
        *([no_header()] if not header.rows else []),
        *([two_row_header()] if len(header.rows) == 2 else []),
        *([merged_cells(count=merged)] if merged else []),
        *naming,
        *decimals,
    ]
    found = replace(
        options,
        header_row=header.rows[-1] + 1 if header.rows else 0,
        last_row=int(rows[-1]) + 1 if len(rows) else header.first_data_row,
        decimal_mark=options.decimal_mark or ("," if any(c.decimal_mark == "," for c in columns) else "."),
    )
    shown = {*survey.rows[:_PREVIEW_HEAD].tolist(), *survey.rows[-_PREVIEW_TAIL:].tolist()}
    preview = {row: [column.text(row) for column in grid.columns[:_PREVIEW_COLUMNS]] for row in sorted(shown)}
    return Imported(Table(tuple(columns)), tuple(notices), found, rows, preview, overflow=overflow)


def _header(survey: Survey, chosen: int | None) -> Header:
    if chosen is None:
        return find_header(survey)
    if chosen == 0:
        return Header((), 0)
    if chosen > len(survey.grid) or not survey.filled[chosen - 1]:
        raise Refusal(blank_header_row(number=chosen))
    # The chosen row is the header's last: nothing below it is taken for more header.
    return Header(tuple(row for row in header_at(survey, chosen - 1).rows if row < chosen), chosen)


def _body(survey: Survey, header: Header, last_row: int | None) -> tuple[Rows, dict[str, int]]:
    """The rows of data, and how many of each other sort there were. A chosen last row keeps totals."""
    rows = survey.rows[survey.rows >= header.first_data_row]
    top = header.rows[0] if header.rows else header.first_data_row
    skipped = {
        "titles": int((survey.rows < top).sum()),
        "units": int(header.has_units_row),
        "headers": header.extra_rows,
    }

    def drop(sort: str, unwanted: Rows) -> None:
        nonlocal rows
        if len(unwanted):
            left = rows[np.isin(rows, unwanted, invert=True, kind="table")]
            skipped[sort] = skipped.get(sort, 0) + len(rows) - len(left)
            rows = left

    for row in header.rows:
        drop("headers", survey.copies(row)[1:])
    if last_row is not None:
        drop("beyond", rows[rows >= last_row])
    elif len(rows):
        drop("totals", total_rows(survey, rows))
        drop("notes", rows[len(rows) - trailing_notes(survey, rows) :])
        drop("totals", rows[-1:] if is_unlabelled_total(survey, rows) else rows[:0])
    if len(rows):
        skipped["blanks"] = int((survey.filled[header.first_data_row : rows[-1]] == 0).sum())
    return rows, {sort: count for sort, count in skipped.items() if count}


def _filled_down(grid: Grid, first_row: int) -> tuple[list[Column], int]:
    """The columns with each cell that is merged downwards repeated in the rows that it covers."""
    sources: dict[int, Rows] = defaultdict(lambda: np.arange(len(grid)))
    merges = [merge for merge in grid.merges if first_row <= merge.top < merge.bottom]
    for merge in merges:
        sources[merge.left][merge.top : merge.bottom + 1] = merge.top
    return [c.take(sources[p]) if p in sources else c for p, c in enumerate(grid.columns)], len(merges)


def _named(
    kept: list[tuple[str, Column]], has_header: bool, is_text: bool
) -> tuple[list[Column], tuple[str, ...], list[Notice]]:
    """Gives every column a name of its own: a blank name becomes its letter, a repeat gets a number."""
    last_named = max((position for position, (name, _) in enumerate(kept) if name), default=len(kept))
    given = {name for name, _ in kept}
    columns: dict[str, Column] = {}
    unnamed = []
    repeated = []
    overflow = []
    beyond: list[str] = []
    for position, (name, column) in enumerate(kept):
        own = name if name and name not in columns else unused_name(name or column.name, given)
        given.add(own)
        columns[own] = replace(column, name=own)
        filled = np.count_nonzero(column.codes)
        # In a text file, an unquoted separator may have pushed the cells of any number of rows along.
        if position > last_named and (is_text or 2 * filled <= len(column)):
            beyond.append(own)
        if own in beyond and filled < len(column):
            overflow.append(own)
        elif not name:
            unnamed.append(own)
        elif own != name:
            repeated.append(own)
    notices = [unnamed_columns(columns=unnamed)] if unnamed and has_header else []
    notices += [repeated_names(columns=repeated)] if repeated else []
    if beyond:
        rows = np.flatnonzero(np.any([columns[name].codes != 0 for name in beyond], 0))
        notices.append(long_rows(count=len(rows), row=int(rows[0]), column=beyond[0]))
    return list(columns.values()), tuple(overflow), notices
