"""Projects that released versions saved open whole, and answer as they did then.

Beside each project lies what its own version said of it. Neither file is ever changed.
"""

import json
import zipfile
from dataclasses import asdict
from pathlib import Path

import pytest

from nbdesk.document.project.file import open_project, save_project
from nbdesk.document.project.migrations import FORMAT
from tests.examples import cells, codes

FROZEN = Path(__file__).parent / "frozen"
PROJECTS = sorted(FROZEN.glob("*/*.nbdesk"))
each_project = pytest.mark.parametrize("path", PROJECTS, ids=lambda path: f"{path.parent.name}/{path.stem}")


def plain(value):
    return json.loads(json.dumps(value, default=str))


def described_table(table):
    return {
        "cells": cells(table),
        "marks": [column.decimal_mark for column in table.columns],
        "packed": [column.name for column in table.columns if column.packed],
    }


def described(document):
    """Everything that a document holds. When the classes change, this follows; its result does not."""
    state, source = document.state, document.state.source
    return plain(
        {
            "table": described_table(state.table),
            "settings": asdict(state.settings),
            "form": document.item,
            "pinned": sorted(document.pinned),
            "history": [asdict(record) for record in state.history],
            "row_ids": state.row_ids.tolist(),
            "source": source
            and {
                "file": source.path and source.path.name,
                "stamp": source.stamp,
                "options": asdict(source.options),
                "notices": [[each.code, each.args] for each in source.notices],
                "table": described_table(source.table),
                "renamed": source.renamed,
                "pasted": source.pasted,
            },
        }
    )


def answers(cli, path, form):
    """What the commands say, without the sentences, which may be reworded."""

    def unworded(answer):
        return answer | {"notices": codes(answer["notices"])}

    read = cli("read", path)
    rows = cli("classify", path, "--rows", path)
    return {
        "read": unworded({key: value for key, value in read.items() if key != "rows"}),
        "item": unworded(cli("classify", path, *(f"--item={name}={text}" for name, text in form.items()))),
        "rows": unworded(rows | {"items": [unworded(item) for item in rows["items"][:12]]}),
    }


def approximately(value):
    if isinstance(value, dict):
        return {key: approximately(each) for key, each in value.items()}
    if isinstance(value, list):
        return [approximately(each) for each in value]
    return pytest.approx(value, rel=1e-9) if isinstance(value, float) else value


def only_keys_of(then, now):
    """An answer may gain keys."""
    if isinstance(then, dict) and isinstance(now, dict):
        return {key: only_keys_of(then[key], each) for key, each in now.items() if key in then}
    if isinstance(then, list) and isinstance(now, list) and len(then) == len(now):
        return [only_keys_of(*pair) for pair in zip(then, now, strict=True)]
    return now


def frozen(path):
    return json.loads(path.with_suffix(".json").read_text("utf-8"))


def test_every_format_has_frozen_projects():
    formats = set()
    for path in PROJECTS:
        with zipfile.ZipFile(path) as archive:
            formats.add(json.loads(archive.read("project.json"))["format"])
    assert formats == set(range(1, FORMAT + 1))


@each_project
def test_a_frozen_project_opens_whole(path):
    assert described(open_project(path)) == frozen(path)["document"]


@each_project
def test_a_frozen_project_is_still_whole_when_saved_again(path, tmp_path):
    document = open_project(path)
    save_project(document.state, document.item, tmp_path / "again.nbdesk", pinned=document.pinned)
    assert described(open_project(tmp_path / "again.nbdesk")) == frozen(path)["document"]


@each_project
def test_a_frozen_project_answers_as_it_did(cli, path):
    then = frozen(path)
    now = answers(cli, path, then["document"]["form"])
    assert only_keys_of(then["answers"], now) == approximately(then["answers"])
