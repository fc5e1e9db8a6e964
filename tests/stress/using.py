"""Does with a document what the window would do, so that damage which opened cannot fail later."""

from contextlib import contextmanager, suppress

from nbdesk.document.batch.checking import check_of
from nbdesk.document.batch.results import classify_sheet
from nbdesk.document.batch.verdicts import history_verdicts, sheet_verdicts
from nbdesk.document.project.file import open_project, save_project
from nbdesk.gui.panes.history.columns import history_columns
from nbdesk.gui.panes.results.columns import result_columns
from nbdesk.gui.session.snapshot import take_snapshot
from nbdesk.notices import Refusal, no_progress
from nbdesk.reports.plain_text import as_plain_text
from nbdesk.reports.report import model_report, solution_report
from tests.examples import cells

_CHECKED_ROWS = 40


@contextmanager
def done_or_refused(what):
    """Any other exception fails, and tells `what` was read."""
    try:
        yield
    except Refusal as refusal:
        assert_worded([refusal.notice])
    except Exception as error:
        error.add_note(f"Of {what!r:.2000}")
        raise


def assert_worded(notices):
    for notice in notices:
        assert "another version" not in str(notice)


def use(document, folder):
    state = document.state
    save_project(state, document.item, folder / "again.nbdesk")
    try:
        again = open_project(folder / "again.nbdesk")
    except Refusal as refusal:
        raise AssertionError(f"What was saved does not open: {refusal}") from None
    assert cells(again.state.in_grid.table) == cells(state.in_grid.table)

    snapshot = take_snapshot(state, None, no_progress)
    assert_worded([*snapshot.remarks, *snapshot.training_notices])
    model = snapshot.model
    _read(history_columns(state, history_verdicts(state, model.classes if model else ())), len(state.history))
    if model is None:
        return
    if len(state.table):
        assert model.explain(state.table.row(0)).status == model.score(state.table).status(0)
    with suppress(Refusal):
        as_plain_text(solution_report(model, "", document.item))
    with suppress(Refusal):
        use_sheet(model, state)
    # Tuning each fold again would take most of the time.
    is_quick = model.rows and len(state.table) <= _CHECKED_ROWS and not state.settings.tuning
    as_plain_text(model_report(model, "", check_of(model, state) if is_quick else None, state.handover))


def use_sheet(model, state):
    if state.sheet:
        results = classify_sheet(model, state, state.sheet)
        assert_worded(results.notices)
        _read(result_columns(results, sheet_verdicts(results, state), shows_truth=True), len(results.rows))


def _read(columns, rows):
    for column in columns:
        assert all(isinstance(column.text(row), str) for row in range(min(rows, 8)))
