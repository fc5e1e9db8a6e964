"""The classified sheet, or the test sheet, to the file's schema and back. Its `role` says which."""

import zipfile
from pathlib import Path

import numpy as np

from nbdesk.document.project import schema
from nbdesk.document.project.archive import TableReader, TableWriter, read_array, write_array
from nbdesk.document.project.identities import (
    restored_by_column,
    restored_ruling,
    stored_by_column,
    stored_ruling,
)
from nbdesk.document.project.notices import restored_notices, stored_notices
from nbdesk.document.project.source import located, path_beside, restored_options, stored_options
from nbdesk.document.sheet import NO_ROW, Binding, Sheet
from nbdesk.notices import Progress, no_progress
from nbdesk.paths import escaped

_ROW_IDS = "{role}_row_ids.npy"
_RULINGS = "{role}_rulings.npy"
_NO_RULING = -1


def stored_sheet(
    sheet: Sheet, role: str, archive: zipfile.ZipFile, writer: TableWriter, project: Path, progress: Progress
) -> schema.Sheet:
    ruling_of_row = np.full(len(sheet.table), _NO_RULING, np.int32)
    for position, rows in enumerate(sheet.rulings.values()):
        ruling_of_row[rows] = position
    write_array(archive, _RULINGS.format(role=role), ruling_of_row)
    writer.write_row_ids(_ROW_IDS.format(role=role), sheet.row_ids)
    return schema.Sheet(
        path=escaped(sheet.path) if sheet.path else None,
        beside=path_beside(sheet.path, project) if sheet.path else None,
        pasted=sheet.origin if isinstance(sheet.origin, str) else "",
        options=stored_options(sheet.options),
        sheet_names=sheet.sheet_names,
        notices=stored_notices(sheet.notices),
        columns=writer.write(sheet.table, lambda _share: progress(1)),
        headings=stored_by_column(dict(sheet.binding.headings)),
        class_renames=sheet.binding.class_renames,
        rulings=list(map(stored_ruling, sheet.rulings)),
    )


def restored_sheet(
    stored: schema.Sheet, role: str, archive: zipfile.ZipFile, reader: TableReader, project: Path
) -> Sheet:
    table = reader.read(stored.columns, no_progress)
    row_ids = read_array(archive, _ROW_IDS.format(role=role), "i", len(table)).astype(np.intp)
    ruling_of_row = read_array(archive, _RULINGS.format(role=role), "i", len(table))
    has_headings = all(heading is None or heading in table for heading in stored.headings.values())
    if row_ids.min(initial=0) < NO_ROW or not has_headings:
        raise ValueError("the sheet refers to a row or column that cannot be")
    return Sheet(
        origin=located(stored, project) or stored.pasted or None,
        table=table,
        binding=Binding(restored_by_column(stored.headings), stored.class_renames),
        row_ids=row_ids,
        options=restored_options(stored.options),
        sheet_names=stored.sheet_names,
        notices=restored_notices(stored.notices),
        rulings={
            restored_ruling(ruling): np.flatnonzero(ruling_of_row == position)
            for position, ruling in enumerate(stored.rulings)
        },
    )
