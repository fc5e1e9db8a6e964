"""One case to classify, outside any table: in the form, in the history, or on its way between them."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field, replace

from nbdesk.table.attributes import Attribute, Attributes, ColumnId
from nbdesk.table.numbers import respelled


@dataclass(frozen=True)
class Cell:
    """A text with the decimal mark of where it was written, so that 1,625 keeps its meaning."""

    text: str
    decimal_mark: str = "."


@dataclass(frozen=True)
class Item:
    """A column that has no cell here is blank, unless it is `unknown`."""

    cells: Mapping[ColumnId, Cell] = field(default_factory=dict)
    unknown: frozenset[ColumnId] = frozenset()
    """The columns that the item's sheet did not have. Even where a blank is a value, they say nothing."""

    @classmethod
    def typed(cls, attributes: Attributes, texts: Mapping[str, str]) -> "Item":
        """From texts by column name, each written as its column would write it."""
        columns = {attributes.require(name): text for name, text in texts.items()}
        return cls({column.id: Cell(text, column.decimal_mark) for column, text in columns.items()})

    def text(self, column: Attribute) -> str:
        """As that column would write it."""
        cell = self.cells.get(column.id)
        return respelled(cell.text, cell.decimal_mark, column.decimal_mark) if cell else ""

    def with_text(self, column: Attribute, text: str) -> "Item":
        return Item({**self.cells, column.id: Cell(text, column.decimal_mark)}, self.unknown - {column.id})

    def only(self, columns: Collection[ColumnId]) -> "Item":
        """With just those columns, and no blank cells or stray spaces."""
        cells = {
            column: replace(cell, text=cell.text.strip())
            for column, cell in self.cells.items()
            if column in columns and cell.text.strip()
        }
        return Item(cells, self.unknown.intersection(columns))
