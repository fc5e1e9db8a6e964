"""Columns, classes and rows keep their identities through renames, respelling, undo and reloads."""

from dataclasses import replace
from decimal import Decimal
from fractions import Fraction

import numpy as np
import pytest

from nbdesk.document.batch.reviewing import add_entries, rule_on_history
from nbdesk.document.batch.verdicts import history_verdicts, new_rulings
from nbdesk.document.edits import cells as editing
from nbdesk.document.edits import columns
from nbdesk.document.edits.basic import Replace
from nbdesk.document.history import Record
from nbdesk.document.sources.opening import open_document
from nbdesk.model import train
from nbdesk.model.fitting.fit import fit
from nbdesk.model.overlay import Tuning
from nbdesk.model.statistics.method import TextModel
from nbdesk.model.training.options import Options, with_options
from nbdesk.reports.handback.history import history_handback
from tests.examples import MELON, MELONS, cells, document_of, item_of, loans, reload, with_choices, write_csv


def model_of(document):
    return fit(document.state.table, document.state.settings)


def choose(document, **options):
    state = document.state
    document.do("", Replace(settings=with_options(state.table, state.settings, Options(**options))))


def record(document, texts):
    model = model_of(document)
    item = item_of(model.table, texts)
    entry = Record.of(model, item, model.working_of(item), "")
    document.do("", Replace(history=(*document.state.history, entry)))


def add_entry(document, name):
    first = np.array([0])
    rulings = new_rulings(history_verdicts(document.state, []), first, [name])
    document.do("", rule_on_history(document.state, rulings))
    document.do("", add_entries(document.state, history_verdicts(document.state, []), first))


def history_table(state):
    return history_handback(state, history_verdicts(state, []), np.arange(len(state.history))).table


def test_a_class_whose_commonest_spelling_changes_keeps_its_adjustment_and_threshold():
    document = document_of([["x", "class"], *[["p", "Ham"]] * 3, ["q", "ham"], ["p", "spam"], ["q", "spam"]])
    choose(document, threshold="Ham=0.9")
    settings = document.state.settings
    tuning = Tuning({}, Decimal(0), TextModel.COUNTS, adjustments={settings.class_id("Ham"): 0.5})
    document.do("", Replace(settings=replace(settings, tuning=tuning)))
    document.do("", editing.fill(np.arange(2), ["class"], "ham"))
    working = model_of(document).explain({"x": "p"})
    assert working.numerators["ham"] == Fraction(4, 6) * Fraction(1, 2) * Fraction(3, 4)
    assert (working.chosen, working.by_threshold) == ("spam", True)


def test_an_entry_trains_its_own_columns_after_one_takes_the_name_of_another():
    document = document_of(MELONS)
    record(document, MELON)
    document.do("", columns.delete_columns(["形状"]))
    document.do("", columns.rename_column("颜色", "形状"))
    add_entry(document, "瓜熟")
    assert document.state.table.row(10) == {"瓜蒂": "脱落", "形状": "青色", "类别": "瓜熟"}
    assert [row[2:5] for row in cells(history_table(document.state))] == [
        ["瓜蒂", "形状 2", "形状"],
        [*MELON.values()],
    ]


@pytest.mark.parametrize("how", ["rename", "replace all"])
def test_the_history_and_the_priors_follow_classes_that_swap_names(how):
    document = document_of(MELONS)
    choose(document, priors={"瓜熟": "0.7", "瓜生": "0.3"})
    record(document, MELON)
    for old, new in [("瓜熟", "x"), ("瓜生", "瓜熟"), ("x", "瓜生")]:
        state = document.state
        pattern = editing.search_pattern(old, True, True)
        replaced = editing.renaming_values(
            state, editing.replace_all(state, np.arange(10), ["类别"], pattern, new)
        )
        document.do("", editing.rename_value(state, "类别", old, new) if how == "rename" else replaced)
    assert history_table(document.state).row(0)["Verdict"] == "瓜生"
    assert model_of(document).explain({}).numerators == {"瓜生": Fraction(7, 10), "瓜熟": Fraction(3, 10)}


def test_an_id_that_undo_freed_is_not_given_to_another_row():
    document = document_of(MELONS)
    document.do("", editing.insert_blank_rows(10, 1))
    first = document.state.row_ids[-1]
    document.undo()
    document.do("", editing.insert_blank_rows(10, 1))
    assert first not in document.state.row_ids


def test_rows_keep_their_ids_when_the_file_is_reordered_and_grows(melons_csv):
    document = open_document(melons_csv)
    document.do("", editing.repeat_rows(document.state, np.array([9])))
    write_csv(melons_csv, [MELONS[0], MELONS[1], *MELONS[:0:-1]])
    reload(document)
    assert document.state.row_ids.tolist() == [0, 9, 8, 7, 6, 5, 4, 3, 2, 1, 11, 10]


def test_columns_that_swapped_names_keep_their_cells_and_kinds_through_a_reload(melons_csv):
    document = open_document(melons_csv)
    choose(document, kinds={"颜色": "ignore"})
    for old, new in [("颜色", "x"), ("形状", "颜色"), ("x", "形状")]:
        document.do("", columns.rename_column(old, new))
    reload(document)
    assert document.state.table.row(0) == {"瓜蒂": "脱落", "颜色": "圆形", "形状": "深绿", "类别": "瓜熟"}
    assert list(model_of(document).by_column) == ["瓜蒂", "颜色"]


def test_a_class_keeps_its_new_name_through_a_reload_also_in_the_files_new_rows(melons_csv):
    document = open_document(melons_csv)
    choose(document, threshold="瓜生=0.01")
    document.do("", editing.rename_value(document.state, "类别", "瓜生", "生瓜"))
    record(document, MELON)
    add_entry(document, "生瓜")
    write_csv(melons_csv, [*MELONS, ["脱落", "方形", "黄色", "瓜生"]])
    assert reload(document) == []
    model = model_of(document)
    assert dict(zip(model.classes, model.class_sizes, strict=True)) == {"瓜熟": 6, "生瓜": 6}
    assert model.threshold.name == "生瓜"


def test_classes_that_merge_have_the_sum_of_their_typed_priors():
    document = document_of([["x", "class"], ["p", "a"], ["q", "b"], ["p", "c"]])
    choose(document, priors={"a": "0.1", "b": "10 %", "c": "4/5"})
    document.do("", editing.rename_value(document.state, "class", "a", "b"))
    assert model_of(document).explain({}).posteriors == {"b": 0.2, "c": 0.8}


def test_tuning_lies_over_the_users_smoothing_until_they_choose_again():
    model = train(loans(), smoothing=0, tune=True)
    assert (model.settings.smoothing, model.settings.smoothing_in_force) == (0, 1)
    assert with_choices(model, smoothing="0").settings.smoothing_in_force == 0
    assert with_choices(model, smoothing="1").settings.plain().smoothing == 1
