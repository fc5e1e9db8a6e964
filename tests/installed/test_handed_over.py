"""One person builds a classifier, and another uses it from a shared folder, with a home of their own."""

import json
import subprocess

import pytest

from nbdesk.document.project.file import open_project
from tests.examples import crates, write_csv
from tests.installed.screen import wait_until


def command(nbdesk, *arguments):
    return json.loads(subprocess.run([*nbdesk, *arguments, "--json"], capture_output=True, check=True).stdout)


def entries(folder):
    return [record for path in folder.glob("history/*.nbdesk") for record in open_project(path).state.history]


@pytest.fixture
def grades(nbdesk_command, tmp_path):
    (shared := tmp_path / "shared").mkdir()
    table = write_csv(tmp_path / "crates.csv", crates(0, 90))
    command(nbdesk_command, "export", table, "-o", shared / "grades.nbdesk", "--no-rows", "--title", "Crates")
    shared.chmod(0o555)
    yield shared / "grades.nbdesk"
    shared.chmod(0o755)


def test_items_and_a_correction_survive_a_kill_and_go_back_to_the_author(
    nbdesk_command, screen, grades, tmp_path
):
    screen.environment["NBDESK_HOME"] = str(home := tmp_path / "clerk")
    first = screen.start([*nbdesk_command, grades])
    screen.wait_for("Crates")
    for size in (91, 70):
        screen.type(str(size))
        screen.press("Return")
    screen.press("ctrl+r", "2")
    wait_until(lambda: any(record.ruling for record in entries(home)))
    first.kill()
    first.wait()

    screen.start_nbdesk([*nbdesk_command, grades])
    screen.wait_for("Crates")
    screen.press("alt+f", "v")
    screen.wait_for("Export what you have reviewed")
    screen.type(str(tmp_path / "back.csv"))
    screen.press("Return")
    wait_until((tmp_path / "back.csv").exists)
    read = command(nbdesk_command, "read", tmp_path / "back.csv")
    assert (read["columns"][-1]["name"], [row[-1] for row in read["rows"]]) == ("grade", ["B"])
    assert (len(entries(home)), list(grades.parent.iterdir())) == (2, [grades])
