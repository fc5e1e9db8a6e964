"""The record of items that have been classified. It is kept apart from the training rows."""

import datetime
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from nbdesk.document.rulings import Ruling
from nbdesk.document.sheet import NO_ROW
from nbdesk.model.classes import ClassId
from nbdesk.model.decision import Status
from nbdesk.model.factors.table_row import value_label
from nbdesk.model.model import Model
from nbdesk.model.working import Working
from nbdesk.table import Attribute, Attributes, Column, ColumnId, Item, Rows
from nbdesk.table.table import unused_name


@dataclass(frozen=True)
class Record:
    time: str
    """Local time, as 2026-07-01 09:30:00."""
    reference: str
    item: Item
    names: dict[ColumnId, str]
    """What its columns were called then, for those that have since been deleted."""
    status: Status
    chosen: ClassId | None
    posterior: float | None
    is_certain: bool = False
    by_threshold: bool = False
    row_id: int | None = None
    """The training row that it became."""
    ruling: Ruling | None = None
    class_column: ColumnId | None = None
    """The column that was being predicted."""
    decision: str | None = None
    """In place of `chosen`, where the costs chose something that is no class."""
    expected_cost: float | None = None
    """That of the verdict, where costs decided."""

    @classmethod
    def without_verdict(cls, model: Model, item: Item, status: Status, reference: str) -> "Record":
        time = datetime.datetime.now().isoformat(" ", "seconds")
        names = {column: model.attributes[column].name for column in item.cells}
        return cls(time, reference, item, names, status, None, None, class_column=model.class_column.id)

    @classmethod
    def of(cls, model: Model, item: Item, working: Working, reference: str) -> "Record":
        record = cls.without_verdict(model, item, working.status, reference)
        if working.chosen is None or working.posteriors is None:
            return record
        if working.expected_costs:
            record = replace(record, expected_cost=working.expected_costs[working.chosen])
        if working.chosen_class is None:
            return replace(record, decision=working.chosen)
        return replace(
            record,
            chosen=model.settings.class_id(working.chosen),
            posterior=working.posteriors[working.chosen],
            is_certain=working.is_certain(working.chosen),
            by_threshold=working.by_threshold,
        )


def row_ids_of(history: Sequence[Record]) -> Rows:
    return np.array([NO_ROW if record.row_id is None else record.row_id for record in history], np.intp)


def recorded_text(record: Record, column: Attribute) -> str:
    return value_label(None) if record.item.is_stated_blank(column.id) else record.item.text(column)


def recorded_cells(history: Sequence[Record], column: Attribute) -> Column:
    cells = Column.of(column.name, (recorded_text(record, column) for record in history), column.decimal_mark)
    return replace(cells, id=column.id)


def recorded_columns(history: Sequence[Record], attributes: Attributes) -> list[Attribute]:
    """The columns that any entry has, as they are called now. A deleted one keeps its old name, if free."""
    taken = {each.name for each in attributes}
    columns: dict[ColumnId, Attribute] = {}
    for record in history:
        for column, cell in record.item.cells.items():
            if column in attributes:
                columns[column] = attributes[column]
            elif column not in columns:
                name = unused_name(record.names.get(column, "?"), taken)
                taken.add(name)
                columns[column] = Attribute(column, name, cell.decimal_mark)
    return list(columns.values())
