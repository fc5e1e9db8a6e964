"""The model report, and its charts."""

import subprocess
from base64 import b64decode
from xml.etree import ElementTree

import pandas as pd
import pytest
from selectolax.lexbor import LexborHTMLParser

from nbdesk.model import train
from nbdesk.model.evaluation.cross_validation import cross_validate
from nbdesk.reports.charts import of_check
from nbdesk.reports.charts.chart import Axis
from tests.examples import loans, survey, write_csv
from tests.model.test_verdict import churners


@pytest.fixture
def table(tmp_path):
    rows = churners(600, rare=0.25).assign(plan=lambda each: (each["usage"] > 0).map({True: "a", False: "b"}))
    rows.replace("leaves", "<b>leaves").to_csv(tmp_path / "t.csv", index=False)
    return tmp_path / "t.csv"


def test_its_figures_are_those_of_the_check_with_the_threshold(cli, table, tmp_path):
    options = ["--holdout=40", "--threshold=<b>leaves=0.2"]
    answer = cli("evaluate", table, *options)
    cli("export", table, *options, "-o", tmp_path / "r.html")
    page = LexborHTMLParser((tmp_path / "r.html").read_text("utf-8"))
    rows = [[int(cell.text()) for cell in row.css("td")[1:]] for row in page.css_first("tbody").css("tr")]
    assert rows == [list(counts) for counts in zip(*answer["confusion"], strict=True)][:2]
    assert answer["summary"].startswith(page.css_first("p b").text())
    assert f"AUC {answer['auc']:.3f}" in page.text()
    assert "Cost against cut-off for “<b>leaves”" in [each.text() for each in page.css("svg title")]


def test_in_markdown_each_chart_is_a_whole_picture(cli, table, tmp_path):
    cli("export", table, "-o", tmp_path / "r.md")
    encoded = [part.split(")")[0] for part in (tmp_path / "r.md").read_text("utf-8").split("base64,")[1:]]
    assert [ElementTree.fromstring(b64decode(each)).tag[-3:] for each in encoded] == ["svg"] * 5


@pytest.fixture
def pages(cli, program, tmp_path, qapp):
    def of(rows):
        cli("export", write_csv(tmp_path / "t.csv", rows), "-o", tmp_path / "r.pdf")
        command = [program("pdftotext"), tmp_path / "r.pdf", "-"]
        return subprocess.run(command, capture_output=True, text=True).stdout.split("\f")

    return of


def test_the_first_page_is_the_managers_and_the_tables_follow(pages):
    first, *rest = pages([list(loans()), *loans().to_numpy().tolist()])
    for part in ("Predicting", "of 100", "Confusion matrix", "Cumulative gains", "The strongest columns"):
        assert part in first
    assert rest[0].startswith("By class")
    assert "Probability tables" in "".join(rest)


def test_long_names_leave_the_cautions_on_the_first_page(pages):
    first, second, *_rest = pages(survey())
    assert ("not clearly better" in first, "By class" in second) == (True, True)


def test_an_overconfident_model_lies_below_the_diagonal():
    table = churners(rare=0.4)
    echoes = pd.concat([table["usage"].rename(f"echo {number}") for number in range(6)], axis=1)
    chart = of_check.calibration(cross_validate(train(pd.concat([echoes, table["class"]], axis=1))))
    said, right = chart.curve[-1]
    assert (said > right + 0.1, "overconfident" in chart.reading) == (True, True)


def test_the_mark_on_the_roc_curve_is_the_confusion_matrix():
    outcome = cross_validate(train(churners(rare=0.4)))
    leaves = outcome.classes.index("leaves")
    (mark,) = of_check.roc(outcome, leaves).marks
    assert mark.point == pytest.approx((outcome.confusion[:, leaves] / outcome.sizes)[[1 - leaves, leaves]])


def test_the_cost_chart_counts_gains_too():
    costs = {"leaves": {"leaves": -3, "stays": 1}, "stays": {"leaves": 2, "stays": 0.5}}
    model = train(churners(rare=0.3), costs=costs)
    outcome = cross_validate(model).under(model.rule, model.costs)
    (mark,) = of_check.cost_by_cut_off(outcome, model.classes.index("leaves"), model.costs, 0.5 / 5.5).marks
    assert mark.point[1] == pytest.approx(outcome.mean_costs(model.costs).own)


@pytest.mark.parametrize(
    ("least", "greatest", "ticks"), [(0.4, 1.3, [0, 0.5, 1, 1.5]), (-12, 31, [-20, -10, 0, 10, 20, 30, 40])]
)
def test_an_axis_has_round_ticks_around_its_values(least, greatest, ticks):
    assert Axis.of_amounts("", least, greatest).ticks == ticks
