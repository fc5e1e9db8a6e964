"""Classified rows join the training table."""

from nbdesk.document.document import Edit
from nbdesk.document.edits.cells import append_rows
from nbdesk.document.results import Results
from nbdesk.document.state import State
from nbdesk.model.model import aligned
from nbdesk.table import Column, Rows, Table


def append_results(state: State, results: Results, rows: Rows) -> Edit:
    """Those rows as new training rows, with whatever other columns the table has too."""
    target = state.settings.class_column
    assert target
    carried = {
        name: other
        for name in state.table.names
        if (other := results.rows.find(name)) and name not in results.model.by_column
    }
    matches = {name: other for name, other in (carried | dict(results.matches)).items() if name != target}
    cells = aligned(results.rows.take(rows), matches)
    return append_rows(state, Table((*cells.columns, Column.of(target, results.class_names(rows)))))
