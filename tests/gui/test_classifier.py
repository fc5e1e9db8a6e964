"""The window of someone who only fills in the form, and what becomes of their work."""

import shutil

import pandas as pd
import pytest
from PySide6.QtCore import QEvent, QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDropEvent
from PySide6.QtWidgets import QAbstractButton, QApplication, QComboBox, QTabBar

from nbdesk import classifier
from nbdesk.gui.app import show_window
from nbdesk.gui.files.preferences import home
from nbdesk.gui.shell.help import Guide
from nbdesk.model import train
from tests.examples import (
    MELON,
    MELONS,
    ORDERS,
    TEXTS,
    applicants,
    crates,
    frame,
    messages,
    tuned_applicants,
    with_columns,
    write_csv,
)
from tests.gui.reading import painted
from tests.gui.user import User

CRATE = {"size": "91.25", "skin": "smooth"}


def hand_over(model, path, title="Grades"):
    path.parent.mkdir(exist_ok=True)
    classifier.save(model, path, title=title, note="Ask <b>me</b>.")
    return path


@pytest.fixture
def grades(tmp_path):
    return hand_over(train(frame(crates(0, 90))), tmp_path / "shared" / "grades.nbdesk")


@pytest.fixture
def clerk(user, grades):
    user.open(grades)
    return user


@pytest.fixture
def new_crates(tmp_path):
    return write_csv(tmp_path / "new.csv", [row[:-1] for row in crates(503, 6)])


@pytest.fixture
def second_window(qapp):
    someone = User(show_window(qapp))
    yield someone
    someone.leave()
    for owned in (someone.window, someone.window.appearance):
        owned.deleteLater()
    qapp.sendPostedEvents(None, QEvent.Type.DeferredDelete)


def record(user, item=CRATE):
    user.wait()
    user.fill(item)
    user.press("Return")


def correct(user, view, line, name):
    user.click_cell(line, 0, user.find(view))
    user.window.upper.currentWidget().review.choose(name)
    user.wait()


def history(user, *names):
    return user.listed(*names, view="historyTable")[::-1]


def reopen(user, path):
    """Closing asks nothing, or this would wait for an answer."""
    user.menu("close")
    user.open(path)


def in_sight(user):
    buttons = user.window.findChildren(QAbstractButton)
    texts = {each.text() for each in buttons if each.isVisible()}
    for tabs in (each for each in user.window.findChildren(QTabBar) if each.isVisible()):
        texts |= {tabs.tabText(each) for each in range(tabs.count()) if tabs.isTabVisible(each)}
    return texts - {""}


def test_it_opens_small_with_the_title_the_note_and_the_form(user, tmp_path):
    user.open(hand_over(train(frame(MELONS)), tmp_path / "m.nbdesk", "Ripe? [*]"))
    assert user.window.width() < 1100
    assert user.window.windowHandle().title().startswith("Ripe? [*] – nbdesk")
    assert "Ask <b>me</b>." in user.text()
    assert "Predicts “类别” (“瓜熟” and “瓜生”)." in user.text()
    assert in_sight(user) == {"Classify a sheet…", "Tables", "Clear", "Working", "Why", "Record", "Export"}
    assert QApplication.focusWidget() is user.field("瓜蒂")
    user.fill(MELON)
    assert (user.find("chosenClass").text(), user.numerators()) == ("瓜熟", ["4/45", "1/160"])
    assert user.find("strongestReasons").text() == "For “瓜熟”: 瓜蒂 = 脱落 · 形状 = 圆形 · 颜色 = 青色"


def test_the_reasons_are_for_the_chosen_class_whichever_the_card_counts_for(user, tmp_path):
    user.open(hand_over(tuned_applicants(), tmp_path / "c.nbdesk"))
    for income, name in (("88", "granted"), ("12", "refused")):
        user.fill({"income": income})
        assert user.find("strongestReasons").text() == f"For “{name}”: income = {income}"


@pytest.mark.parametrize("width", [400, 440, 480])
def test_no_sign_of_the_working_stands_on_a_line_of_its_own(clerk, width):
    clerk.fill(CRATE)
    working = clerk.find("workingTable")
    working.setFixedWidth(width)
    clerk.settle()
    assert {"×", "="}.isdisjoint(text.strip() for text, _box in painted(working.verticalHeader()))


def test_the_checks_verdict_is_in_sight_in_the_users_language(clerk):
    assert "Right on about" in clerk.text(clerk.window.cover)
    record(clerk)
    clerk.choose_look("language", "zh_CN")
    assert "每 100 个新样本" in clerk.text(clerk.window.cover)
    assert (clerk.window.history.isVisible(), clerk.window.training.isVisible()) == (True, False)


def test_the_tables_are_one_click_away_and_nothing_there_changes_the_model(user, tmp_path):
    user.open(hand_over(train(messages()), tmp_path / "c.nbdesk"))
    before = in_sight(user)
    user.click("Tables")
    assert user.find("wordTable").isVisible()
    assert in_sight(user) - before == {"Words"}
    user.click("Tables")
    assert user.window.history.isVisible()


def test_a_classifier_of_texts_offers_a_folder_of_mail(user, tmp_path):
    user.open(hand_over(train(messages()), tmp_path / "c.nbdesk"))
    many = user.window.cover.classify_many
    assert many.isVisible()
    assert user.window.menus.actions["batch_folder"] in many.menu().actions()


def test_a_few_short_mails_are_classified_and_known_by_their_files(user, tmp_path):
    user.open(hand_over(train(messages()), tmp_path / "c.nbdesk"))
    (folder := tmp_path / "mail").mkdir()
    (folder / "a.txt").write_text("win the prize")
    (folder / "b.txt").write_text("lunch, see you")
    user.classify(folder)
    assert [row[1:3] for row in user.rows("resultsTable")] == [["a.txt", "spam"], ["b.txt", "ham"]]


def test_the_small_window_shows_the_key_of_each_class(clerk):
    record(clerk)
    clerk.menu("review")
    clerk.settle()
    assert {text.strip() for text in in_sight(clerk)} >= {"1: A", "2: B", "3: C"}


def test_no_command_that_is_left_changes_the_model(clerk, new_crates):
    record(clerk)
    clerk.classify(new_crates)
    state = clerk.window.session.state
    shown = {name for name, action in clerk.window.menus.actions.items() if action.isVisible()}
    assert shown.isdisjoint({"save", "tune", "costs", "add_row", "add_to_table", "export_table", "kinds"})
    for name in clerk.window.menus.actions.keys() - shown:
        clerk.menu(name)
    assert clerk.window.session.state is state


def test_a_warning_comes_without_the_button_that_would_change_the_model(user, tmp_path):
    user.open(
        hand_over(
            train(frame([["sky", "walk"], ["sun", "y"], ["rain", "n"]]), smoothing=0), tmp_path / "c.nbdesk"
        )
    )
    user.fill({"sky": "sun"})
    assert user.window.prediction.notices.entries
    assert "Smooth" not in in_sight(user)


def test_every_kind_has_its_field(user, tmp_path):
    model = with_columns(train(applicants()), ["referee"], blank_is_value=True)
    user.open(hand_over(model, tmp_path / "c.nbdesk"))
    referee = user.field("referee")
    assert [referee.itemText(each) for each in range(referee.count())] == ["", "employer", "friend"]
    assert user.field("income").placeholderText().startswith("10")
    user.fill(item := {"income": "60", "papers": "lease; visa", "home": "owns"})
    assert user.window.session.working.log_numerators == pytest.approx(model.explain(item).log_numerators)


def test_choices_that_were_listed_with_commas_are_still_ticked_so(user, tmp_path):
    rows = [[cell.replace(";", ", ") for cell in row] for row in ORDERS]
    column = next(name for name, *cells in zip(*rows, strict=True) if any(", " in each for each in cells))
    user.open(hand_over(train(frame(rows), kinds={column: "choices"}), tmp_path / "c.nbdesk"))
    listed = next(cell for row in rows for cell in row if ", " in cell)
    user.fill({column: listed})
    field = user.field(column).parent()
    field.show_list()
    assert sum(action.isChecked() for action in field.list.actions()) == listed.count(", ") + 1
    field.list.close()


def test_a_project_opens_with_all_its_panes_again(clerk, melons_csv):
    clerk.open(melons_csv)
    window = clerk.window
    assert [each.isVisible() for each in (window.data, window.training, window.cover)] == [True, True, False]
    assert window.menus.actions["tune"].isEnabled()


def test_a_dropped_sheet_and_pasted_rows_are_classified(clerk, new_crates):
    QApplication.clipboard().setText("size\tskin\n91\tsmooth\n70\tspotted")
    clerk.menu("paste")
    assert clerk.listed("Class") == [["A"], ["C"]]
    (data := QMimeData()).setUrls([QUrl.fromLocalFile(new_crates)])
    buttons = Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier
    clerk.window.dropEvent(QDropEvent(QPointF(), Qt.DropAction.CopyAction, data, *buttons))
    clerk.wait(lambda: len(clerk.rows("resultsTable")) == 6)


def test_a_filter_that_opens_over_a_folded_form_offers_no_table_to_add_to(user, cli, tmp_path):
    texts = write_csv(tmp_path / "texts.csv", TEXTS)
    cli("export", texts, "--no-rows", "-o", tmp_path / "filter.nbdesk")
    user.open(texts)
    user.window.room.toggle_filling("data")
    user.open(tmp_path / "filter.nbdesk")
    assert user.window.prediction.isVisible()
    assert "Add to table as" not in user.text()


def test_a_mail_that_is_opened_is_classified_and_the_filter_stays(user, cli, tmp_path):
    cli("export", write_csv(tmp_path / "texts.csv", TEXTS), "--no-rows", "-o", tmp_path / "filter.nbdesk")
    (tmp_path / "new.eml").write_text(f"Subject: hello\n\n{TEXTS[1][0]}", "utf-8")
    user.open(tmp_path / "filter.nbdesk")
    user.answer(tmp_path / "new.eml")
    user.menu("open")
    assert user.window.session.is_classifier
    assert user.listed("Class") == [[TEXTS[1][1]]]


def test_each_mail_that_is_opened_fills_the_form_unless_something_was_typed(user, tmp_path):
    def form_after_opening(text):
        (tmp_path / "new.eml").write_text(f"From: a@example.org\n\n{text}", "utf-8")
        user.answer(tmp_path / "new.eml")
        user.menu("open")
        return user.field("message").toPlainText()

    user.open(write_csv(tmp_path / "texts.csv", TEXTS))
    assert "free prize" in form_after_opening("a free prize")
    assert "lunch at noon" in form_after_opening("lunch at noon")
    user.fill({"message": "my own words"})
    assert form_after_opening("call now") == "my own words"


def test_history_corrections_and_pins_survive_closing_and_the_file_is_never_written(
    clerk, grades, new_crates
):
    before = grades.read_bytes(), grades.parent.stat().st_mtime_ns
    clerk.fill(CRATE)
    clerk.menu("pin")
    clerk.press("Return")
    correct(clerk, "historyTable", 0, "B")
    clerk.classify(new_crates)
    correct(clerk, "resultsTable", 0, "A")
    reopen(clerk, grades)
    assert history(clerk, "size", "Verdict") == [["91.25", "B"]]
    assert clerk.listed("Class", "Decided by")[0] == ["A", "you"]
    assert clerk.field("skin").currentText() == "spotted"
    assert (grades.read_bytes(), grades.parent.stat().st_mtime_ns) == before


def test_an_entry_is_on_the_disk_without_closing(clerk, grades, tmp_path, monkeypatch, request):
    record(clerk)
    shutil.copytree(home(), copy := tmp_path / "after a crash", ignore=shutil.ignore_patterns("*.lock"))
    monkeypatch.setenv("NBDESK_HOME", str(copy))
    again = request.getfixturevalue("second_window")
    again.open(grades)
    assert history(again, "size") == [["91.25"]]
    assert "closed unexpectedly" not in again.text()


def test_another_person_has_a_history_of_their_own(clerk, grades, tmp_path, monkeypatch, request):
    record(clerk)
    monkeypatch.setenv("NBDESK_HOME", str(tmp_path / "other home"))
    other = request.getfixturevalue("second_window")
    other.open(grades)
    assert other.window.session.state.history == ()


def test_two_windows_of_one_person_lose_nothing(clerk, second_window, grades, new_crates):
    record(clerk)
    clerk.classify(new_crates)
    correct(clerk, "resultsTable", 0, "A")
    second_window.open(grades)
    assert "open in another window" in second_window.text()
    record(second_window, {"size": "70"})
    second_window.menu("close")
    for _time in range(2):
        reopen(clerk, grades)
        assert sorted(history(clerk, "size")) == [["70"], ["72.1"], ["91.25"]]
    assert len(list(home().glob("history/*.nbdesk"))) == 1


@pytest.mark.parametrize(("file", "title"), [("grades", "Grades 2027"), ("grades (1)", "grades")])
def test_a_newer_classifier_of_the_same_name_keeps_the_history(clerk, grades, new_crates, file, title):
    """It is from another table, whose columns have the old names in another order."""
    record(clerk)
    correct(clerk, "historyTable", 0, "B")
    clerk.classify(new_crates)
    correct(clerk, "resultsTable", 0, "A")
    newer = train(frame(crates(100, 120))[["skin", "size", "grade"]])
    clerk.open(hand_over(newer, grades.with_stem(file), title))
    assert history(clerk, "size", "skin", "Verdict", "Decided by") == [["91.25", "smooth", "B", "you"]]
    assert clerk.listed("Class", "Decided by")[0] == ["A", "you"]
    clerk.click_cell(0, 0, clerk.find("historyTable"))
    assert clerk.field("size").text() == "91.25"


def test_another_classifier_that_happens_to_have_the_name_does_not(clerk, grades, tmp_path):
    record(clerk)
    clerk.open(hand_over(train(frame(MELONS)), tmp_path / "elsewhere" / "grades.nbdesk"))
    assert clerk.window.session.state.history == ()
    record(clerk, MELON)
    clerk.open(grades)
    assert history(clerk, "size") == [["91.25"]]


def test_a_classifier_that_is_replaced_while_open_is_offered(clerk, grades):
    record(clerk)
    hand_over(train(frame(crates(100, 120))), grades)
    clerk.window.watcher.look()
    clerk.wait()
    clerk.click("Open it")
    assert ("from 120 cases" in clerk.text(), history(clerk, "size")) == (True, [["91.25"]])


def test_a_history_that_cannot_be_kept_is_said_so_and_closing_asks(clerk):
    (home() / "history").write_text("A file is in the folder's way.")
    record(clerk)
    assert "Your history is not being kept" in clerk.text()
    assert f"Nothing can be written in {home() / 'history'}. " in clerk.text()
    asked = clerk.answer(lambda question: question.defaultButton().click())
    clerk.menu("close")
    assert ("could not be kept" in asked[0], clerk.window.session.is_open) == (True, True)
    clerk.answer("Close anyway")
    clerk.menu("close")
    assert not clerk.window.session.is_open


def test_a_damaged_history_is_left_alone_and_named(clerk, grades):
    record(clerk)
    clerk.menu("close")
    (kept,) = home().glob("history/*.nbdesk")
    kept.write_bytes(damaged := kept.read_bytes().replace(b"project.json", b"project.gone"))
    clerk.open(grades)
    assert f"in {kept}. The file is damaged, or is not what its name says." in clerk.text()
    record(clerk)
    assert kept.read_bytes() == damaged


def test_closing_a_reviewed_sheet_keeps_its_review_in_the_history(clerk, new_crates):
    clerk.classify(new_crates)
    correct(clerk, "resultsTable", 0, "A")
    clerk.answer("Keep them")
    clerk.click("Close the results")
    assert history(clerk, "Reference", "ID", "Verdict") == [["new.csv, row 1", "C0503", "A"]]


def add_to_project(user, tmp_path, sheet, count):
    """As the author does. Gives the rows that joined the table."""
    user.open(write_csv(tmp_path / "crates.csv", crates(0, 90)))
    user.classify(sheet)
    for line in range(count):
        user.confirm(line)
    user.menu("add_reviewed")
    return user.cells()[90:]


@pytest.mark.parametrize("suffix", [".xlsx", ".csv"])
@pytest.mark.parametrize("language", ["en", "zh_CN"])
def test_what_was_reviewed_goes_back_into_the_project(clerk, new_crates, tmp_path, suffix, language):
    record(clerk)
    correct(clerk, "historyTable", 0, "B")
    record(clerk, {"size": "80"})
    clerk.classify(new_crates)
    correct(clerk, "resultsTable", 0, "A")
    clerk.choose_look("language", language)
    clerk.answer(sheet := tmp_path / f"back{suffix}")
    clerk.menu("export_reviewed")
    assert add_to_project(clerk, tmp_path, sheet, 2) == [
        ["", "91.25", "smooth", "B"],
        ["C0503", "72.1", "spotted", "A"],
    ]


def test_so_do_the_whole_history_and_saved_results(clerk, new_crates, tmp_path):
    record(clerk)
    correct(clerk, "historyTable", 0, "B")
    clerk.answer(tmp_path / "history.xlsx")
    clerk.click("Export…")
    clerk.classify(new_crates)
    correct(clerk, "resultsTable", 0, "A")
    clerk.answer(tmp_path / "results.xlsx")
    clerk.menu("batch_save")
    assert add_to_project(clerk, tmp_path, tmp_path / "history.xlsx", 1) == [["", "91.25", "smooth", "B"]]
    clerk.window.session.open(None)
    assert add_to_project(clerk, tmp_path, tmp_path / "results.xlsx", 1) == [
        ["C0503", "72.1", "spotted", "A"]
    ]


def test_a_stated_blank_goes_back_as_a_blank(user, tmp_path):
    user.open(hand_over(tuned_applicants(), tmp_path / "c.nbdesk"))
    record(user, {"home": "owns", "referee": "(blank)"})
    user.answer(tmp_path / "history.csv")
    user.click("Export…")
    assert "(blank)" not in (tmp_path / "history.csv").read_text("utf-8")


def test_a_correction_is_not_lost_to_a_training_row_with_the_same_cells(clerk, tmp_path):
    record(clerk, {"size": "91", "skin": "smooth"})
    correct(clerk, "historyTable", 0, "B")
    clerk.answer(sheet := tmp_path / "back.xlsx")
    clerk.menu("export_reviewed")
    clerk.open(write_csv(tmp_path / "crates.csv", crates(0, 90)))
    assert ["91.0", "smooth", "A"] in [row[1:] for row in clerk.cells()]
    clerk.classify(sheet)
    clerk.confirm(0)
    clerk.answer("Add as new rows")
    clerk.menu("add_reviewed")
    assert clerk.cells()[90:] == [["", "91", "smooth", "B"]]


def test_a_second_export_has_only_what_is_new_unless_all_is_asked_for(clerk, grades, new_crates, tmp_path):
    def exported(name, *answers):
        clerk.answer(*answers, tmp_path / name)
        clerk.menu("export_reviewed")
        return pd.read_csv(tmp_path / name)["size"].tolist()

    record(clerk)
    correct(clerk, "historyTable", 0, "B")
    clerk.classify(new_crates)
    correct(clerk, "resultsTable", 0, "A")
    assert exported("first.csv") == [91.25, 72.1]
    reopen(clerk, grades)
    record(clerk, {"size": "80"})
    correct(clerk, "historyTable", 0, "C")
    assert "Export 1 reviewed…" in in_sight(clerk)
    assert exported("second.csv", "Only the new ones") == [80]
    assert exported("all.csv", "All of them") == [91.25, 80, 72.1]


def test_a_correction_follows_a_class_that_the_author_has_renamed_since(clerk, tmp_path):
    record(clerk)
    correct(clerk, "historyTable", 0, "B")
    clerk.answer(sheet := tmp_path / "back.csv")
    clerk.menu("export_reviewed")
    clerk.open(write_csv(tmp_path / "crates.csv", crates(0, 90)))
    clerk.click_cell(1, 3)
    clerk.answer(lambda dialog: (dialog.findChild(QComboBox).setCurrentText("Second"), dialog.accept()))
    clerk.menu("rename_value")
    clerk.classify(sheet)
    clerk.confirm(0)
    clerk.menu("add_reviewed")
    assert (clerk.cells()[-1][-1], clerk.window.session.model.classes) == ("Second", ("A", "C", "Second"))


def test_the_history_follows_a_class_column_that_has_another_heading(clerk, grades):
    record(clerk)
    correct(clerk, "historyTable", 0, "B")
    clerk.open(hand_over(train(frame(crates(100, 120)).rename(columns={"grade": "class"})), grades))
    assert history(clerk, "size", "Verdict") == [["91.25", "B"]]


def test_with_only_the_files_name_in_common_the_user_is_asked(clerk, tmp_path):
    record(clerk)
    clerk.open(
        other := hand_over(train(frame(crates(100, 120))), tmp_path / "south" / "grades.nbdesk", "South")
    )
    assert clerk.window.session.state.history == ()
    clerk.click("Yes, take the history over")
    reopen(clerk, other)
    assert history(clerk, "size") == [["91.25"]]


def test_a_filters_history_starts_with_the_message_and_names_its_key(user, tmp_path):
    user.open(hand_over(train(messages()), tmp_path / "c.nbdesk"))
    assert "press Ctrl+Enter" in user.text()
    user.fill({"message": "win"})
    user.menu("record")
    assert user.classes("historyTable")[:3] == ["Verdict", "Probability", "message"]


def test_the_guide_opens_at_the_users_own_section(clerk):
    clerk.menu("guide")
    page = clerk.window.findChild(Guide).page
    heading = page.document().find("7. If you were given a classifier")
    assert 0 <= page.cursorRect(heading).top() < page.height() / 2
