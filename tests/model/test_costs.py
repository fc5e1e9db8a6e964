"""The decision of least expected cost. Expected values are worked out with a pencil."""

from dataclasses import replace
from fractions import Fraction
from itertools import product

import pandas as pd
import pytest

from nbdesk.document.edits.basic import Replace
from nbdesk.document.edits.cells import rename_value
from nbdesk.model import train
from nbdesk.model.fitting.fit import fit
from tests.examples import (
    MELON,
    MELON_COSTS,
    MELONS,
    codes,
    crates,
    document_of,
    frame,
    loans,
    refusal,
    with_choices,
)


def melons(costs=MELON_COSTS):
    return train(frame(MELONS), costs=costs)


def test_a_decision_that_is_no_class_can_be_the_cheapest():
    working = melons().explain(MELON)
    # The posteriors are 128/137 and 9/137.
    assert working.expected_costs == pytest.approx({"瓜熟": 30 * 9 / 137, "瓜生": 4 * 128 / 137, "切开": 1.5})
    assert (working.status, working.chosen, codes(working.notices)) == ("chosen", "切开", ["costs_decided"])


def test_costs_that_agree_with_the_numerators_need_no_notice():
    working = melons({"瓜熟": {"瓜生": 2}, "瓜生": {"瓜熟": 1}}).explain(MELON)
    assert (working.chosen, working.notices) == ("瓜熟", ())


@pytest.mark.parametrize(
    ("cost", "chosen"), [("128", None), ("128.000000000001", "瓜生"), ("127.999999999999", "瓜熟")]
)
def test_fractions_settle_what_is_too_close_for_floats(cost, chosen):
    model = melons({"瓜熟": {"瓜生": cost}, "瓜生": {"瓜熟": 9}})
    assert model.explain(MELON).chosen == model.classify(pd.DataFrame([MELON])).chosen(0) == chosen


def test_a_tie_of_costs_is_not_called_one_of_numerators():
    working = melons({"瓜熟": {"瓜生": 128}, "瓜生": {"瓜熟": 9}}).explain(MELON)
    assert (working.status, codes(working.notices)) == ("tie", ["equal_costs"])


def test_gains_are_negative_costs():
    model = melons({"buy": {"瓜熟": -1, "瓜生": 20}, "leave": {"瓜熟": 0, "瓜生": 0}})
    working = model.explain(MELON)
    assert working.expected_costs["buy"] == pytest.approx((180 - 128) / 137)
    assert (working.chosen, codes(working.notices)) == ("leave", ["costs_decided", "never_chosen"])


def test_a_sheet_decides_as_the_form_does_for_three_classes():
    costs = {said: {true: 3 * abs(ord(said) - ord(true)) for true in "ABC"} for said in "ABC"}
    model = train(frame(crates(0, 90)), costs=costs | {"ask": dict.fromkeys("ABC", 0.4)})
    items = pd.DataFrame(product(range(68, 104), ["smooth", "dull", "spotted"]), columns=["size", "skin"])
    sheet = model.classify(items)
    workings = [model.explain(item) for item in items.to_dict("records")]
    assert [sheet.chosen(row) for row in range(len(items))] == [each.chosen for each in workings]
    assert {each.chosen for each in workings} == {"A", "B", "C", "ask"}
    assert sheet.expected_costs(7) == pytest.approx(workings[7].expected_costs)


def test_where_every_numerator_is_zero_the_costs_decide_nothing():
    table = pd.DataFrame({"x": list("aabb"), "y": list("ppqq"), "class": list("uuvv")})
    model = train(table, smoothing=0, costs={"u": {"v": 1}, "v": {"u": 5}})
    item = {"x": "a", "y": "q"}
    assert (model.explain(item).status, model.explain(item).expected_costs) == ("all_zero", None)
    assert model.classify(pd.DataFrame([item])).status(0) == "all_zero"


def test_two_costs_are_a_threshold():
    table = loans(200)
    by_costs = train(table, costs={"bad": {"good": 1}, "good": {"bad": 4}})
    by_threshold = with_choices(train(table), threshold="bad=0.2")
    assert by_costs.costs.as_threshold(by_costs.classes.index("bad")).least == Fraction(1, 5)
    assert by_costs.classify(table).to_frame().chosen.equals(by_threshold.classify(table).to_frame().chosen)


def test_a_threshold_overrules_the_costs():
    working = with_choices(melons(), threshold="瓜熟=0.9").explain(MELON)
    assert (working.chosen, working.expected_costs) == ("瓜熟", None)


@pytest.mark.parametrize("typed", ["¥1,200", "1200元", "１２００", "2400/2", "0.12万"])
def test_a_cost_is_read_as_people_type_it(typed):
    model = melons({"瓜熟": {"瓜生": typed}, "瓜生": {"瓜熟": typed}})
    assert model.explain(MELON).expected_costs["瓜熟"] == pytest.approx(1200 * 9 / 137)


@pytest.mark.parametrize(
    ("costs", "code"),
    [
        ({"瓜熟": {"瓜生": "dear"}, "瓜生": {"瓜熟": 1}}, "bad_cost"),
        ({"瓜熟": {"瓜生": float("nan")}, "瓜生": {"瓜熟": 1}}, "bad_cost"),
        ({"瓜熟": {"瓜生": 1}, "瓜生": {"瓜熟": 1}, "ask": {"瓜熟": 1}}, "bad_cost"),
        ({"瓜熟": {"瓜生": "5k"}, "瓜生": {"瓜熟": 100}}, "costs_in_two_units"),
        ({"瓜熟": {"瓜生": "$5"}, "瓜生": {"瓜熟": "€5"}}, "costs_in_two_units"),
        ({"瓜熟": {"生": 1}, "瓜生": {"瓜熟": 1}}, "costs_lack_class"),
        ({"瓜熟": {"瓜生": 1, "ask": 1}, "瓜生": {"瓜熟": 1, "ask": 1}}, "costs_of_no_class"),
        ({"瓜熟": {"瓜生": 1, "瓜熟": 0}}, "decisions_out_of_range"),
        ({"瓜熟": {"瓜生": 1}, " ": {"瓜熟": 1, "瓜生": 1}}, "bad_decision"),
        ({"瓜熟": {"瓜生": 0}, "瓜生": {"瓜熟": 0}}, "costs_decide_nothing"),
        ({"瓜熟": 3}, "wrong_type"),
    ],
)
def test_costs_that_cannot_be_meant_are_refused_by_cause(costs, code):
    with refusal(code):
        melons(costs)


def renamed(rows, costs, column, old, new):
    document = document_of(rows)
    typed = replace(document.state.settings, costs=train(frame(rows), costs=costs).settings.costs)
    document.do("", Replace(settings=typed))
    document.do("", rename_value(document.state, column, old, new))
    return fit(document.state.table, document.state.settings)


def test_costs_follow_a_renamed_class():
    model = renamed(MELONS, MELON_COSTS, "类别", "瓜生", "生瓜")
    assert model.explain(MELON).expected_costs["生瓜"] == pytest.approx(4 * 128 / 137)


def test_a_merged_class_has_the_costs_of_the_one_that_kept_its_name():
    costs = {"A": {"B": 1, "C": 2}, "B": {"A": 3, "C": 4}, "C": {"A": 5, "B": 6}}
    rule = renamed(crates(0, 30), costs, "grade", "B", "C").costs
    assert (rule.names, rule.amounts) == (("A", "C"), ((0, 2), (5, 0)))


def test_a_new_class_puts_the_costs_out_of_force_and_says_so():
    grown = train(frame([*MELONS, ["脱落", "圆形", "青色", "瓜烂"]]))
    working = fit(grown.table, replace(grown.settings, costs=melons().settings.costs)).explain(MELON)
    assert (working.expected_costs, "costs_unused" in codes(working.notices)) == (None, True)


@pytest.mark.parametrize(("dear", "cheap"), [("$10,000", "20"), ("1万", "20元")])
def test_a_bare_cost_is_in_the_currency_of_the_others(dear, cheap):
    model = melons({"瓜熟": {"瓜生": dear}, "瓜生": {"瓜熟": cheap}})
    assert model.explain(MELON).expected_costs == pytest.approx({"瓜熟": 90_000 / 137, "瓜生": 2560 / 137})


@pytest.mark.parametrize(("sign", "expected"), [(1, ["costs_reward_mistakes"]), (-1, [])])
@pytest.mark.parametrize("profits", [(10, 0, 0, 10), (90, -10, 0, 0), (10, 0, 0, 0)])
def test_profits_typed_as_costs_are_questioned(profits, sign, expected):
    a, b, c, d = (sign * each for each in profits)
    assert (
        codes(melons({"瓜熟": {"瓜熟": a, "瓜生": b}, "瓜生": {"瓜熟": c, "瓜生": d}}).cautions) == expected
    )
