"""What a newcomer sees first, and that the rest comes when it applies."""

import re

import pytest
from PySide6.QtWidgets import QAbstractButton, QApplication, QMenu

from tests.examples import MELON, MELONS


def buttons(widget):
    shown = (each for each in widget.findChildren(QAbstractButton) if each.isVisible())
    return {each.text() or each.accessibleName() for each in shown} - {""}


def entries(menu):
    return [each.text().replace("&", "") for each in menu.actions() if each.isVisible() and each.text()]


def offered(user):
    return {name for name, action in user.window.menus.actions.items() if action.isVisible()}


def test_the_welcome_page_offers_a_file_other_ways_and_the_samples(user):
    samples = {"Melons", "Apples", "Messages", "The fallen stalk"}
    assert buttons(user.window) == {"Open a spreadsheet…", "Other ways to start", *samples}
    assert entries(user.window.menuBar()) == ["File", "View", "Help"]
    assert "Recent files" not in user.text()


def test_another_way_to_start_is_one_click_away(user):
    ways = user.window.welcome.findChild(QMenu)
    next(each for each in ways.actions() if each.text() == "New table of texts").trigger()
    user.wait()
    assert user.window.session.settings.has_text


def test_a_table_can_be_pasted_on_the_welcome_page(user):
    QApplication.clipboard().setText("\n".join("\t".join(row) for row in MELONS))
    user.press("Ctrl+V")
    assert user.cells() == MELONS[1:]


def test_a_file_that_was_opened_is_offered_again(melons, melons_csv):
    melons.menu("close")
    melons.click(melons_csv.name)
    assert melons.cells() == MELONS[1:]


def test_buttons_come_when_there_is_something_for_them_to_do(melons):
    first = buttons(melons.window)
    assert first == {"Use this row", "Export", "More for Data", "More for Training", "More for Prediction"}
    place = melons.find("predictionForm").mapTo(melons.window, melons.window.rect().topLeft())
    melons.fill(MELON)
    assert buttons(melons.window) - first == {"Clear", "Record"}
    assert melons.find("predictionForm").mapTo(melons.window, melons.window.rect().topLeft()) == place
    melons.click("Clear")
    melons.edit_cell(0, 0, "未脱")
    assert buttons(melons.window) - first == {"Undo", "Redo", "Add a row"}


def test_once_an_item_is_recorded_the_next_can_start_with_its_reference(melons):
    melons.fill(MELON)
    melons.click("Record")
    assert melons.field("Reference", melons.window.prediction).isVisible()


def test_commands_come_when_they_apply(melons, melons_csv):
    first = offered(melons)
    assert first.isdisjoint({"untune", "print_card", "word_rules", "batch_folder", "export_reviewed"})
    melons.menu("hide_answers")
    assert offered(melons) - first == {"next_step"}
    melons.menu("hide_answers")
    melons.column_menu(0, "Sort ascending")
    assert offered(melons) - first == {"show_all"}
    melons.menu("show_all")
    melons.classify(melons_csv)
    assert offered(melons) - first == {"batch_options", "batch_match", "batch_save", "review", "add_reviewed"}


def test_ten_rows_have_no_button_to_tune_them(melons):
    melons.wait(lambda: melons.window.checker.check)
    melons.tab("Check")
    assert "Tune" not in buttons(melons.window)


def test_an_export_starts_with_the_format_of_the_last(melons, tmp_path):
    melons.fill(MELON)
    for name in ("first.md", "second"):
        melons.answer(tmp_path / name)
        melons.menu("export_report")
        melons.wait((tmp_path / name).with_suffix(".md").exists)
    assert (tmp_path / "second.md").read_text("utf-8") == (tmp_path / "first.md").read_text("utf-8")


def test_the_key_of_a_command_in_a_submenu_works(melons):
    melons.fill(MELON)
    melons.press("Ctrl+Shift+C")
    melons.wait(lambda: "4/45" in QApplication.clipboard().text())


@pytest.mark.parametrize("language", ["en", "zh_CN"])
def test_no_two_entries_of_a_menu_share_a_letter(user, language):
    user.choose_look("language", language)
    for menu in user.window.menuBar().findChildren(QMenu):
        letters = re.findall(r"&(\w)", " ".join(each.text() for each in menu.actions()).lower())
        assert len(letters) == len(set(letters)), menu.title()
