"""An exported history reads back cell for cell, however short, empty or oddly written it is."""

import random
from dataclasses import replace

import numpy as np
import pytest

from nbdesk.document import State
from nbdesk.document.batch.reading import read_new_rows
from nbdesk.document.batch.results import classify_sheet
from nbdesk.document.batch.verdicts import history_verdicts
from nbdesk.document.history import Record
from nbdesk.document.rulings import Ruling
from nbdesk.language.catalogue import set_language
from nbdesk.model import train
from nbdesk.notices import no_progress
from nbdesk.reports.exports import HANDBACK_FORMATS
from nbdesk.reports.handback.history import history_handback
from tests.examples import applicants, item_of, messages

ANSWERS = {
    "income": ["12", "47.5", "-3"],
    "home": ["owns", "007", "Total"],
    "town": ["Aston", "=1+1", "合计"],
    "referee": ["friend", "@me"],
    "papers": ["lease; visa", "visa"],
    "letter": ["call now", "- hi, it's me\nagain", '"Quoted", she said; twice', "Note: see you"],
}


@pytest.fixture(scope="module")
def model():
    return train(applicants(200).assign(letter=messages()["message"]), "class")


def entry(model, texts, name, reference):
    item = item_of(model.table, texts)
    ruling = name and Ruling(model.class_column.id, model.settings.class_id(name), is_correction=False)
    return replace(Record.of(model, item, model.working_of(item), reference), ruling=ruling)


@pytest.mark.parametrize("suffix", [".csv", ".xlsx"])
@pytest.mark.parametrize("seed", range(16))
def test_an_exported_history_is_a_sheet_with_the_users_classes(model, seed, suffix, tmp_path):
    rng = random.Random(seed)
    set_language(rng.choice(["en", "zh_CN"]))
    items = [
        {name: rng.choice(ANSWERS[name]) for name in rng.sample(list(ANSWERS), rng.choice([1, 1, 2, 6]))}
        for _entry in range(rng.choice([1, 2, 4, 12]))
    ]
    names = [rng.choice([None, *model.classes]) for _item in items]
    history = tuple(
        entry(model, *each, rng.choice(["", "", "A-1"])) for each in zip(items, names, strict=True)
    )
    state = replace(State.of(model.table, model.settings), history=history)
    handback = history_handback(state, history_verdicts(state, model.classes), np.arange(len(items)))
    HANDBACK_FORMATS.write(handback, path := tmp_path / f"history{suffix}")

    results = classify_sheet(model, state, read_new_rows(model, path, no_progress))
    read = [results.item(row) for row in range(len(results.rows))]
    assert [
        {name: text for name in ANSWERS if (text := each.text(model.attributes[name]))} for each in read
    ] == items
    assert [results.own_class(row) for row in range(len(items))] == names
