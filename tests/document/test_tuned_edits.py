"""A scorecard's counts follow edits, and what tuning added stays with its values and classes."""

import numpy as np
import pytest

from nbdesk.document import Document, State
from nbdesk.document.edits.basic import SetCells
from nbdesk.document.edits.cells import rename_value
from nbdesk.document.project.file import open_project, save_project
from nbdesk.document.tuning import is_tuning_due
from nbdesk.model.fitting.fit import fit
from nbdesk.table import Item
from tests.examples import tuned_applicants

ITEM = {"income": 42, "home": "owns", "town": "Brill", "referee": "friend", "papers": "lease"}


@pytest.fixture
def document():
    model = tuned_applicants()
    return Document(State.of(model.table, model.settings), "test")


def model_of(document):
    return fit(document.state.table, document.state.settings)


def posteriors(document, **changed):
    return model_of(document).explain(ITEM | changed).posteriors


def test_the_points_follow_the_counts(document):
    before = posteriors(document)["refused"]
    table = document.state.table
    refused = np.flatnonzero(np.array(table["class"].cells()) == "refused")
    document.do("", SetCells([(refused[:100], table["referee"].holding(["friend"]))]))
    assert posteriors(document)["refused"] > before + 0.005


def test_a_renamed_value_keeps_its_points_and_its_pairs(document):
    before = posteriors(document)
    document.do("", rename_value(document.state, "home", "owns", "Eigentum"))
    assert posteriors(document, home="Eigentum") == pytest.approx(before)


def test_a_renamed_class_keeps_its_points(document):
    before = posteriors(document)["refused"]
    document.do("", rename_value(document.state, "class", "refused", "declined"))
    assert posteriors(document)["declined"] == pytest.approx(before)


def test_a_new_class_makes_tuning_due(document):
    assert not is_tuning_due(document.state, model_of(document))
    document.do("", SetCells([(np.arange(2), document.state.table["class"].holding(["withdrawn"]))]))
    assert is_tuning_due(document.state, model_of(document))
    assert sum(posteriors(document).values()) == pytest.approx(1)


def test_a_scorecard_is_saved_whole_and_a_blank_stays_apart_from_no_answer(document, tmp_path):
    item = Item().with_text(document.state.table["referee"].attribute, "")
    save_project(document.state, item, tmp_path / "p.nbdesk")
    opened = open_project(tmp_path / "p.nbdesk")
    assert opened.state.settings == document.state.settings
    assert [line.column for line in model_of(opened).working_of(opened.item).lines] == [None, "referee"]
