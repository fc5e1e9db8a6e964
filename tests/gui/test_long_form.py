"""A form of many fields: groups, order, the most telling field, and the factors beside the fields."""

from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from nbdesk.gui.files.samples import SAMPLES
from tests.examples import BY_BICYCLE, COMMUTE, SPORTS, survey, write_csv


def fields(user):
    return {column.name: field for column, field in user.window.prediction.form.fields.items()}


def marked(user):
    return [name for name, field in fields(user).items() if field.editor.accessibleDescription()]


def test_questions_are_grouped_under_what_they_share(surveyor):
    shown = surveyor.text(surveyor.find("predictionForm")).splitlines()
    assert (shown.count(SPORTS), shown.count("Tennis"), shown.count(COMMUTE)) == (1, 1, 1)
    assert surveyor.field(f"{SPORTS} - Tennis").isVisible()


def test_a_value_that_is_too_long_for_its_field_is_written_out(surveyor):
    surveyor.fill({COMMUTE: BY_BICYCLE})
    assert BY_BICYCLE in surveyor.text(surveyor.find("predictionForm"))
    surveyor.fill({COMMUTE: "By car"})
    assert "By car" not in surveyor.text(surveyor.find("predictionForm"))


def test_fields_can_be_ordered_by_how_much_they_tell_and_that_is_remembered(surveyor):
    surveyor.click("Most telling first")
    assert list(fields(surveyor))[:2] == ["floor", "age"]
    surveyor.choose_look("scheme", "dark")
    surveyor.press("Ctrl+3")
    surveyor.press("Tab")
    assert QApplication.focusWidget().accessibleName() == "age"


def test_the_most_telling_blank_field_is_marked_and_a_key_away(surveyor):
    assert marked(surveyor) == ["floor"]
    surveyor.press("Ctrl+G")
    surveyor.type("A")
    assert surveyor.field("floor").currentText() == "A"
    assert marked(surveyor) == ["age"]


def test_after_an_item_is_recorded_the_mark_is_for_the_next(surveyor):
    surveyor.fill({"age": "900"})
    assert marked(surveyor) == []
    surveyor.press("Return")
    assert marked(surveyor) == ["floor"]


def test_each_field_has_its_factors_beside_it_and_they_show_their_rows(surveyor):
    surveyor.fill({"floor": "A"})
    rows = survey()[1:]
    leader = surveyor.find("chosenClass").text()
    count = sum(row[-2:] == ["A", leader] for row in rows)
    strip = fields(surveyor)["floor"].strip
    # 30 rows in each class, smoothed over seven floors.
    assert strip.figures[0].text == f"× {count + 1}/37"
    QTest.mouseClick(strip, Qt.MouseButton.LeftButton, pos=QPoint(20, 10))
    assert [row[-2:] for row in surveyor.cells()] == [["A", leader]] * count


def test_going_to_the_form_brings_its_tab_forward(surveyor):
    surveyor.tab("Working")
    assert (surveyor.find("workingTable").isVisible(), surveyor.find("predictionForm").isVisible()) == (
        True,
        False,
    )
    surveyor.press("Ctrl+3")
    assert QApplication.focusWidget().accessibleName() == COMMUTE


def test_a_field_far_down_a_wide_table_is_reached(user, tmp_path):
    header = [*(f"f{number}" for number in range(200)), "class"]
    rows = [
        [*("uv"[(row // 2 + column) % 2] for column in range(199)), "pq"[row % 2], "ab"[row % 2]]
        for row in range(8)
    ]
    user.open(write_csv(tmp_path / "wide.csv", [header, *rows]))
    user.press("Ctrl+G")
    assert QApplication.focusWidget().accessibleName() == "f199"
    assert not QApplication.focusWidget().visibleRegion().isEmpty()


def test_the_winner_has_its_factors_even_if_it_is_the_last_class(user):
    user.window.resize(1366, 660)
    user.window.opener.open_sample(SAMPLES[1])
    user.wait()
    last = user.window.session.model.classes[-1]
    user.click_cell([row[-1] for row in user.cells()].index(last), 0)
    user.menu("use_row")
    assert user.find("chosenClass").text() == last
    assert all(last in field.strip.accessibleDescription() for field in fields(user).values())
