"""Checks a document's model on what the user has chosen, which may be a labelled sheet."""

from contextlib import suppress
from functools import partial

import numpy as np

from nbdesk.document.batch.results import NO_TRUTH, OTHER_CLASS, Results, classify_sheet
from nbdesk.document.state import State
from nbdesk.model.evaluation.check import Check, check, judged
from nbdesk.model.evaluation.doubts import doubts_about, self_checking
from nbdesk.model.evaluation.judging import OtherRows
from nbdesk.model.evaluation.metrics import Outcome
from nbdesk.model.evaluation.trial import Trial
from nbdesk.model.fitting.count_column import cases_in
from nbdesk.model.handover.listed import RARE_BELOW
from nbdesk.model.handover.stripping import without_rows
from nbdesk.model.matching import aligned, lacking
from nbdesk.model.model import Model
from nbdesk.notices import Notice, Progress, Refusal, Severity, no_progress
from nbdesk.notices.evaluation import (
    no_classes_to_test,
    other_classes_to_test,
    tested_on_training,
    unseen_classes,
    untested_rows,
)
from nbdesk.notices.training import too_many_classes
from nbdesk.table import Rows, limits
from nbdesk.table.values import values_of


def check_of(
    model: Model, state: State, progress: Progress = no_progress, trial: Trial | None = None
) -> Check:
    """The whole check of the state's model. The `trial` that tuned it saves cross-validating again."""
    known = _known_outcome(state, trial)
    return check(model, progress, known, state.judging, rows_to_test(model, state, progress))


def outcome_of(
    model: Model, state: State, progress: Progress = no_progress, trial: Trial | None = None
) -> Outcome:
    known = _known_outcome(state, trial)
    return known or judged(model, state.judging, rows_to_test(model, state, progress), progress)


def _known_outcome(state: State, trial: Trial | None) -> Outcome | None:
    return trial.outcome if trial and state.is_judged_as_usual else None


def outcome_without_rare(model: Model, state: State, progress: Progress) -> Outcome:
    """The outcome of a classifier that leaves out rare values. Each fold finds its own rare ones."""
    reduce = partial(without_rows, least_rows=RARE_BELOW)
    return judged(model, state.judging, rows_to_test(model, state, progress), progress, reduce)


def doubts_of(model: Model, state: State, progress: Progress = no_progress) -> tuple[Notice, ...]:
    """Whether the model has any signal. Cross-validation stands in if the chosen test cannot be used."""
    if model.rows and not state.is_judged_as_usual:
        with suppress(Refusal):
            return outcome_of(model, state, progress).doubts
    return doubts_about(model, progress)


def with_cautions(model: Model, state: State) -> Model:
    return self_checking(model, lambda own: doubts_of(own, state))


def rows_to_test(model: Model, state: State, progress: Progress = no_progress) -> OtherRows | None:
    """The labelled rows of the test sheet, if there is one.

    Raises `Refusal` if it lacks the model's columns, or its classes.
    """
    sheet = state.test
    if sheet is None:
        return None
    model.require_rows()
    results = classify_sheet(model, state, sheet, lambda _share: progress(0))
    has_class = results.truth != NO_TRUTH
    cases = _cases(results)
    rows = np.flatnonzero(has_class if cases is None else cases)
    if not len(rows):
        raise Refusal(no_classes_to_test(file=sheet.name, column=model.class_column.name))
    unseen, truth = _with_unseen_classes(results, rows)
    if truth.min() >= len(model.classes):
        raise Refusal(other_classes_to_test(file=sheet.name, found=unseen, classes=list(model.classes)))

    notices = [*lacking(model.asked, results.matches), *results.shared.notices]
    if unseen:
        notices.append(unseen_classes(classes=unseen, count=int((truth >= len(model.classes)).sum())))
    if trained := int(results.is_trained_on[rows].sum()):
        notices.append(tested_on_training(count=trained))
    if not has_class.all():
        notices.append(untested_rows(count=int((~has_class).sum())))
    notices += (each for each in sheet.notices if each.severity is not Severity.DETAIL)
    inputs = aligned(results.rows, results.matches).take(rows)
    own_cases = None if cases is None else cases[rows]
    return OtherRows(sheet.name, inputs, rows, (*model.classes, *unseen), truth, own_cases, tuple(notices))


def _cases(results: Results) -> Rows | None:
    """The cases of each row, if the test sheet has the table's count column too."""
    settings = results.model.settings
    heading = None if settings.count_column is None else results.binding.headings.get(settings.count_column)
    return cases_in(results.rows[heading], settings.reading, results.truth != NO_TRUTH) if heading else None


def _with_unseen_classes(results: Results, rows: Rows) -> tuple[list[str], Rows]:
    """The classes that the model lacks, and each row's index into the model's classes followed by those."""
    assert results.truth_column
    truth = results.truth[rows]
    strangers = np.flatnonzero(truth == OTHER_CLASS)
    values = values_of(results.rows[results.truth_column], results.model.settings.reading)
    _ids, firsts, of_row = np.unique(values.ids[rows[strangers]], return_index=True, return_inverse=True)
    if len(firsts) > limits.CLASSES:
        raise Refusal(too_many_classes(column=results.truth_column, limit=limits.CLASSES))
    truth[strangers] = len(results.model.classes) + of_row
    return [str(results.own_class(int(row))) for row in rows[strangers[firsts]]], truth
