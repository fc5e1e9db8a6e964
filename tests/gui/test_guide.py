"""The guide puts in bold what the user is to click, and must keep up with the interface."""

import re

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest

from nbdesk import RESOURCES
from nbdesk.gui.shell.help import Guide
from nbdesk.language import _
from tests.wording.catalogue import messages

pytestmark = pytest.mark.parametrize("language", ["en", "zh_CN"])


def guide(language):
    return (RESOURCES / "help" / f"guide.{language}.md").read_text("utf-8")


def bold_names(language):
    return {" ".join(name.split()) for name in re.findall(r"\*\*([^*]+)\*\*", guide(language))}


def plain(text):
    """Without its mnemonic and its ellipsis."""
    return re.sub(r"\(&.\)|&|…", "", text)


def menu_paths(menu, above=()):
    for action in menu.actions():
        path = (*above, plain(action.text()))
        yield " → ".join(path)
        if action.menu():
            yield from menu_paths(action.menu(), path)


def test_every_bold_name_is_a_text_of_the_interface_or_a_path_through_its_menus(user, language):
    user.choose_look("language", language)
    texts = {plain(_(message)) for message in messages()}
    paths = set(menu_paths(user.window.menuBar()))
    names = bold_names(language)
    assert names & paths
    assert names - texts - paths == set()


def test_a_click_on_the_contents_brings_that_job_to_the_top(user, language):
    user.choose_look("language", language)
    user.press("F1")
    page = user.window.findChild(Guide).page
    job = re.search(r"^## 4\. (.+)", guide(language), re.MULTILINE)[1]
    link = page.cursorRect(page.document().find(job)).center() - QPoint(10, 0)
    QTest.mouseClick(page.viewport(), Qt.MouseButton.LeftButton, pos=link)
    heading = page.document().find(f"4. {job}")
    assert 0 <= page.cursorRect(heading).top() < page.height() / 8


def test_the_contents_name_every_section(language):
    contents = re.findall(r"^(\d+)\. \[(.+)\]\(#\1-", guide(language), re.MULTILINE)
    assert contents == re.findall(r"^## (\d+)\. (.+)", guide(language), re.MULTILINE)
