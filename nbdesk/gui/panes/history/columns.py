"""The columns of the history."""

from functools import partial

from nbdesk.document import State
from nbdesk.document.batch.verdicts import Verdicts
from nbdesk.document.history import recorded_cells, recorded_columns, recorded_text
from nbdesk.gui.grid.columns import GridColumn
from nbdesk.gui.reviewing.columns import ClassColumn, Key, ProbabilityColumn, WorkedOutColumn, decider_column
from nbdesk.language import _
from nbdesk.reports.handback.columns import entry_note
from nbdesk.table import Attribute


def history_columns(state: State, verdicts: Verdicts) -> list[GridColumn]:
    history = state.history
    length = len(history)
    time = WorkedOutColumn(Key.TIME, _("Time"), length, lambda entry: history[entry].time)
    reference = WorkedOutColumn(Key.REFERENCE, _("Reference"), length, lambda entry: history[entry].reference)
    verdict = [ClassColumn(_("Verdict"), verdicts), ProbabilityColumn(verdicts)]
    inputs = [_input(state, column) for column in recorded_columns(history, state.table.attributes)]
    # A classifier's window is narrow, so there what tells the entries apart comes first.
    if not state.is_classifier:
        leading = [time, reference, *verdict, *inputs]
    elif any(record.reference for record in history):
        leading = [*verdict, reference, *inputs, time]
    else:
        leading = [*verdict, *inputs, reference, time]
    return [
        *leading,
        decider_column(verdicts),
        WorkedOutColumn(
            Key.NOTICES, _("Notices"), length, lambda entry: entry_note(history[entry], verdicts, entry)
        ),
    ]


def _input(state: State, attribute: Attribute) -> GridColumn:
    history = state.history
    column = WorkedOutColumn(
        attribute.id,
        attribute.name,
        len(history),
        lambda entry: recorded_text(history[entry], attribute),
        partial(recorded_cells, history, attribute),
    )
    column.decimal_mark = attribute.decimal_mark
    column.is_numeric = attribute.id in state.table and state.settings.kind_of(attribute.id).is_numeric
    return column
