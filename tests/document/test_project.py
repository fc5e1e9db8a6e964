import json
import shutil
import zipfile

import numpy as np
import pytest

from nbdesk.document.edits import cells as editing
from nbdesk.document.edits import columns
from nbdesk.document.edits.basic import DeleteRows, Replace
from nbdesk.document.project.file import open_project, save_project
from nbdesk.document.sources.losses import local_edits
from nbdesk.document.sources.opening import open_document
from nbdesk.document.sources.reloading import reloaded
from nbdesk.document.sources.source import has_changed, read_source, starting_state
from nbdesk.model.kinds import Kind
from nbdesk.notices import no_progress
from nbdesk.table import Item
from tests.examples import MELONS, cells, refusal, write_csv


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


def test_a_project_moved_with_its_source_finds_it(project, tmp_path_factory):
    moved = shutil.copytree(project.parent, tmp_path_factory.mktemp("elsewhere") / "copy")
    assert open_project(moved / project.name).state.source.path == moved / "melons.csv"


def test_reloading_keeps_settings_names_and_added_rows_and_names_other_edits(melons_csv):
    document, added = open_document(melons_csv), ["脱落", "方形", "黄色", "瓜生"]
    document.do("", editing.paste(np.arange(0), 0, [added]))
    document.do("", columns.rename_column("颜色", "皮色"))
    document.do(
        "", Replace(settings=document.state.settings.with_kind(document.state.ids_of(["皮色"]), Kind.IGNORE))
    )
    document.do("", editing.fill(np.array([2]), ["瓜蒂"], "未脱"))
    document.do("", DeleteRows(np.array([0])))
    save_project(document.state, Item(), melons_csv.with_suffix(".nbdesk"))
    document = open_project(melons_csv.with_suffix(".nbdesk"))
    assert not has_changed(document.state.source)
    write_csv(melons_csv, [*MELONS, MELONS[1]])
    assert has_changed(document.state.source)

    fresh = starting_state(*read_source(melons_csv, document.state.source.options, no_progress))
    edit, deletion = local_edits(document.state, fresh.table)
    assert (edit.args, deletion.args) == (
        {"column": "瓜蒂", "count": 1, "row": 1, "old": "脱落", "new": "未脱"},
        {"count": 1},
    )
    document.do("", reloaded(document.state, fresh, keep_guesses=True))
    assert cells(document.state.table) == [["瓜蒂", "形状", "皮色", "类别"], *MELONS[1:], MELONS[1], added]
    assert document.state.kind_of("皮色") is Kind.IGNORE
    assert local_edits(document.state, fresh.table) == []
