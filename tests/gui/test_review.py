"""Confirming and correcting by keyboard, in the results and in the history."""

from dataclasses import replace

import openpyxl
import pytest
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLineEdit

from nbdesk.document.edits.basic import Replace
from tests.examples import MELON, MELONS, crates, write_csv
from tests.gui.test_results import NEW, grocer, ids  # noqa: F401


@pytest.fixture
def reviewer(grocer):  # noqa: F811
    grocer.menu("review")
    return grocer


def decided(user):
    return user.listed("Class", "Decided by")


def test_each_key_decides_a_row_from_the_least_certain_on(reviewer):
    assert ids(reviewer) == ["m2", "m3", "m4", "m1"]
    assert reviewer.field("形状").currentText() == "圆形"
    QTest.keyClicks(QApplication.focusWidget(), "29\r")
    reviewer.wait()
    assert decided(reviewer) == [["瓜生", "you"], ["瓜生", "you"], ["瓜熟", "model"], ["瓜熟", "model"]]
    assert reviewer.find("chosenClass").text() == "瓜熟"


def test_undo_and_delete_give_a_row_back_to_the_model(reviewer):
    for key in ("2", "1"):
        reviewer.press(key)
    reviewer.menu("undo")
    assert reviewer.find("resultsTable").currentIndex().row() == 1
    for key in ("Up", "Del"):
        reviewer.press(key)
    assert decided(reviewer)[:2] == [["瓜熟", "model"], ["瓜生", "model"]]


def test_space_names_a_new_class(reviewer):
    def rotten(dialog):
        dialog.findChild(QLineEdit).setText("烂瓜")
        dialog.accept()

    reviewer.answer(rotten)
    reviewer.press("Space")
    assert reviewer.listed("Class", "Probability", "Runner-up")[0] == ["烂瓜", "", "瓜熟"]


def test_a_class_can_be_typed_into_its_cell(grocer):  # noqa: F811
    grocer.click_cell(0, 1, grocer.find("resultsTable"))
    grocer.type("瓜生")
    grocer.press("Return")
    assert decided(grocer)[0] == ["瓜生", "you"]


def test_adding_one_row_says_that_it_moved_another_and_leaves_a_confirmed_one(melons, tmp_path):
    melons.classify(write_csv(tmp_path / "new.csv", [NEW[0], *[NEW[2]] * 4]))
    melons.menu("review")
    for key in ("Return", "2", "2"):
        melons.press(key)
    melons.click("Add 3 to table")
    assert [row[0] for row in decided(melons)] == ["瓜熟", "瓜生", "瓜生", "瓜生"]
    assert "the class of 1 row that you have not reviewed" in melons.text()
    melons.menu("add_reviewed")
    assert [row[3] for row in melons.cells()[10:]] == ["瓜熟", "瓜生", "瓜生"]


def test_confirming_many_takes_the_classes_that_the_sheet_gives(melons, tmp_path):
    melons.classify(
        write_csv(tmp_path / "new.csv", [MELONS[0], [*MELON.values(), "瓜生"], [*MELON.values(), ""]])
    )
    melons.menu("review")
    for key in ("Ctrl+A", "Return"):
        melons.press(key)
    assert decided(melons) == [["瓜生", "you"], ["瓜熟", "you"]]


def test_a_tie_cannot_be_confirmed(melons, tmp_path):
    melons.classify(write_csv(tmp_path / "new.csv", [list(MELON), NEW[1][:3], ["", "", "浅绿"]]))
    melons.menu("review")
    melons.press("Return")
    assert decided(melons)[0] == ["Tie", ""]
    assert "Choose one yourself" in melons.text()


def test_classes_that_are_digits_are_their_own_keys(user, tmp_path):
    rows = [[*row[:3], {"A": "3", "B": "2", "C": "0"}.get(row[3], row[3])] for row in crates(0, 30)]
    user.open(write_csv(tmp_path / "t.csv", rows))
    user.find("classColumn").setCurrentText("grade")
    user.classify(write_csv(tmp_path / "new.csv", crates(99, 2, has_class=False)))
    user.menu("review")
    for key in ("0", "3"):
        user.press(key)
    assert decided(user) == [["0", "you"], ["3", "you"]]


@pytest.mark.parametrize(
    ("answer", "rows", "results"), [("Add them", 11, 1), ("Don't add", 10, 1), ("Cancel", 10, 4)]
)
def test_the_next_sheet_asks_about_the_rows_that_were_reviewed(reviewer, tmp_path, answer, rows, results):
    reviewer.press("Return")
    reviewer.answer(answer)
    reviewer.classify(write_csv(tmp_path / "next.csv", NEW[:2]))
    assert (len(reviewer.cells()), len(reviewer.rows("resultsTable"))) == (rows, results)


def test_the_results_and_the_review_come_back_with_the_project(reviewer, tmp_path):
    reviewer.press("2")
    reviewer.answer(tmp_path / "p.nbdesk")
    reviewer.menu("save")
    reviewer.menu("close")
    reviewer.open(tmp_path / "p.nbdesk")
    reviewer.tab("Results")
    assert decided(reviewer)[:2] == [["瓜熟", "model"], ["瓜生", "you"]]


def test_the_keys_go_on_after_adding_and_after_undoing_that(reviewer):
    reviewer.press("Return")
    reviewer.click("Add 1 to table")
    reviewer.menu("undo")
    for key in ("2", "Return"):
        reviewer.press(key)
    assert (reviewer.cells(), [row[1] for row in decided(reviewer)]) == (MELONS[1:], ["you"] * 3 + ["model"])


def test_adding_the_forms_item_adds_its_row_whole_and_once(user, tmp_path):
    user.open(write_csv(tmp_path / "t.csv", crates(0, 30)))
    user.classify(write_csv(tmp_path / "new.csv", crates(99, 1, has_class=False)))
    user.menu("review")
    user.answer("OK")
    user.menu("add_to_table")
    user.press("Return")
    user.menu("add_reviewed")
    assert user.cells()[30:] == crates(99, 1)[1:]


def test_a_pasted_class_is_a_correction(reviewer):
    QApplication.clipboard().setText("瓜生\n")
    reviewer.menu("paste")
    assert decided(reviewer)[0] == ["瓜生", "you"]


@pytest.fixture
def returner(user, tmp_path):
    """Reviews a row that the table has as B, though it looks like an A."""
    odd = ["C0500", "95.5", "smooth"]
    user.open(write_csv(tmp_path / "t.csv", [*crates(0, 30), [*odd, "B"]]))
    user.classify(write_csv(tmp_path / "new.csv", [crates(0, 0)[0], [*odd, ""]]))
    user.menu("review")
    return user


def test_confirming_a_row_that_the_table_has_keeps_the_tables_class(returner):
    assert returner.listed("Class", "Notices") == [["A", "The training table has this row as “B”."]]
    returner.press("Return")
    returner.menu("add_reviewed")
    assert [row[3] for row in returner.cells()[30:]] == ["B"]


@pytest.mark.parametrize(
    ("answer", "classes"), [("Change the table", ["C"]), ("Add as new rows", ["B", "C"]), ("Cancel", ["B"])]
)
def test_the_class_of_a_row_that_the_table_has_is_not_changed_unasked(returner, answer, classes):
    returner.press("3")
    returner.answer(answer)
    returner.menu("add_reviewed")
    assert [row[3] for row in returner.cells()[30:]] == classes


@pytest.fixture
def inspector(melons):
    """With three entries, the first from the day before."""
    for row in NEW[1:4]:
        melons.fill(dict(zip(MELON, row, strict=False)))
        melons.click("Record")
    session = melons.window.session
    days = ["2026-07-01", "2026-07-02", "2026-07-02"]
    history = (
        replace(each, time=f"{day} 09:00:00") for each, day in zip(session.state.history, days, strict=True)
    )
    session.do("", Replace(history=tuple(history)))
    melons.tab("History")
    return melons


def test_an_entry_is_corrected_by_key_and_joins_the_table_once(inspector):
    inspector.click("Review")
    inspector.press("2")
    assert inspector.listed("Verdict", "Decided by", "Notices", view="historyTable")[0] == [
        "瓜生",
        "you",
        "The model's class is “瓜熟”.",
    ]
    inspector.click("Add 1 to table")
    inspector.menu("add_reviewed")
    assert inspector.cells()[10:] == [[*NEW[2][:3], "瓜生"]]


def test_the_history_counts_each_class_by_day_with_its_corrections(inspector, tmp_path):
    inspector.click("Review")
    inspector.press("2")
    inspector.click("By day")
    assert inspector.listed("Day", "瓜熟", "瓜生", view="historyDays") == [
        ["2026-07-02", "0", "2"],
        ["2026-07-01", "1", "0"],
    ]
    inspector.answer(tmp_path / "log.xlsx")
    inspector.click("Export…")
    book = openpyxl.load_workbook(tmp_path / "log.xlsx")
    assert list(book["History"].values)[1][2:] == (*MELON.values(), "瓜熟", 0.934307, None, "model", None)
    assert ("2026-07-02", 2, 0, 2, None) in book["Summary"].values


def test_an_entry_is_no_verdict_on_another_column(inspector):
    inspector.window.data.columns.set_class("形状")
    inspector.wait()
    inspector.click("Review")
    inspector.press("Return")
    assert inspector.listed("Verdict", "Notices", view="historyTable")[0] == [
        "–",
        "It was recorded as “瓜熟”, when another column was predicted.",
    ]


def test_a_table_can_be_closed_in_the_middle_of_a_review(inspector):
    inspector.click("Review")
    inspector.press("Return")
    inspector.answer("Don't save")
    inspector.menu("close")
    assert not inspector.window.session.document.item.cells
