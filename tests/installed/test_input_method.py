"""Pinyin, typed key by key through a real fcitx5."""

import subprocess

import pytest

from nbdesk.document.project.file import open_project
from tests.examples import write_csv
from tests.installed.screen import wait_until

PROFILE = """
[Groups/0]
Name=Default
Default Layout=us
DefaultIM=pinyin

[Groups/0/Items/0]
Name=keyboard-us

[Groups/0/Items/1]
Name=pinyin

[GroupOrder]
0=Default
"""
TABLE = [
    ["产地", "品种", "备注", "类别"],
    ["", "红果", "很甜 sweet and very juicy", "好"],
    ["美国", "中果", "不甜 dry and rather sour", "坏"],
    ["中东", "红果", "皮薄 thin and easy to cut", "好"],
]


@pytest.fixture
def fcitx(screen, program, tmp_path):
    """The screen, with pinyin switched on, and the variables that a Chinese desktop sets."""
    settings = tmp_path / "config" / "fcitx5"
    settings.mkdir(parents=True)
    (settings / "profile").write_text(PROFILE)
    (settings / "config").write_text("[Behavior]\nActiveByDefault=True\n")
    bus = screen.start([program("dbus-daemon"), "--session", "--print-address"], stdout=subprocess.PIPE)
    screen.environment |= {
        "DBUS_SESSION_BUS_ADDRESS": bus.stdout.readline().strip(),
        "XDG_DATA_HOME": str(tmp_path / "data"),
        "QT_IM_MODULE": "fcitx",
        "XMODIFIERS": "@im=fcitx",
    }
    screen.start([program("fcitx5")])
    names = ["--dest=org.freedesktop.DBus", "--print-reply", "/", "org.freedesktop.DBus.ListNames"]
    wait_until(lambda: "org.freedesktop.portal.IBus" in screen.run("dbus-send", *names))
    return screen


@pytest.fixture
def project(tmp_path, cli):
    kinds = ["--kind", "产地=category", "--kind", "品种=category", "--kind", "备注=text"]
    table = write_csv(tmp_path / "t.csv", TABLE)
    cli("export", table, "--header-row", "1", *kinds, "--item", "品种=红果", "-o", tmp_path / "p.nbdesk")
    return tmp_path / "p.nbdesk"


def type_and_press(screen, words, key):
    """Qt resets the input method when the focus moves, and must do so before the next word begins."""
    for word in words.split():
        screen.wait_for_rest()
        screen.type(f"{word} ")
    screen.wait_for_rest()
    screen.press(key)


def test_no_letter_is_lost_in_a_cell_or_a_field(nbdesk_command, fcitx, project):
    before = project.read_bytes()
    fcitx.start_nbdesk([*nbdesk_command, project])
    fcitx.wait_for("p.nbdesk")
    # An empty cell, a filled one, and two words with the list of matches opening between them.
    for words in ("zhongguo", "zhongguo", "zhongguo ren"):
        type_and_press(fcitx, words, "Return")
    # An empty field, one whose value Tab selects, and the text field.
    fcitx.press("ctrl+3")
    for words in ("zhongguo ren", "zhongguo", "zhongguo"):
        type_and_press(fcitx, words, "Tab")
    fcitx.press("ctrl+s")
    wait_until(lambda: project.read_bytes() != before)
    document = open_project(project)
    assert document.state.table["产地"].cells() == ["中国", "中国", "中国人"]
    assert list(map(document.item.text, document.state.table.attributes)) == ["中国人", "中国", "中国", ""]
