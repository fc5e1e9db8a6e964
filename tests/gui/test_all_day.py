import sys

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QDialog

from tests.examples import MELON, MELONS, texts_of


def test_enter_records_clears_all_but_pinned_fields_and_returns_to_the_first(melons, tmp_path):
    melons.fill(MELON)
    melons.press("Ctrl+K")
    melons.field("Reference", melons.window.prediction).setText("crate 7")
    melons.press("Return")
    assert [melons.field(name).currentText() for name in MELON] == ["", "", "青色"]
    assert melons.field("瓜蒂").hasFocus()
    melons.type("未脱")
    melons.press("Return")
    melons.answer(tmp_path / "p.nbdesk")
    melons.menu("save")
    melons.open(tmp_path / "p.nbdesk")
    assert [row[2:8] for row in melons.rows("historyTable")] == [
        ["", "瓜生", "52.9 %", "未脱", "", "青色"],
        ["crate 7", "瓜熟", "93.4 %", *MELON.values()],
    ]
    assert (melons.cells(), melons.window.session.document.pinned) == (
        MELONS[1:],
        {melons.window.session.state.table["颜色"].id},
    )


def test_the_working_is_copied_for_word_and_exported(melons, tmp_path):
    melons.fill(MELON)
    melons.menu("copy_report")
    copied = QApplication.clipboard().mimeData()
    assert "<sup>4</sup>/<sub>45</sub>" in copied.html()
    assert "6/10 × 4/6 × 4/6 × 2/6 = 4/45" in copied.text()
    melons.answer(tmp_path / "w.pdf")
    melons.menu("export_report")
    assert (tmp_path / "w.pdf").read_bytes().startswith(b"%PDF")


@pytest.mark.parametrize(
    ("answer", "numerators"),
    [("observed", ["0.56", "0.12"]), ("absent", ["0.14", "0.18"]), ("unknown", ["0.7", "0.3"])],
)
def test_evidence_is_observed_absent_or_unknown(user, answer, numerators):
    user.click("The fallen stalk")
    user.field("Stalk fallen").setCurrentText(answer)
    user.wait()
    assert user.numerators() == numerators


def test_bayes_rule_is_solved_from_typed_probabilities_and_saved(user, tmp_path, cli):
    user.menu("new_typed")
    user.edit_cell(0, 2, "0.7")
    user.edit_cell(1, 2, "80")
    user.edit_cell(1, 3, "2/5")
    assert "“80” in “A”, row 2, is not a probability" in user.text()
    user.edit_cell(1, 2, "80%")
    user.edit_cell(0, 3, "0.5")
    assert "add up to 1.2" in user.text()
    user.edit_cell(0, 3, "30 %")
    assert "0.56 + 0.12 = 0.68" in user.text()
    assert user.rows("workingTable")[-1][1] == "14/17 ≈ 0.82"
    areas = [
        shaded.width() * shaded.height() for _whole, shaded in user.window.training.rule.diagram.strips()
    ]
    assert areas[0] / sum(areas) == pytest.approx(14 / 17)
    user.answer(tmp_path / "p.nbdesk")
    user.menu("save")
    cli("export", tmp_path / "p.nbdesk", "-o", tmp_path / "p.md")
    assert r"0.56 \div 0.68 = \frac{14}{17}" in (tmp_path / "p.md").read_text("utf-8")


def test_one_enter_takes_the_only_match_and_records(user):
    user.click("Melons")
    user.field("Shape").setFocus()
    QTest.keyClicks(user.field("Shape"), "rou")
    assert user.matches()
    QTest.keyClick(QApplication.focusWidget(), Qt.Key.Key_Return)
    user.wait()
    state = user.window.session.state
    assert [texts_of(state.table, record.item) for record in state.history] == [{"Shape": "round"}]


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere the print dialog is the system's own")
def test_the_working_is_printed(melons, tmp_path):
    def to_file(dialog):
        dialog.printer().setOutputFileName(str(tmp_path / "paper.pdf"))
        QDialog.accept(dialog)

    melons.fill(MELON)
    melons.answer(to_file)
    melons.menu("print")
    assert (tmp_path / "paper.pdf").stat().st_size > 5000
