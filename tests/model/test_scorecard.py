"""What Tune makes of a table, and how the scorecard then answers."""

import math
from decimal import Decimal

import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import log_loss
from threadpoolctl import threadpool_info, threadpool_limits

from nbdesk.model import train
from nbdesk.model.evaluation.cross_validation import cross_validate
from nbdesk.model.evaluation.judging import Judging
from nbdesk.model.evaluation.trial import tune_model
from nbdesk.model.fitting.fit import fit
from nbdesk.model.kinds import Kind
from nbdesk.model.tuning.scorecard.learning import learn_tuning
from nbdesk.model.tuning.scorecard.ranges import card_cuts
from nbdesk.table import Table
from tests.examples import applicants, codes, loans, scored, tuned_applicants, with_choices, with_columns

THREE = ("refused", "referred", "granted")
each_card = pytest.mark.parametrize("classes", [("refused", "granted"), THREE], ids=["two", "three"])


def accuracy(model, table):
    batch = model.classify(table)
    return np.mean([batch.chosen(row) == name for row, name in enumerate(table["class"])])


def points(model, **item):
    """For the class that the card counts for, by column."""
    working = model.explain(item)
    return {line.column: working.points(line)[model.for_class] for line in working.lines}


def test_it_beats_the_plain_model_on_new_rows_by_what_it_says():
    model = train(loans(), tune=True)
    new = loans(seed=1)
    assert accuracy(model, new) > accuracy(train(loans()), new) + 0.15
    assert accuracy(model, new) == pytest.approx(model.settings.tuning.after.accuracy, abs=0.05)


def test_its_probabilities_come_close_to_the_true_ones():
    def draw(seed):
        rng = np.random.default_rng(seed)
        x = rng.normal(size=(3000, 3)).round(2)
        x[:, 2] = (0.9 * x[:, 0] + 0.4 * x[:, 2]).round(2)
        true = 1 / (1 + np.exp(-x @ [3, 1, -2]))
        labels = np.where(rng.random(3000) < true, "yes", "no")
        return pd.DataFrame(x, columns=list("abc")).assign(**{"class": labels}), true

    model = scored(draw(0)[0])
    new, true = draw(1)
    ours = model.classify(new).posteriors[:, model.classes.index("yes")]
    assert log_loss(new["class"], ours) < log_loss(new["class"], true) + 0.015


def test_two_columns_that_matter_only_together_score_as_a_pair():
    model = tuned_applicants()
    pair = {
        (home, town): points(model, home=home, town=town)["home & town"]
        for home in ("owns", "rents")
        for town in ("Aston", "Brill")
    }
    assert min(pair["owns", "Aston"], pair["rents", "Brill"]) > 10
    assert max(pair["owns", "Brill"], pair["rents", "Aston"]) < -10


def test_half_a_pair_scores_nothing_for_the_pair():
    assert list(points(tuned_applicants(), home="owns")) == [None, "home"]


def test_a_column_that_adds_nothing_is_not_asked_for_and_not_missed():
    model = tuned_applicants()
    assert model.asked == ["income", "home", "town", "referee", "papers"]
    assert list(points(model, counter="left")) == [None]
    assert codes(model.classify(applicants(5).drop(columns="counter")).notices(0)) == []


def test_an_empty_form_scores_only_the_prior():
    table = applicants().drop(columns="papers")
    working = scored(table).explain({})
    assert len(working.lines) == 1
    assert working.posteriors == pytest.approx(table["class"].value_counts(normalize=True).to_dict())


@pytest.mark.parametrize("column", ["income", "referee"])
@pytest.mark.parametrize("blank", ["", None, "NA"])
def test_a_telling_blank_scores(column, blank):
    assert points(tuned_applicants(), **{column: blank})[column] > 10


def test_a_blank_that_tells_nothing_scores_nothing():
    table = applicants()
    by_class = table.sort_values("class").index
    table.loc[by_class[::5], "home"] = ""
    assert list(points(scored(table), home="")) == [None]


def test_a_value_that_was_never_seen_scores_nothing_and_is_pointed_out():
    working = tuned_applicants().explain({"referee": "uncle"})
    assert (len(working.lines), codes(working.notices)) == (1, ["unseen_value", "prior_only"])


def test_a_slope_stops_at_the_ends_of_the_training_range():
    model = tuned_applicants()
    greatest = pd.to_numeric(applicants()["income"]).max()
    at_end = points(model, income=greatest)["income"]
    assert points(model, income=greatest - 1)["income"] > at_end
    assert points(model, income=1e9)["income"] == at_end
    assert codes(model.explain({"income": 1e9}).notices) == ["outside_range"]


@each_card
def test_the_points_add_up_to_the_posteriors(classes):
    working = tuned_applicants(classes).explain(applicants(seed=1).iloc[0].drop("class"))
    totals = np.sum([working.points(line) for line in working.lines], 0)
    numerators = 2 ** (totals / 10)
    assert list(working.posteriors.values()) == pytest.approx(numerators / numerators.sum())
    assert [math.exp(each) for each in working.log_numerators.values()] == pytest.approx(numerators)


@each_card
def test_a_sheet_gets_the_answers_of_the_form(classes):
    model = tuned_applicants(classes)
    new = applicants(40, seed=1).drop(columns="class")
    new.iloc[:4, 0] = ["1000", "-5", "lots", "50"]
    new.iloc[4, 1] = "squats"
    for rows in (new, new.drop(columns=["referee", "town"])):
        batch = model.classify(rows)
        for row in range(len(rows)):
            working = model.explain(rows.iloc[row])
            assert batch.posteriors[row] == pytest.approx(list(working.posteriors.values()))
            assert set(codes(working.notices)) == set(codes(batch.notices(row))) - {"missing_columns"}


def test_a_column_of_another_kind_since_tuning_is_counted_plainly_and_leaves_its_pairs():
    model = with_columns(tuned_applicants(), ["home"], kind=Kind.IGNORE)
    assert list(points(model, home="owns", town="Aston")) == [None, "town"]
    assert model.settings.has_left_tuning


def test_a_scorecard_whose_columns_have_changed_says_so_beside_every_verdict():
    def cautions(column):
        model = with_columns(tuned_applicants(), [column], kind=Kind.IGNORE)
        return codes(model.explain({"income": 20, "referee": ""}).notices)

    assert (cautions("home"), cautions("counter")) == (["tuned_columns_changed"], [])


def majority(rows):
    """Five votes, of which three decide. Each has many points, which the others usually cancel."""
    votes = np.random.default_rng(0).integers(0, 2, (rows, 5))
    table = pd.DataFrame(np.array(["no", "yes"])[votes], columns=list("abcde"))
    return table.assign(**{"class": np.where(votes.sum(1) > 2, "passed", "failed")})


@pytest.mark.parametrize(
    ("votes", "is_flagged"), [("a", True), ("ab", True), ("abcd", False), ("abcde", False)]
)
def test_too_much_certainty_from_too_few_answers_is_pointed_out(votes, is_flagged):
    model = scored(majority(1000))
    item = dict.fromkeys(votes, "yes")
    assert model.explain(item).posteriors["passed"] > 0.9
    assert ("much_unanswered" in codes(model.explain(item).notices)) == is_flagged
    assert ("much_unanswered" in codes(model.classify(pd.DataFrame([item])).notices(0))) == is_flagged


@pytest.mark.parametrize("is_deleted", [False, True], ids=["ignored", "deleted"])
def test_the_check_is_of_the_points_in_force_after_a_column_has_gone(is_deleted):
    model = with_columns(scored(majority(300)), ["a"], kind=Kind.IGNORE)
    if is_deleted:
        kept = model.table.columns[1:]
        settings = model.settings.for_columns({each.id: model.settings.columns[each.id] for each in kept})
        model = fit(Table(kept), settings)
    model = with_columns(model, ["b", "c"], kind=Kind.IGNORE)
    afresh = scored(majority(300).drop(columns=list("abc")))
    assert (
        cross_validate(model, judging=Judging(3)).held_out.log_loss
        > 1.2 * cross_validate(afresh, judging=Judging(3)).held_out.log_loss
    )


def test_typed_priors_move_only_the_prior():
    model = tuned_applicants()
    typed = with_choices(model, priors={"refused": "0.8", "granted": "0.2"})
    before = points(model, income=30, home="owns")
    after = points(typed, income=30, home="owns")
    assert after.pop(None) - before.pop(None) == pytest.approx(10 * math.log2((80 / 20) / (35 / 65)))
    assert after == pytest.approx(before)


def test_cuts_are_round_and_fall_where_the_class_changes():
    rng = np.random.default_rng(0)
    numbers = rng.uniform(0, 9731, 5000)
    cuts = card_cuts(numbers, ((numbers > 2500) & (numbers <= 7000)).astype(np.intp), 2)
    assert {2500, 7000} <= set(cuts)
    assert all(cut % 100 == 0 for cut in cuts)


def test_no_sliver_is_cut_off_beside_a_common_number():
    numbers = np.repeat([6.0, 11, 12, 24], [200, 3, 200, 200])
    assert len(card_cuts(numbers, np.arange(603) % 2, 2)) == 2


def test_one_huge_number_leaves_the_cuts_round():
    numbers = np.append(np.random.default_rng(0).uniform(0, 9, 600), 1e12)
    cuts = card_cuts(numbers, (numbers > 4.3).astype(np.intp), 2)
    assert 4.3 in cuts
    assert all(cut == round(cut, 1) for cut in cuts)


@pytest.mark.parametrize("scale", [1e-9, 1, 1e12])
def test_a_number_has_at_most_a_dozen_ranges(scale):
    numbers = np.arange(6000) * scale
    cuts = card_cuts(numbers, np.arange(6000) // 150 % 2, 2)
    assert len(cuts) == 11
    assert all(len(Decimal(str(cut)).normalize().as_tuple().digits) <= 4 for cut in cuts)


def test_the_unit_of_a_number_changes_no_answer():
    def posteriors(scale):
        table = loans().assign(size=(loans()["size"] * scale).round(8))
        return scored(table).classify(table).posteriors

    assert posteriors(1000) == pytest.approx(posteriors(1), abs=0.01)


@pytest.mark.parametrize("kind", ["number", "ranges"])
def test_a_column_of_numbers_that_has_none_changes_nothing(kind):
    table = loans(80)
    with_words = table.assign(remark="none yet")
    posteriors = scored(with_words, kinds={"remark": kind}).classify(with_words).posteriors
    assert posteriors == pytest.approx(scored(table).classify(table).posteriors)


def test_tuning_holds_blas_to_one_thread_and_then_lets_go():
    def threads():
        return {pool["num_threads"] for pool in threadpool_info() if pool["user_api"] == "blas"}

    seen = set()
    model = train(loans(60))
    scored(loans(60))
    with threadpool_limits(2, "blas"):
        learn_tuning(model.table, model.settings, model.labels, lambda _share: seen or seen.update(threads()))
        assert (seen, threads()) == ({1}, {2})


def test_tuning_can_be_cancelled_at_every_step_of_its_search():
    calls = []

    def progress(share):
        calls.append(share)
        if len(calls) == 200:
            raise InterruptedError

    model = train(loans())
    with pytest.raises(InterruptedError):
        tune_model(model.table, model.settings, progress)
    assert max(calls) < 0.2
