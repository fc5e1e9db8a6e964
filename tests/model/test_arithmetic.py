"""Every expected value here was worked with a pencil."""

import math
from fractions import Fraction as F
from statistics import NormalDist

import pandas as pd
import pytest

from nbdesk.model import Status, train
from nbdesk.wording.working import line_label
from tests.examples import MELON, MELONS, PARCELS, codes, frame, refusal, with_columns


def test_the_melon_is_ripe_by_4_45_to_1_160():
    working = train(frame(MELONS), "类别").explain(MELON)
    assert working.numerators == {"瓜熟": F(4, 45), "瓜生": F(1, 160)}
    assert (working.chosen, working.total, working.notices) == ("瓜熟", F(137, 1440), ())
    assert working.posteriors["瓜熟"] == 128 / 137


@pytest.mark.parametrize(
    ("options", "ripe"),
    [
        ({"smoothing": 1}, F(6, 10) * F(5, 8) * F(5, 8) * F(3, 9)),
        ({"smoothing": 1, "smooth_prior": True}, F(7, 12) * F(5, 8) * F(5, 8) * F(3, 9)),
        ({"smoothing": 0.1}, F(6, 10) * F(41, 62) * F(41, 62) * F(21, 63)),
        ({"priors": {"瓜熟": "30 %", "瓜生": "7/10"}}, F(3, 10) * F(4, 27)),
        ({"priors": {"瓜熟": 1, "瓜生": 1}, "smoothing": 1, "smooth_prior": True}, F(1, 2) * F(25, 192)),
    ],
)
def test_smoothing_and_priors_are_exact(options, ripe):
    assert train(frame(MELONS), **options).explain(MELON).numerators["瓜熟"] == ripe


def test_typed_priors_say_when_they_are_normalised_or_incomplete():
    assert codes(train(frame(MELONS), priors={"瓜熟": 3, "瓜生": 1}).notices) == ["priors_normalised"]
    assert codes(train(frame(MELONS), priors={"瓜熟": 1}).notices) == ["priors_incomplete"]


def test_a_missing_cell_leaves_only_its_own_column():
    rows = [
        ["a", "b", "class"],
        ["x", "p", "1"],
        ["?", "p", "1"],
        ["y", "q", "1"],
        ["x", "q", "2"],
        ["y", "p", "2"],
        ["x", "p", ""],
    ]
    model = train(frame(rows), smoothing=0)
    assert model.explain({"a": "x", "b": "p"}).numerators["1"] == F(3, 5) * F(1, 2) * F(2, 3)
    assert codes(model.notices) == ["rows_without_class"]


def test_a_value_seen_only_in_rows_without_a_class_is_unseen_and_not_counted_in_s():
    model = train(frame([*MELONS, ["脱落", "圆形", "黄色", ""]]), smoothing=1)
    assert codes(model.explain({"颜色": "黄色"}).notices) == ["unseen_value", "prior_only"]
    assert model.explain({"颜色": "青色"}).numerators["瓜熟"] == F(6, 10) * F(3, 9)


def test_a_tie_and_all_zeros_choose_no_class():
    tie = train(frame(MELONS)).explain({"颜色": "浅绿"})
    assert (tie.status, tie.chosen, codes(tie.notices)) == (Status.TIE, None, ["tie"])
    model = train(frame([["a", "b", "class"], ["x", "p", "1"], ["y", "q", "2"]]), smoothing=0)
    zero = model.explain({"a": "x", "b": "q"})
    assert (zero.status, zero.chosen, zero.posteriors) == (Status.ALL_ZERO, None, None)
    assert codes(zero.notices) == ["zero_count", "zero_count", "all_zero"]


def test_a_lead_too_small_for_floats_still_decides_in_the_form_and_in_a_batch():
    priors = {"瓜熟": "0.5", "瓜生": "0.50000000000000000001"}
    model = train(frame([MELONS[0], *[["脱落", "圆形", "青色", name] for name in priors]]), priors=priors)
    assert model.explain(MELON).chosen == model.classify(pd.DataFrame([MELON])).chosen(0) == "瓜生"


def test_a_number_is_a_normal_density_with_n_minus_1():
    working = train(frame(PARCELS)).explain({"weight": 3})
    keep = NormalDist.from_samples([1.5, 2.5, 3.5, 2.25])
    assert working.log_numerators["keep"] == pytest.approx(math.log(keep.pdf(3) / 2))
    assert working.numerators["keep"] is None


def test_a_class_without_spread_borrows_the_smallest_gap():
    rows = [["x", "class"], ["0.1", "a"], ["0.1", "a"], ["0.1", "a"], ["0.6", "b"], ["2.6", "b"]]
    model = train(frame(rows))
    density = NormalDist(0.1, 0.5 / math.sqrt(12)).pdf(0.2)
    assert model.explain({"x": 0.2}).log_numerators["a"] == pytest.approx(math.log(0.6 * density))
    assert codes(model.notices) == ["no_spread"]


@pytest.mark.parametrize(
    ("cells", "kind", "code"),
    [
        (["2.5"] * 4, "number", "constant_column"),
        (["1.5", "2.5", "", ""], "number", "class_without_values"),
        (["p", "q", "", ""], "category", "class_without_values"),
    ],
)
def test_a_column_that_cannot_speak_for_every_class_adds_no_factor(cells, kind, code):
    model = train(pd.DataFrame({"x": cells, "class": list("aabb")}), kinds={"x": kind}, smoothing=0)
    assert model.explain({"x": cells[0]}).numerators == {"a": F(1, 2), "b": F(1, 2)}
    assert codes(model.notices) == [code]


@pytest.mark.parametrize(
    ("numbers", "cuts", "labels"),
    [
        ([0, 1, 2, 5, 9, 12], (0.5, 1.5, 5.0), ["≤ 0", "1", "2–5", "≥ 6"]),
        ([-9, -4, -2, 0, 3, 4], (-4.5, -1.5), ["≤ -5", "-4 … -2", "≥ -1"]),
        ([0, 1, 2.5, 5, 9, 12], (0.5, 1.5), ["(−∞, 0.5]", "(0.5, 1.5]", "(1.5, ∞)"]),
    ],
)
def test_a_range_of_whole_numbers_is_named_by_the_numbers_in_it(numbers, cuts, labels):
    model = train(pd.DataFrame({"x": numbers, "class": list("ababab")}), kinds={"x": "ranges"})
    (table,) = with_columns(model, ["x"], cuts=cuts).tables
    assert [table.table_row(slot).label for slot in table.slots] == labels


def test_ranges_are_closed_on_the_right_and_unbounded_at_the_ends():
    model = train(
        pd.DataFrame({"x": range(10, 110, 10), "class": list("aaaaabbbbb")}),
        kinds={"x": "ranges"},
        smoothing=0,
    )
    lines = [model.explain({"x": x}).lines[1] for x in (-1e9, 20, 20.01, 1e9)]
    assert [line.value for line in lines] == ["(−∞, 20]", "(−∞, 20]", "(20, 40]", "(80, ∞)"]
    assert list(map(line_label, lines)) == ["x ≤ 20", "x ≤ 20", "x = (20, 40]", "x ≥ 81"]
    typed = with_columns(model, ["x"], cuts=(30.0,))
    assert typed.explain({"x": 31}).numerators == {"a": F(1, 2) * F(2, 5), "b": F(1, 2)}


def test_1500_columns_do_not_underflow():
    table = pd.DataFrame({f"c{i}": list("xyyxxy") for i in range(1500)} | {"class": list("aaabbb")})
    model, item = train(table), {f"c{i}": "x" for i in range(1500)}
    working = model.explain(item)
    assert working.log_numerators["a"] == pytest.approx(math.log(0.5) + 1500 * math.log(1 / 3))
    assert (working.chosen, working.numerators["a"], working.is_certain("b")) == ("b", None, False)
    assert model.classify(table).chosen(0) == "b"


def test_an_absurd_value_still_gets_a_verdict_and_a_notice():
    working = train(frame(PARCELS)).explain({"weight": "9e99"})
    assert (working.chosen, codes(working.notices)) == ("return", ["outside_range"])


def test_a_mistyped_training_value_is_pointed_out():
    rows = [line[:] for line in PARCELS]
    rows[2][1] = "1350000"
    (notice,) = train(frame(rows)).notices
    assert (notice.code, notice.args) == ("extreme_value", {"column": "price", "row": 1, "value": "1350000"})


@pytest.mark.parametrize(("kind", "filled"), [("category", ["crack", "dent"]), ("number", ["1.5", "2.5"])])
def test_blanks_that_track_the_class_are_noticed_and_can_be_counted(kind, filled):
    table = pd.DataFrame({"defect": [""] * 30 + filled * 2, "class": ["pass"] * 30 + ["reject"] * 4})
    model, item = train(table, kinds={"defect": kind}, smoothing=1), {"defect": filled[0]}
    assert model.explain(item).chosen == "pass"
    assert "blanks_track_class" in codes(model.explain(item).notices)
    counted = with_columns(model, ["defect"], blank_is_value=True)
    assert (counted.explain(item).chosen, counted.explain({}).chosen, counted.cautions) == (
        "reject",
        "pass",
        (),
    )


def test_a_typed_percentage_is_a_share_where_the_column_holds_shares():
    model = train(pd.DataFrame({"rate": [0.1, 0.12, 0.5, 0.55], "class": list("aabb")}))
    assert model.explain({"rate": "11 %"}).log_numerators == pytest.approx(
        model.explain({"rate": 0.11}).log_numerators
    )


@pytest.mark.parametrize(("rows", "code"), [(MELONS[:1], "no_rows"), (MELONS[:4], "one_class")])
def test_a_table_that_cannot_be_trained_on_says_what_it_needs(rows, code):
    with refusal(code):
        train(frame(rows), "类别")
