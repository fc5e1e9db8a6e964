"""A classified sheet as it is exported: its own columns, the model's answers and a summary."""

from dataclasses import dataclass, replace

import numpy as np

from nbdesk.document.batch.results import NO_TRUTH, Results
from nbdesk.document.batch.verdicts import Verdicts
from nbdesk.document.cover import Handover
from nbdesk.language import _, ngettext
from nbdesk.language.phrases import run_on
from nbdesk.model.evaluation.metrics import Outcome
from nbdesk.model.explaining.reasons import MOST_REASONS
from nbdesk.notices import Notice, Progress, Severity, no_progress
from nbdesk.notices.evaluation import no_better_than_baseline
from nbdesk.notices.verdicts import missing_columns
from nbdesk.reports.handback import columns, summary
from nbdesk.reports.handback.content import Essential, Figures, Handback, Section, Summary
from nbdesk.table import Column, Rows, Table
from nbdesk.table.table import unused_name

_FEW_CLASSES = 4
"""With more classes than this, their columns of probabilities are hidden."""


@dataclass(frozen=True)
class Request:
    """Which rows of a sheet to export, and what to say of them."""

    sheet_name: str
    table_name: str
    rows: Rows
    """In the order in which they are wanted."""
    selection: str = ""
    """How the rows were chosen and sorted, in words."""
    reading_notices: tuple[Notice, ...] = ()
    fills_gaps: bool = True
    """Whether the class is also filled into a column that has some classes already."""
    handover: Handover | None = None


def results_handback(
    results: Results,
    verdicts: Verdicts,
    outcome: Outcome | None,
    request: Request,
    progress: Progress = no_progress,
) -> Handback:
    """The sheet's own columns, then the answers. Those that version 0.1.0 had keep their places."""
    rows = request.rows
    predictions = results.predictions
    checked = results.model.with_doubts(outcome.doubts) if outcome else results.model
    taken = set(results.rows.names)

    def added(column: Column) -> Column:
        """The column under a name that no other has."""
        progress(0)  # A chance to cancel.
        taken.add(name := unused_name(column.name, taken))
        return replace(column, name=name)

    chosen = added(columns.verdict_cells(_("Predicted class"), verdicts, rows))
    per_class = [
        added(
            columns.share_cells(
                f"P({name})", predictions.posteriors[rows, each], predictions.is_certain(each)[rows]
            )
        )
        for each, name in enumerate(predictions.classes)
    ]
    notes = added(_notes(results, checked.cautions, verdicts, rows, progress))
    share = added(
        columns.share_cells(_("Probability"), verdicts.probabilities[rows], verdicts.is_certain[rows])
    )
    runner_up = added(
        columns.named_classes(_("Runner-up"), verdicts.classes, verdicts.runners_up(results)[rows])
    )
    reasons = [
        added(columns.reason_cells(results, verdicts, rank).take(rows)) for rank in range(MOST_REASONS)
    ]
    decider = added(columns.decider_cells(verdicts).take(rows))
    expected = columns.expected_costs(results, verdicts)
    costs = [] if expected is None else [added(columns.cost_cells(expected[rows]))]

    own = [_filled(column, results, verdicts, request).take(rows) for column in results.rows.columns]
    hidden = [column for column in (notes, *reasons) if not column.codes.any()]
    if len(per_class) > _FEW_CLASSES:
        hidden += per_class
    if len(verdicts.names) == 2:
        hidden.append(runner_up)
    verdict = request.handover.verdict if request.handover else ()
    return Handback(
        _("Results"),
        Table((*own, chosen, *per_class, notes, share, runner_up, *reasons, decider, *costs)),
        _summary(results, verdicts, request, summary.reliability(checked, outcome, verdict)),
        shares=[column.name for column in (*per_class, share)],
        marked=list(filter(None, [results.truth_column, chosen.name])),
        hidden=[column.name for column in hidden],
        essential=Essential(results.id_heading, chosen.name),
    )


def _filled(column: Column, results: Results, verdicts: Verdicts, request: Request) -> Column:
    """The sheet's own class column gets the user's classes, and the model's where it has none."""
    is_blank = results.truth == NO_TRUTH
    if column.name != results.truth_column or not (request.fills_gaps or is_blank.all()):
        return column
    is_overruled = verdicts.is_ruled & (verdicts.chosen != results.truth)
    rows = np.flatnonzero((is_blank & (verdicts.chosen >= 0)) | is_overruled)
    classes = columns.named_classes(column.name, verdicts.classes, verdicts.chosen[rows])
    return column.with_cells(rows, replace(classes, decimal_mark=results.model.class_column.decimal_mark))


def _notes(
    results: Results, cautions: tuple[Notice, ...], verdicts: Verdicts, rows: Rows, progress: Progress
) -> Column:
    """Each row's notices. Those that hold for every row go in the first, as CSV has no summary."""
    notes = [""] * len(rows)
    for line in np.flatnonzero(columns.has_note(results, verdicts)[rows]).tolist():
        progress(line / len(rows))
        notes[line] = columns.row_note(results, verdicts, int(rows[line]))
    general = (*results.notices, *cautions)
    weighty = (each for each in general if each.is_a(missing_columns, no_better_than_baseline))
    if notes and (always := run_on(map(str, (*results.shared.notices, *weighty)))):
        notes[0] = run_on([notes[0], _("For every row: {notices}").format(notices=always)])
    return Column.of(_("Notices"), notes)


def _rows_to_look_at(results: Results, verdicts: Verdicts, rows: Rows) -> str:
    """How many rows have notices. A mistyped number can make the model very sure."""
    count = int(np.count_nonzero((results.predictions.has_notices & ~verdicts.is_ruled)[rows]))
    text = ngettext(
        "{count} row has a notice. Read it before relying on its class.",
        "{count} rows have notices. Read those before relying on their classes.",
        count,
    )
    return text.format(count=f"{count:,}") if count else ""


def _summary(
    results: Results, verdicts: Verdicts, request: Request, reliability: list[Section | Figures]
) -> Summary:
    opening = [
        summary.made_by(results.model, request.table_name),
        request.selection,
        summary.who_decided(verdicts, request.rows),
        _rows_to_look_at(results, verdicts, request.rows),
    ]
    more = list(reliability)
    of_reading = (each for each in request.reading_notices if each.severity is not Severity.DETAIL)
    if notices := [*results.fair_notices, *results.shared.notices, *of_reading]:
        more.append(Section(_("Notices"), list(map(str, notices))))
    return Summary(
        Section(request.sheet_name, list(filter(None, opening))),
        summary.class_counts(verdicts, request.rows),
        more,
    )
