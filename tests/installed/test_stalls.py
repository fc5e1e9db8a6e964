"""Keys pile up in the X server while a list of matches is open, and must land where they would have."""

import sys

import pytest

from nbdesk.document.project.file import open_project
from tests.examples import FRUIT, write_csv
from tests.installed.screen import wait_until


@pytest.fixture
def project(screen, tmp_path, cli):
    path = tmp_path / "p.nbdesk"
    cli("export", write_csv(tmp_path / "fruit.csv", FRUIT), "-o", path)
    screen.start_nbdesk([sys.executable, "-m", "nbdesk", path])
    screen.wait_for("p.nbdesk")
    return path


def saved(screen, project):
    before = project.read_bytes()
    screen.press("ctrl+s")
    wait_until(lambda: project.read_bytes() != before)
    return open_project(project)


def test_keys_that_pile_up_at_a_list_of_matches_reach_the_next_cells(screen, project):
    screen.type("green")
    with screen.stalled():
        screen.type("\tlong\t99\rgr")
    with screen.stalled():
        screen.type("ey\rdark\r")
    table = saved(screen, project).state.table
    assert table["colour"].cells() == ["green", "grey", "dark", "green"]
    assert table["shape"].cells() == ["long", "long", "long", "round"]
    assert table["weight"].cells() == ["99", "2.5", "3.5", "4.5"]


def test_keys_that_pile_up_at_a_list_of_matches_reach_the_next_fields(screen, project):
    screen.press("ctrl+3")
    screen.type("gr")
    with screen.stalled():
        screen.type("\tlo\t99\rred\tro\t7")
    document = saved(screen, project)
    items = [record.item for record in document.state.history] + [document.item]
    assert [list(map(item.text, document.state.table.attributes)) for item in items] == [
        ["green", "long", "99", ""],
        ["red", "round", "7", ""],
    ]
