"""A command cannot ask before it replaces a file. It warns, and keeps what could not be made again."""

import pytest

from nbdesk.document.project.file import open_project, save_project
from tests.examples import MELONS, cells, document_of

OWN_WORK = [["x", "class"], ["p", "a"], ["q", "b"]]


def codes(answer):
    return [notice["code"] for notice in answer["notices"]]


@pytest.fixture
def saved(tmp_path):
    document = document_of(OWN_WORK)
    save_project(document.state, document.item, path := tmp_path / "p.nbdesk")
    return path


@pytest.mark.parametrize("name", ["out.nbdesk", "out.csv", "out.xlsx", "out.html"])
def test_exporting_to_the_same_path_again_works_and_warns(cli, melons_csv, tmp_path, name):
    assert "file_replaced" not in codes(cli("export", melons_csv, "-o", tmp_path / name))
    assert "file_replaced" in codes(cli("export", melons_csv, "--smoothing", "1", "-o", tmp_path / name))
    assert {path.name for path in tmp_path.iterdir()} == {"melons.csv", name}


def test_classifying_to_the_same_path_again_warns(cli, melons_csv, tmp_path):
    command = ["classify", melons_csv, "--rows", melons_csv, "-o", tmp_path / "out.csv"]
    assert ["file_replaced" in codes(cli(*command)) for _ in range(2)] == [False, True]


def test_a_project_that_someone_saved_is_kept_beside_the_one_that_replaces_it(cli, melons_csv, saved):
    answer = cli("export", melons_csv, "-o", saved)
    assert "kept as “p (replaced).nbdesk”" in answer["notices"][-1]["message"]
    assert cells(open_project(saved).state.table) == MELONS
    assert cells(open_project(saved.with_name("p (replaced).nbdesk")).state.table) == OWN_WORK


def test_a_project_that_a_command_updated_is_still_someones_work(cli, melons_csv, saved):
    assert "project_set_aside" not in codes(cli("export", saved, "--smoothing", "1", "-o", saved))
    assert "project_set_aside" in codes(cli("export", melons_csv, "-o", saved))
