import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.naive_bayes import CategoricalNB, GaussianNB

from nbdesk.document.edits.cells import fill
from nbdesk.model import train
from nbdesk.model.fitting.fit import fit
from tests.examples import document_of, frame

NAMES = ["c", "n", "r", "class"]
KINDS = {"c": "category", "n": "number", "r": "ranges"}
words, numbers = (
    st.sampled_from(["x", "X", "y", "z", ""]),
    st.sampled_from(["1", "2.5", "2.50", "7", "-3", "", "?"]),
)
row = st.tuples(words, numbers, numbers, st.sampled_from(["a", "b", "c", ""])).map(list)
tables = st.lists(row, max_size=12).map(lambda rows: [["x", "1", "1", "a"], ["y", "7", "7", "b"], *rows])


@given(tables, st.sampled_from([0, 0.5, 1]))
def test_a_batch_agrees_with_the_form_and_posteriors_sum_to_one(rows, smoothing):
    table = frame([NAMES, *rows])
    model = train(table, kinds=KINDS, smoothing=smoothing)
    items = pd.concat([table, frame([NAMES, ["new", "word", "99", ""], ["", "", "", ""]])], ignore_index=True)
    batch = model.classify(items)
    for number, item in items.iterrows():
        working = model.explain(item)
        assert (batch.status(number), batch.chosen(number)) == (working.status, working.chosen)
        assert batch.notices(number) + model.cautions == working.notices
        if working.posteriors:
            assert sum(working.posteriors.values()) == pytest.approx(1)
            assert batch.posteriors[number] == pytest.approx(list(working.posteriors.values()))


@given(tables, row, st.randoms())
def test_the_order_of_rows_and_columns_does_not_matter(rows, item, random):
    shuffled = frame([NAMES, *random.sample(rows, len(rows))])[random.sample(NAMES, 4)]
    first, second = (
        train(table, kinds=KINDS, smoothing=1).explain(dict(zip(NAMES, item, strict=True)))
        for table in (frame([NAMES, *rows]), shuffled)
    )
    assert (first.numerators, set(first.leaders)) == (second.numerators, set(second.leaders))
    assert first.log_numerators == pytest.approx(second.log_numerators)


def test_a_huge_typo_leaves_no_trace_once_it_is_corrected():
    rng = np.random.default_rng(0)
    document = document_of(
        [["n", "class"], *([f"{x:.6f}", "ab"[i % 2]] for i, x in enumerate(rng.normal(size=70_000)))]
    )
    original = model = fit(document.state.table, document.state.settings)
    document.do("", fill(np.array([40_000]), ["n"], "13800138000"))
    model = fit(document.state.table, document.state.settings, model)
    assert model.explain({"n": 1}).log_numerators["a"] < -15
    document.undo()
    model = fit(document.state.table, document.state.settings, model)
    assert model.explain({"n": 1}).log_numerators == original.explain({"n": 1}).log_numerators


def test_categories_agree_with_scikit_learn():
    rng = np.random.default_rng(1)
    x, y = rng.integers(0, 5, (400, 6)), rng.integers(0, 4, 400)
    table = pd.DataFrame(x).assign(label=y)
    ours = train(table, smoothing=0.5).classify(table).posteriors
    np.testing.assert_allclose(ours, CategoricalNB(alpha=0.5).fit(x, y).predict_proba(x))


def test_numbers_agree_with_scikit_learn_given_n_minus_1():
    rng = np.random.default_rng(2)
    y = rng.integers(0, 3, 9000)
    x = (rng.normal(size=(9000, 4)) + y[:, None]).round(6)
    peer = GaussianNB(var_smoothing=0).fit(x, y)
    peer.var_ *= (peer.class_count_ / (peer.class_count_ - 1))[:, None]
    table = pd.DataFrame(x).assign(label=y)
    np.testing.assert_allclose(train(table).classify(table).posteriors, peer.predict_proba(x))
