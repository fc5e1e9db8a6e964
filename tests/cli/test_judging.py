"""What `evaluate` judges on, and its figures against scikit-learn's."""

import numpy as np
import pandas as pd
import pytest
from sklearn import metrics
from sklearn.naive_bayes import CategoricalNB

from nbdesk.model import train
from nbdesk.model.evaluation.folds import split
from nbdesk.model.evaluation.judging import Judging, parse_holdout
from tests.examples import codes, write_xlsx
from tests.model.test_verdict import churners

INPUTS = list("abcd")


def drawn(rows, seed, shares=(0.55, 0.3, 0.15)):
    rng = np.random.default_rng(seed)
    truth = rng.choice(len(shares), rows, p=shares)
    values = np.where(rng.random((rows, 4)) < 0.35, truth[:, None], rng.integers(0, 3, (rows, 4)))
    return pd.DataFrame(values, columns=INPUTS).assign(label=truth)


@pytest.fixture
def evaluate(cli, tmp_path):
    def run(training, *options, test=None):
        training.to_csv(tmp_path / "training.csv", index=False)
        if test is not None:
            test.to_csv(tmp_path / "test.csv", index=False)
            options = (*options, "--test", tmp_path / "test.csv")
        return cli("evaluate", tmp_path / "training.csv", "--class=label", "--smoothing=1", *options)

    return run


def peers_figures(training, test):
    truth = test["label"]
    posteriors = CategoricalNB().fit(training[INPUTS], training["label"]).predict_proba(test[INPUTS])
    chosen = posteriors.argmax(1)
    scores = posteriors[:, 1] if posteriors.shape[1] == 2 else posteriors
    return {
        "accuracy": metrics.accuracy_score(truth, chosen),
        "baseline": truth.value_counts(normalize=True).max(),
        "auc": metrics.roc_auc_score(truth, scores, multi_class="ovr"),
        "kappa": metrics.cohen_kappa_score(truth, chosen),
        "log_loss": metrics.log_loss(truth, posteriors),
        **{f"f1 {name}": each for name, each in enumerate(metrics.f1_score(truth, chosen, average=None))},
    }


def own_figures(answer):
    figures = {key: answer[key] for key in ("accuracy", "baseline", "auc", "kappa", "log_loss")}
    return figures | {f"f1 {each['name']}": each["f1"] for each in answer["classes"]}


@pytest.mark.parametrize("shares", [(0.7, 0.3), (0.55, 0.3, 0.15)])
def test_on_a_test_file_the_figures_are_scikit_learns(evaluate, shares):
    training = drawn(300, 1, shares)
    test = drawn(200, 2, shares[::-1])
    answer = evaluate(training, test=test)
    assert own_figures(answer) == pytest.approx(peers_figures(training, test))
    assert (answer["judged_on"], answer["rows"]) == ("test", 200)


def test_a_held_out_share_is_judged_by_a_model_of_the_rest(evaluate):
    table = drawn(500, 3)
    (fold,) = split(train(table, "label"), Judging(holdout=parse_holdout("40 %"), seed=7))
    held = table.iloc[fold.rows]
    answer = evaluate(table, "--holdout=40", "--seed=7")
    assert own_figures(answer) == pytest.approx(peers_figures(table.drop(fold.rows), held))
    assert answer["rows"] == 200
    assert held["label"].value_counts().tolist() == pytest.approx(
        (0.4 * table["label"].value_counts()).tolist(), abs=1
    )


def test_the_folds_and_their_seed_can_be_set(evaluate):
    table = drawn(300, 4)
    first, again, other = (evaluate(table, "--folds=5", f"--seed={seed}") for seed in (1, 1, 2))
    assert (first["folds"], first["rows"]) == (5, 300)
    assert first["log_loss"] == again["log_loss"] != other["log_loss"]


def test_a_frequency_table_holds_out_cases(evaluate):
    tally = drawn(1000, 5).value_counts().reset_index()
    assert evaluate(tally, "--kind=count=count", "--holdout=25")["rows"] == 250
    assert evaluate(tally, "--kind=count=count", test=tally[::2])["rows"] == tally["count"][::2].sum()


def test_the_columns_are_ranked_on_the_test_rows(evaluate):
    test = drawn(400, 6)
    answer = evaluate(drawn(400, 7), test=test.assign(a=test["a"][::-1].to_numpy(), b=test["label"]))
    assert (answer["columns"][0]["name"], answer["columns"][-1]["name"]) == ("b", "a")


def test_a_test_sheet_can_be_of_the_same_workbook(cli, tmp_path):
    training, test = ([list(each), *each.to_numpy().tolist()] for each in (drawn(200, 1), drawn(70, 2)))
    book = write_xlsx(tmp_path / "book.xlsx", test, before={"training": training})
    assert cli("evaluate", book, "--sheet=training", "--test-sheet=data")["rows"] == 70


def test_test_rows_without_a_class_are_left_out_and_those_of_a_new_one_are_wrong(evaluate):
    test = drawn(100, 2).astype({"label": str})
    test.loc[:9, "label"] = ""
    test.loc[10:14, "label"] = "new"
    answer = evaluate(drawn(300, 1), test=test)
    assert {"untested_rows", "unseen_classes"} <= set(codes(answer["notices"]))
    assert (answer["rows"], answer["classes"][-1]["name"], answer["classes"][-1]["recall"]) == (90, "new", 0)


def test_a_test_file_of_one_class_has_no_auc(evaluate):
    test = drawn(200, 2)
    answer = evaluate(drawn(300, 1), test=test[test["label"] == 0])
    assert (answer["auc"], answer["classes"][1]["recall"]) == (None, None)
    assert "no_better_than_baseline" not in codes(answer["notices"])


def test_testing_on_the_training_rows_or_without_a_column_is_said(evaluate):
    table = drawn(300, 1)
    assert "tested_on_training" in codes(evaluate(table, test=table)["notices"])
    assert "missing_columns" in codes(evaluate(table, test=drawn(99, 2).drop(columns="a"))["notices"])


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--folds=1"], "from 2 to 10"),
        (["--folds=11"], "from 2 to 10"),
        (["--folds=2.5"], "whole number"),
        (["--holdout=0.4"], "from 1 to 99"),
        (["--holdout=100"], "from 1 to 99"),
        (["--holdout=2"], "leaves none"),
        (["--seed=-1"], "The seed"),
        (["--folds=5", "--holdout=40"], "not allowed with"),
        (["--test=nowhere.csv"], "nowhere.csv"),
    ],
)
def test_what_cannot_be_judged_on_is_refused(refused, melons_csv, options, cause):
    assert cause in refused("evaluate", melons_csv, *options)


def test_a_test_file_without_classes_is_refused(refused, tmp_path):
    drawn(99, 1).to_csv(tmp_path / "t.csv", index=False)
    drawn(99, 2).drop(columns="label").to_csv(tmp_path / "new.csv", index=False)
    assert "“new.csv” needs a column “label”" in refused(
        "evaluate", tmp_path / "t.csv", "--test", tmp_path / "new.csv"
    )


def test_a_test_file_whose_classes_are_written_otherwise_shows_both_ways(refused, tmp_path):
    churners().to_csv(tmp_path / "t.csv", index=False)
    churners(seed=1).replace({"leaves": "1", "stays": "0"}).to_csv(tmp_path / "new.csv", index=False)
    message = refused("evaluate", tmp_path / "t.csv", "--test", tmp_path / "new.csv")
    assert all(f"“{name}”" in message for name in ("0", "1", "leaves", "stays"))


def labelled_churners(seed):
    return churners(seed=seed).rename(columns={"class": "label"})


def test_one_misspelt_class_is_not_praised_as_good_ranking(evaluate):
    answer = evaluate(labelled_churners(0), test=labelled_churners(1).replace("leaves", "L"))
    assert (answer["summary"][:8], "unseen_classes" in codes(answer["notices"])) == ("Right on", True)


@pytest.mark.parametrize(("least", "is_questioned"), [("0.3", False), ("0.999", True), ("0.00001", True)])
def test_a_threshold_that_no_row_crosses_is_warned_of(evaluate, least, is_questioned):
    notices = evaluate(labelled_churners(0), f"--threshold=leaves={least}")["notices"]
    assert ("threshold_out_of_reach" in codes(notices)) == is_questioned
