"""Forgets deleted rows and columns for good.

Until then a project keeps its table as it was read, so that a reload can tell what the user has deleted.
"""

from dataclasses import replace

import numpy as np

from nbdesk.document.document import Edit
from nbdesk.document.edits.basic import Replace
from nbdesk.document.sheet import NO_ROW, Sheet
from nbdesk.document.state import Source, State
from nbdesk.model.handover.tuning import tuning_of_present_rows
from nbdesk.model.model import Model
from nbdesk.table import Rows, Table


def deleted_but_kept(state: State) -> tuple[int, int]:
    """How many deleted rows, and how many deleted columns, the project still holds."""
    source = state.source
    if source is None:
        return 0, 0
    columns = [column for column in source.table.columns if column.id not in state.table]
    return len(source.table) - len(_remaining_rows(source, state)), len(columns)


def forget_deleted(state: State, model: Model | None) -> Edit:
    """Removes them from the project, so that a reload takes them for new.

    `model` is the state's, if it makes one.
    """
    settings = replace(state.settings, tuning=tuning_of_present_rows(model)) if model else state.settings
    return Replace(
        source=state.source and _source_without(state.source, state),
        settings=settings,
        sheet=state.sheet and _sheet_without(state.sheet, state),
    )


def _remaining_rows(source: Source, state: State) -> Rows:
    """The source's rows that the table still has. One whose cells were all cleared counts as deleted."""
    is_gone = ~np.isin(source.row_ids, np.delete(state.row_ids, state.table.blank_rows()))
    is_gone[source.table.blank_rows()] = False
    return np.flatnonzero(~is_gone)


def _source_without(source: Source, state: State) -> Source | None:
    """The source without what was deleted.

    Pasted text holds all its rows, so it goes whole. So do the notices, which may quote a cell.
    """
    columns = tuple(column for column in source.table.columns if column.id in state.table)
    if source.path is None or not columns:
        return None
    rows = _remaining_rows(source, state)
    return replace(source, table=Table(columns).take(rows), row_ids=source.row_ids[rows], notices=())


def _sheet_without(sheet: Sheet, state: State) -> Sheet | None:
    """A sheet of the table's own rows loses the deleted ones. Any other is in plain sight, and stays."""
    if sheet.origin is not None:
        return sheet
    rows = np.flatnonzero(state.rows_of(sheet.row_ids) != NO_ROW)
    if not len(rows):
        return None
    rulings = {ruling: np.flatnonzero(np.isin(rows, own)) for ruling, own in sheet.rulings.items()}
    return replace(
        sheet,
        table=state.table.take(state.rows_of(sheet.row_ids[rows])),
        row_ids=sheet.row_ids[rows],
        rulings={ruling: own for ruling, own in rulings.items() if len(own)},
    )
