"""Costs from a file."""

import json

import pytest

from nbdesk.sheets import ImportOptions, read_file
from tests.examples import MELON, MELON_ITEM, codes, write_csv, write_xlsx

COSTS = [["决策", "瓜熟", "瓜生"], ["瓜熟", "0", "30"], ["瓜生", "4", "0"], ["切开", "1.5", "1.5"]]
EXPECTED = {"瓜熟": 30 * 9 / 137, "瓜生": 4 * 128 / 137, "切开": 1.5}


@pytest.fixture
def costs(tmp_path):
    return write_csv(tmp_path / "costs.csv", COSTS)


def test_the_exams_melon_is_cut_open(cli, public_data):
    exams = public_data / "exams"
    cases = json.loads((exams / "cases.json").read_text("utf-8"))
    (case,) = (each for each in cases if "melon_costs.csv" in each["options"])
    item = [f"--item={name}={value}" for name, value in case["item"].items()]
    answer = cli("classify", exams / case["file"], "--costs", exams / "melon_costs.csv", *item)
    assert answer["chosen"] == case["chosen"]
    assert answer["expected_costs"] == pytest.approx(case["expected_costs"], rel=1e-6)


@pytest.mark.parametrize(
    "write",
    [
        lambda path: write_csv(path, COSTS, "gb18030"),
        lambda path: write_csv(
            path, [[cell.replace(".", ",") for cell in row] for row in COSTS], delimiter=";"
        ),
        lambda path: write_csv(
            path,
            [["", "瓜生", "瓜熟"], ["切开", "1.5元", "1.5元"], ["瓜熟", "30元", ""], ["瓜生", "-", "4元"]],
        ),
        lambda path: write_xlsx(path, [["损失表"], [], *COSTS]),
    ],
    ids=["GBK", "decimal commas", "another order, units and blanks", "a workbook with a title"],
)
def test_costs_as_people_save_them_give_the_same(cli, melons_csv, tmp_path, write):
    answer = cli("classify", melons_csv, "--costs", write(tmp_path / "costs.xlsx"), *MELON_ITEM)
    assert (answer["chosen"], answer["expected_costs"]) == ("切开", pytest.approx(EXPECTED))


@pytest.mark.parametrize("corner", ["decision", ""])
def test_classes_that_are_numbers_still_head_the_costs(cli, tmp_path, corner):
    table = write_csv(tmp_path / "t.csv", [["x", "class"], *zip("aaabbb", "001011", strict=True)])
    costs = write_csv(tmp_path / "c.csv", [[corner, 0, 1], [0, 0, 6], [1, 1, 0]])
    answer = cli("classify", table, "--costs", costs, "--item", "x=a")
    assert (answer["chosen"], answer["expected_costs"]) == ("1", pytest.approx({"0": 2, "1": 2 / 3}))


def test_costs_the_other_way_round_are_refused_by_their_file(refused, melons_csv, tmp_path):
    turned = write_csv(tmp_path / "turned.csv", zip(*COSTS, strict=True))
    cause = refused("classify", melons_csv, "--costs", turned, *MELON_ITEM)
    assert "turned.csv: The costs need a row per decision" in cause


def test_costs_and_a_threshold_are_one_rule(refused, melons_csv, costs):
    assert "not allowed with" in refused("evaluate", melons_csv, "--costs", costs, "--threshold", "瓜熟=0.9")


def test_each_row_has_its_decision_and_expected_costs(cli, melons_csv, costs, tmp_path):
    rows = write_csv(tmp_path / "new.csv", [list(MELON), list(MELON.values()), ["未脱", "尖形", "深绿"]])
    first, second = cli("classify", melons_csv, "--costs", costs, "--rows", rows)["items"]
    assert (first["chosen"], first["expected_costs"]) == ("切开", pytest.approx(EXPECTED))
    assert (codes(first["notices"]), second["chosen"]) == (["costs_decided"], "瓜生")


def test_the_confusion_keeps_its_shape_and_the_other_decisions_stand_beside_it(cli, melons_csv, costs):
    answer = cli("evaluate", melons_csv, "--costs", costs, "--test", melons_csv)
    chosen = [
        item["chosen"]
        for item in cli("classify", melons_csv, "--costs", costs, "--rows", melons_csv)["items"]
    ]
    cut_open = [chosen[:6].count("切开"), chosen[6:].count("切开")]
    assert [row[2] for row in answer["confusion"]] == answer["other_decisions"]["切开"] == cut_open
    paid = 1.5 * sum(cut_open) + 4 * chosen[:6].count("瓜生") + 30 * chosen[6:].count("瓜熟")
    assert (answer["mean_cost"], answer["baseline_cost"]) == pytest.approx((paid / 10, 1.5))


def test_no_output_replaces_the_costs(refused, melons_csv, costs):
    assert "costs.csv" in refused("export", melons_csv, "--costs", costs, "-o", costs)


def test_the_worked_solution_shows_each_sum(cli, melons_csv, costs, tmp_path):
    cli("export", melons_csv, "--costs", costs, *MELON_ITEM, "-o", tmp_path / "s.html")
    page = (tmp_path / "s.html").read_text("utf-8")
    assert "R(瓜熟 | x) ≈ 0 × 0.9343 + 30 × 0.06569 ≈ 1.971" in page
    assert "<b>切开</b>, because its expected cost is least: 1.5 &lt; 1.971." in page


def test_a_decision_that_is_no_class_is_handed_back_but_never_as_the_class(cli, melons_csv, costs, tmp_path):
    rows = [[*MELON, "类别"], [*MELON.values(), ""], ["未脱", "尖形", "深绿", ""]]
    saved = tmp_path / "r.xlsx"
    cli(
        "classify", melons_csv, "--costs", costs, "--rows", write_csv(tmp_path / "new.csv", rows), "-o", saved
    )
    table = read_file(saved, ImportOptions("Results")).table
    assert (table["类别"].cells(), table["Predicted class"].cells()) == (["", "瓜生"], ["切开", "瓜生"])
    assert table["Expected cost"].cells()[0] == "1.5"
    assert "batch_score" not in codes(cli("classify", melons_csv, "--rows", saved)["notices"])


def test_a_project_keeps_its_costs_and_what_it_is_judged_on(cli, melons_csv, costs, tmp_path):
    options = ["--costs", costs, "--holdout=40", "--seed=3"]
    cli("export", melons_csv, *options, "-o", tmp_path / "p.nbdesk")
    assert cli("evaluate", tmp_path / "p.nbdesk") == cli("evaluate", melons_csv, *options)
