"""Classified rows join the training table."""

from dataclasses import replace

from nbdesk.document.document import Edit
from nbdesk.document.edits.basic import Change, Replace, SetCells, Steps
from nbdesk.document.edits.cells import append_cases, append_item
from nbdesk.document.results import Results
from nbdesk.document.state import State
from nbdesk.notices import Notice
from nbdesk.notices.verdicts import unknown_becomes_blank
from nbdesk.table import Item, Rows, Table


def append_results(state: State, results: Results, rows: Rows, ids: Rows) -> Edit:
    """Those rows as new training rows, with whatever other columns the table has too."""
    sheet = results.rows.take(rows)
    columns = []
    for column in state.table.columns:
        if column is state.class_column:
            columns.append(column.holding(results.class_names(rows)))
            continue
        if theirs := results.heading_of(column.attribute):
            columns.append(replace(sheet[theirs], id=column.id, name=column.name))
    return append_cases(state, Table(tuple(columns)), ids)


def label_rows(state: State, results: Results, rows: Rows, own_rows: Rows) -> Edit:
    """For results that are the table's own rows: each of those gets its class where it stands."""
    assert state.class_column is not None
    return SetCells([(own_rows[rows], state.class_column.holding(results.class_names(rows)))])


def append_entry(entry: int, name: str) -> Edit:
    """An entry of the history as a new row of the class `name`. The entry remembers that row."""

    def make(state: State) -> Edit:
        ids = state.row_counter.take(1)
        history = list(state.history)
        history[entry] = replace(history[entry], row_id=int(ids[0]))
        return Steps(append_item(state, history[entry].item, name, ids), Replace(history=tuple(history)))

    return Change(make)


def blanks_made_up(state: State, item: Item) -> Notice | None:
    """A table cannot tell unknown from blank, which matters where a blank is a value."""
    inputs = state.settings.inputs()
    names = [
        state.table[column].name
        for column, own in inputs.items()
        if (column in item.unknown and own.blank_is_value)
        or (column not in item.cells and state.settings.offers_blank(column))
    ]
    return unknown_becomes_blank(columns=names) if names else None
