"""Reads a table from a workbook's sheets: the one that is chosen or likeliest, and any that are added."""

from collections.abc import Iterator
from dataclasses import asdict, replace
from itertools import combinations

import numpy as np

from nbdesk.notices import Notice, Progress, Refusal, Severity, no_progress
from nbdesk.notices.files import no_data, no_such_sheet, too_many_cells, too_many_columns, too_many_rows
from nbdesk.notices.layout import (
    group_labels,
    in_sheet,
    sheet_differs,
    sheet_repeats,
    sheet_unlike,
    sheets_added,
    skipped_in_sheet,
)
from nbdesk.notices.reading import digits_lost, sheet_chosen, skipped_rows
from nbdesk.sheets.formats.workbook import Workbook
from nbdesk.sheets.handed_back import words_of
from nbdesk.sheets.layout.finding import find_table
from nbdesk.sheets.layout.habits import with_groups_filled
from nbdesk.sheets.layout.imported import Imported, ImportOptions, LikeSheet
from nbdesk.table import Column, Reading, Table, limits
from nbdesk.table.builder import ColumnBuilder
from nbdesk.table.cells import name_key
from nbdesk.table.numbers import respelled
from nbdesk.table.values import missing_cells

_SUBSTANTIAL_ROWS = 5
_PIVOT_CORNERS = ("Row Labels", "行标签")
_GLANCED_ROWS = 300
_COMPARED_ROWS = 30
_GLANCED_SHEETS = 100
_SHARED_COLUMNS = 0.75


def read_workbook(book: Workbook, options: ImportOptions, progress: Progress) -> Imported:
    options = replace(options, encoding=None, separator=None)
    imported = _first_table(book, options, progress)
    if len(book.sheets) > 1 and options.sheet is None:
        chosen = sheet_chosen(sheet=imported.found.sheet, count=len(book.sheets))
        imported = replace(imported, notices=(chosen, *imported.notices))
    named = dict.fromkeys(_sheet_named(book, name) for name in options.add_sheet or ())
    added = tuple(name for name in named if name != imported.found.sheet)
    others = {}
    rows = len(imported.table)
    for name in added:
        others[name] = _more_rows(book, name, imported, options, progress)
        rows += len(others[name].table)
        # The sheets that are still to come need not be read to refuse them.
        limits.check_size(rows, len(imported.table.columns))
    if others:
        imported = _with_sheets(imported, others)

    notices = list(imported.notices)
    if rounded := [each.name for each in imported.table.columns if book.has_rounded(each)]:
        notices.append(digits_lost(columns=rounded))
    found = replace(imported.found, add_sheet=added)
    return replace(imported, notices=tuple(notices), found=found, sheets=book.sheets)


def _sheet_named(book: Workbook, name: str) -> str:
    alike = [each for each in book.sheets if name_key(each) == name_key(name)]
    if not alike:
        raise Refusal(no_such_sheet(sheet=name, sheets=list(book.sheets)))
    return name if name in alike else alike[0]


def _first_table(book: Workbook, options: ImportOptions, progress: Progress) -> Imported:
    """Of the chosen sheet, or the first with a real table on it, or else the one with the most cells."""
    candidates = []
    refusals = []
    for name in book.visible if options.sheet is None else [_sheet_named(book, options.sheet)]:
        grid = book.grid(name, progress)
        try:
            candidates.append(find_table(grid, replace(options, sheet=name)))
        except Refusal as refusal:
            if refusal.notice.is_a(too_many_rows, too_many_columns, too_many_cells):
                raise
            # A cover sheet lacks the range or the column that an option names.
            refusals += [] if refusal.notice.is_a(no_data) else [refusal]
        else:
            if _is_substantial(candidates[-1]):
                return candidates[-1]
    if not candidates:
        raise refusals[-1] if refusals else Refusal(no_data())
    return max(candidates, key=_cells)


def _cells(imported: Imported) -> int:
    return sum(int(np.count_nonzero(column.codes)) for column in imported.table.columns)


def _is_substantial(imported: Imported) -> bool:
    """Not a cover page, a legend or a pivot table."""
    table = imported.table
    if table.names[0] in _PIVOT_CORNERS:
        return False
    if words_of(table):
        # However few or empty its rows are, they matter more than the summary beside them.
        return True
    if len(table) < _SUBSTANTIAL_ROWS or _cells(imported) < len(table) * len(table.columns) / 2:
        return False
    return len(table.columns) > 2 or (len(table.columns) == 2 and len(table) > 4 * _SUBSTANTIAL_ROWS)


def _more_rows(
    book: Workbook, name: str, first: Imported, options: ImportOptions, progress: Progress
) -> Imported:
    unlike = Refusal(sheet_unlike(sheet=name, columns=first.table.names))
    try:
        more = find_table(book.grid(name, progress), options.for_other_sheet(name))
    except Refusal as refusal:
        raise unlike if refusal.notice.is_a(no_data) else refusal from None
    if 2 * sum(bool(more.table.find(each)) for each in first.table.names) < len(first.table.columns):
        raise unlike
    filled = [own for each in options.fill_down or () if (own := more.table.find(each))]
    notices = (
        each for each in more.notices if not (each.is_a(group_labels) and each.args["column"] in filled)
    )
    return replace(more, table=with_groups_filled(more.table, filled)[0], notices=tuple(notices))


def _with_sheets(first: Imported, others: dict[str, Imported]) -> Imported:
    """Their rows below the first sheet's, with the columns matched by name."""
    tables = {str(first.found.sheet): first.table} | {name: each.table for name, each in others.items()}
    names = first.table.names
    for table in tables.values():
        known = Table(tuple(Column.blank(name, 0) for name in names))
        names += [name for name in table.names if not known.find(name)]
    rows = sum(map(len, tables.values()))
    limits.check_size(rows, len(names))
    columns = tuple(_stacked(name, list(tables.values())) for name in names)

    notices: list[Notice] = [*first.notices, sheets_added(sheets=list(others), count=rows - len(first.table))]
    for sheet, table in tables.items():
        if lacking := [name for name in names if not table.find(name)]:
            notices.append(sheet_differs(sheet=sheet, columns=lacking))
    for (earlier, theirs), (sheet, table) in combinations(tables.items(), 2):
        if _start_alike(theirs, table):
            notices.append(sheet_repeats(sheet=sheet, earlier=earlier))
    for sheet, more in others.items():
        for notice in more.notices:
            if notice.is_a(skipped_rows):
                notices.append(skipped_in_sheet(sheet=sheet, notice=asdict(notice)))
            elif notice.severity is not Severity.DETAIL:
                notices.append(in_sheet(sheet=sheet, notice=asdict(notice)))
    return replace(first, table=Table(columns), notices=tuple(notices))


def _start_alike(table: Table, other: Table) -> bool:
    """As a backup of a sheet does, or a log that each month carries on."""
    first = slice(min(len(table), len(other), _COMPARED_ROWS))
    return first.stop >= _SUBSTANTIAL_ROWS and all(
        (own := other.find(column.name)) and column.take(first).cells() == other[own].take(first).cells()
        for column in table.columns
    )


def _stacked(name: str, tables: list[Table]) -> Column:
    parts = [table[own] if (own := table.find(name)) else Column.blank(name, len(table)) for table in tables]
    mark = parts[0].decimal_mark
    builder = ColumnBuilder(mark)
    for part in parts:
        builder.add([respelled(text, part.decimal_mark, mark) for text in part.cells()])
    return builder.column(name).with_decimal_mark(mark)


def like_sheets(book: Workbook, imported: Imported, options: ImportOptions) -> Iterator[LikeSheet]:
    """The other visible sheets that have nearly the same headings, judged by their first rows."""
    found = imported.found
    table = imported.table
    width = len(table.columns)
    if found.add_sheet:
        # What only some of the added sheets have is not asked of the next.
        width = sum(bool(column.codes[: len(imported.source_rows)].any()) for column in table.columns)
    others = [name for name in book.visible if name != found.sheet and name not in (found.add_sheet or ())]
    for name in others[:_GLANCED_SHEETS] if found.header_row else ():
        try:
            glance = find_table(book.values(name, no_progress, _GLANCED_ROWS), options.for_other_sheet(name))
        except Refusal:
            continue
        theirs = {own: glance.table[other] for own in table.names if (other := glance.table.find(own))}
        widest = max(width, len(glance.table.columns))
        # A sheet of new rows may lack just the class, however few columns there are.
        is_alike = (
            len(theirs) >= _SHARED_COLUMNS * widest or len(theirs) == len(glance.table.columns) == widest - 1
        )
        if is_alike and len(glance.table):
            lacks = (own for own in table.names if own not in theirs or _is_blank(theirs[own]))
            yield LikeSheet(name, tuple(lacks))


def _is_blank(column: Column) -> bool:
    return bool(missing_cells(column, Reading()).all())
