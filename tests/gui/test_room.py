"""Any pane can fill the window or fold away."""

import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QComboBox, QLineEdit, QTabBar, QTableView, QWidget

from nbdesk.gui.app import show_window
from tests.examples import MELON, MELONS, write_csv
from tests.gui.user import User

PANES = ["data", "training", "prediction"]
every_pane = pytest.mark.parametrize(
    ("name", "key"), list(zip(PANES, ["Ctrl+1", "Ctrl+2", "Ctrl+3"], strict=True))
)


def in_sight(user):
    return [name for name in PANES if getattr(user.window, name).isVisible()]


@every_pane
def test_a_key_fills_the_window_with_a_pane_and_gives_the_room_back(melons, name, key):
    melons.settle()
    before = getattr(melons.window, name).size()
    melons.press(key)
    melons.press("Ctrl+M")
    assert in_sight(melons) == [name]
    assert getattr(melons.window, name).width() > 1300
    melons.press("Ctrl+M")
    melons.settle()
    assert (in_sight(melons), getattr(melons.window, name).size()) == (PANES, before)


@every_pane
def test_a_key_folds_a_pane_and_its_own_key_brings_it_back(melons, name, key):
    melons.press(key)
    melons.press("Ctrl+Shift+M")
    assert in_sight(melons) == [other for other in PANES if other != name]
    melons.press(key)
    assert in_sight(melons) == PANES


def test_the_mouse_does_the_same(melons):
    melons.more(melons.window.training, "Fold this pane away")
    assert in_sight(melons) == ["data", "prediction"]
    melons.click("▸ Training")
    QTest.mouseDClick(melons.window.training.name, Qt.MouseButton.LeftButton)
    assert in_sight(melons) == ["training"]
    melons.click("Show all panes")
    assert in_sight(melons) == PANES


def test_a_hidden_form_comes_back_for_its_most_telling_field(melons):
    melons.press("Ctrl+M")
    melons.press("Ctrl+G")
    assert in_sight(melons) == PANES


def test_the_last_pane_does_not_fold_into_nothing(melons):
    for _pane in PANES:
        melons.press("Ctrl+Shift+M")
        assert in_sight(melons)


def test_the_verdict_stays_in_sight_when_its_pane_does_not(melons):
    melons.fill(MELON)
    melons.press("Ctrl+Shift+M")
    melons.click("▸ Prediction: 瓜熟  93.4 %")
    assert in_sight(melons) == PANES


def test_cells_out_of_sight_cannot_be_edited_and_come_back_for_their_rows(melons):
    melons.fill(MELON)
    melons.press("Ctrl+M")
    melons.menu("delete_rows")
    assert melons.cells() == MELONS[1:]
    melons.click_cell(1, 0, melons.find("workingTable"))
    assert (in_sight(melons), len(melons.cells())) == (PANES, 4)


def test_the_arrangement_is_remembered(melons, qapp, melons_csv):
    melons.press("Ctrl+2")
    melons.press("Ctrl+Shift+M")
    melons.choose_look("scheme", "dark")
    assert in_sight(melons) == ["data", "prediction"]
    melons.leave()
    later = User(show_window(qapp))
    later.open(melons_csv)
    assert in_sight(later) == ["data", "prediction"]
    later.press("Ctrl+2")
    assert later.window.training.height() > later.window.height() / 3
    later.leave()
    for owned in (later.window, later.window.appearance):
        owned.deleteLater()


def test_f11_is_full_screen(melons):
    states = []
    for _press in range(2):
        melons.press("F11")
        states.append(melons.window.isFullScreen())
    assert states == [True, False]


def test_the_first_screen_has_few_controls(melons):
    form = melons.find("predictionForm")
    controls = [
        each
        for each in melons.window.centralWidget().findChildren(QWidget)
        if each.isVisible()
        and isinstance(each, QAbstractButton | QComboBox | QLineEdit | QTabBar)
        and each.focusPolicy() != Qt.FocusPolicy.NoFocus
        and not (form.isAncestorOf(each) or isinstance(each.parent(), QComboBox | QTableView))
    ]
    counts = (
        sum(map(each.isTabVisible, range(each.count()))) if isinstance(each, QTabBar) else 1
        for each in controls
    )
    assert sum(counts) <= 15


def test_the_class_column_is_in_sight_while_it_is_asked_about(user, tmp_path):
    header = [*(f"measurement {number}" for number in range(27)), "shade", "shape", "weight"]
    numbers = np.random.default_rng(0).random((40, 28)).round(2).tolist()
    rows = [[*own[1:], "xyz"[row % 3], "pq"[row % 2], own[0]] for row, own in enumerate(numbers)]
    user.open(write_csv(tmp_path / "wide.csv", [header, *rows]))
    user.settle()
    assert "to be predicted?" in user.text()
    position = header.index(user.find("classColumn").currentText())
    assert position > 20
    assert user.table.viewport().rect().contains(user.table.visualRect(user.table.model().index(0, position)))
