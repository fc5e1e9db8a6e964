"""Makes a sheet of the rows in a file, on the clipboard, or in the table itself."""

import re
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path

import numpy as np

from nbdesk.document.batch.binding import (
    bound_by_name,
    lone_text_input,
    lone_text_match,
    value_keys,
    with_headings,
)
from nbdesk.document.project.file import SUFFIX, open_project
from nbdesk.document.sheet import NO_ROW, Binding, Sheet
from nbdesk.document.sources.source import read_source
from nbdesk.document.state import Source, State
from nbdesk.model.guessing.sentences import is_sentence
from nbdesk.model.model import Model
from nbdesk.notices import Notice, Progress, Refusal, no_progress
from nbdesk.notices.options import classifier_has_no_rows
from nbdesk.notices.reading import ambiguous_number
from nbdesk.notices.verdicts import first_row_is_item, text_matched
from nbdesk.sheets import Imported, ImportOptions
from nbdesk.sheets.clipboard import text_block
from nbdesk.table import Column, Table, limits
from nbdesk.table.cells import name_key
from nbdesk.table.numbers import parse_number


def read_sheet(
    model: Model,
    origin: Path | str,
    options: ImportOptions,
    progress: Progress = no_progress,
    by_hand: Mapping[str, str] | None = None,
) -> Sheet:
    """Reads a file or pasted text, and matches its columns to the model's.

    Perhaps none matches. `by_hand` has the sheet's heading for some of the model's columns.
    """
    if isinstance(origin, Path) and origin.suffix.lower() == SUFFIX:
        sheet = _sheet_of(model, origin, _rows_of_project(origin, progress))
    elif isinstance(origin, str) and (lines := _pasted_lines(model, origin, options)):
        sheet = _sheet_of(model, origin, Table((lines,)))
    else:
        sheet = imported_sheet(model, *read_source(origin, options, progress))
        if not by_hand and options.header_row is None:
            sheet = _with_first_row(model, sheet, progress)
    chosen = {
        model.attributes[name].id: sheet.table.require(other) for name, other in (by_hand or {}).items()
    }
    return with_lone_text(model, replace(sheet, binding=with_headings(sheet.binding, chosen)))


def _rows_of_project(path: Path, progress: Progress) -> Table:
    state = open_project(path, progress).state
    if state.settings.statistics:
        raise Refusal(classifier_has_no_rows())
    return state.as_rows


def read_new_rows(model: Model, path: Path, progress: Progress) -> Sheet:
    """Like `read_sheet`, but in a workbook it prefers a sheet that has no classes yet."""
    if path.suffix.lower() == SUFFIX:
        return read_sheet(model, path, ImportOptions(), progress)
    source, imported = read_source(path, ImportOptions(), progress)
    sheet = imported_sheet(model, source, imported)
    heading = sheet.binding.headings.get(model.class_column.id)
    if heading and sheet.table[heading].codes.any():
        for other in source.like_sheets:
            if heading in other.lacks:
                return read_sheet(model, path, source.options.for_other_sheet(other.name), progress)
    return with_lone_text(model, _with_first_row(model, sheet, progress))


def imported_sheet(model: Model, source: Source, imported: Imported) -> Sheet:
    """A sheet of those rows. Numbers that could be read two ways are read as in the model's table."""
    columns = {column.name: column for column in source.table.columns}
    notices: list[Notice] = []
    for notice in source.notices:
        if notice.is_a(ambiguous_number) and (own := model.attributes.find(name := notice.args["column"])):
            columns[name] = replace(columns[name].unpacked(), decimal_mark=own.decimal_mark)
        else:
            notices.append(notice)
    sheet = _sheet_of(model, source.origin, Table(tuple(columns.values())))
    return replace(sheet, options=source.options, sheet_names=imported.sheets, notices=tuple(notices))


def _sheet_of(model: Model, origin: Path | str, rows: Table) -> Sheet:
    return Sheet(origin, rows, bound_by_name(model, rows), np.full(len(rows), NO_ROW))


def with_lone_text(model: Model, sheet: Sheet) -> Sheet:
    if not (match := lone_text_match(model, sheet.table, sheet.binding)):
        return sheet
    own, heading = match
    return replace(
        sheet,
        binding=with_headings(sheet.binding, {own.id: heading}),
        notices=(*sheet.notices, text_matched(column=own.name, heading=heading)),
    )


def _pasted_lines(model: Model, text: str, options: ImportOptions) -> Column | None:
    """Each line as one value of the model's text, or of its only input. None if the text is a table."""
    own = model.inputs[0] if len(model.inputs) == 1 else lone_text_input(model)
    lines = [line.strip() for line in text.split("\n")]
    if options.separator == "\t":
        # A spreadsheet's cell may have several lines.
        lines = ["\t".join(row).strip() for row in text_block(text)]
    lines = list(filter(None, lines))
    most_have_tabs = sum("\t" in line for line in lines) > len(lines) / 2
    if own is None or not lines or most_have_tabs:
        return None
    headings = re.split("[,;|，]", lines[0].replace('"', ""))
    is_header = len(headings) > 1 and not any(map(is_sentence, headings))
    if is_header and any(map(model.attributes.find, headings)):
        return None
    limits.check_size(len(lines), 1)
    if name_key(lines[0]) == name_key(own.name):
        lines = lines[1:]
    return Column.of(own.name, lines, own.decimal_mark)


def _with_first_row(model: Model, sheet: Sheet, progress: Progress) -> Sheet:
    """The sheet read again without a header, if what was taken for the header is an item."""
    origin = sheet.origin
    if origin is None or any(sheet.binding.headings.values()):
        return sheet
    options = sheet.options
    is_list_of_texts = sheet.path and sheet.path.suffix.lower() == ".txt" and lone_text_input(model)
    if is_list_of_texts and options.separator is None:
        sheet = imported_sheet(model, *read_source(origin, replace(options, separator="\t"), progress))
    if not _has_a_value(model, sheet.table.names):
        return sheet
    try:
        again = imported_sheet(model, *read_source(origin, replace(sheet.options, header_row=0), progress))
    except Refusal:
        return sheet
    return replace(again, notices=(first_row_is_item(), *again.notices))


def _has_a_value(model: Model, headings: list[str]) -> bool:
    """Whether any heading looks like a cell: a number, a sentence, or a value that the model knows."""
    if any(map(parse_number, headings)) or (lone_text_input(model) and any(map(is_sentence, headings))):
        return True
    keys = set(map(model.settings.reading.key, headings))
    return any(keys & value_keys(model, column) for column in model.attributes)


def own_rows(model: Model, state: State) -> Sheet:
    """The table's rows that have no class."""
    rows = model.labels.unlabelled
    return Sheet(None, state.table.take(rows), Binding({}, 0), state.row_ids[rows])
