"""The history, to hand back."""

from dataclasses import replace

from nbdesk.document import State
from nbdesk.document.batch.verdicts import Verdicts
from nbdesk.document.history import recorded_cells, recorded_columns
from nbdesk.language import _
from nbdesk.reports.handback import columns, summary
from nbdesk.reports.handback.content import Handback, Section, Summary
from nbdesk.table import Column, Rows, Table
from nbdesk.table.table import unused_name


def history_handback(state: State, verdicts: Verdicts, entries: Rows, selection: str = "") -> Handback:
    records = [state.history[entry] for entry in entries.tolist()]
    inputs = [
        recorded_cells(records, each) for each in recorded_columns(state.history, state.table.attributes)
    ]
    taken = {column.name for column in inputs}

    def added(column: Column) -> Column:
        return replace(column, name=unused_name(column.name, taken))

    time = added(Column.of(_("Time"), (record.time for record in records)))
    reference = added(Column.of(_("Reference"), (record.reference for record in records)))
    chosen = added(columns.verdict_cells(_("Verdict"), verdicts, entries))
    share = added(
        columns.share_cells(_("Probability"), verdicts.probabilities[entries], verdicts.is_certain[entries])
    )
    texts = (columns.entry_note(state.history[entry], verdicts, entry) for entry in entries.tolist())
    notes = added(Column.of(_("Notices"), texts))
    decider = added(columns.decider_cells(verdicts).take(entries))

    opening = Section(_("History"), list(filter(None, [selection, summary.who_decided(verdicts, entries)])))
    by_day = summary.counts_by_day(state.history, verdicts, entries)
    return Handback(
        _("History"),
        Table((time, reference, *inputs, chosen, share, notes, decider)),
        Summary(opening, summary.class_counts(verdicts, entries), [by_day]),
        shares=[share.name],
        marked=[chosen.name],
    )
