"""The welcome page is there before the rest of the program, and what is asked of it then is not lost."""

import subprocess
import sys

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QPushButton

from nbdesk.gui.shell.appearance import Appearance
from nbdesk.gui.shell.entrance import Entrance
from nbdesk.gui.shell.window import MainWindow


@pytest.fixture
def window(qapp, qtbot):
    appearance = Appearance(qapp)
    appearance.apply()
    window = MainWindow(appearance)
    entrance = Entrance(window, window.furnish)
    window.show()
    qtbot.waitUntil(window.isActiveWindow)
    entrance.start()
    yield window
    if window.is_furnished:
        window.session.open(None)
    window.close()
    window.deleteLater()
    appearance.deleteLater()


def test_the_welcome_page_needs_neither_numpy_nor_the_core():
    script = "import sys, nbdesk.gui.app; print(sorted({'numpy', 'nbdesk.model'} & sys.modules.keys()))"
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "[]"


def test_the_menus_come_by_themselves(window, qtbot):
    qtbot.waitUntil(lambda: window.is_furnished)
    assert window.menuBar().actions()[0].text() == "&File"


def test_a_sample_that_is_clicked_at_once_opens(window, qtbot):
    melons = next(each for each in window.findChildren(QPushButton) if each.text() == "Melons")
    QTest.mouseClick(melons, Qt.MouseButton.LeftButton)
    qtbot.waitUntil(lambda: window.is_furnished and window.session.model is not None)
    assert len(window.session.state.table) == 10


def test_a_shortcut_that_is_pressed_at_once_is_obeyed(window, qtbot):
    QTest.keyClick(QApplication.focusWidget(), Qt.Key.Key_N, Qt.KeyboardModifier.ControlModifier)
    assert window.is_furnished
    qtbot.waitUntil(lambda: window.session.is_open)


def test_it_can_be_closed_at_once(window):
    assert window.close()
