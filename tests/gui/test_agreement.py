"""Views that must agree with each other, and with the document as it is now."""

from contextlib import suppress

import pytest
from PySide6.QtWidgets import QApplication, QLineEdit

from nbdesk.document.edits.cells import rename_value
from nbdesk.document.edits.columns import delete_columns, rename_column
from nbdesk.gui.session import snapshot
from tests.examples import MELON, MELONS, loans, write_csv


@pytest.mark.parametrize(
    ("error", "said"), [(ZeroDivisionError, "a fault in nbdesk"), (MemoryError, "memory")]
)
def test_when_training_fails_the_old_numbers_go(melons, monkeypatch, error, said):
    def fail(*_arguments, **_options):
        raise error

    melons.fill(MELON)
    with monkeypatch.context() as broken, suppress(ZeroDivisionError):
        broken.setattr(snapshot, "fit", fail)
        melons.window.data.commands.add_row()
        melons.window.session.training.finish()
    melons.wait()
    assert melons.rows("probabilityTables") == melons.rows("workingTable") == []
    assert said in melons.text(melons.window.training)
    melons.menu("undo")
    assert melons.numerators() == ["4/45", "1/160"]


@pytest.fixture
def lender(user, tmp_path):
    loans().assign(age=[20 + row % 47 for row in range(600)]).to_csv(tmp_path / "loans.csv", index=False)
    user.open(tmp_path / "loans.csv")
    user.column_menu(6, "ranges")
    return user


@pytest.mark.parametrize("dialog", ["Rename…", "Insert column left…", "Cut points…", "priors"])
def test_a_tuning_that_ends_while_a_dialog_is_open_is_kept(lender, dialog):
    def tune_and_confirm(opened):
        lender.window.checker.tune()
        lender.window.checker.tuning.finish()
        if dialog != "priors":
            opened.findChild(QLineEdit).setText("40")
        lender.click("OK", opened)

    lender.answer(tune_and_confirm)
    if dialog == "priors":
        lender.menu(dialog)
    else:
        lender.column_menu(6, dialog)
    assert lender.window.session.settings.tuning is not None


def pick(user, row):
    user.click_cell(row, 0, user.find("resultsTable"))


def accept(user, line):
    user.confirm(line)
    user.menu("add_reviewed")


def weights(path, mark, rows):
    lines = ["weight;class", *(";".join(row).replace(".", mark) for row in rows)]
    path.write_text("\n".join(lines).replace(";", ";" if mark == "," else ","))
    return path


@pytest.mark.parametrize(("own", "theirs"), [".,", ",."])
def test_a_sheets_number_means_the_same_in_the_form_the_history_and_the_table(user, tmp_path, own, theirs):
    rows = [("1.5", "light"), ("1.65", "light"), ("2.5", "heavy"), ("3.75", "heavy")]
    user.open(weights(tmp_path / "t.csv", own, rows))
    user.classify(weights(tmp_path / "new.csv", theirs, [("1.625", ""), ("2.5", "")]))
    pick(user, 0)
    assert user.field("weight").text() == f"1{own}625"
    assert user.find("chosenClass").text() == "light"
    accept(user, 0)
    user.click("Record")
    assert user.cells()[-1] == [f"1{own}625", "light"]
    assert user.rows("historyTable")[0][5] == f"1{own}625"


def test_a_copied_cell_means_the_same_in_a_table_with_another_mark(user, tmp_path):
    user.open(weights(tmp_path / "a.csv", ",", [("1.625", "a"), ("2.5", "b")]))
    user.click_cell(0, 0)
    user.menu("copy")
    user.open(weights(tmp_path / "b.csv", ".", [("1.5", "a"), ("2.5", "b")]))
    user.click_cell(0, 0)
    user.menu("paste")
    assert user.cells()[0] == ["1.625", "a"]


SIZES = [["size", "colour", "class"], *[["big", "red", "a"]] * 2, *[["small", "blue", "b"]] * 2]


@pytest.mark.parametrize(
    ("edits", "accepted"),
    [
        ([lambda _state: rename_column("class", "grade")], ["big", "red", "b"]),
        ([lambda _state: rename_column("colour", "hue")], ["big", "red", "b"]),
        ([lambda state: rename_value(state, "class", "b", "good")], ["big", "red", "good"]),
        (
            [lambda _state: delete_columns(["size"]), lambda _state: rename_column("colour", "size")],
            ["red", "b"],
        ),
    ],
)
def test_an_open_sheet_follows_renames(user, tmp_path, edits, accepted):
    user.open(write_csv(tmp_path / "t.csv", SIZES))
    user.classify(write_csv(tmp_path / "new.csv", [SIZES[0], ["big", "red", "b"], SIZES[3]]))
    for edit in edits:
        user.window.session.do("", edit(user.window.session.state))
        user.wait()
    assert "1 of the 2 rows" in user.text(user.window.results)
    accept(user, 0)
    assert user.cells()[-1] == accepted


def test_a_picked_row_has_its_value_in_a_column_that_becomes_an_input(user, tmp_path):
    user.open(write_csv(tmp_path / "t.csv", SIZES))
    user.column_menu(1, "ignore")
    user.classify(write_csv(tmp_path / "new.csv", SIZES[:3]))
    pick(user, 0)
    user.column_menu(1, "category")
    assert [line.value for line in user.window.session.working.lines[1:]] == ["big", "red"]


def test_a_column_that_a_sheet_lacks_is_unknown_in_the_form_too(user, tmp_path):
    rows = [["x", "", "pass"]] * 3 + [["y", "", "pass"]] * 3 + [["x", "dent", "reject"]] * 4
    user.open(write_csv(tmp_path / "t.csv", [["line", "defect", "class"], *rows]))
    user.classify(write_csv(tmp_path / "new.csv", [["line"], ["x"], ["y"], ["x"]]))
    pick(user, 0)
    # 6/10 × 4/8 against 4/10 × 5/6.
    assert user.numerators() == ["3/10", "1/3"]
    assert user.find("chosenClass").text() == user.listed("Class")[0][0] == "reject"
    user.click("Take as blank")
    assert user.find("chosenClass").text() == "pass"
    accept(user, 0)
    assert "“defect” is now blank" in user.text()


def test_a_row_whose_adding_was_undone_can_be_added_again(melons, tmp_path):
    melons.classify(write_csv(tmp_path / "new.csv", MELONS[:3]))
    accept(melons, 0)
    melons.menu("undo")
    melons.window.results.wanted.emit()
    accept(melons, 1)
    assert melons.cells()[10:] == MELONS[1:3]


def test_a_row_cannot_be_accepted_twice_across_a_reload(melons, melons_csv, tmp_path):
    melons.classify(write_csv(tmp_path / "new.csv", MELONS[:3]))
    accept(melons, 0)
    write_csv(melons_csv, MELONS[:-1])
    melons.menu("reload")
    accept(melons, 0)
    assert melons.cells() == [*MELONS[1:-1], MELONS[1]]


def test_an_entry_is_offered_its_class_under_its_new_name(melons):
    melons.fill(MELON)
    melons.click("Record")
    session = melons.window.session
    session.do("", rename_value(session.state, "类别", "瓜熟", "熟瓜"))
    melons.window.history.wanted.emit()
    melons.wait()
    melons.confirm(0, "historyTable")
    melons.click("Add 1 to table")
    assert session.model.classes == ("瓜生", "熟瓜")
    assert melons.cells()[-1] == [*MELON.values(), "熟瓜"]


def test_an_export_before_the_check_ends_has_the_cautions_of_its_own_model(user, tmp_path):
    rows = [["pq"[row % 2], "ab"[row % 2], "yyn"[row % 3]] for row in range(300)]
    user.open(write_csv(tmp_path / "t.csv", [["x", "twin", "class"], *rows]))
    user.menu("copy_report")
    assert "not clearly better than always answering “y”" in QApplication.clipboard().text()
    user.wait(lambda: user.window.checker.check)
    user.column_menu(1, "Predict this column")
    assert "always answering" not in user.text()
    user.menu("copy_report")
    assert "not clearly better" not in QApplication.clipboard().text()
