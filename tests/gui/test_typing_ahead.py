"""Keys that pile up while the window is busy all arrive at once, and must land where they would have."""

import random

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLineEdit

from tests.examples import FRUIT, write_csv

KEYS = {
    "⏎": Qt.Key.Key_Return,
    "⇥": Qt.Key.Key_Tab,
    "←": Qt.Key.Key_Left,
    "→": Qt.Key.Key_Right,
    "↓": Qt.Key.Key_Down,
    "⎋": Qt.Key.Key_Escape,
    "⌫": Qt.Key.Key_Backspace,
}


@pytest.fixture
def fruit(tmp_path):
    return write_csv(tmp_path / "fruit.csv", FRUIT)


def strike(key):
    """Unlike `User.press`, this gives the window no turn to catch up."""
    QTest.keyClick(QApplication.focusWidget(), KEYS.get(key, key))


def type_ahead(user, keys):
    for key in keys:
        strike(key)
    user.wait()


def type_slowly(user, keys):
    for key in keys:
        type_ahead(user, key)


def start_in(user, place):
    if place == "table":
        user.click_cell(0, 0)
    else:
        user.field("colour").setFocus()


def recorded(user):
    state = user.window.session.state
    return [list(map(record.item.text, state.table.attributes)) for record in state.history]


def test_enter_ends_a_cell_before_the_next_key(user, fruit):
    user.open(fruit)
    user.click_cell(0, 2)
    type_ahead(user, "12⏎34⏎56⏎")
    assert user.window.session.state.table["weight"].cells() == ["12", "34", "56", "4.5"]


def test_tab_and_enter_end_a_field_before_the_next_key(user, fruit):
    user.open(fruit)
    start_in(user, "form")
    type_ahead(user, "gr⇥lo⇥2⏎red⇥ro⏎")
    assert recorded(user) == [["green", "long", "2", ""], ["red", "round", "", ""]]


@pytest.mark.parametrize(
    ("keys", "rows"),
    [
        ("red→x⏎", [["red", "x"], ["red", "long"]]),
        ("red⇥round⏎x⏎", [["red", "round"], ["x", "long"]]),
        ("gr↓⏎x⏎", [["green", "long"], ["x", "long"]]),
        ("gr⎋ey⏎", [["grey", "long"], ["red", "long"]]),
        ("gr↓⇥x⏎", [["green", "x"], ["red", "long"]]),
    ],
)
def test_an_open_list_of_matches_does_not_keep_a_key_from_leaving_the_cell(user, fruit, keys, rows):
    user.open(fruit)
    user.click_cell(1, 0)
    type_slowly(user, keys)
    assert [row[:2] for row in user.cells()[1:3]] == rows


@pytest.mark.parametrize(
    ("keys", "colour"), [("gr⎋", "gr"), ("e↓⏎", "red"), ("e↓↓⏎", "green"), ("e↓↓⇥", "green")]
)
def test_a_fields_list_of_matches_is_worked_by_key(user, fruit, keys, colour):
    user.open(fruit)
    start_in(user, "form")
    type_slowly(user, keys)
    assert (user.field("colour").currentText(), recorded(user), user.matches()) == (colour, [], None)


@pytest.mark.parametrize("place", ["table", "form"])
def test_the_list_of_matches_closes_when_its_editor_is_left_or_moved(user, fruit, place):
    user.open(fruit)
    for disturb in (lambda: user.window.move(40, 40), lambda: user.click_cell(2, 2)):
        if not isinstance(QApplication.focusWidget(), QLineEdit):
            start_in(user, place)
        type_slowly(user, "⌫e")
        assert user.matches()
        disturb()
        user.wait()
        assert not user.matches()


@pytest.mark.parametrize("place", ["table", "form"])
@pytest.mark.parametrize("seed", range(3))
def test_any_keys_do_the_same_at_any_pace(user, fruit, place, seed):
    words = ["red", "gr", "lo", "o", "7", "25", "⏎", "⏎", "⇥", "⇥", "←", "→", "⌫"]
    keys = "".join(random.Random(seed).choices(words, k=25)) + "⏎"
    outcomes = []
    for type_keys in (type_slowly, type_ahead):
        user.window.session.open(None)
        user.open(fruit)
        start_in(user, place)
        type_keys(user, keys)
        document = user.window.session.document
        form = list(map(document.item.text, document.state.table.attributes))
        outcomes.append((user.cells(), form, recorded(user)))
    assert outcomes[0] == outcomes[1], keys
