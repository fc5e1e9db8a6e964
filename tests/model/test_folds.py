"""A fold's model is the whole less its own rows, and must equal one that is counted afresh."""

import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import roc_auc_score
from sklearn.naive_bayes import CategoricalNB, GaussianNB

from nbdesk.model import train
from nbdesk.model.evaluation.cross_validation import cross_validate
from nbdesk.model.evaluation.folds import split
from nbdesk.model.evaluation.judging import Judging
from nbdesk.model.evaluation.ranking import Ranking
from nbdesk.model.fitting.fit import fit_labelled
from nbdesk.model.statistics.moments import BLOCK

SHORT = 600
LONG = 3 * BLOCK + 17


def shoppers(rows):
    rng = np.random.default_rng(2)
    y = rng.integers(0, 3, rows)
    words = np.array(["cheap offer", "lunch today", "offer today", "see you", "cheap cheap lunch"])
    shoppers = pd.DataFrame(
        {
            "shop": (rng.integers(0, 3, rows) + y) % 4,
            "spent": (rng.normal(size=rows) + y).round(4),
            "age": rng.integers(20, 60, rows) + 3.0 * y,
            "note": words[(rng.integers(0, 3, rows) + y) % 5],
            "label": y.astype(str),
        }
    )
    shoppers.loc[5, ["shop", "note"]] = 9, "unheard of"
    shoppers.loc[7, "spent"] = 13_800_138_000
    shoppers.loc[::50, "age"] = None
    shoppers.loc[11::400, "label"] = ""
    return shoppers


@pytest.mark.parametrize("rows", [SHORT, LONG])
def test_each_fold_has_the_posteriors_of_a_model_that_never_saw_it(rows):
    kinds = {"shop": "category", "spent": "number", "age": "ranges", "note": "text"}
    model = train(shoppers(rows), "label", kinds=kinds, smoothing=1)
    held_out = cross_validate(model).held_out
    for fold in split(model, Judging()):
        afresh = fit_labelled(model.table, model.settings, model.labels.without(fold.rows))
        expected = afresh.score(model.table.take(fold.rows)).posteriors
        found = held_out.posteriors.T[np.searchsorted(held_out.rows, fold.rows)]
        np.testing.assert_allclose(found, expected, rtol=1e-7, atol=1e-12)


def test_the_folds_of_a_long_table_agree_with_scikit_learn():
    rng = np.random.default_rng(3)
    y = rng.integers(0, 2, LONG)
    shop = (rng.integers(0, 2, (LONG, 1)) + y[:, None]) % 3
    spent = (rng.normal(size=(LONG, 1)) + y[:, None]).round(5)
    frame = pd.DataFrame({"shop": shop[:, 0], "spent": spent[:, 0], "label": y})
    model = train(frame, "label", kinds={"shop": "category"}, smoothing=1, variance="n")
    held_out = cross_validate(model).held_out
    own = split(model, Judging())[4].rows
    others = np.delete(np.arange(LONG), own)
    normal = GaussianNB(var_smoothing=0).fit(spent[others], y[others])
    logs = CategoricalNB().fit(shop[others], y[others]).predict_joint_log_proba(shop[own])
    numerators = np.exp(logs + normal.predict_joint_log_proba(spent[own])) / normal.class_prior_
    np.testing.assert_allclose(held_out.posteriors[1, own], numerators[:, 1] / numerators.sum(1), rtol=1e-4)


def test_a_ranking_with_ties_and_both_ends_has_the_auc_of_scikit_learn():
    rng = np.random.default_rng(1)
    posteriors = rng.choice([0.0, -0.0, 5e-324, 1e-300, 0.25, 0.5, 1 - 1e-16, 1.0], 500)
    is_own = rng.random(500) < 0.2 + 0.5 * posteriors
    ranking = Ranking.of(posteriors, is_own)
    assert ranking.cut_offs[1:].tolist() == sorted(set(posteriors.tolist()), reverse=True)
    assert ranking.auc == pytest.approx(roc_auc_score(is_own, posteriors))
