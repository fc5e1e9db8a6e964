"""Real files, with answers from their makers and from other programs."""

import json
from collections import Counter

import pandas as pd
import pytest

from tests.examples import MELON_ITEM, codes


@pytest.mark.parametrize(
    ("row", "posteriors"),
    [(0, {"versicolor": 2.981309e-18, "virginica": 2.152373e-25}), (149, {"versicolor": 0.05987903})],
)
def test_iris_agrees_with_r(cli, public_data, row, posteriors):
    path = public_data / "tables/iris.csv"
    found = cli("classify", path, "--rows", path)["items"][row]["posteriors"]
    assert {name: found[name] for name in posteriors} == pytest.approx(posteriors, rel=1e-5, abs=0)


def test_the_melons_however_they_were_saved(cli, public_data):
    for path in (public_data / "melons_as_saved").iterdir():
        assert [each["numerator"] for each in cli("classify", path, *MELON_ITEM)["classes"]] == [
            "4/45",
            "1/160",
        ], path


def test_real_files(cli, refused, public_data):
    for case in json.loads((public_data / "files/expected.json").read_text("utf-8")):
        path = public_data / "files" / case["file"]
        if "refuse" in case:
            assert case["refuse"].split(":")[0] in refused("read", path)
            continue
        options = ["--sheet", case["sheet"]] if case["sheet"] else []
        if case["file"] == "bikes.csv":
            # Four accented letters are too few for the detector: it guesses Big5, and says that it guessed.
            assert "encoding_guessed" in codes(cli("read", path)["notices"])
            options = ["--encoding", "cp1252"]
        answer = cli("read", path, *options)
        assert ([each["name"] for each in answer["columns"]], len(answer["rows"])) == (
            case["columns"],
            case["rows"],
        )
        for row, name, value in case["cells"]:
            assert answer["rows"][row][case["columns"].index(name)] == str(value), path


def test_ids_and_names_start_ignored(cli, public_data):
    def ignored(answer):
        return {each["name"] for each in answer["columns"] if each["kind"] == "ignore"}

    titanic, moment = (
        cli("read", public_data / "tables/titanic.csv"),
        cli("read", public_data / "files/moment.csv"),
    )
    assert ignored(titanic) == {"PassengerId", "Name", "Ticket", "Cabin"}
    assert (titanic["class_column"], "class_guessed" in codes(titanic["notices"])) == ("Survived", False)
    assert (moment["class_column"], ignored(moment)) == ("类别", {"序号"})


def test_house_votes_agree_with_r(cli, public_data):
    path = public_data / "tables/house_votes_84.csv"
    chosen = [item["chosen"] for item in cli("classify", path, "--rows", path, "--smoothing", "0")["items"]]
    assert Counter(zip(chosen, pd.read_csv(path)["Class"], strict=True)) == {
        ("democrat", "democrat"): 238,
        ("democrat", "republican"): 13,
        ("republican", "republican"): 155,
        ("republican", "democrat"): 29,
    }


def test_ordinary_tables_raise_no_false_alarm(cli, public_data):
    alarms = {"leak", "duplicate_columns", "duplicate_rows", "small_class", "no_better_than_baseline"}
    # In the census, education-num is education written as a number. A mushroom's odour nearly tells all.
    fair = {"adult_test": {"duplicate_columns"}, "mushroom": {"leak"}}
    for path in (public_data / "tables").iterdir():
        answer = cli("evaluate", path, *["--class", "Survived"] * (path.stem == "titanic"))
        assert alarms & set(codes(answer["notices"])) == fair.get(path.stem, set()), path


def test_the_accidents_column_that_tells_the_class_is_questioned(cli, public_data):
    notices = cli("evaluate", public_data / "jobs/accidents.csv")["notices"]
    assert any(each["code"] == "leak" and "Is “INJURY_CRASH”" in each["message"] for each in notices)


def test_the_churn_model_is_good_for_ranking(cli, public_data):
    answer = cli("evaluate", public_data / "jobs/telco_churn.csv")
    assert answer["summary"].startswith("Good for ranking")
    assert (round(answer["auc"], 2), "no_better_than_baseline" in codes(answer["notices"])) == (0.82, False)
