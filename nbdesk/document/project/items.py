"""The form's item and the history to the file's schema and back."""

from dataclasses import replace

from nbdesk.document.history import Record, row_ids_of
from nbdesk.document.project import schema
from nbdesk.document.project.identities import (
    restored_by_column,
    restored_class,
    restored_ruling,
    stored_by_column,
    stored_class,
    stored_ruling,
)
from nbdesk.document.rulings import Ruling
from nbdesk.document.sheet import NO_ROW
from nbdesk.document.state import State
from nbdesk.model.decision import Status
from nbdesk.table import ColumnId, Item
from nbdesk.table.item import Cell


def stored_item(item: Item) -> schema.Item:
    return schema.Item(
        {
            column: schema.Cell(cell.text, schema.mark(cell.decimal_mark))
            for column, cell in item.cells.items()
        },
        sorted(item.unknown),
    )


def restored_item(stored: schema.Item) -> Item:
    return Item(
        {ColumnId(column): Cell(cell.text, cell.decimal_mark) for column, cell in stored.cells.items()},
        frozenset(map(ColumnId, stored.unknown)),
    )


def stored_record(record: Record) -> schema.Record:
    return schema.Record(
        time=record.time,
        reference=record.reference,
        item=stored_item(record.item),
        names=stored_by_column(record.names),
        status=record.status.value,
        chosen=stored_class(record.chosen) if record.chosen else None,
        posterior=record.posterior,
        is_certain=record.is_certain,
        by_threshold=record.by_threshold,
        row_id=record.row_id,
        ruling=stored_ruling(record.ruling) if record.ruling else None,
        class_column=record.class_column,
        decision=record.decision,
        expected_cost=record.expected_cost,
    )


def restored_record(stored: schema.Record) -> Record:
    return Record(
        time=stored.time,
        reference=stored.reference,
        item=restored_item(stored.item),
        names=restored_by_column(stored.names),
        status=Status(stored.status),
        chosen=restored_class(stored.chosen) if stored.chosen else None,
        posterior=stored.posterior,
        is_certain=stored.is_certain,
        by_threshold=stored.by_threshold,
        row_id=stored.row_id,
        ruling=restored_ruling(stored.ruling) if stored.ruling else None,
        class_column=None if stored.class_column is None else ColumnId(stored.class_column),
        decision=stored.decision,
        expected_cost=stored.expected_cost,
    )


def with_rulings_from_table(state: State) -> State:
    """Before format 5, the class that the user gave an entry was only in the row that it became."""
    if state.class_column is None:
        return state
    settings = state.settings
    history = list(state.history)
    for entry, row in enumerate(state.rows_of(row_ids_of(history)).tolist()):
        if row != NO_ROW and (name := state.class_column.text(row)):
            chosen = history[entry].chosen
            is_correction = chosen is None or settings.find_class(chosen, [name]) is None
            ruling = Ruling(state.class_column.id, settings.class_id(name), is_correction, is_added=True)
            history[entry] = replace(history[entry], ruling=ruling)
    return replace(state, history=tuple(history))
