"""What a grid needs to know of a column, whether its cells are stored or worked out."""

from abc import ABC, abstractmethod
from collections.abc import Hashable
from typing import NamedTuple

from nbdesk.table import Column, Reading, Rows
from nbdesk.table.column import Floats
from nbdesk.table.measures import measures_of


class Look(NamedTuple):
    """How one cell is painted."""

    class_index: int | None = None
    """The class whose colour stands before the text."""
    is_faint: bool = False
    is_ticked: bool = False
    warning: str = ""
    """What its warning sign stands for."""
    stand_in: str = ""
    """Shown in an empty cell, for what the program takes it to hold."""


class Heading(NamedTuple):
    caption: str = ""
    """Below the name."""
    is_faint: bool = False
    is_starred: bool = False


class GridColumn(ABC):
    reading = Reading()
    decimal_mark = "."
    is_numeric = False
    is_editable = False
    beside_text = 30
    """The width that a cell needs for its margins and signs."""
    widest = 220
    """The greatest width that it starts with, unless the grid has few columns."""

    def __init__(self, key: Hashable, name: str) -> None:
        self.key = key
        """It stays through renames, so that sorting and filters do too."""
        self.name = name

    @abstractmethod
    def text(self, row: int) -> str: ...

    @abstractmethod
    def cells(self) -> Column:
        """Every row's text. This can take long, so a job asks for it."""

    def texts(self, rows: Rows) -> list[str]:
        return [self.text(row) for row in rows.tolist()]

    def samples(self, rows: Rows) -> list[str]:
        """What its width should fit, given the first rows in view."""
        return self.texts(rows)

    def numbers(self) -> Floats:
        """NaN for a cell that holds no number."""
        return measures_of(self.cells(), self.reading).values

    def heading(self) -> Heading:
        return Heading()

    def look(self, row: int) -> Look:
        return Look()

    def choices(self) -> list[str]:
        """The values to propose while a cell is typed in."""
        return []


class StoredColumn(GridColumn):
    def __init__(self, column: Column, reading: Reading, is_numeric: bool = False) -> None:
        super().__init__(column.id, column.name)
        self.column = column
        self.reading = reading
        self.decimal_mark = column.decimal_mark
        self.is_numeric = is_numeric

    def text(self, row: int) -> str:
        return self.column.text(row)

    def cells(self) -> Column:
        return self.column

    def texts(self, rows: Rows) -> list[str]:
        return self.column.cells(rows)

    def look(self, row: int) -> Look:
        return Look(is_faint=self.text(row) in self.reading.missing_words)
