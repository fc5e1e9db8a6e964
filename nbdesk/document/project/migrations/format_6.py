"""Given probabilities up to format 6, which had a row per class and a column per piece of evidence."""

from dataclasses import replace

from nbdesk.document.edits.typed import with_typed
from nbdesk.document.state import State
from nbdesk.model.typed.words import is_prior
from nbdesk.table import Column, ColumnId, Table
from nbdesk.table.table import unused_name


def with_given_as_typed(state: State, prior_column: ColumnId) -> State:
    """The columns keep their identities, and so the form, the history and any sheet keep theirs."""
    table = state.table
    class_column = state.class_column
    if class_column is None or prior_column not in table:
        raise ValueError("given probabilities without their classes or priors")
    priors = table[prior_column]
    evidence = [column for column in table.columns if column not in (class_column, priors)]
    rows = table.filled_rows()

    # A table may have been saved half typed, with classes that have no name yet, or the same one.
    names = class_column.cells(rows)
    classes: list[str] = []
    for name in names + [""] * (2 - len(names)):
        classes.append(unused_name(name or "?", classes))
    prior_cells = priors.cells(rows)
    are_counts = all(text.isdecimal() for text in prior_cells)

    def line(name: str, cells: list[str]) -> list[str]:
        return [name, "", *cells, *[""] * (len(classes) - len(cells))]

    def probabilities(column: Column) -> list[str]:
        """Beside priors that are whole numbers, a bare 1 would now be a count."""
        return [f"{text}.0" if are_counts and text.isdecimal() else text for text in column.cells(rows)]

    lines = [line(priors.name if is_prior(priors.name) else "prior", prior_cells)]
    lines += [line(column.name, probabilities(column)) for column in evidence]
    typed = Table.of([*(unused_name(each, classes) for each in ("column", "value")), *classes], lines)
    without_rows = Table((*evidence, class_column)).take(slice(0))
    return with_typed(replace(state, table=without_rows, row_ids=state.row_ids[:0]), typed)
