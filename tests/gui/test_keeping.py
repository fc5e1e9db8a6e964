import subprocess
import sys
import time

import pytest
from PySide6.QtWidgets import QApplication, QFileDialog, QPlainTextEdit

from nbdesk.document.project.file import open_project
from nbdesk.sheets import read_file
from tests.examples import MELON, MELONS, cells, frame, write_csv

EDITED = [["未脱", *MELONS[1][1:]], *MELONS[2:]]

EDIT_AND_WAIT = """
import sys, time
from pathlib import Path
from PySide6.QtWidgets import QApplication
from nbdesk.gui.app import show_window
from nbdesk.gui.files.preferences import home

app = QApplication([])
window = show_window(app)
window.opener.open(Path(sys.argv[1]))
window.opener.job.finish()
window.data.cells.setData(window.data.cells.index(0, 0), sys.argv[2])
while len(list(home().glob("recovery/*/about.json"))) < int(sys.argv[3]):
    app.processEvents()
    time.sleep(0.01)
print("kept", flush=True)
app.exec()
"""


def test_closing_with_unsaved_edits_asks_first(melons, tmp_path):
    melons.click_cell(0, 0)
    melons.type("未脱")
    asked = melons.answer("Cancel")
    melons.window.close()
    assert "Save your work on melons.csv as a project?" in asked[0]
    assert melons.window.isVisible()
    melons.answer("Save", tmp_path / "kept")
    melons.window.close()
    melons.wait(lambda: not melons.window.isVisible())
    assert cells(open_project(tmp_path / "kept.nbdesk").state.table)[1:] == EDITED


def test_a_project_comes_back_with_its_form(melons, tmp_path):
    melons.edit_cell(0, 0, "未脱")
    melons.fill(MELON)
    melons.answer(tmp_path / "p.nbdesk")
    melons.press("Ctrl+S")
    assert not melons.window.isWindowModified()
    melons.menu("close")
    melons.open(tmp_path / "p.nbdesk")
    assert (melons.field("颜色").currentText(), melons.numerators()) == ("青色", ["1/15", "1/160"])


@pytest.mark.parametrize("name", ["out.csv", "out.xlsx"])
def test_the_table_is_exported(melons, tmp_path, name):
    melons.edit_cell(0, 0, "未脱")
    melons.answer(tmp_path / name)
    melons.menu("export_table")
    assert cells(read_file(tmp_path / name).table)[1:] == EDITED


def test_exporting_onto_the_source_says_what_would_be_lost(user, melons_xlsx):
    user.open(melons_xlsx)
    before, asked = melons_xlsx.read_bytes(), user.answer("Cancel")
    user.window.saver.export_table_to(melons_xlsx)
    assert "other sheets, titles" in asked[0]
    assert melons_xlsx.read_bytes() == before


def test_the_source_is_replaced_only_on_purpose(user, melons_xlsx):
    user.open(melons_xlsx)
    before = melons_xlsx.read_bytes()
    user.answer(lambda question: question.defaultButton().click())
    user.window.saver.export_table_to(melons_xlsx)
    user.wait()
    assert melons_xlsx.read_bytes() == before
    user.answer("Replace it")
    user.window.saver.export_table_to(melons_xlsx)
    user.wait()
    assert melons_xlsx.read_bytes() != before


def test_a_report_does_not_replace_the_web_page_that_the_table_came_from(user, tmp_path, monkeypatch):
    page = tmp_path / "melons.html"
    page.write_text(frame(MELONS).to_html(index=False), "utf-8")
    before = page.read_bytes()
    user.open(page)
    user.wait(lambda: user.window.checker.check)
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_arguments: (str(page), ""))
    asked = user.answer("Cancel")
    user.menu("export_report")
    user.wait()
    assert page.read_bytes() == before
    assert "this table came from" in asked[0]


def test_a_changed_source_is_offered_and_merged_with_the_edits(melons, melons_csv):
    melons.edit_cell(0, 0, "未脱")
    write_csv(melons_csv, [*MELONS, MELONS[1]])
    melons.wait(lambda: "“melons.csv” has changed" in melons.text())
    melons.click("Reload")
    assert melons.cells() == [*EDITED, MELONS[1]]
    assert "1 new, 0 changed, 0 gone" in melons.text()
    melons.menu("undo")
    assert melons.cells() == EDITED


@pytest.mark.parametrize(("answer", "cell"), [("Reload", "半脱"), ("Cancel", "未脱")])
def test_what_a_reload_cannot_carry_over_is_named_first(melons, melons_csv, answer, cell):
    def read_and_answer(dialog):
        named.append(dialog.findChild(QPlainTextEdit).toPlainText())
        melons.click(answer, dialog)

    named = []
    melons.edit_cell(0, 0, "未脱")
    write_csv(melons_csv, [MELONS[0], ["半脱", *MELONS[1][1:]], *MELONS[2:]])
    melons.answer(read_and_answer)
    melons.menu("reload")
    assert named == ["• Row 1, “瓜蒂”: your “未脱” gives way to the file's “半脱”."]
    assert melons.cells()[0][0] == cell


def test_what_was_skipped_is_said_and_can_be_corrected(user, tmp_path):
    def keep_the_total(dialog):
        user.wait(lambda: "Rows: 10." in user.text(dialog))
        dialog.fields.last_row.setValue(13)
        user.wait(lambda: "Rows: 11." in user.text(dialog))
        user.click("OK", dialog)

    user.open(write_csv(tmp_path / "t.csv", [["记录"], *MELONS, ["合计", "10"]]))
    assert "Skipped 1 title row and 1 total row." in user.text()
    user.answer(keep_the_total)
    user.click("Import options…")
    assert user.cells()[-1] == ["合计", "10", "", ""]


def test_work_is_recovered_from_a_killed_process_but_not_taken_from_a_living_one(user, melons_csv):
    def another_copy(text, number):
        process = subprocess.Popen(
            [sys.executable, "-c", EDIT_AND_WAIT, melons_csv, text, number], stdout=subprocess.PIPE
        )
        assert process.stdout.readline().strip() == b"kept"
        return process

    with another_copy("半脱", "1") as living:
        try:
            with another_copy("未脱", "2") as crashed:
                crashed.kill()
            user.window.recovery.offer_orphans()
            user.wait()
            assert user.text().count("unsaved work on melons.csv") == 1
        finally:
            living.kill()
    user.click("Recover")
    assert (user.cells(), user.window.isWindowModified()) == (EDITED, True)


def test_a_slow_opening_shows_its_progress_and_can_be_cancelled(melons):
    def endless(progress):
        while True:
            progress(0.5)
            time.sleep(0.01)

    melons.window.opener.load(endless)
    while "Opening…" not in melons.text():
        QApplication.processEvents()
    melons.click("Cancel")
    assert ("Opening…" in melons.text(), melons.cells()) == (False, MELONS[1:])
