"""A model without its rows."""

from dataclasses import replace
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest

from nbdesk.model import train
from nbdesk.model.evaluation.cross_validation import cross_validate
from nbdesk.model.fitting.fit import fit
from nbdesk.model.handover.revealed import Sort, revealed_by
from nbdesk.model.handover.stripping import handed_over, without_rows
from nbdesk.model.tuning.exponents import learn_exponents
from nbdesk.notices import no_progress
from tests.examples import (
    MELON,
    MELON_COSTS,
    MELONS,
    applicants,
    codes,
    frame,
    loans,
    messages,
    refusal,
    scored,
    tuned_applicants,
    with_choices,
    with_columns,
)


def stripped(model, least_rows=1):
    return fit(model.table.take(slice(0)), handed_over(model, (), least_rows))


def with_exponents():
    plain = train(loans(), "class")
    tuning = learn_exponents(plain.table, plain.settings, plain.labels, no_progress)
    assert tuning.joins
    return fit(plain.table, replace(plain.settings, tuning=tuning))


def with_pair_of_ranges():
    """Two rows have a `left` that no other has."""
    rows = loans().assign(left=lambda rows: np.where(rows.index < 2, "odd", rows["left"]))
    model = scored(
        rows.assign(**{"class": np.where((rows["size"] > 2) ^ (rows["left"] == "1"), "bad", "good")})
    )
    assert "left & size" in [each.name for each in model.tables]
    return model


def weighed():
    return train(applicants().assign(n=np.arange(800) % 4), "class", kinds={"n": "count"})


MODELS = {
    "plain": lambda: train(applicants()),
    "ranges": lambda: train(applicants(), kinds={"income": "ranges"}, m_estimate=2, variance="n"),
    "blanks": lambda: with_columns(train(applicants()), ["income", "referee", "papers"], blank_is_value=True),
    "priors": lambda: train(applicants(), priors={"refused": "1/3", "granted": "2/3"}),
    "threshold": lambda: with_choices(train(applicants()), threshold="granted=0.2"),
    "counts": weighed,
    "scorecard": tuned_applicants,
    "three classes": lambda: tuned_applicants(("low", "middle", "high")),
    "pairs of ranges": with_pair_of_ranges,
    "exponents": with_exponents,
    "words": lambda: train(messages(), stop_words="the", phrases="call now", min_count=2),
    "present": lambda: train(messages(), text_model="present"),
    "bernoulli": lambda: train(messages(), text_model="bernoulli"),
    "terms": lambda: scored(messages(), stop_words="the"),
}


def new_rows(model):
    if "message" in model.attributes:
        return messages(60, seed=1)
    return loans(60, seed=1) if "left" in model.attributes else applicants(60, seed=1)


@pytest.mark.parametrize("name", MODELS)
def test_it_answers_as_the_model_with_rows_does(name):
    model = MODELS[name]()
    bare = stripped(model)
    rows = new_rows(model).drop(columns="class")
    assert bare.rows is None
    then, now = model.classify(rows), bare.classify(rows)
    assert now.posteriors == pytest.approx(then.posteriors, rel=1e-12)
    assert now.class_indices.tolist() == then.class_indices.tolist()
    for item in rows.head(8).to_dict("records"):
        then, now = model.explain(item), bare.explain(item)
        assert [(each.column, each.value) for each in now.lines] == [(e.column, e.value) for e in then.lines]
        assert now.log_numerators == pytest.approx(then.log_numerators, rel=1e-12)
        assert codes(now.notices) == [code for code in codes(then.notices) if "labelled" not in code]


def test_the_melon_keeps_its_fractions_and_its_costs():
    working = stripped(train(frame(MELONS), costs=MELON_COSTS)).explain(MELON)
    assert working.numerators == {"瓜熟": Fraction(4, 45), "瓜生": Fraction(1, 160)}
    assert working.expected_costs == train(frame(MELONS), costs=MELON_COSTS).explain(MELON).expected_costs


def test_a_class_without_spread_keeps_its_curve():
    model = train(
        pd.DataFrame({"x": [5.5, 5.5, 1.5, 2.5, 9.5], "class": list("aabbb")}), kinds={"x": "number"}
    )
    assert stripped(model).explain({"x": 5}).log_numerators == model.explain({"x": 5}).log_numerators


def test_what_needs_rows_is_refused_by_cause():
    with refusal("classifier_has_no_rows"):
        cross_validate(stripped(train(frame(MELONS))))


def test_the_order_of_values_and_words_does_not_spell_out_the_first_row():
    rows = pd.DataFrame(
        {"who": ["zoe", "al", "max"], "said": ["we two agree", "no", "ok"], "class": list("aab")}
    )
    saved = stripped(train(rows, "class", kinds={"who": "category", "said": "text"})).settings.statistics
    (who,), (said,) = saved.by_column.values()
    assert who.values.labels(np.arange(1, 4)) == ["al", "max", "zoe"]
    assert said.vocabulary.words == ["agree", "no", "ok", "two", "we"]


def clinic():
    """One patient has a job, a word and a weight that nobody else has."""
    rows = pd.DataFrame(
        {
            "job": ["clerk", "nurse"] * 6,
            "note": ["dry cough", "sore knee"] * 6,
            "kg": [52, 61.5, 52, 64.5, 52, 66.5, 52, 68.5, 52, 70.5, 55.5, 72.5],
            "class": ["lung", "bone"] * 6,
        }
    )
    rows.loc[11] = ["bishop", "gout gout gout gout gout knee", 173.4, "bone"]
    return train(rows, "class", kinds={"job": "category", "note": "text", "kg": "number"}, smoothing=1)


def test_it_lists_what_it_reveals_by_rows_the_rarest_first():
    revealed = revealed_by(clinic())
    assert list(zip(revealed.labels, revealed.rows.tolist(), strict=True)) == [
        *[("bishop", 1), ("gout", 1), ("173.4", 1)],
        *[("nurse", 5), ("sore", 5), ("52", 5)],
        *[("clerk", 6), ("cough", 6), ("dry", 6), ("knee", 6)],
    ]
    assert [each.args for each in revealed.notices] == [
        {"values": 3, "words": 5, "word_pairs": 0, "extremes": 2},
        {"count": 3, "least": 5},
    ]
    assert codes(revealed.without_rare().notices) == ["classifier_reveals"]


def test_a_tuned_text_reveals_pairs_of_words():
    revealed = revealed_by(scored(messages()))
    assert revealed.sorts[revealed.labels.index("call now")] is Sort.WORD_PAIR


def test_what_is_rare_is_left_out_and_an_extreme_is_rounded_outwards():
    bare = stripped(clinic(), least_rows=5)
    working = bare.explain({"job": "bishop", "note": "gout"})
    assert codes(working.notices) == ["unseen_value", "no_known_word", "tie", "prior_only"]
    assert bare.by_column["kg"][0].extremes == (52, 200)
    assert bare.explain({"job": "nurse"}).numerators["bone"] == Fraction(1, 2) * Fraction(5 + 1, 5 + 2)


def test_leaving_out_is_judged_fold_by_fold():
    """Each name is in four rows, and is all that tells the class."""
    rows = pd.DataFrame({"name": [f"n{row // 4}" for row in range(200)], "class": list("aaaabbbb") * 25})
    model = train(rows, "class", kinds={"name": "category"}, smoothing=1)
    assert cross_validate(model).accuracy > 0.95
    assert cross_validate(model, reduce=lambda each: without_rows(each, 5)).accuracy < 0.55


def test_a_rare_value_leaves_the_pairs_and_the_tuning_too():
    whole = with_pair_of_ranges()
    bare = stripped(whole, least_rows=5)
    assert ("'odd'" in repr(whole.settings.tuning), "'odd'" in repr(bare.settings.tuning)) == (True, False)
    item = {"left": "1", "size": 3}
    assert bare.explain(item).lines[-1].column == "left & size"
    assert bare.explain(item).posteriors == pytest.approx(whole.explain(item).posteriors, abs=0.001)


@pytest.mark.parametrize("least_rows", [1, 5])
@pytest.mark.parametrize("is_level", [False, True])
def test_a_slope_keeps_its_points_but_not_an_end_that_is_rare_or_deleted(least_rows, is_level):
    rows = applicants()
    rows.loc[0, "income"] = "7.31"
    whole = scored(rows)
    tuning = whole.settings.tuning
    income, *others = tuning.scorecard.entries
    assert income.slope.least == 7.31
    if is_level:
        income = replace(income, slope=replace(income.slope, origin=7.31, per_unit=(0.0, 0.0)))
    tuning = replace(tuning, scorecard=replace(tuning.scorecard, entries=(income, *others)))
    first_row = 1 if least_rows == 1 else 0
    whole = fit(whole.table.take(slice(first_row, None)), replace(whole.settings, tuning=tuning))
    bare = stripped(whole, least_rows)
    assert "7.31" not in repr(bare.settings.scorecard.entries[0].slope)
    for item in ({"income": 8}, {"income": 50}, {"income": None}):
        assert bare.explain(item).posteriors == pytest.approx(whole.explain(item).posteriors, rel=1e-12)
