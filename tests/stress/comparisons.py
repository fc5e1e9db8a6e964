"""At rest, all that the window shows must follow from a model that is fitted from scratch."""

import numpy as np
import pytest
from PySide6.QtWidgets import QApplication, QLineEdit

from nbdesk.document.batch.checking import check_of, doubts_of
from nbdesk.document.batch.results import classify_sheet
from nbdesk.document.batch.verdicts import history_verdicts, sheet_verdicts
from nbdesk.document.project.file import open_project, save_project
from nbdesk.gui.panes.history.columns import history_columns
from nbdesk.gui.panes.results.columns import result_columns
from nbdesk.gui.panes.training.tables import TablesModel
from nbdesk.gui.session.classes import shown_classes
from nbdesk.gui.widgets.wrapping import LONGEST_CLASS
from nbdesk.language.phrases import shortened
from nbdesk.model.fitting.fit import fit
from nbdesk.notices import Refusal
from nbdesk.reports.plain_text import as_plain_text
from nbdesk.reports.report import has_question, model_report, solution_report
from nbdesk.wording.checking import verdict
from nbdesk.wording.working import chosen_share, verdict_text
from tests.examples import cells


def compare(user, folder):
    """Gives the names of the comparisons that had something to compare."""
    session = user.window.session
    if not session.is_open:
        return []
    state = _reopened(session, folder)
    _compare_cells(user, state)
    try:
        model = fit(state.table, state.settings)
    except Refusal:
        assert user.rows("probabilityTables") == user.rows("workingTable") == []
        assert user.window.results.verdicts is user.window.checker.check is None
        return ["no model"]
    check = _fresh_check(model, state)
    compared = {
        "tables": _compare_tables(user, model),
        "form": _compare_form(user, model),
        "results": _compare_results(user, model, state),
        "history": _compare_history(user, model, state),
        "check": _compare_check(user, model, check),
        "report": _compare_report(user, model, state, check),
    }
    return [name for name, is_done in compared.items() if is_done]


def _reopened(session, folder):
    """By way of a file, which carries no counts and nothing that was remembered about the cells."""
    save_project(session.state, session.document.item, folder / "at rest.nbdesk")
    document = open_project(folder / "at rest.nbdesk")
    assert cells(document.state.in_grid.table) == cells(session.state.in_grid.table)
    return document.state


def _fresh_check(model, state):
    try:
        return check_of(model, state) if model.rows else None
    except Refusal:
        return None


def _assert_shows(grid, columns):
    rows = grid.view.all_rows().tolist()
    assert [each.name for each in grid.columns] == [each.name for each in columns]
    for position, column in enumerate(columns):
        assert [grid.text(line, position) for line in range(len(rows))] == list(map(column.text, rows))


def _compare_cells(user, state):
    if state.settings.has_training_rows:
        _assert_shows(user.window.data.cells, state.table.columns)


def _texts(table):
    return [
        [table.index(row, column).data() for column in range(table.columnCount())]
        for row in range(table.rowCount())
    ]


def _compare_tables(user, model):
    search = user.window.training.search
    search.clear()
    fresh = TablesModel(None)
    fresh.show(model, "", shown_classes(user.window.session))
    assert _texts(user.find("probabilityTables").model()) == _texts(fresh)
    return True


def _compare_form(user, model):
    session = user.window.session
    item = session.document.item
    working = model.working_of(item)
    assert session.working.log_numerators == pytest.approx(working.log_numerators)
    for column, field in user.window.prediction.form.fields.items():
        if isinstance(field.editor, QLineEdit):
            assert field.editor.text().strip() == item.text(column).strip()
    if not session.is_begun or session.is_answer_hidden:
        return False
    answer = user.find("chosenClass")
    assert answer.text() == shortened(verdict_text(working), LONGEST_CLASS)
    assert answer.parent().share.text() == chosen_share(working)
    return True


def _compare_results(user, model, state):
    pane = user.window.results
    try:
        results = classify_sheet(model, state, state.sheet) if state.sheet else None
    except Refusal:
        results = None
    if results is None:
        assert pane.verdicts is None
        return False
    verdicts = sheet_verdicts(results, state)
    _assert_shows(pane.cells, result_columns(results, verdicts, shows_truth=state.sheet.origin is not None))
    # The form works a row out exactly, and a sheet is scored in logarithms.
    for row in range(min(len(verdicts), 5)):
        working = model.working_of(pane.item(row))
        of_model = int(pane.verdicts.of_model[row])
        assert working.chosen_class == (model.classes[of_model] if of_model >= 0 else None)
    return True


def _compare_history(user, model, state):
    if state.history:
        verdicts = history_verdicts(state, model.classes)
        _assert_shows(user.window.history.cells, history_columns(state, verdicts))
    return bool(state.history)


def _compare_check(user, model, fresh):
    shown = user.window.checker.check
    if fresh is None:
        assert shown is None
        return False
    np.testing.assert_allclose(
        shown.outcome.held_out.posteriors, fresh.outcome.held_out.posteriors, atol=1e-6
    )
    summary = verdict(fresh.outcome.under(model.rule, model.costs))
    assert user.window.training.check.summary.text() == str(summary)
    return True


def _compare_report(user, model, state, check):
    document = user.window.session.document
    exporter = user.window.exporter
    try:
        if has_question(model, document.item):
            doubts = check.outcome.doubts if check else doubts_of(model, state)
            blocks = solution_report(
                model.with_doubts(doubts), document.name, document.item, exporter.with_tables
            )
        elif check or not model.rows:
            blocks = model_report(model, document.name, check, state.handover)
        else:
            return False
    except Refusal:
        return False
    QApplication.clipboard().clear()
    exporter.copy()
    user.wait()
    assert QApplication.clipboard().text().splitlines() == as_plain_text(blocks).splitlines()
    return True
