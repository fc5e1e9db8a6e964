"""The history, to hand back. Whoever has the project can classify it as a sheet, and add its rows."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from nbdesk.document import State
from nbdesk.document.batch.verdicts import Verdicts
from nbdesk.document.history import Record, recorded_columns
from nbdesk.language import _
from nbdesk.reports.handback import columns, summary
from nbdesk.reports.handback.content import Handback, Section, Summary
from nbdesk.table import Attribute, Column, Rows, Table
from nbdesk.table.table import unused_name


def history_handback(state: State, verdicts: Verdicts, entries: Rows, selection: str = "") -> Handback:
    records = [state.history[entry] for entry in entries.tolist()]
    inputs = [_cells(records, each) for each in recorded_columns(state.history, state.table.attributes)]
    truth = list(_true_classes(state, verdicts, entries, inputs))
    taken = {column.name for column in (*inputs, *truth)}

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
        Table((time, reference, *inputs, chosen, share, notes, decider, *truth)),
        Summary(opening, summary.class_counts(verdicts, entries), [by_day]),
        shares=[share.name],
        marked=[chosen.name],
    )


def _cells(records: list[Record], column: Attribute) -> Column:
    """A stated blank is an empty cell here: as a word, it would come back as a value."""
    return Column.of(column.name, (record.item.text(column) for record in records), column.decimal_mark)


def _true_classes(state: State, verdicts: Verdicts, entries: Rows, inputs: list[Column]) -> Iterator[Column]:
    """A class column of the user's rulings alone, if there are any."""
    own = state.class_column
    is_ruled = verdicts.is_ruled[entries]
    if own is not None and is_ruled.any() and all(column.name != own.name for column in inputs):
        yield columns.named_classes(
            own.name, verdicts.classes, np.where(is_ruled, verdicts.chosen[entries], -1)
        )
