"""The user's rulings on a sheet and on the history, and how those rows join the training table."""

from dataclasses import replace

import numpy as np

from nbdesk.document.batch.results import Results
from nbdesk.document.batch.verdicts import Verdicts
from nbdesk.document.document import Edit
from nbdesk.document.edits.basic import Replace, SetCells, Steps, Unseen
from nbdesk.document.edits.cells import append_cases
from nbdesk.document.history import row_ids_of
from nbdesk.document.rulings import Rulings, overruled, without_rows
from nbdesk.document.sheet import NO_ROW
from nbdesk.document.state import State
from nbdesk.notices import Notice
from nbdesk.notices.verdicts import unknown_becomes_blank
from nbdesk.table import Item, Rows, Table

_NO_ROWS = np.zeros(0, np.intp)


def rule_on_sheet(state: State, new: Rulings, withdrawn: Rows = _NO_ROWS) -> Edit:
    assert state.sheet
    rulings = overruled(without_rows(state.sheet.rulings, withdrawn), new)
    return Replace(sheet=replace(state.sheet, rulings=rulings))


def rule_on_history(state: State, new: Rulings, withdrawn: Rows = _NO_ROWS) -> Edit:
    history = list(state.history)
    for ruling, entries in ((None, withdrawn), *new.items()):
        for entry in entries.tolist():
            history[entry] = replace(history[entry], ruling=ruling)
    return Replace(history=tuple(history))


def add_results(state: State, results: Results, verdicts: Verdicts, rows: Rows, table_rows: Rows) -> Edit:
    """Adds ruled rows to the table, with every column that it has too.

    `table_rows` is where it has each row already, or `NO_ROW`.
    """
    assert state.sheet
    sheet = results.rows.take(rows)
    columns = (
        replace(sheet[heading], id=own.id, name=own.name)
        for own in state.table.attributes
        if (heading := results.heading_of(own))
    )
    row_ids = state.sheet.row_ids.copy()
    edit, row_ids[rows] = _join(state, Table(tuple(columns)), table_rows, verdicts, rows)
    parts = ((ruling, own[np.isin(own, rows)]) for ruling, own in state.sheet.rulings.items())
    added = {replace(ruling, is_added=True): own for ruling, own in parts if len(own) and not ruling.is_added}
    rulings = overruled(state.sheet.rulings, added)
    return Steps(edit, Replace(sheet=replace(state.sheet, row_ids=row_ids, rulings=rulings)))


def add_entries(state: State, verdicts: Verdicts, entries: Rows) -> Edit:
    history = list(state.history)
    records = [history[entry] for entry in entries.tolist()]
    columns = (
        column.holding(record.item.text(column.attribute) for record in records)
        for column in state.table.columns
    )
    edit, ids = _join(state, Table(tuple(columns)), state.rows_of(row_ids_of(records)), verdicts, entries)
    for entry, record, row_id in zip(entries.tolist(), records, ids.tolist(), strict=True):
        assert record.ruling
        history[entry] = replace(record, row_id=row_id, ruling=replace(record.ruling, is_added=True))
    return Steps(edit, Replace(history=tuple(history)))


def _join(state: State, cells: Table, table_rows: Rows, verdicts: Verdicts, rows: Rows) -> tuple[Edit, Rows]:
    """The edit that puts rows into the table, and their ids.

    A row that is there already just gets its class.
    """
    assert state.class_column is not None
    classes = state.class_column.holding(verdicts.classes[each] for each in verdicts.chosen[rows].tolist())
    old = np.flatnonzero(table_rows != NO_ROW)
    new = np.flatnonzero(table_rows == NO_ROW)
    ids = np.empty(len(rows), np.intp)
    ids[old] = state.row_ids[table_rows[old]]
    ids[new] = state.row_counter.take(len(new))
    whole = Table((*(column for column in cells.columns if column.id != classes.id), classes))
    steps: list[Edit] = [SetCells([(table_rows[old], classes.take(old))])] if len(old) else []
    if len(new):
        steps.append(append_cases(state, whole.take(new), ids[new]))
    return Unseen(Steps(*steps)), ids


def blanks_made_up(state: State, item: Item) -> Notice | None:
    """Warns that an item's unknown cells become blanks in the table, where a blank is a value."""
    inputs = state.settings.inputs()
    names = [
        state.table[column].name
        for column, own in inputs.items()
        if (column in item.unknown and own.blank_is_value)
        or (column not in item.cells and state.settings.offers_blank(column))
    ]
    return unknown_becomes_blank(columns=names) if names else None
