"""The form's item and the history to the file's schema and back."""

from nbdesk.document.history import Record
from nbdesk.document.project import schema
from nbdesk.document.project.identities import (
    restored_by_column,
    restored_class,
    stored_by_column,
    stored_class,
)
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
    )
