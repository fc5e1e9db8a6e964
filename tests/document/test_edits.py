from dataclasses import replace
from decimal import Decimal

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from nbdesk.document import Document, State
from nbdesk.document.edits import cells as editing
from nbdesk.document.edits import columns
from nbdesk.document.edits.basic import DeleteRows, Replace
from nbdesk.document.project.file import open_project, save_project
from nbdesk.model.fitting.fit import fit
from nbdesk.model.guessing.start import starting_settings, with_class_column
from nbdesk.model.kinds import CHOOSABLE, Kind
from nbdesk.notices import Refusal
from nbdesk.table import Column, Table
from nbdesk.table.builder import ColumnBuilder, as_bytes
from tests.examples import MELONS, PARCELS, cells, document_of, ids, item_of, rebuilt

TEXTS = ["", "box", "BOX", "keep", "other", "2.5", "13800138000", "5kg", "?", "=1+1", "中文 words here"]


def random_edit(state, random):
    table, settings = state.table, state.settings
    name, text, fresh = random.choice(table.names), random.choice(TEXTS), f"new {random.randrange(10**9)}"
    rows = np.array(sorted(random.sample(range(len(table)), min(len(table), random.randint(1, 3)))), np.intp)
    position = random.randrange(len(table.columns))
    edits = [
        lambda: editing.insert_blank_rows(random.randint(0, len(table)), 2),
        lambda: editing.paste(rows, position, [random.choices(TEXTS, k=2) for _ in range(3)]),
        lambda: columns.insert_columns(position, [fresh]),
        lambda: columns.delete_columns([name]),
        lambda: columns.rename_column(name, fresh),
        lambda: columns.move_column(name, position),
        lambda: editing.rename_value(state, name, "box", text),
        lambda: editing.replace_all(
            state, rows, table.names, editing.search_pattern("e", False, False), "\\1"
        ),
        lambda: Replace(settings=settings.with_kind(ids(table, name), random.choice(CHOOSABLE))),
        lambda: Replace(settings=settings.with_columns(ids(table, name), blank_is_value=True)),
        lambda: Replace(settings=with_class_column(table, settings, table[name].id)),
        lambda: Replace(settings=replace(settings, smoothing=Decimal("0.5"))),
    ]
    on_rows = [
        *[lambda: editing.fill(rows[:1], [name], text)] * 8,
        lambda: editing.fill_down(state, rows, [name]),
        lambda: editing.repeat_rows(state, rows),
        lambda: DeleteRows(rows),
    ]
    return random.choice(edits + on_rows if len(rows) else edits)()


def edited(document, random, steps=12):
    for _ in range(steps):
        try:
            document.do("edit", random_edit(document.state, random))
        except Refusal:
            continue
        yield document.state


def everything(state):
    return cells(state.table), state.settings, state.row_ids.tolist()


@given(st.randoms(use_true_random=False))
def test_any_edits_undone_restore_each_earlier_state_and_redone_the_last(random):
    document = document_of(PARCELS)
    history = [everything(document.state), *map(everything, edited(document, random))]
    for earlier in history[-2::-1]:
        document.undo()
        assert everything(document.state) == earlier
    assert not document.is_modified
    while document.redo_label:
        document.redo()
    assert everything(document.state) == history[-1]


@given(st.randoms(use_true_random=False))
def test_a_model_that_follows_any_edits_equals_one_trained_afresh(random):
    model = None
    for state in edited(document_of([*PARCELS, *PARCELS[1:], *PARCELS[1:]]), random):
        try:
            model = fit(state.table, state.settings, model)
        except Refusal:
            continue
        afresh = fit(rebuilt(state.table), state.settings)
        for row in range(0, len(state.table), 5):
            ours, theirs = model.explain(state.table.row(row)), afresh.explain(state.table.row(row))
            assert (ours.numerators, set(ours.leaders)) == (theirs.numerators, set(theirs.leaders))
            assert ours.log_numerators == pytest.approx(theirs.log_numerators)


@given(random=st.randoms(use_true_random=False))
def test_saving_then_opening_is_the_identity(tmp_path_factory, random):
    document, path = document_of(PARCELS), tmp_path_factory.mktemp("project") / "p.nbdesk"
    list(edited(document, random))
    item = item_of(document.state.table, {document.state.table.names[0]: "3"})
    save_project(document.state, item, path)
    opened = open_project(path)
    assert (everything(opened.state), opened.item) == (everything(document.state), item)


def test_a_pasted_block_grows_the_table_and_types_its_empty_columns():
    document = document_of(MELONS[:2])
    document.do("", editing.paste(np.array([0]), 3, [["瓜生", "1.5"], ["瓜熟", "2.5"]]))
    assert cells(document.state.table)[1:] == [[*MELONS[1][:3], "瓜生", "1.5"], ["", "", "", "瓜熟", "2.5"]]
    assert document.state.kind_of("E") is Kind.NUMBER


def test_a_word_typed_among_numbers_does_not_retype_the_column():
    document = document_of(PARCELS)
    document.do("", editing.paste(np.arange(8), 0, [["heavy"]] * 8))
    assert document.state.kind_of("weight") is Kind.NUMBER


def test_packed_numbers_come_back_packed_when_their_rows_do():
    builder, texts = ColumnBuilder(), [f"{n / 8:.3f}" for n in range(20)]
    builder.add_bytes(as_bytes(texts))
    table = Table((builder.column("x"), Column.of("class", "ab" * 10)))
    document = Document(State.of(table, starting_settings(table)), "")
    document.do("", editing.fill_down(document.state, np.array([1, 2, 3]), ["x"]))
    document.do("", DeleteRows(np.arange(3, 15)))
    assert document.state.table["x"].cells()[:4] == ["0.000", "0.125", "0.125", "1.875"]
    document.undo()
    document.undo()
    assert (document.state.table["x"].cells(), document.state.table["x"].text_counts().sum()) == (texts, 0)
