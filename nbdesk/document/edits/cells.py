"""Edits to the cells and rows of a table: typing, pasting, filling and replacing."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np

from nbdesk.document.document import Edit
from nbdesk.document.edits.basic import InsertRows, Replace, SetCells, Steps
from nbdesk.document.edits.columns import insert_columns
from nbdesk.document.state import State
from nbdesk.model.guessing.column_kind import guess_kind
from nbdesk.sheets.layout.grid import letters
from nbdesk.table import Column, Rows, Table
from nbdesk.table.column import Mask
from nbdesk.table.table import unused_name
from nbdesk.table.values import values_of


def fill(rows: Rows, names: Sequence[str], text: str) -> Edit:
    return SetCells([(rows, Column.of(name, [text.strip()])) for name in names])


def fill_down(state: State, rows: Rows, names: Sequence[str]) -> Edit:
    return SetCells([(rows[1:], Column.of(name, state.table[name].cells(rows[:1]))) for name in names])


def insert_blank_rows(position: int, count: int) -> Edit:
    return InsertRows(np.arange(position, position + count), Table(()))


def repeat_rows(state: State, rows: Rows) -> Edit:
    """Copies of the rows, below the last of them."""
    return InsertRows(int(rows.max()) + 1 + np.arange(len(rows)), state.table.take(rows))


def append_rows(state: State, rows: Table) -> Edit:
    return InsertRows(len(state.table) + np.arange(len(rows)), rows)


def append_item(state: State, item: Mapping[str, str], name: str) -> Edit:
    """One more row, of the class `name`."""
    cells = {**item, str(state.settings.class_column): name}
    return append_rows(state, Table.of(list(cells), [list(cells.values())]))


def paste(state: State, rows: Rows, position: int, block: Sequence[Sequence[str]]) -> Edit:
    """Writes a block into `rows`, from a column on. The table grows where the block needs it to."""
    width, names = max(map(len, block)), state.table.names
    while len(names) < position + width:
        names.append(unused_name(letters(len(names)), names))
    extra = max(len(block) - len(rows), 0)
    steps = [insert_columns(len(state.table.columns), names[len(state.table.columns) :])]
    steps += [insert_blank_rows(len(state.table), extra)] if extra else []
    rows = np.concatenate([rows[: len(block)], len(state.table) + np.arange(extra)])
    pasted = [
        Column.of(name, (line[offset].strip() if offset < len(line) else "" for line in block))
        for offset, name in enumerate(names[position : position + width])
    ]
    steps.append(SetCells([(rows, column) for column in pasted]))
    after, _ = Steps(*steps).apply(state)
    settings = after.settings
    guessed = {
        column.name: guess_kind(after.table[column.name], settings.reading)
        for column in pasted
        if len(block) > 1
        and not settings.is_given
        and settings.columns[column.name].guess == "empty"
        and column.name != settings.class_column
    }
    return Steps(*steps, Replace(settings=replace(settings, columns=settings.columns | guessed)))


def rename_value(state: State, name: str, old: str, new: str) -> Edit:
    """Every spelling of a value becomes `new`; if that is a value already, the two merge."""
    settings, column = state.settings, state.table[name]
    values = values_of(column, settings.reading)
    edit = fill(
        np.flatnonzero(values.ids == values.id_of(settings.reading.key(old, column.decimal_mark))),
        [name],
        new,
    )
    if name != settings.class_column:
        return edit
    return Steps(edit, Replace(settings=settings.with_class_renamed(old, new.strip())))


def search_pattern(text: str, whole_cell: bool, match_case: bool) -> re.Pattern[str]:
    pattern = rf"\A{re.escape(text)}\Z" if whole_cell or not text else re.escape(text)
    return re.compile(pattern, 0 if match_case else re.IGNORECASE)


def matches(column: Column, pattern: re.Pattern[str]) -> Mask:
    if column.packed and re.search(r"[^-0-9.,e]", re.sub(r"\\[AZ]?", "", pattern.pattern)):
        # No packed number can match, which spares writing each of them out.
        column = Column(column.name, np.maximum(column.codes, 0), column.texts)
    return column.matching(lambda text: bool(pattern.search(text)))


def replace_all(
    state: State, rows: Rows, names: Sequence[str], pattern: re.Pattern[str], new: str
) -> SetCells:
    replacement = new.replace("\\", "\\\\")
    changes = []
    for column in (state.table[name] for name in names):
        found = rows[matches(column, pattern)[rows]]
        if len(found):
            cells = column.cells(found)
            replaced = {text: pattern.sub(replacement, text).strip() for text in set(cells)}
            changes.append((found, Column.of(column.name, (replaced[text] for text in cells))))
    return SetCells(changes)
