"""A sheet that has been read again keeps its review, for the rows that are still there."""

from dataclasses import replace

import numpy as np

from nbdesk.document.sheet import NO_ROW, Binding, Sheet
from nbdesk.table.checksums import equal_pairs, row_checksums

_MOSTLY = 0.6
"""With this share of rows unchanged and in place, the others are taken to have been edited."""


def with_review_of(earlier: Sheet, sheet: Sheet) -> Sheet:
    """The sheet with the rulings, row ids and matches that it had when it was read `earlier`."""
    shared = [name for name in sheet.table.names if name in earlier.table]
    if not (shared and len(sheet.table)):
        return sheet
    then, now = (
        row_checksums((rows[name] for name in shared), len(rows)) for rows in (earlier.table, sheet.table)
    )
    old_rows, new_rows = equal_pairs(then, now)
    is_in_order = (np.diff(new_rows[np.argsort(old_rows)]) > 0).all()
    if not is_in_order and len(np.unique(then)) < len(then):
        # These are other rows, some of them equal by chance.
        return sheet
    new_row = np.full(len(then), NO_ROW)
    new_row[old_rows] = new_rows
    row_ids = sheet.row_ids.copy()
    if len(then) == len(now) and (then == now).mean() >= _MOSTLY:
        # A row that was mended in the file is still the row that joined the table.
        is_mended = ~np.isin(then, now) & ~np.isin(now, then)
        row_ids[is_mended] = earlier.row_ids[is_mended]
    row_ids[new_rows] = earlier.row_ids[old_rows]
    moved = {ruling: new_row[rows] for ruling, rows in earlier.rulings.items()}
    rulings = {ruling: rows[rows != NO_ROW] for ruling, rows in moved.items() if (rows != NO_ROW).any()}
    kept = {
        column: name
        for column, name in earlier.binding.headings.items()
        if name is None or name in sheet.table
    }
    binding = Binding({**sheet.binding.headings, **kept}, earlier.binding.class_renames)
    return replace(sheet, binding=binding, row_ids=row_ids, rulings=rulings)
