"""A whole sheet in the window: getting it in, ranking it, and handing it back."""

import openpyxl
import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QComboBox, QLineEdit

from nbdesk.sheets import read_file
from tests.examples import MELON, MELONS, TEXTS, cells, crates, loans, write_csv, write_months, write_xlsx

# P(瓜熟) is 93.4 %, 54.2 %, 28.3 % and 87.7 %.
NEW = [
    ["瓜蒂", "形状", "颜色", "编号", "类别"],
    ["脱落", "圆形", "青色", "m1", ""],
    ["未脱", "圆形", "浅绿", "m2", ""],
    ["未脱", "尖形", "深绿", "m3", ""],
    ["脱落", "圆形", "浅绿", "m4", ""],
]


@pytest.fixture
def grocer(melons, tmp_path):
    melons.classify(write_csv(tmp_path / "new.csv", NEW))
    return melons


def ids(user):
    return [row[0] for row in user.listed("编号")]


def column_menu(user, name, text):
    user.column_menu(user.classes("resultsTable").index(name), text, user.find("resultsTable"))


def test_a_row_has_its_id_class_probability_and_reasons(grocer):
    assert grocer.rows("resultsTable")[0][1:7] == [
        *["m1", "瓜熟", "93.4 %"],
        *["瓜蒂 = 脱落", "形状 = 圆形", "颜色 = 青色"],
    ]
    grocer.click_cell(0, 0, grocer.find("resultsTable"))
    assert grocer.numerators() == ["4/45", "1/160"]


def test_a_new_sheet_leaves_the_form_alone(melons, tmp_path):
    melons.fill({"形状": "尖形"})
    melons.classify(write_csv(tmp_path / "new.csv", NEW))
    assert melons.field("形状").currentText() == "尖形"


def test_a_count_filters_and_ranks_and_the_ranking_can_go_on(grocer):
    grocer.click("瓜熟  3")
    assert ids(grocer) == ["m1", "m4", "m2"]
    grocer.click("All rows  4")
    assert ids(grocer) == ["m1", "m4", "m2", "m3"]


def test_results_are_sorted_filtered_searched_and_copied(grocer):
    def at_least_60(dialog):
        dialog.findChild(QLineEdit).setText("60 %")
        dialog.accept()

    column_menu(grocer, "Probability", "Sort ascending")
    grocer.answer(at_least_60)
    column_menu(grocer, "Probability", "Filter…")
    assert ids(grocer) == ["m3", "m4", "m1"]
    grocer.menu("find")
    grocer.type("颜色 = 青色")
    grocer.press("Return")
    grocer.press("Esc")
    grocer.menu("copy")
    assert QApplication.clipboard().text() == "颜色 = 青色\n"
    grocer.press("Ctrl+A")
    grocer.menu("copy")
    assert QApplication.clipboard().text().startswith("编号\tClass\tProbability")


def test_a_filter_and_a_ranking_follow_the_model(grocer):
    grocer.click("瓜生  1")
    grocer.tab("Data")
    grocer.click_cell(7, 0)
    for _twice in range(2):
        grocer.menu("duplicate_rows")
    grocer.tab("Results")
    assert ids(grocer) == ["m2", "m3"]
    assert "the class of 1 row that you have not reviewed" in grocer.text()
    grocer.click("Show them")
    assert ids(grocer) == ["m2"]


def first(count):
    def answer(dialog):
        QTest.keyClicks(dialog.focusWidget(), count)
        QTest.keyClick(dialog.focusWidget(), Qt.Key.Key_Return)

    return answer


def test_the_likeliest_few_are_handed_back_in_their_order(grocer, tmp_path):
    grocer.click("瓜熟  3")
    grocer.answer(first("2"), tmp_path / "out.xlsx")
    grocer.click("Save…")
    book = openpyxl.load_workbook(tmp_path / "out.xlsx")
    assert [row[3:5] for row in book["Results"].values][1:] == [("m1", "瓜熟"), ("m4", "瓜熟")]
    assert book["Summary"]["A3"].value == (
        "These are 2 of 4 rows. Filtered by Class: 瓜熟. Sorted by “P(瓜熟)”, highest first."
    )


@pytest.fixture
def loan_officer(user, tmp_path):
    rows = loans(400)
    rows[:300].to_csv(tmp_path / "past.csv", index=False)
    rows[300:].iloc[:, :-1].to_csv(tmp_path / "present.csv", index=False)
    user.open(tmp_path / "past.csv")
    user.classify(tmp_path / "present.csv")
    return user


def top_of_rarer_class(user, count):
    posteriors = user.window.session.results.predictions.posteriors
    of_rarer = posteriors[:, posteriors.sum(0).argmin()]
    return sorted(range(len(of_rarer)), key=lambda row: -of_rarer[row])[:count]


def test_the_top_rows_go_on_past_their_class_and_change_no_setting(loan_officer, tmp_path):
    window = loan_officer.window
    settings = window.session.settings
    loan_officer.answer(first("70"))
    loan_officer.click("Top…")
    assert window.results.cells.view.all_rows().tolist() == top_of_rarer_class(loan_officer, 70)
    assert "Showing 70 of 100 rows: the 70 likeliest to be" in loan_officer.text()
    assert window.session.settings is settings
    loan_officer.answer("OK", tmp_path / "out.csv")
    loan_officer.click("Save…")
    assert len(read_file(tmp_path / "out.csv").table) == 70


def test_the_top_rows_follow_a_tuning(loan_officer):
    loan_officer.answer(first("20"))
    loan_officer.click("Top…")
    plain = top_of_rarer_class(loan_officer, 20)
    loan_officer.menu("tune")
    shown = loan_officer.window.results.cells.view.all_rows().tolist()
    assert shown == top_of_rarer_class(loan_officer, 20) != plain


def test_rows_with_odd_cells_are_one_click_away_but_a_column_that_is_odd_throughout_counts_for_none(
    melons, tmp_path
):
    rows = [["瓜蒂", "形状", "颜色", "编号"], ["脱落", "圆形", "紫", "m1"], ["脱洛", "圆形", "紫", "m2"]]
    melons.classify(write_csv(tmp_path / "new.csv", rows))
    melons.click("Odd cells  1")
    assert ids(melons) == ["m2"]
    melons.click("瓜熟  2")
    assert sorted(ids(melons)) == ["m1", "m2"]


def test_a_review_leaves_the_ranking_as_it_was_less_the_rows_that_left_the_class(grocer, tmp_path):
    grocer.click("瓜熟  3")
    grocer.click("Review")
    grocer.press("2")
    grocer.answer("OK", tmp_path / "out.csv")
    grocer.click("Save…")
    assert read_file(tmp_path / "out.csv").table["编号"].cells() == ["m1", "m4"]


def test_more_rows_than_are_in_view_are_refused(grocer):
    def too_many(dialog):
        first("200")(dialog)
        assert "from 1 to 3" in grocer.text(dialog)
        dialog.reject()

    grocer.click("瓜熟  3")
    grocer.answer(too_many)
    grocer.click("Save…")


def test_a_correction_is_handed_back_as_the_users_and_without_the_models_reasons(grocer, tmp_path):
    grocer.click("Review")
    grocer.press("2")
    grocer.answer(tmp_path / "out.csv")
    grocer.click("Save…")
    table = read_file(tmp_path / "out.csv").table
    assert table["类别"].cells() == ["瓜熟", "瓜生", "瓜生", "瓜熟"]
    assert table["Decided by"].cells() == ["model", "user", "model", "model"]
    assert [table.row(1)[name] for name in ("Runner-up", "Reason 1")] == ["瓜熟", ""]


def test_another_sheet_of_the_workbook_can_be_chosen(user, tmp_path):
    user.open(path := write_months(tmp_path / "log.xlsx", 七月=MELONS))
    user.classify(path)
    chooser = user.field("Sheet to classify", user.window.results)
    assert (chooser.currentText(), len(user.rows("resultsTable"))) == ("待判", 2)
    chooser.setCurrentText("七月")
    chooser.activated.emit(chooser.currentIndex())
    user.wait()
    assert "trained on these very rows" in user.text(user.window.results)
    assert not [each for each in user.window.results.notices.offered if "Right on" in each.text]


def test_the_sheet_has_import_options_of_its_own(melons, tmp_path):
    def up_to_row_3(dialog):
        dialog.fields.last_row.setValue(3)
        melons.wait(lambda: "Rows: 2." in dialog.summary.text())
        dialog.accept()

    melons.classify(write_xlsx(tmp_path / "new.xlsx", NEW))
    melons.confirm(1)
    melons.answer(up_to_row_3)
    melons.menu("batch_options")
    assert (melons.listed("编号", "Decided by"), len(melons.cells())) == (
        [["m1", "model"], ["m2", "you"]],
        10,
    )


def test_columns_are_matched_by_hand_when_no_name_matches(melons):
    def check_proposal(dialog):
        boxes = {box.accessibleName(): box.currentText() for box in dialog.findChildren(QComboBox)}
        assert boxes["瓜蒂"] == "stalk: 脱落, 未脱"
        dialog.accept()

    QApplication.clipboard().setText("colour\tstalk\tshape\n青色\t脱落\t圆形\n深绿\t未脱\t尖形\n")
    melons.menu("batch_paste")
    assert "No column in common" in melons.text()
    melons.answer(check_proposal)
    melons.click("Match columns…")
    assert melons.listed("Class", "Probability")[0] == ["瓜熟", "93.4 %"]


def test_pasted_lines_are_classified_and_a_labelled_one_is_recognised(user, tmp_path):
    user.open(write_csv(tmp_path / "t.csv", TEXTS))
    QApplication.clipboard().setText(f"free prize, call\n{TEXTS[4][0]}\n")
    user.menu("batch_paste")
    assert user.listed("Class", "Notices") == [
        ["spam", ""],
        ["ham", "You have labelled this text before, as “ham”."],
    ]


def test_rows_without_a_class_get_theirs_in_place(user, tmp_path):
    user.open(write_csv(tmp_path / "t.csv", [*MELONS[:3], [*MELON.values(), ""], *MELONS[3:]]))
    user.click("Classify them")
    assert user.rows("resultsTable")[0][:4] == ["3", "脱落", "瓜熟", "93.4 %"]
    user.confirm(0)
    user.click("Add 1 to table")
    assert (user.cells()[2], len(user.cells())) == ([*MELON.values(), "瓜熟"], 11)


def test_a_misspelt_class_that_a_row_gets_can_be_merged_from_there(user, tmp_path):
    def into_a(dialog):
        dialog.findChild(QComboBox).setCurrentText("A")
        dialog.accept()

    odd = [["X1", "120.5", "smooth", "A-grade"], ["X2", "121.5", "smooth", "A-grade"]]
    user.open(write_csv(tmp_path / "t.csv", [*crates(0, 60), *odd]))
    user.classify(write_csv(tmp_path / "new.csv", [["ID", "size", "skin"], ["X3", "121", "smooth"]]))
    user.answer(into_a)
    user.click("Merge…")
    assert (user.listed("Class"), user.window.session.model.classes) == ([["A"]], ("A", "B", "C"))


def test_the_ranking_and_the_review_outlast_a_change_of_look(grocer):
    grocer.click("瓜熟  3")
    grocer.click("Review")
    grocer.press("Return")
    grocer.choose_look("zoom", "1.25")
    grocer.press("2")
    assert grocer.listed("编号", "Class") == [["m2", "瓜熟"], ["m4", "瓜生"], ["m1", "瓜熟"]]
    assert cells(grocer.window.session.state.table) == MELONS


def test_an_ignored_column_whose_values_come_again_is_offered(user, tmp_path):
    payees = [f"{first} {second}" for first in ("oak", "elm", "fir", "ash", "yew") for second in "pqrstu"]
    rows = [
        [payee, "xy"[number % 2], "food" if number < 12 else "rent"] for number, payee in enumerate(payees)
    ]
    user.open(write_csv(tmp_path / "t.csv", [["payee", "card", "class"], *rows]))
    new = [[payee, "yx"[number % 2]] for number, payee in enumerate(payees[:6])]
    user.classify(write_csv(tmp_path / "new.csv", [["payee", "card"], *new]))
    assert user.listed("Class") == [["rent"]] * 6
    user.click("Use its words")
    assert user.listed("Class", "Reason 1") == [["food", "payee “oak”"]] * 6
