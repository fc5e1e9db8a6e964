"""Each notice stands once, at its severity, can be dismissed, and goes with its cause."""

import pytest
from PySide6.QtWidgets import QLabel

from tests.examples import MELON, MELONS, crates, write_csv
from tests.wine import needs_usual_line_height

NO_BETTER = "not clearly better"


def role_of(user, words):
    (label,) = (
        each for each in user.window.findChildren(QLabel) if each.isVisible() and words in each.text()
    )
    return label.parentWidget().property("role")


@pytest.fixture
def doubter(user, tmp_path):
    rows = [["uv"[row // 2 % 2], "ab"[row % 2]] for row in range(80)]
    user.open(write_csv(tmp_path / "noise.csv", [["coin", "class"], *rows]))
    user.wait(lambda: user.window.checker.check)
    return user


def test_a_warning_that_three_panes_have_stands_once(doubter, tmp_path):
    window = doubter.window
    doubter.classify(write_csv(tmp_path / "new.csv", [["coin", "note"], ["u", "1"], ["v", "2"]]))

    def holders():
        panes = {"results": window.results, "training": window.training, "prediction": window.prediction}
        lists = {
            "results": window.results.notices,
            "training": window.training.check.warnings,
            "prediction": window.prediction.notices,
        }
        return [
            name
            for name, pane in panes.items()
            if NO_BETTER in doubter.text(lists[name]) and pane.isVisible()
        ]

    assert holders() == ["prediction"]
    doubter.tab("Check")
    assert holders() == ["training"]
    doubter.press("Ctrl+1")
    doubter.tab("Results")
    doubter.press("Ctrl+M")
    assert holders() == ["results"]


def test_a_dismissed_notice_stays_away_until_it_is_asked_for(doubter):
    doubter.click("Dismiss", doubter.window.prediction.notices)
    doubter.edit_cell(0, 0, "v")
    doubter.tab("Check")
    doubter.wait(lambda: doubter.window.checker.check)
    doubter.choose_look("scheme", "dark")
    assert NO_BETTER not in doubter.text()
    doubter.menu("show_notices")
    assert NO_BETTER in doubter.text()


def test_a_warning_about_an_item_comes_again_for_the_next(melons):
    melons.fill({"颜色": "紫色"})
    melons.click("Dismiss", melons.window.prediction.notices)
    assert "紫色”" not in melons.text()
    melons.press("Return")
    melons.fill({"颜色": "紫色"})
    assert "紫色”" in melons.text()


def test_each_severity_has_its_own_look(user, tmp_path):
    rows = [["id", *MELONS[0]], *([f"M{number}", *row] for number, row in enumerate(MELONS[1:]))]
    user.open(write_csv(tmp_path / "m.csv", [*rows, ["M11", "脱落", "圆形", "青色", ""]]))
    user.menu("record")
    assert role_of(user, "Fill in the form first") == "error"
    user.fill({"颜色": "紫色"})
    roles = [role_of(user, words) for words in ("Ignoring", "has no class", "has not seen")]
    assert roles == ["", "info", "warning"]


def test_a_refusal_goes_with_the_next_success(melons, tmp_path):
    melons.menu("record")
    melons.fill(MELON)
    assert "Fill in the form first" not in melons.text()
    melons.open(tmp_path / "absent.csv")
    melons.fill({"颜色": "深绿"})
    assert "Could not open" in melons.text()
    melons.edit_cell(0, 0, "未脱")
    assert "Could not open" not in melons.text()


def test_a_failed_save_is_not_forgotten_until_a_file_is_written(melons, tmp_path):
    melons.window.saver.save_to(tmp_path / "absent" / "m.nbdesk")
    melons.wait()
    melons.edit_cell(0, 0, "未脱")
    assert "was not written" in melons.text()
    melons.window.saver.save_to(tmp_path / "m.nbdesk")
    melons.wait()
    assert "was not written" not in melons.text()


def test_what_a_model_needs_is_said_once(user):
    user.menu("new")
    user.menu("tune")
    assert user.text().count("nothing to learn from") == 1


@needs_usual_line_height
def test_in_a_small_window_the_notices_leave_room_for_the_rows(user, public_data):
    user.window.resize(910, 472)
    user.open(public_data / "jobs" / "苹果抽检.xlsx")
    user.settle()
    assert user.window.data.remarks.notices.isVisible()
    assert user.table.viewport().height() >= 2 * user.table.rowHeight(0)


def test_word_of_a_success_moves_nothing(melons):
    before = melons.window.prediction.geometry()
    melons.menu("copy_tables")
    melons.settle()
    assert "Copied. Paste it into Excel." in melons.text()
    assert melons.window.prediction.geometry() == before


def test_a_misspelt_class_is_pointed_out_beside_the_data(user, tmp_path):
    rows = crates(0, 60)
    rows[5][-1] = "Bb"
    user.open(write_csv(tmp_path / "crates.csv", rows))
    assert "Fewer than 5 rows of “Bb”" in user.text(user.window.data)


def test_what_is_said_of_one_column_after_another_is_said_once(user, tmp_path):
    rows = [[1.5, 2.5, "a"]] * 8 + [[row + 0.25, row * row + 0.75, "b"] for row in range(8)]
    user.open(write_csv(tmp_path / "flat.csv", [["x", "y", "class"], *rows]))
    said = [entry.text for entry in user.window.training.notices.entries if "vary" in entry.text]
    assert [text.split(" within")[0] for text in said] == ["“x” and “y” do not vary"]
