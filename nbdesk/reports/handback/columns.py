"""The columns that are worked out for classified rows, the same in the window and in a file."""

import math
from collections.abc import Sequence

import numpy as np

from nbdesk.document.batch.results import Results
from nbdesk.document.batch.verdicts import OF_OTHER_COLUMN, Verdicts
from nbdesk.document.history import Record
from nbdesk.language import _
from nbdesk.language.numbers import plain
from nbdesk.language.phrases import quoted, run_on
from nbdesk.model.decision import Status, verdict_name
from nbdesk.table import Column, Rows
from nbdesk.table.builder import ColumnBuilder
from nbdesk.table.column import Floats, Mask
from nbdesk.wording.working import line_label, outcome_text

_AT_ONCE = 10_000


def named_classes(name: str, classes: Sequence[str], class_indices: Rows) -> Column:
    """A column of those classes' names, blank where the index is negative."""
    return Column.of(name, ["", *classes]).take(np.maximum(class_indices + 1, 0))


def verdict_cells(name: str, verdicts: Verdicts, rows: Rows) -> Column:
    """The class or the other decision; blank where there is neither."""
    return Column.of(name, [*verdicts.names, ""]).take(verdicts.positions[rows])


def expected_costs(results: Results, verdicts: Verdicts) -> Floats | None:
    """The expected cost of each row's verdict, if costs decide. NaN for a class that is no decision."""
    if (costs := results.predictions.costs) is None:
        return None
    expected = np.full(len(verdicts), np.nan)
    for name, amounts in zip(costs.names, costs.matrix, strict=True):
        rows = np.flatnonzero(verdicts.positions == verdicts.names.index(name))
        expected[rows] = results.predictions.posteriors[rows] @ amounts
    return expected


def cost_cells(expected: Floats) -> Column:
    return Column.of(
        _("Expected cost"), ("" if math.isnan(each) else f"{each:.6g}" for each in expected.tolist())
    )


def share_cells(name: str, shares: Floats, is_certain: Mask) -> Column:
    builder = ColumnBuilder()
    for start in range(0, len(shares), _AT_ONCE):
        block = slice(start, start + _AT_ONCE)
        builder.add(list(map(_share, shares[block].tolist(), is_certain[block].tolist())))
    return builder.column(name)


def _share(share: float, is_certain: bool) -> str:
    """Six digits, and neither 0 nor 1 unless it is exactly that."""
    if np.isnan(share):
        return ""
    return f"{share if is_certain else min(max(share, 1e-99), 0.999999):.6g}"


def reason_name(rank: int) -> str:
    return _("Reason {number}").format(number=rank + 1)


def reason_cells(results: Results, verdicts: Verdicts, rank: int) -> Column:
    """The reasons are for the model's class, so a row that the user gave another has none."""
    lines, of_row = results.reasons.distinct(rank)
    labels = ["", *(line_label(line) if line else "" for line in lines)]
    return Column.of(reason_name(rank), labels).take(
        np.where(verdicts.chosen == verdicts.of_model, of_row + 1, 0)
    )


def decider_cells(verdicts: Verdicts) -> Column:
    nobody, model, user = range(3)
    deciders = np.select([verdicts.is_ruled, verdicts.is_decided], [user, model], nobody)
    return Column.of(_("Decided by"), ["", _("model"), _("user")]).take(deciders)


def disagreement(verdicts: Verdicts, row: int) -> str:
    of_model = int(verdicts.of_model[row])
    name = verdict_name(of_model, verdicts.classes, verdicts.others)
    if name is None or of_model == verdicts.chosen[row]:
        return ""
    text = _("The model's class is {name}.") if of_model >= 0 else _("The model's decision is {name}.")
    return text.format(name=quoted(name))


def table_disagreement(results: Results, verdicts: Verdicts, row: int) -> str:
    if not results.is_trained_on[row] or results.trained_as[row] == verdicts.chosen[row]:
        return ""
    return _("The training table has this row as {name}.").format(name=quoted(results.known_class(row)))


def row_note(results: Results, verdicts: Verdicts, row: int) -> str:
    return run_on(
        [
            disagreement(verdicts, row),
            table_disagreement(results, verdicts, row),
            *map(str, results.row_notices(row)),
        ]
    )


def has_note(results: Results, verdicts: Verdicts) -> Mask:
    """The rows for which `row_note` may say something."""
    return np.asarray(
        results.predictions.has_notices | results.is_trained_on | (verdicts.chosen != verdicts.of_model)
    )


def entry_note(record: Record, verdicts: Verdicts, entry: int) -> str:
    if verdicts.of_model[entry] == OF_OTHER_COLUMN:
        class_id = record.ruling.class_id if record.ruling and not verdicts.is_ruled[entry] else record.chosen
        name = verdicts.settings.class_name(class_id) if class_id else record.decision
        return _("It was recorded as {name}, when another column was predicted.").format(name=quoted(name))
    if record.status is not Status.CHOSEN:
        return outcome_text(record.status, None)
    if said := disagreement(verdicts, entry):
        return said
    if record.expected_cost is not None:
        return _("least expected cost: {cost}").format(cost=plain(record.expected_cost))
    return _("decided by the threshold") if record.by_threshold else ""
