"""On real tables the answer is in sight, and nothing in the prediction pane is cut off."""

import pytest
from PySide6.QtWidgets import QLabel

from nbdesk.gui.files.samples import SAMPLES
from nbdesk.gui.widgets.basics import OneLine
from nbdesk.wording.working import posterior_text
from tests.examples import COMMUTE
from tests.gui.reading import clipped, is_wholly_in_sight, words_in_sight

LAPTOP = (1366, 708)
DESKTOP = (1920, 1020)
PUBLIC = [
    "tables/credit_g.csv",
    "tables/soybean.csv",
    "jobs/thanksgiving_survey.csv",
    "jobs/bank_transactions.csv",
    "jobs/banking_tickets.csv",
    "jobs/苹果抽检.xlsx",
]
every_look = pytest.mark.parametrize(
    ("language", "size"), [("en", LAPTOP), ("zh_CN", LAPTOP), ("en", DESKTOP)]
)


def assert_answer_in_sight(user):
    chosen, numerators = user.find("chosenClass"), user.find("numerators")
    assert is_wholly_in_sight(chosen)
    assert is_wholly_in_sight(numerators)
    working = user.window.session.working
    if user.window.session.is_begun:
        assert chosen.text() == working.chosen
        for name in working.ranked()[:2]:
            assert name.replace(" ", "") in words_in_sight(numerators).replace(" ", "")
            assert posterior_text(working, name) in user.text(numerators)


def assert_legible(user, size):
    """Empty and filled in, on every tab, at both ends of the form, and filling the window."""
    pane = user.window.prediction
    user.window.resize(*size)
    for step in ("", "use_row", "fill_window"):
        if step == "use_row":
            user.click_cell(2, 0)
        if step:
            user.menu(step)
        user.menu("go_form")
        user.settle()
        tabs = pane.body.all_tabs if pane.body.all_tabs.isVisible() else pane.body.tabs
        for tab in range(tabs.count()):
            tabs.setCurrentIndex(tab)
            for end in (0, 1):
                for area in (pane.form, pane.body.working):
                    area.verticalScrollBar().setValue(end * area.verticalScrollBar().maximum())
                user.settle()
                assert_answer_in_sight(user)
                assert clipped(pane) == []
        assert pane.body.working.horizontalScrollBar().maximum() == 0
    assert user.window.size().toTuple() == size


@every_look
@pytest.mark.parametrize("name", PUBLIC)
def test_a_public_table_is_legible(user, public_data, name, language, size):
    user.choose_look("language", language)
    user.open(public_data / name)
    assert_legible(user, size)


@every_look
def test_a_tuned_table_is_legible(user, public_data, language, size):
    user.choose_look("language", language)
    user.open(public_data / "tables" / "credit_g.csv")
    user.menu("tune")
    assert user.window.session.model.is_scorecard
    assert_legible(user, size)


def test_a_lone_column_of_points_leaves_most_of_the_width_to_long_headings(user, public_data):
    user.open(public_data / "tables" / "credit_g.csv")
    user.window.resize(*LAPTOP)
    user.menu("tune")
    user.click_cell(2, 0)
    user.menu("use_row")
    user.tab("Working")
    user.settle()
    working = user.find("workingTable")
    assert working.headings.width > working.width() / 2


@every_look
def test_the_melons_are_legible(user, language, size):
    user.choose_look("language", language)
    user.window.opener.open_sample(SAMPLES[0])
    user.wait()
    assert_legible(user, size)


@pytest.mark.parametrize("class_column", ["team", COMMUTE], ids=["team", "commute"])
def test_a_survey_with_long_questions_answers_and_classes_is_legible(surveyor, class_column):
    surveyor.find("classColumn").setCurrentText(class_column)
    assert_legible(surveyor, LAPTOP)


def test_a_text_with_repeated_words_and_long_classes_is_legible(user, public_data):
    user.open(public_data / "jobs" / "banking_tickets.csv")
    user.fill({"text": "my balance did not update after my cash deposit"})
    user.settle()
    assert_answer_in_sight(user)
    assert clipped(user.window.prediction) == []


@pytest.mark.parametrize(("sort", "fault"), [(QLabel, "is cut off"), (OneLine, "is elided")])
def test_clipped_text_would_be_found(melons, sort, fault):
    label = sort("a name that is far too long for its place")
    label.setParent(melons.window.prediction)
    label.setGeometry(0, 0, 60, 20)
    label.show()
    (found,) = clipped(melons.window.prediction)
    assert found.endswith(fault)


@pytest.mark.parametrize("language", ["en", "zh_CN"])
def test_at_projector_zoom_the_melons_whole_working_fits(user, monkeypatch, language):
    # The largest zoom depends on the screen, and here that is small.
    monkeypatch.setattr("nbdesk.gui.shell.appearance._NARROWEST", 100)
    user.choose_look("language", language)
    user.choose_look("zoom", "1.5")
    user.window.resize(1366, 768)
    user.window.opener.open_sample(SAMPLES[0])
    user.wait()
    user.click_cell(2, 0)
    user.menu("use_row")
    user.settle()
    pane = user.window.prediction
    seen = words_in_sight(pane)
    assert [
        each for each in ("6/10", "4/6", "2/6", "4/45", "1/160", "137/1440", "93.4") if each not in seen
    ] == []
    assert pane.form.verticalScrollBar().maximum() == 0
    assert (clipped(pane), user.window.size().toTuple()) == ([], (1366, 768))
