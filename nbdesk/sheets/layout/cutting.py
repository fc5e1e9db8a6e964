"""Cuts a table out of its block: the header, the rows of data, and a name for each column."""

from collections import Counter, defaultdict
from dataclasses import dataclass, replace

import numpy as np

from nbdesk.notices import Notice, Refusal
from nbdesk.notices.files import blank_header_row, no_data
from nbdesk.notices.reading import (
    long_rows,
    merged_cells,
    no_header,
    repeated_names,
    two_row_header,
    unnamed_columns,
)
from nbdesk.sheets.layout.below import rows_of_other_blocks
from nbdesk.sheets.layout.footer import is_unlabelled_total, total_rows, trailing_notes
from nbdesk.sheets.layout.grid import Area, Grid
from nbdesk.sheets.layout.header import Header, find_header, header_at, header_names
from nbdesk.sheets.layout.imported import Declarations, Declared, ImportOptions
from nbdesk.sheets.layout.likeness import Survey, is_figure
from nbdesk.sheets.layout.orange import orange_header
from nbdesk.table import Column, Rows
from nbdesk.table.table import unused_name

_COMPARED_NAMES = 1000
_LONGEST_NAME = 40


@dataclass(frozen=True, eq=False)
class Cut:
    columns: list[Column]
    positions: list[int]
    """Where each of them stands in the sheet."""
    header: Header
    rows: Rows
    skipped: Counter[str]
    """How many rows of each other sort the block had, by the arguments of `skipped_rows`."""
    notices: list[Notice]
    declared: Declarations

    @property
    def area(self) -> Area:
        top = self.header.rows[0] if self.header.rows else self.header.first_data_row
        bottom = int(self.rows[-1]) if len(self.rows) else top
        return Area(top, self.positions[0], bottom, self.positions[-1])


def cut_table(survey: Survey, options: ImportOptions) -> Cut:
    grid = survey.grid
    if not len(survey.rows):
        raise Refusal(no_data())
    orange = orange_header(grid) if options.header_row in (None, 1) else None
    header = orange.header if orange else _header(survey, options.header_row)
    names = orange.names if orange else header_names(grid, header)
    rows, skipped = _body(survey, header, options)
    filled, merged = _with_merges_filled(grid, header.first_data_row)
    # A slice spares copying every column.
    has_no_gaps = len(rows) and rows[-1] - rows[0] < len(rows)
    selection = slice(rows[0], rows[-1] + 1) if has_no_gaps else rows
    bodies = [column.take(selection) for column in filled]
    kept = [position for position, body in enumerate(bodies) if names[position] or body.codes.any()]
    if not kept:
        raise Refusal(no_data())
    columns, declared, naming = _named([(names[each], bodies[each]) for each in kept], header, grid.is_ragged)
    name_at = {position: column.name for position, column in zip(kept, columns, strict=True)}
    notices = []
    if not header.rows:
        notices.append(no_header())
    if len(header.rows) == 2:
        notices.append(two_row_header())
    if merged:
        notices.append(merged_cells(count=merged))
    notices += naming
    declarations = orange.declarations(name_at) if orange else Declarations(declared)
    return Cut(columns, [grid.left + each for each in kept], header, rows, skipped, notices, declarations)


def _header(survey: Survey, chosen: int | None) -> Header:
    if chosen is None:
        is_followed = survey.sampled_until < len(survey.grid)
        return find_header(Survey(survey.grid.above(survey.sampled_until)) if is_followed else survey)
    if chosen == 0:
        return Header((), 0)
    if chosen > len(survey.grid) or not survey.filled[chosen - 1]:
        raise Refusal(blank_header_row(number=chosen))
    # The chosen row is the header's last: nothing below it is taken for more header.
    return Header(tuple(row for row in header_at(survey, chosen - 1).rows if row < chosen), chosen)


def _body(survey: Survey, header: Header, options: ImportOptions) -> tuple[Rows, Counter[str]]:
    """The rows of data. A chosen range keeps all but its labelled totals; a chosen last row, even those."""
    rows = survey.rows[survey.rows >= header.first_data_row]
    top = header.rows[0] if header.rows else header.first_data_row
    skipped = Counter(
        titles=int((survey.rows < top).sum()), units=int(header.has_units_row), headers=header.extra_rows
    )

    def drop(sort: str, unwanted: Rows) -> None:
        nonlocal rows
        if len(unwanted):
            left = rows[np.isin(rows, unwanted, invert=True, kind="table")]
            skipped[sort] += len(rows) - len(left)
            rows = left

    for row in header.rows:
        drop("headers", survey.copies(row)[1:])
    if options.last_row is not None:
        drop("beyond", rows[rows >= options.last_row])
    elif options.range is not None:
        drop("totals", total_rows(survey, rows))
    elif len(rows):
        drop("totals", total_rows(survey, rows))
        drop("notes", rows_of_other_blocks(survey, header, rows))
        if skipped["notes"]:
            # An average is known by being among the last rows, which it may be only now.
            drop("totals", total_rows(survey, rows))
        drop("notes", rows[len(rows) - trailing_notes(survey, rows) :])
        if is_unlabelled_total(survey, rows):
            drop("totals", rows[-1:])
    if len(rows):
        skipped["blanks"] = int((survey.filled[header.first_data_row : rows[-1]] == 0).sum())
    return rows, +skipped


def _with_merges_filled(grid: Grid, first_row: int) -> tuple[list[Column], int]:
    """The columns with each cell that is merged downwards repeated in the rows that it covers."""
    sources: dict[int, Rows] = defaultdict(lambda: np.arange(len(grid)))
    merges = [merge for merge in grid.merges if first_row <= merge.top < merge.bottom]
    for merge in merges:
        sources[merge.left][merge.top : merge.bottom + 1] = merge.top
    return [c.take(sources[p]) if p in sources else c for p, c in enumerate(grid.columns)], len(merges)


def _named(
    kept: list[tuple[str, Column]], header: Header, is_ragged: bool
) -> tuple[list[Column], dict[str, Declared], list[Notice]]:
    """Gives every column a name of its own: a blank name becomes its letter, a repeat gets a number."""
    last_named = max((position for position, (name, _) in enumerate(kept) if name), default=len(kept))
    given = {name for name, _ in kept}
    columns: dict[str, Column] = {}
    unnamed = []
    repeated = []
    declared = {}
    beyond: list[str] = []
    for position, (name, column) in enumerate(kept):
        own = name if name and name not in columns else unused_name(name or column.name, given)
        given.add(own)
        columns[own] = replace(column, name=own)
        filled = np.count_nonzero(column.codes)
        # In a text file, an unquoted separator may have pushed the cells of any number of rows along.
        if position > last_named and (is_ragged or 2 * filled <= len(column)):
            beyond.append(own)
        if own in beyond and filled < len(column):
            declared[own] = Declared.OVERFLOW
        elif not name and position == 0 and header.rows and _names_rows(column):
            declared[own] = Declared.ROW_NAMES
            unnamed.append(own)
        elif not name:
            unnamed.append(own)
        elif own != name:
            repeated.append(own)
    notices = [unnamed_columns(columns=unnamed)] if unnamed and header.rows else []
    notices += [repeated_names(columns=repeated)] if repeated else []
    if beyond:
        rows = np.flatnonzero(np.any([columns[name].codes != 0 for name in beyond], 0))
        notices.append(long_rows(count=len(rows), row=int(rows[0]), column=beyond[0]))
    return list(columns.values()), declared, notices


def _names_rows(column: Column) -> bool:
    """Whether every row has another word or whole number, as in the index that R and pandas write."""
    cells = column.cells(np.arange(min(len(column), _COMPARED_NAMES)))
    has_amounts = any(is_figure(text) and not text.isdigit() for text in cells)
    return (
        len(set(cells) - {""}) == len(cells) > 2 and not has_amounts and max(map(len, cells)) <= _LONGEST_NAME
    )
