"""Writing on disks as they are: shared, scanned, mounted, and with the power going."""

import os
import subprocess
import sys
import time
from pathlib import Path

import pytest

from nbdesk.sheets.files import write_text

WRITE_FOR_EVER = """
import sys
from pathlib import Path
from nbdesk.sheets.writing import new_workbook

with new_workbook(Path(sys.argv[1])):
    print("writing", flush=True)
    sys.stdin.read()
"""


def names(folder):
    return sorted(path.name for path in folder.iterdir())


def test_the_next_write_clears_away_what_a_killed_one_left_but_not_what_a_living_one_needs(tmp_path):
    command = [sys.executable, "-c", WRITE_FOR_EVER, tmp_path / "a.xlsx"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as writer:
        writer.stdout.readline()
        drafts = names(tmp_path)
        write_text(tmp_path / "b.txt", "b")
        assert len(drafts) == 2
        assert names(tmp_path) == [*drafts, "b.txt"]
        writer.kill()
    write_text(tmp_path / "b.txt", "b")
    assert names(tmp_path) == ["b.txt"]


def test_another_computers_draft_is_left_for_a_day_and_a_users_file_for_good(tmp_path):
    young = ".nbdesk-00000000-999999999-0123456789ab.tmp"
    ages = {young: 3600, ".nbdesk-00000000-1-0123456789ab.tmp": 90_000, ".nbdesk-notes.tmp": 90_000}
    for name, age in ages.items():
        (tmp_path / name).touch()
        os.utime(tmp_path / name, (time.time() - age,) * 2)
    write_text(tmp_path / "b.txt", "b")
    assert names(tmp_path) == [young, ".nbdesk-notes.tmp", "b.txt"]


def test_a_file_that_a_virus_scanner_holds_for_a_moment_is_written(tmp_path, monkeypatch):
    refusals = [PermissionError(13, "Access is denied")] * 3
    rename = os.replace

    def held(*paths):
        if refusals:
            raise refusals.pop()
        rename(*paths)

    monkeypatch.setattr("os.replace", held)
    write_text(tmp_path / "a.txt", "new")
    assert (tmp_path / "a.txt").read_text() == "new"


@pytest.mark.parametrize("call", ["os.path.realpath", "shutil.copymode"])
def test_a_mounted_drive_that_cannot_resolve_paths_or_set_permissions_is_written(tmp_path, monkeypatch, call):
    def unsupported(*_arguments, **_options):
        raise OSError(22, "Incorrect function")

    (tmp_path / "a.txt").write_text("old")
    with monkeypatch.context() as patch:
        patch.setattr(call, unsupported)
        write_text(tmp_path / "a.txt", "new")
    assert (tmp_path / "a.txt").read_text() == "new"


@pytest.mark.skipif(sys.platform == "win32", reason="making a link needs an administrator")
def test_a_link_stays_a_link(tmp_path):
    (tmp_path / "link.txt").symlink_to(Path("a.txt"))
    write_text(tmp_path / "link.txt", "new")
    assert (tmp_path / "a.txt").read_text() == "new"
