"""Finds the table in a grid, and says what it left behind."""

from collections import Counter
from dataclasses import replace

import numpy as np

from nbdesk.notices import Notice, Refusal
from nbdesk.notices.files import no_data
from nbdesk.notices.layout import cells_left_out, empty_range, hidden_read, seems_sideways
from nbdesk.notices.reading import skipped_rows, uncomputed_formulas
from nbdesk.sheets.layout.blocks import find_block
from nbdesk.sheets.layout.cutting import Cut, cut_table
from nbdesk.sheets.layout.decimals import with_decimal_marks
from nbdesk.sheets.layout.grid import Area, Grid, parse_range
from nbdesk.sheets.layout.habits import lies_sideways, with_groups_filled
from nbdesk.sheets.layout.imported import Imported, ImportOptions
from nbdesk.sheets.layout.likeness import Survey
from nbdesk.table import Rows, Table, limits

_PREVIEW_HEAD = 100
_PREVIEW_TAIL = 20
_PREVIEW_COLUMNS = 200
_FEW_NOTES = 2
"""More rows than this below a table get a line of their own, since they may have been data."""


def find_table(grid: Grid, options: ImportOptions) -> Imported:
    sheet = Survey(grid)
    if not len(sheet.rows):
        raise Refusal(no_data())
    block = _block(sheet, options)
    if options.transpose:
        block = Survey(block.grid.above(block.sampled_until if options.range else _end_of_features(block)))
        cut = cut_table(Survey(block.grid.turned()), options)
        rows = block.rows
        area = Area(
            int(rows[0]), block.grid.left, int(rows[-1]), block.grid.left + len(block.grid.columns) - 1
        )
    else:
        cut = cut_table(block, options)
        rows = cut.rows
        area = cut.area
    limits.check_size(len(cut.rows), len(cut.columns))

    columns, decimals = with_decimal_marks(cut.columns, options.decimal_mark, options.separator)
    table, filling = with_groups_filled(Table(tuple(columns)), options.fill_down or ())
    notices = [
        *([seems_sideways()] if not options.transpose and lies_sideways(grid, area) else []),
        *_left_out(sheet, block, cut, area),
        *_hidden(grid, rows, area),
        *([uncomputed_formulas()] if _has_uncomputed(sheet, rows, area) else []),
        *cut.notices,
        *filling,
        *decimals,
    ]
    found = replace(
        options,
        header_row=cut.header.rows[-1] + 1 if cut.header.rows else 0,
        last_row=int(cut.rows[-1]) + 1 if len(cut.rows) else cut.header.first_data_row,
        decimal_mark=options.decimal_mark or ("," if any(c.decimal_mark == "," for c in columns) else "."),
        range=options.range or str(area),
        transpose=bool(options.transpose),
        add_sheet=None,
        fill_down=options.fill_down or (),
    )
    return Imported(table, tuple(notices), found, rows, area, _preview(sheet), declared=cut.declared)


def _block(sheet: Survey, options: ImportOptions) -> Survey:
    """The cells that the table is among: the chosen range, or else the block that is found."""
    grid = sheet.grid
    if options.range is not None:
        chosen = Survey(grid.within(parse_range(options.range)))
        if not len(chosen.rows):
            raise Refusal(empty_range(range=options.range))
        return chosen
    # A chosen header row says where the table starts.
    top = options.header_row - 1 if options.header_row and not options.transpose else None
    if top is not None and not (top < len(grid) and sheet.filled[top]):
        return sheet
    block = find_block(sheet, top)
    return Survey(grid.within(block.area), block.unbroken_until)


def _end_of_features(block: Survey) -> int:
    """A sideways table ends where a blank row is followed by one that is mostly blank."""
    rows = block.rows[block.rows < block.sampled_until]
    is_wide = 2 * block.filled[rows] >= block.filled[rows].max()
    notes = rows[1:][(np.diff(rows) > 1) & ~is_wide[1:] & is_wide[:-1]]
    return int(notes[0]) if len(notes) else block.sampled_until


def _left_out(sheet: Survey, block: Survey, cut: Cut, area: Area) -> list[Notice]:
    above = np.count_nonzero(sheet.filled[: area.top]) - np.count_nonzero(block.filled[: area.top])
    skipped = cut.skipped + Counter(titles=int(above))
    notices = [skipped_rows(**skipped)] if skipped else []
    outside = int(sheet.filled[area.top :].sum() - block.filled[area.top :].sum())
    if outside or skipped["notes"] > _FEW_NOTES:
        notices.append(cells_left_out(range=str(area)))
    return notices


def _hidden(grid: Grid, rows: Rows, area: Area) -> list[Notice]:
    hidden_rows = int(np.isin(rows, list(grid.marks.hidden_rows)).sum()) if grid.marks.hidden_rows else 0
    hidden_columns = sum(
        area.left <= position <= area.right and bool(grid.columns[position - grid.left].codes.any())
        for position in grid.marks.hidden_columns
    )
    return [hidden_read(rows=hidden_rows, columns=hidden_columns)] if hidden_rows or hidden_columns else []


def _has_uncomputed(sheet: Survey, rows: Rows, area: Area) -> bool:
    """In the table's columns, but not in a row that is left out anyway, such as a total."""
    own = [row for row, position in sheet.grid.marks.uncomputed if area.left <= position <= area.right]
    return bool(own) and not np.isin(own, np.setdiff1d(sheet.rows, rows)).all()


def _preview(sheet: Survey) -> dict[int, list[str]]:
    grid = sheet.grid
    first = int(sheet.rows[0])
    end = int(sheet.rows[-1]) + 1
    shown = {*range(first, min(first + _PREVIEW_HEAD, end)), *range(max(end - _PREVIEW_TAIL, first), end)}
    columns = grid.columns[:_PREVIEW_COLUMNS]
    return {row: [""] * grid.left + [column.text(row) for column in columns] for row in sorted(shown)}
