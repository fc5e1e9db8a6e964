"""Folders and files whose names are not Unicode, as an old zip file leaves them on Linux."""

import os
import sys

import pytest

from nbdesk.document.project.file import open_project
from nbdesk.gui.files.preferences import home, recent_files
from tests.examples import MELON_ITEM, MELONS, write_csv, write_xlsx

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="only Linux has such names")


@pytest.fixture
def folder(tmp_path):
    path = tmp_path / os.fsdecode("作业\n一".encode("gbk"))
    path.mkdir()
    return path


@pytest.fixture
def source(folder):
    return write_csv(folder / os.fsdecode("西瓜.csv".encode("gbk")), MELONS)


def test_a_project_is_saved_and_finds_its_source_again(user, source, tmp_path):
    user.open(source)
    user.answer(tmp_path / "p.nbdesk")
    user.menu("save")
    assert open_project(tmp_path / "p.nbdesk").state.source.path == source
    assert recent_files() == [tmp_path / "p.nbdesk", source]


def test_unsaved_work_is_kept(user, source):
    user.open(source)
    user.edit_cell(0, 0, "未脱")
    user.wait(lambda: any(home().glob("recovery/*/about.json")))
    assert open_project(next(home().glob("recovery/*/work.nbdesk"))).state.table.row(0)["瓜蒂"] == "未脱"


@pytest.mark.parametrize("name", ["p.nbdesk", "w.xlsx", "t.csv", "s.html", "s.md"])
def test_every_export_is_written(cli, source, folder, name):
    cli("export", source, *MELON_ITEM, "-o", folder / name)
    assert (folder / name).stat().st_size > 200


def test_a_workbook_opens(cli, folder):
    assert cli("read", write_xlsx(folder / "a.xlsx", MELONS))["rows"] == MELONS[1:]
