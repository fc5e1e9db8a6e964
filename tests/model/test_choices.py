"""Several choices in one cell: each is present or not."""

from fractions import Fraction

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.naive_bayes import BernoulliNB

from nbdesk.model import train
from nbdesk.model.fitting.fit import fit, fit_labelled
from nbdesk.model.guessing.column_kind import guess_kind
from nbdesk.table import Column, Reading
from nbdesk.wording.working import line_label
from tests.examples import ORDERS, codes, frame, refusal, with_columns, write_csv

NAMES = ["tea", "cake", "soup", "jam (fig, plum)"]


def random_orders(seed, separator=";", rows=30):
    rng = np.random.default_rng(seed)
    has = rng.random((rows, len(NAMES))) < 0.5
    has[:, 0] |= ~has.any(1)
    has[0] = True
    cells = [separator.join(rng.permutation(np.array(NAMES)[row])) for row in has]
    return has, pd.DataFrame({"order": cells, "class": ["a", "b", "c", *rng.choice(list("abc"), rows - 3)]})


def test_each_choice_has_a_factor_whether_present_or_absent():
    working = train(frame(ORDERS), smoothing=0).explain({"order": "CAKE ; tea"})
    assert list(map(line_label, working.lines[1:])) == ["order has cake", "order has tea", "order lacks soup"]
    assert working.numerators == {
        "yes": Fraction(5, 8) * Fraction(3, 4) * Fraction(3, 4) * Fraction(3, 4),
        "no": Fraction(3, 8) * Fraction(1, 3) * Fraction(1, 3) * Fraction(1, 3),
    }


@given(st.integers(0, 10_000), st.sampled_from([";", "; ", ", ", "、", "|", "┋", "\n"]))
def test_it_is_bernoulli_naive_bayes(seed, separator):
    has, orders = random_orders(seed, separator)
    model = train(orders, smoothing=1)
    assert model.settings_of("order").kind == "choices"
    expected = BernoulliNB().fit(has, orders["class"]).predict_proba(has)
    assert model.classify(orders).posteriors == pytest.approx(expected)


@pytest.mark.parametrize("blank_is_value", [False, True])
@pytest.mark.parametrize("smoothing", [0, 1])
def test_a_sheet_and_the_form_agree(blank_is_value, smoothing):
    rows = [*ORDERS, ["soup;tea", "maybe"]]
    model = with_columns(train(frame(rows), smoothing=smoothing), ["order"], blank_is_value=blank_is_value)
    cells = ["", "?", "tea", "tea;tea", "Soup;TEA", "pie;cake", "pie", ";"]
    predictions = model.classify(pd.DataFrame({"order": cells}))
    for row, cell in enumerate(cells):
        working = model.explain({"order": cell})
        assert predictions.posteriors[row] == pytest.approx(list(working.posteriors.values()))
        assert codes(predictions.notices(row)) == codes(working.notices)
    assert codes(model.explain({"order": "pie;tea;soup"}).notices) == ["unseen_value"]
    assert ("zero_lacking" in codes(model.explain({"order": "tea"}).notices)) == (not smoothing)


def test_a_count_leads_to_its_rows():
    model = train(frame(ORDERS))
    has_tea, *lacks = model.explain({"order": "tea"}).lines[1:]
    behind = [model.rows.behind(model.likelihood_of(line), line.slot, 0) for line in (has_tea, *lacks)]
    assert [rows.tolist() for rows in behind] == [[0, 1, 2], [1], [0, 1, 3]]


def test_leaving_a_row_out_equals_training_without_it():
    _has, orders = random_orders(1)
    model = train(orders, smoothing=1)
    (choices,) = model.by_column["order"]
    logs = choices.left_out(model.rows.tally_of(choices), np.arange(8))
    for row in range(8):
        without = fit_labelled(model.table, model.settings, model.labels.without(np.array([row])))
        assert logs[row] == pytest.approx(
            without.tables[0].scorer(model.table).logs(slice(row, row + 1))[:, 0]
        )


@pytest.mark.parametrize(
    "cells",
    [
        ["Paris, France", "Lyon, France", "Paris, Texas", "Lyon, Texas"],
        ["under $25,000", "$25,000 to $50,000", "$50,000 to $75,000", "over $75,000"],
        ["Yes, often", "Yes, seldom", "No, never", "No"],
        ["1,5", "2,5", "1,2", "2"],
        ["good, I think", "bad, sadly", "fine; thanks", "late, cold, and dear"],
    ],
)
def test_a_comma_alone_does_not_make_choices(cells):
    assert guess_kind(Column.of("x", cells * 3), Reading()).kind != "choices"


def test_the_order_of_the_choices_does_not_depend_on_a_deleted_row():
    rows = [["order", "class"], ["tea;soup", "a"], ["cake;soup", "a"], ["tea;cake", "b"], ["soup;tea", "b"]]
    model = train(frame(rows), kinds={"order": "choices"})
    edited = fit(model.table.take(slice(1, None)), model.settings, model)
    fresh = train(frame([rows[0], *rows[2:]]), kinds={"order": "choices"})
    assert edited.values_of(edited.inputs[0]) == fresh.values_of(fresh.inputs[0]) == ["cake", "soup", "tea"]


def test_too_many_choices_are_refused():
    with refusal("too_many_choices"):
        train(
            pd.DataFrame({"x": [f"a{n};b{n}" for n in range(501)], "class": list("abc") * 167}),
            kinds={"x": "choices"},
        )


def test_commas_separate_choices_unless_one_has_a_comma_of_its_own():
    model = train(frame(ORDERS))
    assert model.explain({"order": "tea, cake"}).numerators == model.explain({"order": "tea;cake"}).numerators
    model = train(frame([[cell.replace("tea", "tea, hot") for cell in row] for row in ORDERS]))
    assert not model.explain({"order": "tea, hot;cake"}).notices


def test_numbered_choices_are_not_taken_for_decimal_commas(cli, tmp_path):
    cells = ["1,3,5", "1,5", "2", "2,5", "3,4,5", "2,4,5", "3,4"]
    path = write_csv(tmp_path / "t.csv", [["order", "class"], *zip(cells, "abababa", strict=True)])
    assert cli("read", path)["notices"] == []
