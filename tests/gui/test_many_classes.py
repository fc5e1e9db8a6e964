"""With many classes the tables show a few, and every list of them is searchable, likeliest first."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLineEdit, QPushButton, QTreeWidget

from tests.examples import TEAMS, survey, write_csv
from tests.wine import needs_usual_line_height


def ranked(user):
    posteriors = user.window.session.working.posteriors
    return sorted(posteriors, key=lambda name: -posteriors[name])


def pick(user, *names):
    user.window.training.classes.click()
    picker = QApplication.activePopupWidget()
    for name in names:
        QTest.keyClicks(picker.search, name)
        QTest.keyClick(picker.search, Qt.Key.Key_Return)
    picker.close()
    user.wait()


def test_the_tables_follow_the_leaders(surveyor):
    for floor, leader in (("E", "Libraries"), ("G", "Harbour")):
        surveyor.fill({"floor": floor})
        assert surveyor.classes("probabilityTables")[0] == leader
        assert (
            surveyor.classes("probabilityTables") == surveyor.classes("workingTable") == ranked(surveyor)[:3]
        )


def test_picked_classes_stay_whatever_the_item_and_the_working_keeps_the_winner(surveyor):
    pick(surveyor, "mus", "harb")
    surveyor.fill({"floor": "A"})
    assert set(surveyor.classes("probabilityTables")) == {"Museums", "Harbour"}
    assert surveyor.classes("workingTable") == [TEAMS[0], *surveyor.classes("probabilityTables")]
    assert surveyor.find("numerators").accessibleDescription().startswith(TEAMS[0])
    pick(surveyor, "mus", "harb")
    assert surveyor.classes("probabilityTables") == ranked(surveyor)[:3]


def test_the_confusion_matrix_has_every_class_or_the_picked_and_the_rest(surveyor):
    surveyor.tab("Check")
    surveyor.wait(lambda: surveyor.window.checker.check)
    assert set(surveyor.classes("confusionMatrix")) == set(TEAMS)
    surveyor.window.session.pick_classes(["Museums", "Harbour"])
    counts = surveyor.rows("confusionMatrix")[:-3]
    assert [row[0] for row in counts] == ["predicted Museums", "predicted Harbour", "predicted another class"]
    assert sum(int(row[1]) for row in counts) == 30
    surveyor.click_cell(2, 0, surveyor.find("confusionMatrix"))
    assert [row[-1] for row in surveyor.cells()] == ["Museums"] * int(counts[2][1])


@needs_usual_line_height
def test_a_confusion_matrix_of_twenty_two_classes_fits_the_window(user, public_data):
    user.open(public_data / "jobs" / "bank_transactions.csv")
    user.tab("Check")
    user.wait(lambda: user.window.checker.check)
    assert len(user.classes("confusionMatrix")) == 22
    user.settle()
    matrix = user.find("confusionMatrix")
    # How many fit beside the other panes depends on the typeface.
    assert matrix.viewport().width() // matrix.columnWidth(0) >= 15
    user.press("Ctrl+2")
    user.press("Ctrl+M")
    user.settle()
    assert (matrix.horizontalScrollBar().maximum(), matrix.verticalScrollBar().maximum()) == (0, 0)


def test_copying_takes_every_class(surveyor):
    surveyor.menu("copy_tables")
    heading = QApplication.clipboard().text().splitlines()[0]
    assert all(f"{name}: count" in heading for name in TEAMS)


@pytest.mark.parametrize(
    ("typed", "added"),
    [("", "Harbour"), ("mus", "Museums"), ("roads", TEAMS[1]), ("HARBOUR", "Harbour"), ("bour", "bour")],
)
def test_an_items_class_is_found_by_typing_among_the_likeliest_first(surveyor, typed, added):
    def answer(dialog):
        listing = dialog.findChild(QTreeWidget)
        assert [listing.topLevelItem(row).text(0) for row in range(len(TEAMS))][:2] == ranked(surveyor)[:2]
        QTest.keyClicks(dialog.findChild(QLineEdit), typed)
        QTest.keyClick(dialog.findChild(QLineEdit), Qt.Key.Key_Return)

    surveyor.fill({"floor": "G"})
    surveyor.answer(answer)
    surveyor.menu("add_to_table")
    assert surveyor.cells()[-1][-1] == added


def test_a_text_is_offered_its_likeliest_classes(user, tmp_path):
    fruit = ["apple", "pear", "plum", "fig", "lime", "date"]
    rows = [[f"please send me one {name} by post {number}", name] for name in fruit for number in range(5)]
    user.open(write_csv(tmp_path / "orders.csv", [["text", "class"], *rows]))
    user.fill({"text": "a date a date and a lime"})
    buttons = user.window.prediction.labeller.findChildren(QPushButton)
    assert [each.text() for each in buttons if each.isVisible() and each.text() in fruit][:2] == [
        "date",
        "lime",
    ]


def test_the_priors_of_many_classes_can_be_searched(user, tmp_path):
    def search(dialog):
        user.field("Find a class", dialog).setText("C7")
        assert [name for name in ("C1", "C7") if user.field(name, dialog).isVisible()] == ["C7"]
        dialog.reject()

    rows = survey()[1:]
    user.open(
        write_csv(
            tmp_path / "t.csv", [["floor", "class"], *([row[-2], f"C{n % 9}"] for n, row in enumerate(rows))]
        )
    )
    user.answer(search)
    user.menu("priors")
