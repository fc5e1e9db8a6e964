"""Seeded damage to the project's own samples: every input opens and works, or gets a worded refusal."""

import math
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from nbdesk import RESOURCES
from nbdesk.document import Document
from nbdesk.document.batch.reading import read_new_rows
from nbdesk.document.batch.results import classify_sheet
from nbdesk.document.batch.reviewing import add_results, rule_on_sheet
from nbdesk.document.batch.verdicts import history_verdicts, new_rulings, sheet_verdicts
from nbdesk.document.project.file import open_project
from nbdesk.document.sources.costs import read_costs
from nbdesk.document.sources.opening import open_document
from nbdesk.document.sources.typed import read_typed_document
from nbdesk.model.fitting.fit import fit
from nbdesk.model.training.options import Options, with_options
from nbdesk.notices import Refusal, no_progress
from nbdesk.reports.handback.history import history_handback
from nbdesk.reports.handback.results import Request, results_handback
from nbdesk.sheets import ImportOptions, opening
from nbdesk.sheets.book import like_sheets, read_workbook
from nbdesk.sheets.formats.mail import mails_in
from nbdesk.sheets.formats.workbook import Workbook, unpacked_size
from nbdesk.table import Reading
from nbdesk.table.numbers import parse_fraction, parse_number
from tests.document.test_frozen import FROZEN
from tests.examples import (
    BUSES,
    MELON,
    MELON_COSTS,
    MELONS,
    ORDERS,
    PARCELS,
    cells,
    document_of,
    item_of,
    write_csv,
    write_months,
    write_xlsx,
)
from tests.sheets.test_blocks import HOMEWORK, sheet
from tests.sheets.test_mail import MAILS, ROUTING
from tests.sheets.test_shapes import ARFF, GAPPY, ORANGE_ROWS, aligned
from tests.stress.damage import ROUNDS, damaged, damaged_rows, rounds
from tests.stress.test_damaged_projects import members_of, write_members
from tests.stress.using import assert_worded, done_or_refused, use

ORANGE = [
    ["fate", "zone", "stars", "sender", "wrap"],
    list("ddcsd"),
    ["class", "", "", "meta", "i"],
    *ORANGE_ROWS,
]
TABLES = [
    *(sheet((corner, table), *others) for table, corner, others in HOMEWORK.values()),
    ORDERS,
    ORANGE,
    [["C#weight", "i#price", "mS#wrap", "cD#class"], *PARCELS[1:]],
    [*PARCELS, ["Total", "9"], ["Mean", "1"]],
]
PAGE = "<table><tr><th colspan=2>Parcels" + "".join("<tr><td>" + "<td>".join(row) for row in PARCELS)
SPARSE = "@relation r\n@attribute n real\n@attribute class {a,b}\n@data\n{0 2}\n{0 3,1 b},{2}\n{1 b}\n4,a\n"
OPTIONS = [
    *[ImportOptions()] * 5,
    ImportOptions(transpose=True),
    ImportOptions(range="B2:D"),
    ImportOptions(range="A1:D7"),
    ImportOptions(range="A3:C9", transpose=True),
    ImportOptions(range="B1:F9", header_row=3),
    ImportOptions(header_row=2, last_row=6),
    ImportOptions(header_row=0, fill_down=("A",)),
]


@pytest.fixture
def _without_a_child(monkeypatch):
    """Starting one would take most of each round."""

    def read_here(path, options, progress):
        unpacked_size(path)
        book = Workbook(path)
        imported = read_workbook(book, options, progress)
        return replace(imported, like_sheets=tuple(like_sheets(book, imported, options)))

    monkeypatch.setattr(opening, "workbook_in_child", read_here)


def open_and_use(path, options, what):
    with done_or_refused((what, options)):
        document = open_document(path, options)
        assert_worded(document.state.source.notices)
        use(document, path.parent)


def test_damaged_samples(tmp_path):
    samples = [path.read_bytes()[:700] for path in sorted((RESOURCES / "samples").iterdir())]
    for rng in rounds():
        (tmp_path / "t.csv").write_bytes(data := damaged(rng.choice(samples), rng))
        open_and_use(tmp_path / "t.csv", None, data)


def test_damaged_texts_of_every_shape_under_any_import_option(tmp_path):
    tabbed = ["\n".join(map("\t".join, rows)) for rows in TABLES]
    others = [ARFF, SPARSE, PAGE, aligned(GAPPY, str.ljust), "\n".join(map(" ".join, MELONS))]
    for rng in rounds(2):
        text = rng.choice(rng.choice([tabbed, others]))
        (tmp_path / "t.txt").write_bytes(data := damaged(text.encode(), rng))
        open_and_use(tmp_path / "t.txt", rng.choice(OPTIONS), data)


@pytest.mark.usefixtures("_without_a_child")
def test_spoiled_sheets_that_are_added_to_one_another(tmp_path):
    for rng in rounds(0.5):
        table = rng.choice(TABLES)
        sheets = {name: damaged_rows(table, rng) for name in ("May", "June")}
        merges = rng.sample(["A1:B1", "A3:A5", "C2:D4"], rng.randrange(2))
        path = write_xlsx(tmp_path / "t.xlsx", table, merges, before=sheets)
        open_and_use(path, replace(rng.choice(OPTIONS), add_sheet=("June", "data")), (sheets, merges))


@pytest.mark.usefixtures("_without_a_child")
def test_damaged_parts_of_a_workbook(tmp_path):
    members = members_of(write_months(tmp_path / "months.xlsx"))
    names = [name for name in members if "sheet" in name or "workbook" in name or "Strings" in name]
    for rng in rounds(0.5):
        name = rng.choice(names)
        path = write_members(tmp_path / "t.xlsx", members | {name: (data := damaged(members[name], rng))})
        open_and_use(path, ImportOptions(add_sheet=("八月",)), (name, data))


def test_spoiled_tables_of_probabilities(tmp_path):
    stalk = [line.split(",") for line in (RESOURCES / "samples/stalk.en.csv").read_text("utf-8").splitlines()]
    shares = [["", "a", "b"], ["prior", "0.4", "60%"], ["red", "1/3", "0.9"], ["not red", "2/3", "0.1"]]
    for rng in rounds():
        rows = damaged_rows(rng.choice([BUSES, BUSES, stalk, shares]), rng)
        with done_or_refused(rows):
            document, notices = read_typed_document(write_csv(tmp_path / "t.csv", rows), "", ImportOptions())
            assert_worded(notices)
            inputs = document.state.settings.inputs()
            answers = {document.state.table[each].name: rng.choice(["sun", "5", "yes"]) for each in inputs}
            document.item = item_of(document.state.table, answers)
            use(document, tmp_path)


def test_spoiled_tables_of_costs(tmp_path):
    costs = [["", *MELON_COSTS["切开"]], *([name, *own.values()] for name, own in MELON_COSTS.items())]
    for rng in rounds():
        document = document_of(MELONS)
        state = document.state
        rows = damaged_rows(costs, rng)
        with done_or_refused(rows):
            typed, notices = read_costs(write_csv(tmp_path / "t.csv", rows), ("瓜熟", "瓜生"), Reading())
            assert_worded(notices)
            chosen = with_options(state.table, state.settings, Options(costs=typed))
            use(Document(replace(state, settings=chosen), "", item=item_of(state.table, MELON)), tmp_path)


def test_spoiled_results_and_histories_that_are_handed_back(tmp_path):
    state = open_project(FROZEN / "format-5" / "reviewed.nbdesk").state
    model = fit(state.table, state.settings)
    results = classify_sheet(model, state, state.sheet)
    request = Request("new", "old", np.arange(len(results.rows)), "", ())
    handbacks = [
        results_handback(results, sheet_verdicts(results, state), None, request, no_progress),
        history_handback(state, history_verdicts(state, model.classes), np.arange(len(state.history))),
    ]
    for rng in rounds(0.5):
        rows = damaged_rows(cells(rng.choice(handbacks).table), rng)
        with done_or_refused(rows):
            returned = read_new_rows(model, write_csv(tmp_path / "t.csv", rows), no_progress)
            document = Document(replace(state, sheet=returned), "")
            confirm_and_add_all(document, model)
            use(document, tmp_path)


def confirm_and_add_all(document, model):
    results = classify_sheet(model, document.state, document.state.sheet)
    rows = np.arange(len(results.rows))
    names = [results.proposed_class(row) or model.classes[0] for row in rows.tolist()]
    rulings = new_rulings(sheet_verdicts(results, document.state), rows, names)
    document.do("", rule_on_sheet(document.state, rulings, rows[:0]))
    verdicts = sheet_verdicts(results, document.state)
    waiting = verdicts.waiting
    document.do("", add_results(document.state, results, verdicts, waiting, results.table_rows[waiting]))


def test_damaged_mail():
    for rng in rounds(3):
        try:
            texts = [each.text for each in mails_in(damaged(ROUTING + rng.choice(list(MAILS.values())), rng))]
        except Refusal as refusal:
            assert refusal.notice.code == "not_mail"
        else:
            assert all(text.encode().decode() == text for text in texts)


@settings(max_examples=ROUNDS)
@given(st.text("0123456789.,' -+eE%¥万亿kg()/１²٣", max_size=12), st.sampled_from(".,"))
def test_any_text_is_a_finite_number_or_none(text, mark):
    number = parse_number(text, mark)
    assert number is None or math.isfinite(number.value)
    assert parse_fraction(text) is None or math.isfinite(parse_fraction(text))
    assert Reading().key(text, mark) == Reading().key(f" {text} ", mark)


@pytest.mark.parametrize("text", ["1e-400", "9" * 200, "1" + ",000" * 50])
def test_numbers_beyond_a_float_are_not_numbers(text):
    assert parse_number(text) is None
