"""Columns and classes, and what is said of each, to the file's schema and back."""

from typing import TypeVar

from nbdesk.document.project import schema
from nbdesk.document.rulings import Ruling
from nbdesk.model.classes import ClassId
from nbdesk.table import ColumnId

T = TypeVar("T")


def stored_class(class_id: ClassId) -> schema.ClassId:
    return schema.ClassId(class_id.name, class_id.renames)


def restored_class(stored: schema.ClassId) -> ClassId:
    return ClassId(stored.name, stored.renames)


def stored_by_column(values: dict[ColumnId, T]) -> dict[int, T]:
    return {int(column): value for column, value in values.items()}


def restored_by_column(stored: dict[int, T]) -> dict[ColumnId, T]:
    return {ColumnId(column): value for column, value in stored.items()}


def stored_by_class(values: dict[ClassId, T]) -> list[tuple[schema.ClassId, T]]:
    return [(stored_class(class_id), value) for class_id, value in values.items()]


def restored_by_class(stored: list[tuple[schema.ClassId, T]]) -> dict[ClassId, T]:
    return {restored_class(class_id): value for class_id, value in stored}


def stored_ruling(ruling: Ruling) -> schema.Ruling:
    return schema.Ruling(ruling.column, stored_class(ruling.class_id), ruling.is_correction, ruling.is_added)


def restored_ruling(stored: schema.Ruling) -> Ruling:
    return Ruling(
        ColumnId(stored.column), restored_class(stored.class_id), stored.is_correction, stored.is_added
    )
