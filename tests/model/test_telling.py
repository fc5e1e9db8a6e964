"""Which field would tell the most."""

import math

import numpy as np
import pandas as pd
import pytest
from scipy import integrate, stats
from sklearn.naive_bayes import CategoricalNB

from nbdesk.model import train
from nbdesk.model.evaluation.telling import by_information, most_telling
from tests.examples import MELONS


def test_a_category_tells_how_much_it_raises_the_posterior_of_a_row_left_out():
    frame = pd.DataFrame(MELONS[1:], columns=MELONS[0])
    codes = frame.apply(lambda column: pd.factorize(column)[0])
    priors = np.array([0.6, 0.4])

    def rise(name, row):
        rest = codes.drop(row)
        peer = CategoricalNB(alpha=1, class_prior=priors).fit(rest[[name]], rest["类别"])
        truth = codes["类别"][row]
        return math.log(peer.predict_proba(codes[[name]].loc[[row]])[0, truth] / priors[truth])

    told = [table.information(priors) for table in train(frame, "类别", smoothing=1).tables]
    assert told == pytest.approx([np.mean([rise(name, row) for row in range(10)]) for name in MELONS[0][:3]])


def test_many_rare_values_that_say_nothing_come_after_a_weak_column():
    random = np.random.default_rng(0)
    truth = random.integers(0, 2, 1000)
    weak = np.where(random.random(1000) < 0.6, truth, 1 - truth)
    frame = pd.DataFrame({"serial": random.integers(0, 300, 1000), "weak": weak, "class": truth})
    kinds = {"serial": "category", "weak": "category"}
    assert by_information(train(frame, "class", kinds=kinds)) == ["weak", "serial"]


def test_a_number_tells_about_what_its_curves_integrate_to():
    frame = pd.DataFrame({"x": [-1.0, 0, 1, 0, 2, 4], "class": list("aaabbb")})
    (table,) = train(frame, "class", kinds={"x": "number"}).tables
    curves = stats.norm(0, 1), stats.norm(2, 2)

    def density(x):
        both = sum(curve.pdf(x) for curve in curves) / 2
        return sum(curve.pdf(x) * math.log(curve.pdf(x) / both) for curve in curves) / 2

    expected, _error = integrate.quad(density, -12, 14)
    assert table.information(np.array([0.5, 0.5])) == pytest.approx(expected, rel=0.03)


def animals():
    """Feathers tell birds from the rest, and then song tells the birds apart, and bark the others."""
    kinds = [
        ["yes", "yes", "no", "lark"],
        ["yes", "no", "no", "hen"],
        ["no", "no", "yes", "dog"],
        ["no", "no", "no", "cat"],
    ]
    return train(
        pd.DataFrame(kinds * 5, columns=["feathers", "sings", "barks", "class"]), "class", smoothing=0
    )


@pytest.mark.parametrize(
    ("item", "next_field"),
    [
        ({}, "feathers"),
        ({"feathers": "yes"}, "sings"),
        ({"feathers": "no"}, "barks"),
        ({"sings": "yes"}, None),
    ],
)
def test_the_most_telling_field_depends_on_the_answers_so_far(item, next_field):
    model = animals()
    unanswered = [name for name in model.asked if name not in item]
    assert most_telling(model, model.explain(item), unanswered) == next_field


@pytest.mark.parametrize("tune", [False, True])
@pytest.mark.parametrize("kind", ["category", "number", "ranges", "text", "choices"])
def test_a_column_of_any_kind_that_goes_with_the_class_comes_before_a_weaker_one(kind, tune):
    random = np.random.default_rng(1)
    truth = random.integers(0, 2, 400)
    strong = np.where(random.random(400) < 0.9, truth, 1 - truth)
    weak = np.where(random.random(400) < 0.7, truth, 1 - truth)
    is_numeric = kind in ("number", "ranges")
    cells = strong + random.random(400) / 2 if is_numeric else np.array(["pears", "plums"])[strong]
    frame = pd.DataFrame({"weak": np.array(["u", "v"])[weak], "strong": cells, "class": truth})
    assert by_information(train(frame, "class", kinds={"strong": kind}, tune=tune))[0] == "strong"


def test_a_question_that_few_rows_answer_matters_less():
    rare = ["p", *[""] * 9, "q", *[""] * 9] * 3
    usual = [*"uuuuuuuuvv", *"uuvvvvvvvv"] * 3
    frame = pd.DataFrame({"rare": rare, "usual": usual, "class": (["a"] * 10 + ["b"] * 10) * 3})
    assert by_information(train(frame, "class", kinds={"rare": "category"}, smoothing=0)) == ["usual", "rare"]


def test_smoothing_does_not_hide_a_column_of_many_values():
    shops = [f"shop {row % 60}" for row in range(300)]
    classes = [f"c{row % 20}" for row in range(300)]
    tills = [f"till {row % 2}" for row in range(300)]
    frame = pd.DataFrame({"till": tills, "shop": shops, "class": classes})
    assert by_information(train(frame, "class", kinds={"shop": "category"}, smoothing=1)) == ["shop", "till"]
