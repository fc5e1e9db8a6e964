"""Finding the table, and saying what its columns mean, in the window."""

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QCheckBox

from tests.examples import MELONS, ORDERS, cells, write_csv, write_months, write_xlsx


def table_of(user):
    return cells(user.window.session.state.table)


def test_a_sideways_table_is_turned_with_one_click_and_undone(user, tmp_path):
    user.open(write_xlsx(tmp_path / "t.xlsx", list(zip(*MELONS, strict=True))))
    user.click("Turn it")
    assert (table_of(user), user.window.session.model.classes) == (MELONS, ("瓜熟", "瓜生"))
    assert not user.window.data.remarks.notices.entries
    user.menu("undo")
    assert "sideways" in user.text()


def test_other_sheets_are_added_with_one_click_and_a_sheet_without_classes_is_classified(user, tmp_path):
    user.open(write_months(tmp_path / "log.xlsx", 七月=MELONS[:8], 八月=[MELONS[0], *MELONS[8:]]))
    user.click("Add the rows")
    assert table_of(user) == MELONS
    user.click("Classify them")
    assert user.listed("Class") == [["瓜熟"], ["瓜生"]]


def test_a_label_is_filled_down_with_one_click_and_again_on_reload(user, tmp_path):
    rows = [[*row[:3], row[3] * (number in (0, 1, 7))] for number, row in enumerate(MELONS)]
    user.open(path := write_csv(tmp_path / "t.csv", rows))
    user.click("Fill down")
    write_csv(path, [*rows, rows[2]])
    user.menu("reload")
    assert table_of(user) == [*MELONS, [*MELONS[2][:3], "瓜生"]]


def test_a_range_is_selected_in_the_preview(user, tmp_path):
    rows = [*(["", *row] for row in MELONS), [""] * 6 + ["a note"]]
    user.open(write_xlsx(tmp_path / "t.xlsx", rows))

    def select(dialog):
        user.wait(lambda: dialog.preview.rowCount())
        user.click_cell(0, 2, dialog.preview)
        user.click_cell(8, 4, dialog.preview, Qt.KeyboardModifier.ShiftModifier)
        assert dialog.fields.range.text() == "C1:E9"
        user.click_cell(10, 4, dialog.preview, Qt.KeyboardModifier.ShiftModifier)
        assert dialog.fields.range.text() == "C1:E"
        user.wait(lambda: "Columns: 3" in dialog.summary.text())
        user.click("OK", dialog)

    user.answer(select)
    user.click("Show")
    assert table_of(user) == [row[1:] for row in MELONS]


def test_the_likeliest_class_columns_are_buttons(user, tmp_path):
    rows = [["shop", "Category", "account"], *zip("xyzxyz", "abccab", "pqrrpq", strict=True)]
    user.open(write_csv(tmp_path / "t.csv", rows))
    (question,) = user.window.data.remarks.notices.entries
    assert [each.label for each in question.remedies] == ["Category", "account", "shop", "Another…"]
    user.click("account")
    assert (user.window.session.model.classes, user.window.data.remarks.notices.entries) == (
        ("p", "q", "r"),
        [],
    )


def test_a_tick_column_is_a_check_box(user, tmp_path):
    user.open(
        write_csv(
            tmp_path / "t.csv", [["prize", "class"], *zip(["x", "x", "", "x", ""], "aaabb", strict=True)]
        )
    )
    box = user.field("prize")
    assert isinstance(box, QCheckBox)
    user.click("Classify it blank")
    assert user.numerators() == ["1/5", "1/5"]
    user.click("prize")
    assert user.numerators() == ["2/5", "1/5"]
    user.click("prize")
    assert user.numerators() == ["1/5", "1/5"]
    user.click("prize")
    user.click_cell(2, 0)
    user.menu("use_row")
    assert not box.isChecked()


def test_choices_are_ticked_in_a_list_that_stays_open(user, tmp_path):
    user.open(write_csv(tmp_path / "t.csv", ORDERS))
    user.field("order").setFocus()
    user.press("Down")
    choices = QApplication.activePopupWidget()
    for key in (Qt.Key.Key_Down, Qt.Key.Key_Space) * 2 + (Qt.Key.Key_Escape,):
        QTest.keyClick(choices, key)
    user.wait()
    assert (user.field("order").text(), user.numerators()) == ("cake; soup", ["15/512", "1/18"])


def test_one_list_sets_many_kinds_in_one_step(melons):
    def ignore_all_but_one(dialog):
        dialog.list.selectAll()
        melons.click("ignore", dialog)
        dialog.search.setText("形")
        melons.click("category", dialog)
        melons.click("OK", dialog)

    melons.answer(ignore_all_but_one)
    melons.menu("kinds")
    assert list(melons.window.session.model.by_column) == ["形状"]
    melons.menu("undo")
    assert len(melons.window.session.model.by_column) == 3


def test_a_missing_word_becomes_a_value_with_one_click(user, tmp_path):
    user.open(
        write_csv(tmp_path / "t.csv", [["region", "class"], *zip(["NA", "EU"] * 3, "aababb", strict=True)])
    )
    user.click("It is a value")
    assert user.window.session.model.by_column["region"][0].size == 2


def test_a_guessed_count_can_be_taken_back(user, tmp_path):
    rows = [["a", "class", "freq"], ["x", "p", "9"], ["y", "p", "2"], ["x", "q", "1"], ["y", "q", "8"]]
    user.open(write_csv(tmp_path / "t.csv", rows))
    assert user.window.session.model.row_count == 20
    user.click("No, it is a number")
    assert user.window.session.model.row_count == 4


def test_a_reload_that_misses_a_renamed_sheet_leads_to_the_import_options(user, tmp_path):
    path = write_xlsx(tmp_path / "t.xlsx", [], before={"七月": MELONS})
    user.open(path)
    write_xlsx(path, [], before={"八月": [*MELONS, MELONS[1]]})
    user.menu("reload")

    def choose_again(dialog):
        user.wait(dialog.fields.sheet.count)
        dialog.fields.sheet.setCurrentIndex(0)
        user.wait(lambda: "Rows: 11" in dialog.summary.text())
        user.click("OK", dialog)

    user.answer(choose_again)
    user.click("Import options…", user.window.banner)
    assert table_of(user) == [*MELONS, MELONS[1]]
    assert "There is no sheet" not in user.text()


def test_a_class_that_is_only_ticked_gets_its_opposite_with_one_click(user, tmp_path):
    rows = [[cell.replace("瓜生", "") for cell in row] for row in MELONS]
    user.open(write_csv(tmp_path / "t.csv", rows))
    user.click("Blanks are the other class")
    assert user.window.session.model.classes == ("瓜熟", "not 瓜熟")
