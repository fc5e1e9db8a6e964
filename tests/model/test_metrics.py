"""The figures of a check, against scikit-learn and SciPy."""

import numpy as np
import pandas as pd
import pytest
from scipy.stats import binomtest
from sklearn import metrics
from sklearn.calibration import calibration_curve
from sklearn.model_selection import LeaveOneOut, cross_val_predict
from sklearn.naive_bayes import CategoricalNB

from nbdesk.model import train
from nbdesk.model.evaluation.cross_validation import cross_validate


@pytest.fixture(scope="module")
def table():
    """Classes of unequal size, so that precision is not recall; a copied column, so that it is too sure."""
    rng = np.random.default_rng(7)
    truth = rng.choice(3, 140, p=[0.55, 0.3, 0.15])
    values = np.where(rng.random((140, 3)) < 0.35, truth[:, None], rng.integers(0, 3, (140, 3)))
    return pd.DataFrame(values, columns=list("abc")).assign(d=values[:, 0], e=values[:, 0], label=truth)


@pytest.fixture(scope="module")
def posteriors(table):
    inputs = table.drop(columns="label")
    return cross_val_predict(
        CategoricalNB(), inputs, table["label"], cv=LeaveOneOut(), method="predict_proba"
    )


@pytest.fixture
def evaluated(cli, table, tmp_path):
    table.to_csv(tmp_path / "t.csv", index=False)
    return cli("evaluate", tmp_path / "t.csv", "--smoothing", "1")


@pytest.mark.parametrize(
    ("key", "peer"), [("precision", metrics.precision_score), ("recall", metrics.recall_score)]
)
def test_each_classs_rate_is_scikit_learns(evaluated, table, posteriors, key, peer):
    theirs = peer(table["label"], posteriors.argmax(1), average=None)
    assert [each[key] for each in evaluated["classes"]] == pytest.approx(theirs)


def test_the_interval_is_scipys_wilson_interval(evaluated, table, posteriors):
    right = int((posteriors.argmax(1) == table["label"]).sum())
    theirs = binomtest(right, len(table)).proportion_ci(0.95, "wilson")
    assert evaluated["accuracy"] == right / len(table)
    assert evaluated["interval"] == pytest.approx([theirs.low, theirs.high], abs=1e-5)


def test_the_calibration_is_scikit_learns(table, posteriors):
    is_right = posteriors.argmax(1) == table["label"]
    accuracies, confidences = calibration_curve(is_right, posteriors.max(1), n_bins=10)
    points = cross_validate(train(table, smoothing=1)).held_out.calibration
    # Up to 0.9 both have bins of a tenth. Above, ours has two.
    shared = len(confidences) - 1
    assert [point[0] for point in points[:shared]] == pytest.approx(confidences[:shared])
    assert [point[1] for point in points[:shared]] == pytest.approx(accuracies[:shared])
    assert sum(point[2] for point in points) == len(table)
