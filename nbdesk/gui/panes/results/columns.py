"""The columns of the results: the ID, the verdict with its reasons, and then the sheet's own."""

from functools import partial

import numpy as np

from nbdesk.document.batch.results import NO_TRUTH, Results
from nbdesk.document.batch.verdicts import Verdicts
from nbdesk.gui.grid.columns import GridColumn, StoredColumn
from nbdesk.gui.reviewing.columns import (
    ClassColumn,
    CostColumn,
    Key,
    ListedColumn,
    ProbabilityColumn,
    ShareColumn,
    WorkedOutColumn,
    decider_column,
    share_key,
)
from nbdesk.gui.session.classes import FEW
from nbdesk.language import _
from nbdesk.language.phrases import run_on
from nbdesk.model.decision import FIRST_OTHER
from nbdesk.model.explaining.reasons import MOST_REASONS
from nbdesk.notices import Severity
from nbdesk.reports.handback.columns import (
    expected_costs,
    has_note,
    reason_cells,
    reason_name,
    row_note,
    table_disagreement,
)
from nbdesk.wording.working import line_label


def result_columns(results: Results, verdicts: Verdicts, shows_truth: bool) -> list[GridColumn]:
    own = _own_columns(results)
    identity = own.pop(results.id_heading)
    truth = own.pop(results.truth_column or "", None)
    warning = partial(_warning, results, verdicts)
    class_column = ClassColumn(_("Class"), verdicts, warning, results.predictions.has_own_odd_cell)
    columns = [identity, class_column, ProbabilityColumn(verdicts)]
    if (expected := expected_costs(results, verdicts)) is not None:
        columns.append(CostColumn(expected))
    if shows_truth and truth and (results.truth != NO_TRUTH).any():
        columns += [truth, _right(results)]
    if len(verdicts.names) > 2:
        columns.append(_runner_up(results, verdicts))
    columns += [_reason(results, verdicts, rank) for rank in range(MOST_REASONS)]

    shares = _shares(results)
    rest = [decider_column(verdicts), _notices(results, verdicts), *own.values()]
    if len(shares) <= FEW:
        return [*columns, *shares, *rest]
    return [*columns, *rest, *shares]


def _own_columns(results: Results) -> dict[str, GridColumn]:
    model = results.model
    numeric = {
        heading for name, heading in results.matches.items() if model.settings_of(name).kind.is_numeric
    }
    return {
        column.name: StoredColumn(column, model.settings.reading, column.name in numeric)
        for column in results.rows.columns
    }


def _shares(results: Results) -> list[GridColumn]:
    """Of many classes, those that are chosen most come first."""
    predictions = results.predictions
    order = np.arange(len(predictions.classes))
    if len(order) > FEW:
        chosen = predictions.class_indices
        order = np.argsort(-np.bincount(chosen[chosen >= 0], minlength=len(order)), kind="stable")
    return [
        ShareColumn(
            share_key(predictions.classes[each]),
            f"P({predictions.classes[each]})",
            predictions.posteriors[:, each],
            partial(predictions.is_certain, each),
        )
        for each in order.tolist()
    ]


def _runner_up(results: Results, verdicts: Verdicts) -> GridColumn:
    return ListedColumn(Key.RUNNER_UP, _("Runner-up"), [*verdicts.classes, ""], verdicts.runners_up(results))


def _right(results: Results) -> GridColumn:
    chosen = results.predictions.class_indices
    is_unmarked = (results.truth == NO_TRUTH) | (chosen <= FIRST_OTHER)
    marks = np.select([is_unmarked, results.truth == chosen], [0, 1], 2)
    return ListedColumn(Key.RIGHT, _("Right?"), ["", "✓", "✗"], marks)


def _reason(results: Results, verdicts: Verdicts, rank: int) -> GridColumn:
    def text(row: int) -> str:
        line = results.reasons.line(row, rank)
        return line_label(line) if line and verdicts.chosen[row] == verdicts.of_model[row] else ""

    whole = partial(reason_cells, results, verdicts, rank)
    column = WorkedOutColumn((Key.REASON, rank), reason_name(rank), len(verdicts), text, whole)
    column.beside_text = 16
    column.widest = 280
    return column


def _notices(results: Results, verdicts: Verdicts) -> GridColumn:
    may_have = has_note(results, verdicts)

    def text(row: int) -> str:
        return row_note(results, verdicts, row) if may_have[row] else ""

    return WorkedOutColumn(Key.NOTICES, _("Notices"), len(verdicts), text)


def _warning(results: Results, verdicts: Verdicts, row: int) -> str:
    """A ruling settles the model's doubts, but not a difference from the table."""
    notices = [] if verdicts.is_ruled[row] else results.row_notices(row)
    serious = (str(each) for each in notices if each.severity is not Severity.INFO)
    return run_on([table_disagreement(results, verdicts, row), *serious])
