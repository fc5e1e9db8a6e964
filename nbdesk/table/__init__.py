"""Tables, columns and what a cell means: the vocabulary that the rest of nbdesk shares."""

from nbdesk.table.attributes import Attribute, Attributes, ColumnId
from nbdesk.table.cells import Reading
from nbdesk.table.column import Column, Rows
from nbdesk.table.item import Item
from nbdesk.table.table import Table

__all__ = ["Attribute", "Attributes", "Column", "ColumnId", "Item", "Reading", "Rows", "Table"]
