"""Curves and weighted figures against scikit-learn, and what is said of a model in one sentence."""

import numpy as np
import pandas as pd
import pytest
from sklearn import metrics

from nbdesk.model import train
from nbdesk.model.evaluation.check import check
from nbdesk.model.evaluation.cross_validation import cross_validate
from nbdesk.model.evaluation.ranking import Ranking
from nbdesk.reports.charts.of_check import cost_by_cut_off
from nbdesk.wording.checking import method, summary, verdict
from tests.examples import MELONS, codes, frame, with_choices


def churners(rows=2000, rare=0.1, gap=1.1, seed=0):
    rng = np.random.default_rng(seed)
    leaves = rng.random(rows) < rare
    usage = (rng.normal(size=rows) + gap * leaves).round(2)
    return pd.DataFrame({"usage": usage, "class": np.where(leaves, "leaves", "stays")})


@pytest.fixture(params=[False, True], ids=["equal rows", "weighted rows"])
def scored(request):
    """With many ties."""
    rng = np.random.default_rng(1)
    is_own = rng.random(500) < 0.3
    posteriors = (0.6 * rng.random(500) + 0.35 * is_own).round(2)
    return is_own, posteriors, rng.uniform(1, 3, 500) if request.param else None


def test_the_roc_curve_and_its_area_are_scikit_learns(scored):
    is_own, posteriors, weights = scored
    ranking = Ranking.of(posteriors, is_own, weights)
    false, true, cut_offs = metrics.roc_curve(
        is_own, posteriors, sample_weight=weights, drop_intermediate=False
    )
    assert ranking.cut_offs.tolist() == cut_offs.tolist()
    assert ranking.caught / ranking.own == pytest.approx(true)
    assert ranking.false_alarms / ranking.others == pytest.approx(false)
    assert ranking.auc == pytest.approx(metrics.roc_auc_score(is_own, posteriors, sample_weight=weights))


def test_gains_and_lift_follow_from_scikit_learns_precision_and_recall(scored):
    is_own, posteriors, weights = scored
    ranking = Ranking.of(posteriors, is_own, weights)
    precision, recall, cut_offs = metrics.precision_recall_curve(is_own, posteriors, sample_weight=weights)
    flagged = np.array([np.average(posteriors >= each, weights=weights) for each in cut_offs])
    assert ranking.gains(flagged) == pytest.approx(recall[:-1])
    assert ranking.lift(flagged) == pytest.approx(precision[:-1] / np.average(is_own, weights=weights))


@pytest.mark.parametrize(("top", "cut_off"), [(1, "0.99996"), (2, "0.8"), (4, "0.3"), (5, "0.1")])
def test_the_top_so_many_have_a_short_cut_off_that_flags_just_them(top, cut_off):
    ranking = Ranking.of(np.array([0.999991, 0.99995, 0.7, 0.7, 0.25]), np.arange(5) < 3)
    assert str(ranking.cut_off_of(ranking.step_of_top(top))) == cut_off
    assert ranking.flagged[ranking.step_at(float(cut_off))] == top


def test_with_typed_priors_every_share_is_scikit_learns_weighted_one():
    table = churners(rare=0.5)
    outcome = cross_validate(train(table, priors={"stays": "95 %", "leaves": "5 %"}))
    truth = outcome.held_out.truth
    leaves = outcome.classes.index("leaves")
    weights = np.where(truth == leaves, 0.05, 0.95) / np.bincount(truth)[truth]
    both = {"y_true": truth == leaves, "y_pred": outcome.chosen == leaves, "sample_weight": weights}
    assert outcome.precision(leaves) == pytest.approx(metrics.precision_score(**both))
    assert outcome.f1(leaves) == pytest.approx(metrics.f1_score(**both))
    assert outcome.accuracy == pytest.approx(metrics.accuracy_score(**both))
    assert outcome.kappa == pytest.approx(
        metrics.cohen_kappa_score(truth, outcome.chosen, sample_weight=weights)
    )
    assert outcome.baseline == pytest.approx(0.95)
    assert "weighted to the typed priors" in summary(outcome)


def test_a_balanced_sample_with_typed_priors_foretells_the_precision_in_real_life():
    model = train(churners(8000, rare=0.5), priors={"stays": "0.95", "leaves": "0.05"})
    model = with_choices(model, threshold="leaves=0.05")
    real = churners(40_000, rare=0.05, seed=1)
    flagged = real[model.classify(real).to_frame()["chosen"] == "leaves"]
    foretold = cross_validate(model).under(model.rule, model.costs).precision(model.classes.index("leaves"))
    assert foretold == pytest.approx((flagged["class"] == "leaves").mean(), abs=0.01)


def test_a_model_that_seldom_names_the_rare_class_is_good_for_ranking():
    outcome = cross_validate(train(churners()))
    top = churners().nlargest(200, "usage")
    lift = (top["class"] == "leaves").mean() / (churners()["class"] == "leaves").mean()
    assert str(verdict(outcome)).startswith("Good for ranking")
    assert float(str(verdict(outcome)).split("lift ")[1][:3]) == pytest.approx(lift, abs=0.2)
    assert (outcome.is_more_accurate, outcome.doubts) == (False, ())


def test_an_accurate_model_is_judged_by_its_accuracy():
    assert str(verdict(cross_validate(train(churners(rare=0.4, gap=3))))).startswith("Right on about 9")


@pytest.mark.parametrize("seed", range(5))
def test_only_a_model_without_signal_is_no_better_than_the_baseline(seed):
    outcome = cross_validate(train(churners(400, gap=0, seed=seed)))
    assert (codes(outcome.doubts), "ranking" in str(verdict(outcome))) == (["no_better_than_baseline"], False)


def test_with_costs_the_verdict_is_what_they_come_to():
    model = train(churners(), costs={"stays": {"leaves": 10}, "leaves": {"stays": 1}})
    outcome = cross_validate(model).under(model.rule, model.costs)
    stays = model.classes.index("stays")
    paid = (10 * outcome.confusion[1 - stays, stays] + outcome.confusion[stays, 1 - stays]) / 2000
    assert f"cost {paid:.3g} a row" in str(verdict(outcome))


def test_a_check_of_too_many_posteriors_is_of_a_sample_and_says_so(monkeypatch):
    monkeypatch.setattr("nbdesk.model.evaluation.cross_validation.MOST_POSTERIORS", 1000)
    assert "a sample of 500 rows" in method(cross_validate(train(churners())).held_out)


def leaks(table):
    return [each.args["column"] for each in check(train(table, "class")).warnings if each.code == "leak"]


@pytest.mark.parametrize(("wrong", "found"), [(20, ["hint"]), (35, [])])
def test_a_leak_is_judged_by_the_errors_that_it_removes(wrong, found):
    truth = np.arange(1000) % 2
    assert leaks(pd.DataFrame({"hint": truth ^ (np.arange(1000) < wrong), "class": truth})) == found


@pytest.mark.parametrize("spellings", [("瓜熟", "瓜生"), ("1", "0"), ("yes", "")])
def test_a_copy_of_the_class_is_questioned_in_ten_rows(spellings):
    table = frame(MELONS).rename(columns={"类别": "class"})
    assert leaks(table) == []
    assert leaks(table.assign(copy=np.where(table["class"] == "瓜熟", *spellings))) == ["copy"]


def test_with_typed_priors_a_columns_accuracy_is_weighted_like_the_baseline():
    table = churners(rare=0.5, gap=2.5)
    found = check(train(table, priors={"stays": "95 %", "leaves": "5 %"}))
    assert found.columns[0].alone == pytest.approx(found.outcome.accuracy, abs=0.003)
    assert found.columns[0].alone > 0.95 > check(train(table)).columns[0].alone
    assert check(train(table, priors={"stays": "1", "leaves": "0"})).columns == []


def test_with_typed_priors_the_cut_off_chart_counts_the_rows_of_the_matrix():
    model = train(churners(rare=0.5), priors={"stays": "95 %", "leaves": "5 %"})
    model = with_choices(model, threshold="leaves=0.1")
    outcome = cross_validate(model).under(model.rule)
    leaves, stays = map(model.classes.index, ("leaves", "stays"))
    caught, missed, wrong = outcome.confusion[[leaves, leaves, stays], [leaves, stays, leaves]]
    reading = cost_by_cut_off(outcome, leaves, None, 0.1).reading
    assert reading == f"Of the checked rows: {caught} caught, {missed} missed, {wrong} wrongly flagged."
