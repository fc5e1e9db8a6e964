"""Python's values as cells, and a pandas DataFrame as a table."""

from collections.abc import Hashable
from typing import TYPE_CHECKING, Any

import numpy as np

from nbdesk.notices.notice import Refusal
from nbdesk.notices.options import wrong_type
from nbdesk.table.attributes import Attributes
from nbdesk.table.builder import ColumnBuilder
from nbdesk.table.cells import cell_text
from nbdesk.table.column import Column
from nbdesk.table.item import Cell, Item
from nbdesk.table.measures import likelier_mark, survey_marks
from nbdesk.table.table import Table, unused_name

if TYPE_CHECKING:
    import pandas as pd


def type_refusal(argument: str, wanted: str, value: object) -> Refusal:
    return Refusal(wrong_type(argument=argument, wanted=wanted, found=type(value).__name__))


def entries_of(argument: str, mapping: Any, wanted: str = "dict") -> list[tuple[Any, Any]]:
    """The keys and values of a dict, a Series or whatever else has `items`."""
    if not callable(getattr(mapping, "items", None)):
        raise type_refusal(argument, wanted, mapping)
    return list(mapping.items())


def value_text(value: object, argument: str) -> str:
    """A Python value as a cell; None and NaN are blank. `argument` names it in a refusal."""
    import pandas as pd

    if pd.api.types.is_list_like(value):
        raise type_refusal(argument, "str | float", value)
    if isinstance(value, np.floating):
        # By way of its text, a float32 0.1 stays 0.1.
        value = float(str(value))
    elif isinstance(value, np.bool_):
        value = bool(value)
    return "" if pd.isna([value])[0] else cell_text(value)


def item_from_values(values: object, attributes: Attributes) -> Item:
    """A text is read as its column would write it, and one of Python's numbers as what it is."""
    cells = {}
    for name, value in entries_of("item", values):
        column = attributes.require(str(name))
        if isinstance(value, str):
            cells[column.id] = Cell(value, column.decimal_mark)
        else:
            cells[column.id] = Cell(value_text(value, f"item[{name!r}]"), decimal_mark=".")
    return Item(cells)


def table_from_frame(frame: "pd.DataFrame", like: Attributes | None = None) -> Table:
    """Where a column's texts leave its decimal mark open, it has that of its namesake in `like`."""
    columns: dict[str, Column] = {}
    for heading, series in entries_of("frame", frame, "pandas.DataFrame"):
        if not hasattr(series, "factorize"):
            raise type_refusal("frame", "pandas.DataFrame", frame)
        name = unused_name(str(heading), columns)
        namesake = like.find(name) if like else None
        columns[name] = _column(name, series, namesake.decimal_mark if namesake else ".")
    return Table(tuple(columns.values()))


def _column(name: str, series: "pd.Series", likely_mark: str) -> Column:
    argument = f"frame[{name!r}][…]"
    try:
        codes, distinct = series.factorize()
    except TypeError:
        unhashable = next(value for value in series if not isinstance(value, Hashable))
        raise type_refusal(argument, "str | float", unhashable) from None
    values = distinct.tolist()
    texts = [
        cell_text(value) if type(value) in (str, float, int) else value_text(value, argument)
        for value in values
    ]
    builder = ColumnBuilder()
    # A missing value has the code -1, which is the blank at the end.
    builder.add_coded(codes, [*texts, ""])
    column = builder.column(name)
    # Python's own numbers have just been written with a point.
    if not all(isinstance(value, str) for value in values):
        return column
    proofs, _doubtful = survey_marks(column)
    return column.with_decimal_mark(likelier_mark(proofs) or likely_mark)
