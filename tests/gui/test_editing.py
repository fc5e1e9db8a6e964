import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QInputMethodEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLineEdit, QTreeWidget

from tests.examples import MELON, MELONS, PARCELS, write_csv

SHIFT = Qt.KeyboardModifier.ShiftModifier


def typing(user, text):
    def answer(dialog):
        dialog.findChild(QLineEdit).setText(text)
        user.click("OK", dialog)

    return answer


def test_clicking_a_count_or_a_factor_shows_exactly_its_rows(melons):
    melons.click_cell(1, 0, melons.find("probabilityTables"))
    assert [row[0] for row in melons.rows("dataTable")] == ["1", "2", "3", "4"]
    assert "Showing 4 of 10 rows: 瓜蒂 = 脱落, 类别 = 瓜熟. Hidden rows still train." in melons.text()
    melons.fill(MELON)
    melons.click_cell(3, 1, melons.find("workingTable"))
    assert melons.rows("dataTable") == [["10", *MELONS[10]]]
    melons.click("Show all")
    assert melons.cells() == MELONS[1:]


@pytest.mark.parametrize(
    ("keys", "changed"),
    [
        ("Ctrl+V", {1: "p", 4: "q", 6: "r"}),
        ("Ctrl+D", {4: "脱落", 7: "脱落"}),
        ("Del", {1: "", 4: "", 6: "", 7: ""}),
    ],
)
def test_paste_fill_and_clear_skip_hidden_rows_and_undo_in_one_step(melons, keys, changed):
    melons.answer(typing(melons, "浅"))
    melons.column_menu(2, "Filter…")
    QApplication.clipboard().setText("p\nq\nr\n")
    melons.click_cell(0, 0)
    melons.click_cell(3, 0, modifier=SHIFT)
    melons.press(keys)
    melons.menu("show_all")
    assert [row[0] for row in melons.cells()] == [
        changed.get(number, row[0]) for number, row in enumerate(MELONS[1:])
    ]
    melons.press("Ctrl+Z")
    assert melons.cells() == MELONS[1:]


def test_deleting_sorted_rows_deletes_those_that_are_seen(user, tmp_path):
    user.open(write_csv(tmp_path / "p.csv", PARCELS))
    user.column_menu(1, "Sort descending")
    user.click_cell(0, 0)
    user.click_cell(1, 0, modifier=SHIFT)
    user.more(user.window.data, "Delete rows")
    assert [row[1] for row in user.cells()] == ["2150", "1990", "1350", "1200", "1100", "980"]
    user.click("Unsort")
    assert [row[1] for row in user.cells()] == ["1200", "1350", "980", "1100", "2150", "1990"]


def test_a_block_is_cut_and_pasted_as_excel_has_it(melons):
    melons.click_cell(0, 0)
    melons.click_cell(1, 1, modifier=SHIFT)
    melons.press("Ctrl+X")
    assert QApplication.clipboard().text() == "脱落\t圆形\n脱落\t圆形\n"
    assert melons.cells()[0] == ["", "", "深绿", "瓜熟"]
    QApplication.clipboard().setText('"two\nlines"\tb\r\nc\td\r\n')
    melons.click_cell(9, 0)
    melons.press("Ctrl+V")
    assert melons.cells()[9:] == [["two\nlines", "b", "青色", "瓜生"], ["c", "d", "", ""]]


def test_a_table_is_typed_from_nothing(user):
    user.menu("new")
    user.answer(typing(user, "size"))
    user.column_menu(0, "Rename…")
    for row, (size, name) in enumerate([("1.5", "a"), ("2.5", "a"), ("7", "b"), ("9", "b")]):
        user.edit_cell(row, 0, size)
        user.edit_cell(row, 3, name)
    user.click("Treat as numbers")
    user.fill({"size": "8"})
    assert user.find("chosenClass").text() == "b"


def test_a_copied_table_opens_from_the_clipboard(user):
    QApplication.clipboard().setText("\n".join("\t".join(row) for row in MELONS))
    user.press("Ctrl+V")
    assert user.cells() == MELONS[1:]


def test_columns_are_inserted_moved_and_deleted(melons):
    melons.answer(typing(melons, "产地"))
    melons.column_menu(0, "Insert column right…")
    melons.column_menu(0, "Move right")
    melons.column_menu(3, "Delete column")
    assert melons.window.session.state.table.names == ["产地", "瓜蒂", "形状", "类别"]
    assert [column.name for column in melons.find("predictionForm").fields] == ["产地", "瓜蒂", "形状"]


def test_the_kind_of_many_columns_is_set_in_one_step_and_cuts_can_be_typed(user, tmp_path):
    user.open(write_csv(tmp_path / "p.csv", PARCELS))
    user.click_cell(0, 0)
    user.click_cell(0, 1, modifier=SHIFT)
    user.column_menu(0, "ranges")
    user.answer(typing(user, "3"))
    user.column_menu(0, "Cut points…")
    assert user.rows("probabilityTables")[1:3] == [
        ["weight (−∞, 3]", "3/4", "0/4"],
        ["weight (3, ∞)", "1/4", "4/4"],
    ]
    assert user.rows("probabilityTables")[3][0] == "price ≤ 1100"
    user.menu("undo")
    user.menu("undo")
    assert not user.window.isWindowModified()


def test_a_cell_that_does_not_fit_is_marked_and_one_click_away(user, tmp_path):
    user.open(write_csv(tmp_path / "p.csv", [*PARCELS, ["about 3", "1000", "box", "keep"]]))
    user.click("Go to cell")
    index = user.table.currentIndex()
    assert (index.row(), index.column()) == (8, 0)
    assert "counts as missing" in index.data(Qt.ItemDataRole.ToolTipRole)


def test_find_replace_and_merge(melons):
    melons.press("Ctrl+F")
    melons.type("绿")
    melons.press("Return")
    assert "1 of 7" in melons.text()
    melons.window.data.find_bar.replacement.setText("蓝")
    melons.click("Replace all")
    melons.click_cell(0, 2)
    melons.answer(typing(melons, "浅蓝"))
    melons.menu("rename_value")
    assert melons.rows("probabilityTables")[-2:] == [["颜色 青色", "2/6", "1/4"], ["颜色 浅蓝", "4/6", "3/4"]]


def test_a_cell_offers_its_columns_values_but_keeps_what_is_typed(user, tmp_path):
    user.open(write_csv(tmp_path / "p.csv", PARCELS))
    user.click_cell(0, 2)
    QTest.keyClicks(user.table, "b")
    QTest.keyClicks(user.table.findChild(QLineEdit), "a")
    assert user.matches().model().index(0, 0).data() == "bag"
    QTest.keyClick(QApplication.focusWidget(), Qt.Key.Key_Return)
    user.wait()
    assert user.cells()[0][2] == "ba"


def test_the_item_joins_the_table_under_a_confirmed_class(melons):
    def correct(dialog):
        assert dialog.findChild(QTreeWidget).currentItem().text(0) == "瓜熟"
        typing(melons, "瓜生")(dialog)

    melons.fill(MELON)
    melons.answer(correct)
    melons.more(melons.window.prediction, "Add the item to the table…")
    assert melons.cells()[-1] == [*MELON.values(), "瓜生"]


def test_keys_that_change_cells_do_nothing_from_another_pane(melons):
    QApplication.clipboard().setText("oops")
    melons.find("probabilityTables").setFocus()
    for keys in ("Ctrl+V", "Ctrl+Del", "Ctrl+I"):
        melons.press(keys)
    assert melons.cells() == MELONS[1:]


def test_arrows_tab_and_enter_move_on_as_in_excel(melons):
    melons.click_cell(0, 0)
    for text, key in [("a", "Right"), ("b", "Tab"), ("c", "Return"), ("d", "Return")]:
        melons.type(text)
        melons.press(key)
    assert [row[:3] for row in melons.cells()[:2]] == [["a", "b", "c"], ["脱落", "d", "浅绿"]]


def test_a_renamed_column_keeps_its_value_in_the_form(melons):
    melons.fill(MELON)
    melons.answer(typing(melons, "stalk"))
    melons.column_menu(0, "Rename…")
    assert (melons.field("stalk").currentText(), melons.numerators()) == ("脱落", ["4/45", "1/160"])


def test_a_block_pasted_into_a_new_table_brings_its_header(user):
    user.menu("new")
    QApplication.clipboard().setText("\n".join("\t".join(row) for row in MELONS))
    user.press("Ctrl+V")
    assert user.cells() == MELONS[1:]


@pytest.mark.parametrize("where", ["cell", "form"])
def test_clicking_away_in_mid_word_keeps_the_cell_and_the_next_keys(melons, where):
    melons.click_cell(0, 0)
    QApplication.sendEvent(melons.table, QInputMethodEvent("shang hai", []))
    if where == "form":
        melons.field("颜色").setFocus()
    melons.click_cell(4, 1)
    for key in ("1", "2", "3", "Return"):
        melons.press(key)
    assert (melons.cells()[0], melons.cells()[4][1]) == (MELONS[1], "123")
