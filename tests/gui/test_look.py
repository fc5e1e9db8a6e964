"""Changing the language, the colours or the zoom loses nothing."""

import threading

import pytest
from PySide6.QtCore import QObject, Qt
from PySide6.QtWidgets import QApplication, QLineEdit

from nbdesk.document.project.file import open_project
from nbdesk.document.sources.opening import open_document
from nbdesk.gui.files.preferences import home
from tests.examples import MELON, MELONS, loans

every_look = pytest.mark.parametrize("look", [("zoom", "1.25"), ("language", "zh_CN"), ("scheme", "dark")])


def rebuilt_without_waiting_for_jobs(user):
    old = user.window.data
    user.window.appearance.zoom(1)
    QApplication.processEvents()
    return user.window.data is not old


@every_look
def test_sort_filter_selection_and_typed_text_stay(melons, look):
    melons.fill(MELON)
    melons.window.prediction.recorder.reference.setFocus()
    melons.type("第 7 车")
    melons.column_menu(2, "Sort descending")
    melons.window.session.rows_wanted.emit(list(range(6)), "the first six")
    melons.click_cell(1, 0)
    melons.click_cell(3, 1, modifier=Qt.KeyboardModifier.ShiftModifier)
    melons.press("Ctrl+F")
    melons.type("青")
    shown = melons.rows("dataTable")
    melons.choose_look(*look)
    assert melons.rows("dataTable") == shown
    assert melons.table.ranges() == [(1, 3, 0, 1)]
    assert melons.window.prediction.recorder.reference.text() == "第 7 车"
    assert melons.numerators() == ["4/45", "1/160"]
    melons.type("色")
    assert melons.window.data.find_bar.sought.text() == "青色"
    assert not melons.window.isWindowModified()


def test_a_half_typed_cell_is_typed_on(melons):
    melons.click_cell(2, 0)
    melons.type("未")
    melons.press("Ctrl+=")
    melons.press("Ctrl+=")
    melons.type("脱")
    melons.press("Return")
    assert melons.cells()[2][0] == "未脱"
    melons.press("Ctrl+Z")
    assert melons.cells() == MELONS[1:]


def test_a_half_typed_field_is_typed_on(melons):
    melons.fill({"颜色": "青"})
    melons.choose_look("zoom", "1.25")
    melons.type("色")
    assert melons.field("颜色").currentText() == "青色"


def test_a_half_typed_smoothing_is_neither_lost_nor_taken(melons):
    melons.tab("Method")
    field = melons.window.training.method.amount
    field.setFocus()
    field.selectAll()
    melons.type("0.2")
    melons.choose_look("scheme", "dark")
    assert melons.window.session.settings.smoothing == 0
    melons.type("5")
    melons.press("Return")
    assert str(melons.window.session.settings.smoothing) == "0.25"


def test_a_running_open_goes_on(user, melons_csv):
    may_end = threading.Event()
    user.window.opener.load(lambda _progress: may_end.wait(20) and open_document(melons_csv))
    assert rebuilt_without_waiting_for_jobs(user)
    may_end.set()
    user.wait()
    assert user.cells() == MELONS[1:]


def test_a_running_tune_goes_on(user, tmp_path):
    loans(3000).to_csv(tmp_path / "loans.csv", index=False)
    user.open(tmp_path / "loans.csv")
    user.window.checker.tune()
    assert user.window.checker.tuning.is_busy
    user.choose_look("zoom", "1.25")
    assert user.window.session.settings.tuning is not None


def test_a_sheet_that_is_being_read_is_waited_for(melons, melons_xlsx):
    melons.window.results.loader.open(melons_xlsx)
    melons.choose_look("zoom", "1.25")
    assert len(melons.rows("resultsTable")) == 10


def test_a_change_while_a_question_is_open_follows_it(melons):
    def rename(dialog):
        assert not rebuilt_without_waiting_for_jobs(melons)
        dialog.findChild(QLineEdit).setText("蒂")
        dialog.accept()

    before = melons.table.font().pointSizeF()
    melons.answer(rename)
    melons.column_menu(0, "Rename…")
    melons.wait(lambda: melons.table.font().pointSizeF() > before)
    assert melons.window.session.state.table.names[0] == "蒂"


@every_look
def test_the_recovery_copy_stays_on_the_disk(melons, look):
    melons.edit_cell(0, 0, "未脱")
    melons.wait(lambda: any(home().glob("recovery/*/about.json")))
    (copy,) = home().glob("recovery/*/work.nbdesk")
    melons.choose_look(*look)
    assert open_project(copy).state.table.row(0)["瓜蒂"] == "未脱"


def test_logging_out_keeps_even_a_half_typed_cell(melons):
    melons.click_cell(0, 0)
    melons.type("未脱")
    melons.window.recovery.keep_at_once()
    assert open_project(next(home().glob("recovery/*/work.nbdesk"))).state.table.row(0)["瓜蒂"] == "未脱"


def test_the_old_panes_are_not_left_behind(melons):
    sizes = []
    for scheme in ("dark", "light", "dark"):
        melons.choose_look("scheme", scheme)
        sizes.append(len(melons.window.findChildren(QObject)))
    assert sizes[2] <= sizes[0] + 10
