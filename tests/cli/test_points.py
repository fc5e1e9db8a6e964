"""`factors` in the JSON, and a scorecard's working as text."""

import math
import re

import pytest

from nbdesk.cli import run
from tests.examples import MELON_ITEM, MELONS, codes, save_model, tuned_applicants, write_csv

ITEM = ["--item=income=42", "--item=home=owns", "--item=town=Brill", "--item=referee="]


@pytest.fixture
def project(tmp_path):
    return save_model(tuned_applicants(), tmp_path / "p.nbdesk")


def test_a_plain_model_has_the_points_of_its_fractions(cli, melons_csv):
    factors = cli("classify", melons_csv, *MELON_ITEM)["factors"]
    assert [(each["column"], each["value"]) for each in factors] == [
        (None, None),
        ("瓜蒂", "脱落"),
        ("形状", "圆形"),
        ("颜色", "青色"),
    ]
    odds = [6 / 4, (4 / 6) / (1 / 4), (4 / 6) / (1 / 4), (2 / 6) / (1 / 4)]
    assert [each["points"]["瓜熟"] - each["points"]["瓜生"] for each in factors] == pytest.approx(
        [10 * math.log2(each) for each in odds]
    )


def test_a_zero_factor_is_null(cli, tmp_path):
    path = write_csv(tmp_path / "t.csv", [*MELONS, ["脱落", "圆形", "黄色", "瓜熟"]])
    factors = cli("classify", path, "--item=颜色=黄色", "--smoothing=0")["factors"]
    assert factors[1]["points"] == {"瓜熟": 0, "瓜生": None}


def test_the_factors_of_a_scorecard_add_up_to_its_numerators(cli, project):
    answer = cli("classify", project, *ITEM)
    for each in answer["classes"]:
        total = sum(factor["points"][each["name"]] for factor in answer["factors"])
        assert total / 10 * math.log(2) == pytest.approx(each["log_numerator"])


def test_the_printed_sum_has_the_lines_of_the_json_and_adds_up(cli, project, capsys):
    factors = cli("classify", project, *ITEM)["factors"]
    run(["classify", str(project), *ITEM])
    lines = capsys.readouterr().out.replace("−", "-").splitlines()
    terms = [float(line.split()[-1]) for line in lines if re.match(r"\+ |  prior", line)]
    (total,) = (line for line in lines if line.startswith("= total points"))
    assert terms == pytest.approx([each["points"]["refused"] for each in factors], abs=0.05)
    assert sum(map(float, total.split()[3:])) == pytest.approx(sum(terms), abs=0.05 * len(terms))


def test_a_blank_is_given_as_an_empty_value_and_an_unanswered_field_has_no_line(cli, project):
    factors = cli("classify", project, "--item=referee=")["factors"]
    assert [(each["column"], each["value"]) for each in factors] == [(None, None), ("referee", None)]


def test_a_value_for_a_column_that_was_left_out_is_said_to_be_unused(cli, project):
    assert codes(cli("classify", project, "--item=counter=left")["notices"]) == ["prior_only", "unused_item"]


def test_evaluate_describes_tuning_by_a_table(project, capsys):
    run(["evaluate", str(project)])
    printed = capsys.readouterr().out
    assert "no longer the textbook formula" in printed
    assert re.search(r"income +12 ranges and a slope; blank scores too +±", printed)
    assert re.search(r"counter +unused: adds nothing", printed)
