"""Edits to the cells and rows of a table: typing, pasting, filling and replacing."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from nbdesk.document.document import Edit
from nbdesk.document.edits.basic import Change, InsertRows, Replace, SetCells, Steps
from nbdesk.document.edits.columns import insert_columns
from nbdesk.document.state import State
from nbdesk.model.classes import Rename
from nbdesk.model.guessing.column_kind import guess_kind
from nbdesk.model.kinds import Guess, Kind
from nbdesk.sheets.layout.grid import letters
from nbdesk.table import Column, Item, Reading, Rows, Table
from nbdesk.table.column import Mask
from nbdesk.table.table import unused_name
from nbdesk.table.values import values_of


def fill(rows: Rows, names: Sequence[str], text: str, decimal_mark: str | None = None) -> Edit:
    """Writes one text into those cells. Without a `decimal_mark`, each column reads it as its own."""

    def cell(column: Column) -> Column:
        return replace(column.holding([text.strip()]), decimal_mark=decimal_mark or column.decimal_mark)

    return Change(lambda state: SetCells([(rows, cell(state.table[name])) for name in names]))


def fill_down(state: State, rows: Rows, names: Sequence[str]) -> Edit:
    columns = (state.table[name] for name in names)
    return SetCells([(rows[1:], column.holding(column.cells(rows[:1]))) for column in columns])


def insert_blank_rows(position: int, count: int) -> Edit:
    return InsertRows(np.arange(position, position + count), Table(()))


def repeat_rows(state: State, rows: Rows) -> Edit:
    """Copies of the rows, below the last of them."""
    return InsertRows(int(rows.max()) + 1 + np.arange(len(rows)), state.table.take(rows))


def append_cases(state: State, rows: Table, ids: Rows | None = None) -> Edit:
    """Adds rows at the end. In a frequency table, a row without a count is one case."""
    if (counts := state.settings.count_column) is not None:
        brought = rows[counts] if counts in rows else state.table[counts].holding([""] * len(rows))
        others = (column for column in rows.columns if column.id != counts)
        rows = Table((*others, brought.holding(cell or "1" for cell in brought.cells())))
    return InsertRows(len(state.table) + np.arange(len(rows)), rows, ids)


def append_item(state: State, item: Item, name: str) -> Edit:
    """One more row, of the class `name`."""
    cells = (
        column.holding([name if column is state.class_column else item.text(column.attribute)])
        for column in state.table.columns
    )
    return append_cases(state, Table(tuple(cells)))


def paste(rows: Rows, position: int, block: Sequence[Sequence[str]], marks: Sequence[str] = ()) -> Edit:
    """Writes a block into `rows`, from a column on. The table grows where the block needs it to.

    A block that was copied from a table comes with the decimal `marks` of its columns.
    """
    width = max(map(len, block))

    def make(state: State) -> Edit:
        extra = max(len(block) - len(rows), 0)
        targets = np.concatenate([rows[: len(block)], len(state.table) + np.arange(extra)])
        steps = [_widen(state.table, position + width)]
        if extra:
            steps.append(insert_blank_rows(len(state.table), extra))
        steps.append(Change(lambda grown: write(grown, targets)))
        if len(block) > 1:
            steps.append(Change(lambda filled: _guess_kinds(filled, filled.table.columns[position:][:width])))
        return Steps(*steps)

    def write(state: State, targets: Rows) -> Edit:
        changes = []
        for offset, column in enumerate(state.table.columns[position:][:width]):
            cells = column.holding(line[offset].strip() if offset < len(line) else "" for line in block)
            if offset < len(marks):
                cells = replace(cells, decimal_mark=marks[offset])
            changes.append((targets, cells))
        return SetCells(changes)

    return Change(make)


def _widen(table: Table, width: int) -> Edit:
    names = table.names
    while len(names) < width:
        names.append(unused_name(letters(len(names)), names))
    return insert_columns(len(table.columns), names[len(table.columns) :])


def _guess_kinds(state: State, columns: Sequence[Column]) -> Edit:
    """Guesses the kinds of those columns that were categories only because they were empty."""
    settings = state.settings
    guessed = {
        column.id: guess_kind(column, settings.reading)
        for column in columns
        if settings.columns[column.id].guess is Guess.EMPTY and settings.kind_of(column.id) is Kind.CATEGORY
    }
    return Replace(settings=replace(settings, columns=settings.columns | guessed))


def rename_value(state: State, name: str, old: str, new: str) -> Edit:
    """Every spelling of a value becomes `new`; if that is a value already, the two merge."""
    column = state.table[name]
    reading = state.settings.reading
    values = values_of(column, reading)
    rows = np.flatnonzero(values.ids == values.id_of(reading.key(old, column.decimal_mark)))
    return renaming_values(state, SetCells([(rows, column.holding([new.strip()]))]))


def renaming_values(state: State, edit: SetCells) -> Edit:
    """The edit, with a class or a scored value keeping its identity where all its rows get one new name."""
    settings = state.settings
    with_identities = {settings.class_column}
    if settings.scorecard:
        with_identities |= {each for each in settings.inputs() if settings.kind_of(each) is Kind.CATEGORY}
    columns = [cells.id for _rows, cells in edit.changes if cells.id in with_identities]
    if not columns:
        return edit
    edited, _undo = edit.apply(state)
    for column in dict.fromkeys(columns):
        if not (rename := _rename(state.table[column], edited.table[column], settings.reading)):
            continue
        if column == settings.class_column:
            settings = settings.with_classes_renamed(rename)
        else:
            settings = settings.with_values_renamed(state.table[column].attribute, rename)
    return edit if settings is state.settings else Steps(edit, Replace(settings=settings))


def _rename(column: Column, edited: Column, reading: Reading) -> Rename:
    """The new name of each value whose rows all went to one other value."""
    before = values_of(column, reading)
    after = values_of(edited, reading)
    pairs = np.unique(before.ids.astype(np.intp) * after.size + after.ids)
    old_ids, new_ids = (part.tolist() for part in np.divmod(pairs, after.size))
    outcomes = Counter(old_ids)
    return {
        before.label(old): after.label(new)
        for old, new in zip(old_ids, new_ids, strict=True)
        if old and new and outcomes[old] == 1 and before.label(old) != after.label(new)
    }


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
            changes.append((found, column.holding(replaced[text] for text in cells)))
    return SetCells(changes)
