"""A classified sheet and the history, as tables to save."""

from dataclasses import replace

import numpy as np

from nbdesk.document import State
from nbdesk.document.history import Record, recorded_columns, recorded_text
from nbdesk.document.results import Results
from nbdesk.language import _
from nbdesk.language.phrases import run_on
from nbdesk.model.decision import Status
from nbdesk.notices import Progress, no_progress
from nbdesk.notices.evaluation import no_better_than_baseline
from nbdesk.notices.verdicts import missing_columns
from nbdesk.table import Column, Table
from nbdesk.table.builder import ColumnBuilder
from nbdesk.table.table import unused_name
from nbdesk.wording.working import outcome_text


def results_table(results: Results, progress: Progress = no_progress) -> Table:
    """The sheet's own columns, untouched, then the verdict, a probability per class and the notices."""
    predictions = results.predictions
    taken = set(results.rows.names)

    def free(name: str) -> str:
        taken.add(name := unused_name(name, taken))
        return name

    added = [
        Column.of(
            free(_("Predicted class")), (predictions.chosen(row) or "" for row in range(len(predictions)))
        )
    ]
    for class_index, name in enumerate(predictions.classes):
        progress(0)
        builder = ColumnBuilder()
        shares = zip(
            predictions.posteriors[:, class_index].tolist(),
            predictions.is_certain(class_index).tolist(),
            strict=True,
        )
        builder.add([_share(share, is_certain) for share, is_certain in shares])
        added.append(builder.column(free(f"P({name})")))
    always = [str(each) for each in results.notices if each.is_a(missing_columns, no_better_than_baseline)]
    notes = [run_on(always)] * len(predictions)
    for row in np.flatnonzero(predictions.has_notices).tolist():
        progress(row / len(predictions))
        notes[row] = run_on([*map(str, predictions.notices(row)), *always])
    return Table((*results.rows.columns, *added, Column.of(free(_("Notices")), notes)))


def _share(share: float | None, is_certain: bool) -> str:
    """Six digits, and neither 0 nor 1 unless it is exactly that."""
    if share is None or np.isnan(share):
        return ""
    return f"{share if is_certain else min(max(share, 1e-99), 0.999999):.6g}"


def history_table(state: State) -> Table:
    columns = recorded_columns(state.history, state.table.attributes)
    inputs = [column.name for column in columns]
    before = [unused_name(name, inputs) for name in (_("Time"), _("Reference"))]
    after = [unused_name(name, inputs) for name in (_("Verdict"), _("Probability"), _("Notices"))]
    rows = [
        [
            record.time,
            record.reference,
            *(recorded_text(record, column) for column in columns),
            state.settings.class_name(record.chosen) if record.chosen else "",
            _share(record.posterior, record.is_certain),
            record_note(record),
        ]
        for record in state.history
    ]
    table = Table.of([*before, *inputs, *after], rows)
    marks = {column.name: column.decimal_mark for column in columns}
    return Table(tuple(replace(column, decimal_mark=marks.get(column.name, ".")) for column in table.columns))


def record_note(record: Record) -> str:
    if record.status is not Status.CHOSEN:
        return outcome_text(record.status, None)
    return _("decided by the threshold") if record.by_threshold else ""
