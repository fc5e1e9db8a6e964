import json
import shutil
import zipfile

import numpy as np
import pytest

from nbdesk.document.edits.basic import DeleteRows
from nbdesk.document.project.file import open_project, save_project
from nbdesk.document.sources.opening import open_document
from nbdesk.model.fitting.fit import fit
from nbdesk.table import Item
from tests.document.test_frozen import FROZEN
from tests.examples import document_of, refusal


def rewritten(path, change):
    with zipfile.ZipFile(path) as archive:
        members = {name: archive.read(name) for name in archive.namelist()}
    manifest = json.loads(members["project.json"])
    change(manifest, members)
    with zipfile.ZipFile(path, "w") as archive:
        for name, data in (members | {"project.json": json.dumps(manifest)}).items():
            archive.writestr(name, data)
    return path


@pytest.fixture
def project(melons_csv):
    save_project(open_document(melons_csv).state, Item(), path := melons_csv.with_suffix(".nbdesk"))
    return path


def test_a_newer_format_is_refused_by_name(project, refused):
    rewritten(project, lambda manifest, _members: manifest.update(format=99, written_by="7.1", columns="new"))
    assert "newer nbdesk 7.1 in format 99" in refused("read", project)


@pytest.mark.parametrize(
    "damage",
    [
        lambda manifest, _members: manifest["columns"].pop(),
        lambda manifest, _members: manifest["settings"].update(smoothing="-1"),
        lambda _manifest, members: members.pop("columns/0/codes.npy"),
        lambda _manifest, members: members.update({"columns/0/texts.jsonl": b'[""]'}),
        lambda _manifest, members: members.update({"row_ids.npy": members["row_ids.npy"][:-4]}),
    ],
)
def test_a_damaged_project_is_refused(project, damage):
    with refusal("damaged"):
        open_project(rewritten(project, damage))


def set_everywhere(stored, key, value):
    for name, own in stored.items() if isinstance(stored, dict) else enumerate(stored):
        if name == key:
            stored[name] = value(own) if callable(value) else value
        elif isinstance(own, dict | list):
            set_everywhere(own, key, value)


@pytest.mark.parametrize(
    ("name", "key", "value"),
    [
        ("format-1/history", "smoothing", "1e-999999"),
        ("format-1/tuned-table", "least", "1e-999999"),
        ("format-6/held-out", "holdout", "1e-999999"),
        ("format-2/tuned-text", "term_weights", lambda own: {column: {"free": 1e308} for column in own}),
        ("format-4/scorecard", "strength", 1e308),
        ("format-4/scorecard", "origin", -1e308),
        ("format-4/scorecard", "per_unit", lambda own: [1e308] * len(own)),
        ("format-8/plain-classifier", "blanks", lambda own: [10**6] * len(own)),
    ],
)
def test_a_figure_that_nothing_could_be_calculated_with_is_refused(tmp_path, name, key, value):
    path = shutil.copyfile(FROZEN / f"{name}.nbdesk", tmp_path / "p.nbdesk")
    with refusal("damaged"):
        open_project(rewritten(path, lambda manifest, _members: set_everywhere(manifest, key, value)))


def test_a_project_moved_with_its_source_finds_it(project, tmp_path_factory):
    moved = shutil.copytree(project.parent, tmp_path_factory.mktemp("elsewhere") / "copy")
    assert open_project(moved / project.name).state.source.path == moved / "melons.csv"


def test_the_classes_keep_their_order_when_a_first_spelling_was_deleted_before_saving(tmp_path):
    document = document_of([["sky", "class"], ["sun", "Late"], ["rain", "early"], ["sun", "late"]])
    document.do("", DeleteRows(np.array([0])))
    save_project(document.state, document.item, tmp_path / "p.nbdesk")
    states = document.state, open_project(tmp_path / "p.nbdesk").state
    assert [fit(each.table, each.settings).classes for each in states] == [("early", "late")] * 2
