"""A table's source to the file's schema and back."""

import os
from pathlib import Path

import numpy as np

from nbdesk.document.project import schema
from nbdesk.document.project.archive import TableReader, TableWriter
from nbdesk.document.project.notices import restored_notices, stored_notices
from nbdesk.document.state import Source
from nbdesk.notices import Progress, no_progress
from nbdesk.paths import escaped, unescaped
from nbdesk.sheets import ImportOptions
from nbdesk.sheets.layout.imported import LikeSheet

_ROW_IDS = "source_row_ids.npy"


def stored_source(source: Source, writer: TableWriter, project: Path, progress: Progress) -> schema.Source:
    writer.write_row_ids(_ROW_IDS, source.row_ids)
    return schema.Source(
        path=escaped(source.path) if source.path else None,
        beside=path_beside(source.path, project) if source.path else None,
        stamp=source.stamp,
        options=stored_options(source.options),
        notices=stored_notices(source.notices),
        columns=writer.write(source.table, lambda _share: progress(1)),
        row_ids=_ROW_IDS,
        pasted=source.pasted,
        like_sheets=[schema.LikeSheet(each.name, each.lacks) for each in source.like_sheets],
    )


def restored_source(stored: schema.Source, reader: TableReader, project: Path) -> Source:
    table = reader.read(stored.columns, no_progress)
    return Source(
        path=located(stored, project),
        stamp=stored.stamp,
        options=restored_options(stored.options),
        notices=restored_notices(stored.notices),
        table=table,
        row_ids=reader.read_row_ids(stored.row_ids, len(table)) if stored.row_ids else np.arange(len(table)),
        pasted=stored.pasted,
        like_sheets=tuple(LikeSheet(each.name, each.lacks) for each in stored.like_sheets),
    )


def stored_options(options: ImportOptions) -> schema.ImportOptions:
    return schema.ImportOptions(
        sheet=options.sheet,
        header_row=options.header_row,
        last_row=options.last_row,
        encoding=options.encoding,
        separator=options.separator,
        decimal_mark=options.decimal_mark,
        range=options.range,
        transpose=options.transpose,
        add_sheet=options.add_sheet,
        fill_down=options.fill_down,
    )


def restored_options(stored: schema.ImportOptions) -> ImportOptions:
    return ImportOptions(
        sheet=stored.sheet,
        header_row=stored.header_row,
        last_row=stored.last_row,
        encoding=stored.encoding,
        separator=stored.separator,
        decimal_mark=stored.decimal_mark,
        range=stored.range,
        transpose=stored.transpose,
        add_sheet=stored.add_sheet,
        fill_down=stored.fill_down,
    )


def path_beside(source: Path, project: Path) -> str | None:
    try:
        return escaped(Path(os.path.relpath(source, project.absolute().parent)).as_posix())
    except ValueError:  # They are on different drives.
        return None


def located(stored: schema.Source | schema.Sheet, project: Path) -> Path | None:
    if stored.path is None:
        return None
    if stored.beside and not stored.beside.startswith(("/", "\\")):
        beside = Path(os.path.normpath(project.absolute().parent / unescaped(stored.beside)))
        if os.path.exists(beside):  # noqa: PTH110 (`Path.exists` raises in a folder that is barred)
            return beside
    return unescaped(stored.path)
