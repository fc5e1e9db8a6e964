"""A frequency table is the table with its rows repeated."""

import numpy as np
import pandas as pd
import pytest

from nbdesk.document.edits.cells import append_item, fill
from nbdesk.model import train
from nbdesk.model.evaluation.check import check
from nbdesk.model.evaluation.cross_validation import cross_validate
from nbdesk.model.evaluation.judging import folds_of
from nbdesk.model.fitting.fit import fit
from tests.examples import cells, codes, document_of, frame, item_of, refusal, write_csv

TALLY = [
    ["coat", "ears", "kind", "count"],
    ["long", "up", "cat", "30"],
    ["long", "up", "dog", "4"],
    ["long", "down", "cat", "1"],
    ["long", "down", "dog", "25"],
    ["short", "up", "cat", "50"],
    ["short", "up", "dog", "20"],
    ["short", "down", "cat", "0"],
    ["short", "down", "dog", "45"],
]
KINDS = {"colour": "category", "size": "number", "age": "ranges", "note": "text", "extras": "choices"}


def repeated(table):
    return table.loc[table.index.repeat(table["count"].astype(int))].drop(columns="count")


def random_tally(seed, rows=16, most=6):
    rng = np.random.default_rng(seed)
    return pd.DataFrame(
        {
            "colour": rng.choice(["red", "green", "blue", ""], rows),
            "size": np.where(rng.random(rows) < 0.1, np.nan, rng.normal(5, 2, rows).round(1)),
            "age": rng.integers(1, 60, rows),
            "note": [" ".join(rng.choice(["ripe", "soft", "sour", "firm"], 3)) for _ in range(rows)],
            "extras": rng.choice(["leaf", "leaf;stalk", "stalk;bag", ""], rows),
            "count": [3, 2, *rng.integers(0, most, rows - 2)],
            "class": ["a", "b", *rng.choice(["a", "b"], rows - 2)],
        }
    )


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("text_model", ["counts", "present", "bernoulli"])
def test_every_kind_of_column_counts_as_with_the_rows_repeated(seed, text_model):
    tally = random_tally(seed)
    counted = train(tally, "class", kinds=KINDS | {"count": "count"}, smoothing=1, text_model=text_model)
    expanded = train(repeated(tally), "class", kinds=KINDS, smoothing=1, text_model=text_model)
    assert counted.by_column["age"][0].cuts == expanded.by_column["age"][0].cuts
    for item in tally.drop(columns=["count", "class"]).head(6).to_dict("records"):
        assert counted.explain(item).log_numerators == pytest.approx(expanded.explain(item).log_numerators)


@pytest.mark.parametrize("seed", range(3))
def test_leaving_one_case_out_gives_the_figures_of_the_repeated_rows(seed):
    tally = random_tally(seed)
    counted = cross_validate(train(tally, "class", kinds=KINDS | {"count": "count"}, smoothing=1))
    expanded = cross_validate(train(repeated(tally), "class", kinds=KINDS, smoothing=1))
    assert (len(counted), counted.confusion.tolist()) == (len(expanded), expanded.confusion.tolist())
    assert counted.held_out.log_loss == pytest.approx(expanded.held_out.log_loss)
    assert np.array(counted.held_out.calibration) == pytest.approx(np.array(expanded.held_out.calibration))


def test_folds_deal_out_a_billion_cases_without_expanding_them():
    table = frame(TALLY).assign(count=lambda table: table["count"].astype(int) * 10_000_001)
    model = train(table)
    folds = folds_of(model.labels, 10)
    dealt = sum(np.bincount(fold.rows, fold.cases, len(table)) for fold in folds)
    assert dealt.tolist() == table["count"].tolist()
    assert np.ptp([fold.cases.sum() for fold in folds]) <= 1
    found = check(model)
    assert (len(found.outcome), codes(found.warnings)) == (table["count"].sum(), [])
    assert found.outcome.accuracy == pytest.approx(150 / 175)
    assert found.columns[0].alone == pytest.approx(150 / 175)
    assert found.outcome.rows_in(1, 0).tolist() == [1, 5]
    assert sorted(found.outcome.held_out.rows[found.outcome.held_out.doubted(10)]) == [1, 2, 5]


def test_tuning_learns_from_the_cases():
    rows = [[a, b, a ^ b ^ wrong, 4 if wrong else 60] for a in (0, 1) for b in (0, 1) for wrong in (0, 1)]
    model = train(frame([["a", "b", "class", "freq"], *rows]), tune=True)
    assert model.explain({"a": 1, "b": 0}).posteriors["1"] > 0.9


def test_it_is_guessed_with_a_notice_and_its_item_is_passed_over(cli, tmp_path):
    path = write_csv(tmp_path / "pets.csv", TALLY)
    answer = cli("classify", path, "--item", "coat=long", "--item", "count=3")
    assert [each["numerator"] for each in answer["classes"]] == ["31/175", "29/175"]
    assert codes(answer["notices"]) == ["unused_item", "count_guessed"]
    assert cli("export", path, "-o", tmp_path / "pets.nbdesk")
    assert cli("read", tmp_path / "pets.nbdesk")["columns"][-1]["kind"] == "count"


@pytest.mark.parametrize(
    "rows",
    [
        [[*row[:3], "legs" if row is TALLY[0] else row[3]] for row in TALLY],
        [*TALLY, ["long", "up", "cat", "7"]],
        [*TALLY[:-1], ["short", "down", "dog", "4.5"]],
        [["price", "kind", "count"], *([f"{n}.5", "ab"[n % 2], str(n % 5 + 1)] for n in range(12))],
        [
            ["区", "房型", "人数", "买"],
            *([f"区{n % 6}", f"型{n % 5}", str(n % 3 + 1), "是否"[n % 2]] for n in range(12)),
        ],
    ],
    ids=["another name", "a row repeats", "a fraction", "measurements", "people in a household"],
)
def test_neither_the_name_nor_the_shape_is_enough(rows):
    assert document_of(rows).state.settings.count_column is None


@pytest.mark.parametrize("count", ["2.5", "-1", "many"])
def test_a_count_that_is_no_count_is_refused_with_its_row(count):
    with refusal("bad_count") as raised:
        train(frame([*TALLY, ["long", "up", "cat", count]]), kinds={"count": "count"})
    assert raised.value.notice.args == {"column": "count", "row": 8, "value": count}


def test_a_blank_count_is_pointed_out_and_is_not_a_row_to_classify():
    rows = [*TALLY, ["long", "up", "cat", ""], ["long", "up", "", "2"]]
    model = train(frame(rows), "kind", kinds={"count": "count"})
    assert codes(model.notices) == ["rows_without_class", "blank_counts"]
    assert (model.row_count, model.labels.unlabelled.tolist()) == (175, [9])


def test_there_is_one_count_column_and_a_limit_to_its_sum():
    with refusal("one_count_column"):
        train(frame(TALLY), kinds={"count": "count", "ears": "count"})
    with refusal("too_many_cases"):
        train(frame([*TALLY, ["long", "up", "cat", str(10**12)]]), kinds={"count": "count"})


def test_edits_are_followed_and_an_added_item_is_one_case():
    document = document_of(TALLY)
    before = fit(document.state.table, document.state.settings)
    document.do("", fill(np.array([0]), ["count"], "40"))
    document.do("", append_item(document.state, item_of(document.state.table, {"coat": "long"}), "dog"))
    assert cells(document.state.table)[-1] == ["long", "", "dog", "1"]
    assert fit(document.state.table, document.state.settings, before).class_sizes.tolist() == [91, 95]


def test_a_dash_counts_as_none_and_a_blank_does_not_spoil_the_guess():
    model = train(frame([*TALLY, ["bald", "up", "cat", "-"], ["bald", "up", "dog", ""]]))
    assert model.row_count == 175
    assert [each.args["count"] for each in model.notices if each.code == "blank_counts"] == [1]
