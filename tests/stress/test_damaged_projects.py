"""A project or classifier of any format, however damaged, opens and works or gets a worded refusal."""

import json
import zipfile
from dataclasses import replace

from nbdesk.document import Document
from nbdesk.document.cover import Cover
from nbdesk.document.handover.work import Names, save_work, shares_an_input, take_up
from nbdesk.document.project.file import open_project
from nbdesk.document.project.saving import Project
from nbdesk.model.fitting.fit import fit
from nbdesk.notices import no_progress
from nbdesk.reports.classifier import classifier_of
from tests.document.test_frozen import FROZEN, PROJECTS, each_project
from tests.stress.damage import damaged, damaged_json, rounds
from tests.stress.using import done_or_refused, use

MANIFEST = "project.json"


def members_of(path):
    with zipfile.ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def write_members(path, members):
    with zipfile.ZipFile(path, "w") as archive:
        for name, data in members.items():
            archive.writestr(name, data)
    return path


def write_with_damaged_json(path, members, rng):
    """Gives what was done."""
    manifest, done = damaged_json(json.loads(members[MANIFEST]), rng)
    write_members(path, members | {MANIFEST: json.dumps(manifest)})
    return done


@each_project
def test_damaged_fields(path, tmp_path):
    members = members_of(path)
    for rng in rounds(0.2):
        with done_or_refused(write_with_damaged_json(tmp_path / "p.nbdesk", members, rng)):
            use(open_project(tmp_path / "p.nbdesk"), tmp_path)


def test_damaged_bytes(tmp_path):
    for rng in rounds():
        path = rng.choice(PROJECTS)
        members = members_of(path)
        name = rng.choice(list(members))
        write_members(tmp_path / "p.nbdesk", members | {name: damaged(members[name], rng)})
        if rng.random() < 0.25:
            (tmp_path / "p.nbdesk").write_bytes(damaged(path.read_bytes(), rng))
        with done_or_refused((path, name)):
            use(open_project(tmp_path / "p.nbdesk"), tmp_path)


def test_damaged_work_that_a_classifier_takes_up(tmp_path):
    author = open_project(FROZEN / "format-5" / "reviewed.nbdesk")
    model = fit(author.state.table, author.state.settings)
    handed = classifier_of(model, Cover("Crates"), None)
    used = Document(replace(handed, sheet=author.state.sheet, history=author.state.history), "c.nbdesk")
    save_work(Project.of(used), Names.of(used), tmp_path / "work.nbdesk", no_progress)
    members = members_of(tmp_path / "work.nbdesk")
    for rng in rounds(0.5):
        with done_or_refused(write_with_damaged_json(tmp_path / "p.nbdesk", members, rng)):
            work = open_project(tmp_path / "p.nbdesk")
            classifier = Document(handed, "c.nbdesk")
            if shares_an_input(work.state, handed):
                take_up(classifier, rng.sample([work, used], 2))
                use(classifier, tmp_path)
