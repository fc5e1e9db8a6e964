"""One case to classify, outside any table: in the form, in the history, or on its way between them."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field

from nbdesk.table.attributes import Attribute, Attributes, ColumnId
from nbdesk.table.numbers import respelled


@dataclass(frozen=True)
class Cell:
    """A text with the decimal mark of where it was written, so that 1,625 keeps its meaning."""

    text: str
    decimal_mark: str = "."

    def stripped(self) -> "Cell":
        text = self.text.strip()
        return self if text == self.text else Cell(text, self.decimal_mark)


@dataclass(frozen=True)
class Item:
    """A column that has no cell here is blank, unless it is `unknown`.

    Where tuning scores blanks, only an empty cell is one: a column without a cell is unanswered.
    """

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

    def without(self, column: ColumnId) -> "Item":
        cells = {other: cell for other, cell in self.cells.items() if other != column}
        return Item(cells, self.unknown - {column})

    def is_stated_blank(self, column: ColumnId) -> bool:
        return column in self.cells and not self.cells[column].text.strip()

    def only(self, columns: Collection[ColumnId], blanks: Collection[ColumnId] = ()) -> "Item":
        """With just those columns, in their order, and no stray spaces. Only `blanks` keep empty cells."""
        cells = {
            column: cell.stripped()
            for column in columns
            if (cell := self.cells.get(column)) and (cell.text.strip() or column in blanks)
        }
        return Item(cells, self.unknown.intersection(columns))
