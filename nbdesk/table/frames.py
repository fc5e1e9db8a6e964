"""Python's values as cells, and a pandas DataFrame as a table."""

from collections.abc import Hashable
from typing import TYPE_CHECKING, Any

import numpy as np

from nbdesk.notices.notice import Refusal
from nbdesk.notices.options import wrong_type
from nbdesk.table.builder import ColumnBuilder
from nbdesk.table.cells import cell_text
from nbdesk.table.column import Column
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


def texts_of_item(item: object) -> dict[str, str]:
    """An item's values as cells, by column name."""
    return {
        str(name): value if isinstance(value, str) else value_text(value, f"item[{name!r}]")
        for name, value in entries_of("item", item)
    }


def table_from_frame(frame: "pd.DataFrame") -> Table:
    columns: dict[str, Column] = {}
    for heading, series in entries_of("frame", frame, "pandas.DataFrame"):
        if not hasattr(series, "factorize"):
            raise type_refusal("frame", "pandas.DataFrame", frame)
        name = unused_name(str(heading), columns)
        columns[name] = _column(name, series)
    return Table(tuple(columns.values()))


def _column(name: str, series: "pd.Series") -> Column:
    argument = f"frame[{name!r}][…]"
    try:
        codes, distinct = series.factorize()
    except TypeError:
        unhashable = next(value for value in series if not isinstance(value, Hashable))
        raise type_refusal(argument, "str | float", unhashable) from None
    texts = [
        cell_text(value) if type(value) in (str, float, int) else value_text(value, argument)
        for value in distinct.tolist()
    ]
    builder = ColumnBuilder()
    # A missing value has the code -1, which is the blank at the end.
    builder.add_coded(codes, [*texts, ""])
    return builder.column(name)
