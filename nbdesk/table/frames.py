"""A pandas DataFrame as a table."""

from typing import TYPE_CHECKING

import numpy as np

from nbdesk.table.builder import ColumnBuilder
from nbdesk.table.cells import cell_text
from nbdesk.table.column import Column
from nbdesk.table.table import Table, unused_name

if TYPE_CHECKING:
    import pandas as pd


def value_text(value: object) -> str:
    """A Python value as a cell; None and NaN are blank."""
    import pandas as pd

    if isinstance(value, np.floating):
        value = float(str(value))
    elif isinstance(value, np.bool_):
        value = bool(value)
    return "" if pd.isna([value])[0] else cell_text(value)


def table_from_frame(frame: "pd.DataFrame") -> Table:
    columns: dict[str, Column] = {}
    for name, series in frame.items():
        places, distinct = series.factorize()
        builder = ColumnBuilder()
        texts = [cell_text(v) if type(v) in (str, float, int) else value_text(v) for v in distinct.tolist()]
        # A missing value has the place -1, which is the blank at the end.
        builder.add_coded(places, [*texts, ""])
        name = unused_name(str(name), columns)
        columns[name] = builder.column(name)
    return Table(tuple(columns.values()))
