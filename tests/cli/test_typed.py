"""A model from a book's figures, as `--given` reads them."""

import math
from statistics import NormalDist

import pytest

from nbdesk.table import limits
from tests.examples import BUSES, codes, exam_cases, write_csv, write_xlsx


def rows_of(text):
    return [line.split(",") for line in text.split(";")]


@pytest.fixture
def given(cli, tmp_path):
    def classify(rows, *options, **item):
        path = write_csv(tmp_path / "given.csv", rows_of(rows) if isinstance(rows, str) else rows)
        return cli("classify", path, "--given", *options, *(f"--item={k}={v}" for k, v in item.items()))

    return classify


def numerators(answer):
    return [each["numerator"] for each in answer["classes"]]


def test_every_exam_case(cli, public_data, monkeypatch):
    monkeypatch.chdir(public_data / "exams")
    for case in exam_cases(public_data):
        answer = cli(
            "classify", case["file"], *case["options"], *(f"--item={k}={v}" for k, v in case["item"].items())
        )
        classes = {each["name"]: each for each in answer["classes"]}
        assert answer["chosen"] == case["chosen"], case["what"]
        for name, numerator in case.get("numerators", {}).items():
            assert classes[name]["numerator"] == numerator
        for name, decimal in case.get("decimals", {}).items():
            assert math.exp(classes[name]["log_numerator"]) == pytest.approx(decimal)
        assert answer.get("expected_costs", {}) == pytest.approx(case.get("expected_costs", {}))


@pytest.mark.parametrize(
    "table",
    [
        "column,value,a,b;prior,,0.6,0.4;sky,sun,0.5,0.25;,rain,0.3,0.25;,snow,0.2,0.5",
        "column,value,a,b;prior,,60 %,;sky,sun,1/2,25%;sky,rain,,1/4;sky,snow,.2,",
        "column,value,a,b;prior,,30,20;sky,sun,15,5;,rain,9,5;,snow,6,10",
        "column,value,a,b,total;sky,sun,15,5,20;,rain,9,5,14;,snow,6,10,16;total,,30,20,50",
        "column,prior,sky,,;value,,sun,rain,snow;a,0.6,0.5,0.3,0.2;b,0.4,0.25,0.25,0.5",
        "class,prior,sky=sun,sky=rain,sky=snow;a,0.6,0.5,0.3,0.2;b,0.4,0.25,0.25,0.5",
        ",a,b;P(c),0.6,0.4;P(sky=sun|c),0.5,0.25;P(sky=rain|c),0.3,0.25;P(sky=snow|c),0.2,0.5",
        "sky,a,b;sun,15,5;rain,9,5;snow,6,10",
        "sky,a,b;sun,15,5;rain,9,5;snow,6,10;Grand Total,30,20",
        "sky,a,b;prior,3/5,2/5;sun,½,¼;rain,0.3,0.25;snow,0.2,0.5",
        "column,value,a,b;prior,,0.6,;sky,sun,0.5,0.25;,snow,0.2,0.5;,rain,,",
        "Table 4,,;,a,b;prior,0.6,0.4;sky,,;sun,0.5,0.25;rain,0.3,0.25;snow,0.2,0.5",
    ],
)
def test_a_table_is_read_as_books_print_it(given, table):
    answer = given(table, sky="rain")
    assert (numerators(answer), answer["notices"]) == (["9/50", "1/10"], [])


def test_totals_that_are_no_sums_are_the_sizes_of_the_classes(given):
    answer = given("Pet,Furry,Loud,Total;cat,9,4,10;bird,1,15,20;Total,10,19,30", Furry="yes")
    assert (answer["chosen"], numerators(answer)) == ("cat", ["3/10", "1/30"])


def test_a_table_that_reads_both_ways_is_turned_on_request(given):
    table = "sky,sun,rain;a,3,1;b,2,4"
    assert given(table, sky="a")["chosen"] == "sun"
    assert given(table, "--transpose", sky="rain")["chosen"] == "b"


def test_counts_of_only_some_values_are_out_of_the_whole_class(given):
    answer = given("column,value,a,b;prior,,9,5;sky,sun,2,3;,rain,3,2", sky="sun")
    assert (numerators(answer), codes(answer["notices"])) == (["1/7", "3/14"], ["counts_miss_total"])


def test_a_workbook_is_read_too(cli, tmp_path):
    answer = cli("classify", write_xlsx(tmp_path / "g.xlsx", BUSES), "--given", "--item", "sky=rain")
    assert numerators(answer) == ["3/20", "1/4"]


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ([], ["1/10", "0"]),
        (["--smoothing", "1"], ["1/10", "7/170"]),
        (["--smoothing", "1", "--smooth-prior"], ["7/66", "15/374"]),
        (["--m-estimate", "6"], ["1/10", "7/100"]),
        (["--prior", "late=1/2"], ["1/6", "0"]),
    ],
)
def test_counts_can_be_smoothed(given, options, expected):
    assert numerators(given(BUSES, *options, sky="snow")) == expected


def test_probabilities_are_not_smoothed_and_say_so(given):
    answer = given(",a,b;prior,0.5,0.5;e,0.8,0.4", "--smoothing", "1", e="observed")
    assert (numerators(answer), codes(answer["notices"])) == (["2/5", "1/5"], ["probabilities_not_smoothed"])


@pytest.mark.parametrize(
    "spread",
    ["variance,4,2.25", "standard deviation,2,1.5", "σ²,4×10⁰,225e-2", "标准差,2,3/2", "方差,2²,1.5^2"],
)
def test_a_mean_goes_with_a_variance_or_a_deviation(given, spread):
    answer = given(f"column,value,a,b;prior,,0.3,0.7;x,mean,9,4;,{spread}", x=6)
    expected = [0.3 * NormalDist(9, 2).pdf(6), 0.7 * NormalDist(4, 1.5).pdf(6)]
    assert [math.exp(each["log_numerator"]) for each in answer["classes"]] == pytest.approx(expected)


def test_a_density_is_used_only_where_it_was_given(given):
    table = "column,value,a,b;prior,,0.5,0.5;x,density at 120,1.5,0.25"
    assert numerators(given(table, x=120)) == ["3/4", "1/8"]
    assert "unseen_value" in codes(given(table, x=95)["notices"])


@pytest.mark.parametrize(
    ("table", "code"),
    [
        ("column,value,a,b;prior,,0.6,0.4;e,yes,0.5,0.5;,no,0.4,0.5", "probabilities_miss_one"),
        ("column,value,a,b;prior,,5,5;e,yes,3,2;,no,1,3", "counts_miss_total"),
        ("column,value,a,b;e,yes,3,2;,no,1,3;f,x,5,2;,y,1,3", "counts_miss_total"),
        (",a,b;prior,0.5,0.5;e,0.6,0.2;f,0.3,0.3;g,0.1,0.5", "values_typed_apart"),
    ],
)
def test_a_set_that_cannot_be_right_is_pointed_out(given, table, code):
    assert codes(given(table, e="yes")["notices"]) == [code]


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        ("e,,1.2,0.4", "“1.2” in “a”, row 2, is not a probability"),
        ("e,,80,40", "is a count, but of how many?"),
        ("e,,much,0.4", "is not a number"),
        ("e,,2026-03-05,0.4", "is a date"),
        ("e,x,0.7,0.4;,y,0.7,0.1;,z,,", "the others add up to 1.4"),
        ("e,x,0.7,0.4;,y,,0.1;,z,,", "A figure is missing"),
        ("e,x,0.7,0.4;,x,0.3,0.6", "needs a value of its own"),
        ("e,mean,2³,4;,variance,1,1", "is not a number"),
        ("e,mean,1½,4;,variance,1,1", "is not a number"),
        ("e,mean,3,4", "needs two rows"),
        ("e,mean,3,4;,variance,0,1", "must be above 0"),
    ],
)
def test_a_bad_figure_is_refused_by_its_cause(refused, tmp_path, rows, cause):
    path = write_csv(tmp_path / "g.csv", rows_of(f"column,value,a,b;prior,,0.5,0.5;{rows}"))
    assert cause in refused("classify", path, "--given", "--item", "e=x")


def test_too_many_figures_are_refused(refused, tmp_path):
    path = write_csv(tmp_path / "g.csv", [["a", "b", "1", "2"]] * (limits.FIGURES // 4 + 1))
    assert "Does this one hold rows of cases?" in refused("read", path, "--given")


def test_figures_that_are_opened_as_rows_are_noticed(cli, tmp_path):
    assert "seems_typed" in codes(cli("read", write_csv(tmp_path / "g.csv", BUSES))["notices"])


def test_a_typed_model_is_saved_exported_and_classifies_a_sheet(cli, tmp_path):
    cli("export", write_csv(tmp_path / "g.csv", BUSES), "--given", "-o", tmp_path / "g.nbdesk")
    cli("export", tmp_path / "g.nbdesk", "-o", tmp_path / "again.csv")
    sheet = write_csv(tmp_path / "new.csv", [["sky", "queue"], ["snow", "3"], ["sun", "4"], ["sun", "10"]])
    for model in ([tmp_path / "g.nbdesk"], [tmp_path / "again.csv", "--given"]):
        items = cli("classify", *model, "--rows", sheet)["items"]
        assert [each["chosen"] for each in items] == ["late", "on time", "late"]


def test_a_sheet_without_a_common_column_is_refused_while_a_column_has_no_figures(refused, tmp_path):
    (given := tmp_path / "given.csv").write_text("x,,a,b\nprior,,0.5,0.5\nsky,sun,0.2,0.7\nwind,calm,,\n")
    (rows := tmp_path / "rows.csv").write_text("town,job\nAston,clerk\nBrill,nurse\n")
    assert "“town” and “job”" in refused("classify", given, "--given", "--rows", rows)
