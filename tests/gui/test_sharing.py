"""A project that another window, another program or a command changes while it is open."""

import os
import threading

import pytest

from nbdesk.document.project.file import open_project, save_project
from nbdesk.gui.files.preferences import home
from nbdesk.notices import Refusal
from nbdesk.notices.files import cannot_write
from tests.examples import MELONS, document_of, write_csv

OTHER = [MELONS[0], ["别人", *MELONS[1][1:]], *MELONS[2:]]


def first_cell(path):
    return open_project(path).state.table.row(0)["瓜蒂"]


@pytest.fixture
def project(melons, tmp_path):
    melons.answer(path := tmp_path / "p.nbdesk")
    melons.menu("save")
    return path


def save_elsewhere(path):
    document = document_of(OTHER)
    save_project(document.state, document.item, path)


@pytest.mark.parametrize(
    ("answer", "files"),
    [
        ("Keep both", {"p.nbdesk": "别人", "p 2.nbdesk": "未脱"}),
        ("Replace it", {"p.nbdesk": "未脱"}),
        ("Cancel", {"p.nbdesk": "别人"}),
    ],
)
def test_saving_over_a_file_that_changed_asks(melons, project, answer, files):
    melons.edit_cell(0, 0, "未脱")
    save_elsewhere(project)
    asked = melons.answer(answer)
    melons.menu("save")
    assert "“p.nbdesk” has been changed by another window or program." in asked[0]
    assert {path.name: first_cell(path) for path in project.parent.glob("*.nbdesk")} == files
    assert melons.window.isWindowModified() == (answer == "Cancel")


def test_saving_under_the_same_name_asks_too(melons, project):
    save_elsewhere(project)
    melons.answer("Cancel")
    melons.window.saver.save_to(project.parent / "." / project.name)
    melons.wait()
    assert first_cell(project) == "别人"


def test_saving_twice_and_a_new_time_on_the_file_ask_nothing(melons, project):
    for text in ("一", "二"):
        melons.edit_cell(0, 0, text)
        os.utime(project, (1e9, 1e9))
        melons.menu("save")
    assert first_cell(project) == "二"


def test_a_command_that_replaces_the_open_project_is_noticed_and_both_are_kept(melons, project, cli):
    cli("export", write_csv(project.with_name("other.csv"), OTHER), "-o", project)
    melons.wait(lambda: "changed by another" in melons.text())
    melons.click("Keep both")
    assert (first_cell(project), first_cell(project.with_name("p 2.nbdesk"))) == ("别人", "脱落")
    assert "changed by another" not in melons.text()


def test_a_deleted_project_is_unsaved_work(melons, project):
    project.unlink()
    melons.wait(lambda: any(home().glob("recovery/*/work.nbdesk")))
    assert "has been deleted or moved" in melons.text()


def test_closing_just_after_the_project_was_deleted_asks(melons, project):
    project.unlink()
    asked = melons.answer("Save")
    melons.window.close()
    melons.wait(lambda: not melons.window.isVisible())
    assert "is lost unless you save it" in asked[0]
    assert first_cell(project) == "脱落"


@pytest.mark.parametrize("fails", [True, False])
def test_quitting_waits_for_an_export_and_stays_if_it_fails(melons, tmp_path, fails):
    may_end = threading.Event()

    def slow(_progress):
        may_end.wait(10)
        if fails:
            raise Refusal(cannot_write(file="out.csv", cause="disk_full", detail=""))

    melons.window.saver.write(tmp_path / "out.csv", slow)
    melons.window.close()
    assert melons.window.isVisible()
    may_end.set()
    melons.wait()
    assert melons.window.isVisible() == fails
    assert ("The disk is full." in melons.text()) == fails
