"""The author's side: exporting a classifier, and what a saved project forgets."""

import numpy as np
import pytest
from PySide6.QtWidgets import QApplication

from nbdesk.document.project.file import open_project
from nbdesk.model.kinds import Kind
from tests.examples import MELONS, applicants, contents_of, crates, messages, write_csv


@pytest.fixture
def author(user, tmp_path):
    """One crate has a skin and a size that no other has."""
    user.open(write_csv(tmp_path / "crates.csv", [*crates(0, 90), ["C9999", "123.4", "gilded", "A"]]))
    return user


def export(user, path, leaves_out=False):
    """Gives the dialog's text once the cost has been measured, and its list."""
    shown = []

    def fill_in(dialog):
        dialog.title.setText("Grades")
        dialog.note.setPlainText("Ask <b>me</b>.")
        dialog.leave_out.setChecked(leaves_out)
        dialog.measuring.finish()
        shown.extend([user.text(dialog), [row[1:] for row in user.rows(dialog.listing)]])
        user.click("Export…", dialog)

    user.answer(fill_in, path)
    user.menu("export_classifier")
    return shown


def test_it_says_what_it_reveals_before_it_is_written(author, tmp_path):
    text, listed = export(author, tmp_path / "c.nbdesk")
    assert "It holds 4 values" in text
    assert "2 extremes" in text
    assert "anonym" not in text.lower()
    assert [each for each in listed if each[-1] in ("gilded", "123.4")] == [
        ["1", "skin", "value", "gilded"],
        ["1", "size", "extreme", "123.4"],
    ]
    assert [each in contents_of(tmp_path / "c.nbdesk") for each in ("gilded", "123.4", "c9999")] == [
        True,
        True,
        False,
    ]


def test_what_is_rare_can_be_left_out_at_a_stated_cost(author, tmp_path):
    accuracy = author.window.checker
    author.wait(lambda: accuracy.check)
    text, listed = export(author, tmp_path / "c.nbdesk", leaves_out=True)
    assert f"against {100 * accuracy.check.outcome.accuracy:.1f} % with them" in text
    assert [each[-1] for each in listed if int(each[0]) < 5] == []
    assert [each for each in ("gilded", "123.4") if each in contents_of(tmp_path / "c.nbdesk")] == []
    assert open_project(tmp_path / "c.nbdesk").state.handover.least_rows == 5


def test_rare_words_leave_a_tuned_filter_with_their_weights_and_pairs(user, tmp_path):
    messages().to_csv(tmp_path / "mail.csv", index=False)
    user.open(tmp_path / "mail.csv")
    user.menu("tune")
    assert user.window.session.settings.scorecard
    export(user, tmp_path / "whole.nbdesk")
    export(user, tmp_path / "less.nbdesk", leaves_out=True)
    assert ["no0x1" in contents_of(tmp_path / f"{name}.nbdesk") for name in ("whole", "less")] == [
        True,
        False,
    ]


def test_the_verdict_in_the_file_is_that_of_what_was_left(user, tmp_path):
    """Each name is in four rows, and is all that tells the class."""
    rows = [["name", "class"], *([f"n{row // 4}", "aaaabbbb"[row % 8]] for row in range(200))]
    user.open(write_csv(tmp_path / "names.csv", rows))
    user.window.data.columns.set_kind(["name"], Kind.CATEGORY)
    export(user, tmp_path / "c.nbdesk", leaves_out=True)
    assert (
        int(open_project(tmp_path / "c.nbdesk").state.handover.verdict[0].args["right"].split(".")[0]) <= 50
    )


def test_the_project_remembers_the_title_and_the_note(author, tmp_path):
    export(author, tmp_path / "c.nbdesk")
    author.window.saver.save_to(tmp_path / "p.nbdesk")
    author.wait()
    cover = open_project(tmp_path / "p.nbdesk").state.cover
    assert (cover.title, cover.note) == ("Grades", "Ask <b>me</b>.")


def test_the_classifier_cannot_be_written_over_its_own_project(author, tmp_path):
    author.window.saver.save_to(project := tmp_path / "p.nbdesk")
    author.wait()
    author.answer("Export…", tmp_path / "p", "Replace it", lambda dialog: dialog.reject())
    author.menu("export_classifier")
    assert "is this project, with its rows" in author.text()
    assert len(open_project(project).state.table) == 91


def delete_last_row_and_save(user, path):
    user.click_cell(len(user.window.session.state.table) - 1, 0)
    user.menu("delete_rows")
    user.window.saver.save_to(path)
    user.wait()


def test_saving_offers_to_forget_deleted_rows(author, tmp_path):
    delete_last_row_and_save(author, project := tmp_path / "p.nbdesk")
    assert "still holds 1 row that you deleted" in author.text()
    assert "gilded" in contents_of(project)
    author.click("Forget them")
    assert [each for each in ("gilded", "123.4", "c9999") if each in contents_of(project)] == []
    assert "still holds" not in author.text()
    assert not author.window.session.document.is_modified


def test_a_reload_brings_forgotten_rows_back_and_keeps_the_edits(author, tmp_path):
    author.edit_cell(0, 2, "waxy")
    delete_last_row_and_save(author, tmp_path / "p.nbdesk")
    author.click("Forget them")
    author.menu("reload")
    assert (author.cells()[0][2], author.cells()[-1][2]) == ("waxy", "gilded")


def test_deleted_columns_and_cleared_rows_are_forgotten_too(author, tmp_path):
    author.column_menu(0, "Delete column")
    for column in range(3):
        author.click_cell(90, column)
        author.press("Del")
    author.window.saver.save_to(project := tmp_path / "p.nbdesk")
    author.wait()
    assert "still holds 1 row and 1 column" in author.text()
    author.click("Forget them")
    assert [each for each in ("gilded", "c0001") if each in contents_of(project)] == []


def test_a_pasted_table_forgets_its_text(user, tmp_path):
    QApplication.clipboard().setText("\n".join(map("\t".join, [*MELONS, ["脱落", "方形", "青色", "瓜生"]])))
    user.menu("open_clipboard")
    delete_last_row_and_save(user, project := tmp_path / "p.nbdesk")
    user.click("Forget them")
    assert "方形" not in contents_of(project)


def test_a_tuning_forgets_the_words_of_deleted_rows(user, tmp_path):
    rows = messages()
    rows.loc[np.arange(190, 200), ["message", "class"]] = ["lunch zanzibar", "spam"]
    rows.to_csv(tmp_path / "mail.csv", index=False)
    user.open(tmp_path / "mail.csv")
    user.menu("tune")
    assert any("zanzibar" in own for own in user.window.session.settings.tuning.term_weights.values())
    for _row in range(10):
        delete_last_row_and_save(user, project := tmp_path / "p.nbdesk")
    user.click("Forget them")
    assert "zanzibar" not in contents_of(project)


def test_a_project_without_deleted_rows_is_saved_without_an_offer(author, tmp_path):
    author.edit_cell(0, 2, "waxy")
    author.window.saver.save_to(tmp_path / "p.nbdesk")
    author.wait()
    assert "still holds" not in author.text()


def test_leaving_out_is_proposed_again_the_next_time(author, tmp_path):
    export(author, tmp_path / "c.nbdesk", leaves_out=True)
    ticked = []
    author.answer(lambda dialog: (ticked.append(dialog.leave_out.isChecked()), dialog.reject()))
    author.menu("export_classifier")
    assert ticked == [True]


def test_a_scorecard_forgets_the_extreme_and_the_class_of_a_deleted_row(user, tmp_path):
    rows = applicants(300)
    rows.loc[299, ["income", "class"]] = ["97.654", "fraud"]
    rows.to_csv(tmp_path / "a.csv", index=False)
    user.open(tmp_path / "a.csv")
    user.menu("tune")
    assert "97.654" in repr(user.window.session.settings.tuning)
    delete_last_row_and_save(user, project := tmp_path / "p.nbdesk")
    user.click("Forget them")
    assert [each for each in ("97.654", "fraud") if each in contents_of(project)] == []


def test_saving_on_the_way_out_makes_the_same_offer(author, tmp_path):
    author.click_cell(90, 0)
    author.menu("delete_rows")
    author.answer("Save and forget them", project := tmp_path / "p.nbdesk")
    author.menu("close")
    assert ("gilded" in contents_of(project), author.window.session.is_open) == (False, False)
