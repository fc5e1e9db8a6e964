import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import confusion_matrix, log_loss
from sklearn.model_selection import LeaveOneOut, cross_val_predict
from sklearn.naive_bayes import CategoricalNB

from nbdesk.document.edits.basic import Replace
from nbdesk.document.edits.cells import rename_value
from nbdesk.model import train
from nbdesk.model.evaluation.check import check
from nbdesk.model.evaluation.copies import copied_rows
from nbdesk.model.evaluation.cross_validation import cross_validate
from nbdesk.model.evaluation.held_out import Design, HeldOut
from nbdesk.model.evaluation.judging import Judging, folds_of
from nbdesk.model.evaluation.metrics import Outcome
from nbdesk.model.fitting.fit import fit, fit_labelled
from nbdesk.model.training.options import Options, with_options
from nbdesk.model.tuning.cuts import supervised_cuts
from nbdesk.wording.checking import summary
from tests.examples import MELON, MELONS, codes, document_of, frame, loans, tuned_applicants, with_choices


def ordinary(rows=400, seed=0, rare=0.4):
    rng = np.random.default_rng(seed)
    y = rng.random(rows) < rare
    numbers = {f"n{i}": (rng.normal(size=rows) + y * (1.5 - i / 2)).round(3) for i in range(3)}
    return pd.DataFrame(
        numbers | {"noise": rng.choice(list("pqr"), rows), "class": np.where(y, "reject", "pass")}
    )


def noise(rows=300):
    rng = np.random.default_rng(5)
    return pd.DataFrame(rng.normal(size=(rows, 8)).round(3)).assign(
        label=rng.choice(["a", "b"], rows, p=[0.6, 0.4])
    )


def test_leaving_one_out_agrees_with_scikit_learn():
    rng = np.random.default_rng(4)
    y = rng.integers(0, 3, 90)
    x = (rng.integers(0, 2, (90, 4)) + y[:, None]) % 3
    outcome = cross_validate(train(pd.DataFrame(x).assign(label=y), smoothing=1))
    theirs = cross_val_predict(CategoricalNB(), x, y, cv=LeaveOneOut(), method="predict_proba")
    assert (outcome.held_out.design.models, outcome.held_out.log_loss) == (
        90,
        pytest.approx(log_loss(y, theirs)),
    )
    assert outcome.confusion[:, :3].tolist() == confusion_matrix(y, theirs.argmax(1)).tolist()


def test_folds_are_stratified_and_repeatable():
    model = train(ordinary())
    folds = [fold.rows for fold in folds_of(model.labels, 10)]
    assert np.sort(np.concatenate(folds)).tolist() == list(range(400))
    assert np.ptp([np.bincount(model.labels.of_row[fold]) for fold in folds], axis=0).max() == 1
    assert (
        cross_validate(model).held_out.of_truth.tolist()
        == cross_validate(train(ordinary())).held_out.of_truth.tolist()
    )


def test_a_word_that_only_the_held_out_text_has_is_unknown_to_its_fold():
    table = pd.DataFrame({"text": [f"word{n}" for n in range(200)], "class": ["a", "a", "a", "b"] * 50})
    outcome = cross_validate(train(table, kinds={"text": "text"}))
    assert (outcome.accuracy, codes(outcome.notices)) == (0.75, ["no_better_than_baseline"])


def test_tuning_inside_the_folds_finds_nothing_in_noise():
    assert not cross_validate(train(noise()), tunes=True).has_signal


def test_the_summary_gives_the_baseline_and_the_rare_class():
    outcome = cross_validate(train(ordinary(1000, rare=0.05)))
    right, rejects = int(outcome.is_right.sum()), int(outcome.sizes.min())
    assert outcome.interval[0] < right / 1000 < outcome.interval[1] < right / 1000 + 0.02
    assert f"always answering “pass” on {round(100 - rejects / 10)}. Of the rare “reject”" in summary(outcome)


def test_ten_melons_are_too_few_to_tell_and_only_the_check_says_so(cli, melons_csv):
    assert codes(cli("evaluate", melons_csv)["notices"]) == ["too_few_rows"]
    assert check(train(frame(MELONS))).outcome.doubts == ()


def test_a_useless_model_says_so_beside_its_verdict(cli, tmp_path):
    noise().to_csv(tmp_path / "t.csv", index=False)
    assert "no_better_than_baseline" in codes(
        cli("classify", tmp_path / "t.csv", "--header-row=1", "--item", "0=1")["notices"]
    )
    for name in ("report.md", "results.csv"):
        command = ["export"] if name.endswith("md") else ["classify", "--rows", tmp_path / "t.csv"]
        cli(*command, tmp_path / "t.csv", "-o", tmp_path / name)
        assert "not clearly better" in (tmp_path / name).read_text("utf-8")


def test_columns_are_ranked_by_what_they_tell():
    found = check(train(ordinary(2000)))
    assert ([importance.name for importance in found.columns], found.warnings) == (
        ["n0", "n1", "n2", "noise"],
        (),
    )


@pytest.mark.parametrize(
    ("spoil", "code"),
    [
        (lambda t: t.assign(bin=t["class"].map({"pass": "A", "reject": "B"})), "leak"),
        (lambda t: t.assign(refund=np.where(t["class"] == "reject", t["n2"] + 9, np.nan)), "leak"),
        (
            lambda t: t.assign(mark=np.where(t["class"] == "reject", 30 + t["n2"] ** 4, 29.9 - t["n2"] ** 2)),
            "leak",
        ),
        (lambda t: pd.concat([t.iloc[:60].round(0)] * 3), "duplicate_rows"),
        (lambda t: t.assign(pounds=(t["n0"] * 2.2).round(2)), "duplicate_columns"),
        (lambda t: t.assign(shout=t["noise"] + "!"), "duplicate_columns"),
        (lambda t: pd.concat([t, t.iloc[:120]]), "duplicate_rows"),
        (lambda t: pd.concat([t, t.iloc[:2].assign(**{"class": "odd"})]), "small_class"),
    ],
)
def test_each_flaw_has_its_warning(spoil, code):
    assert code in codes(check(train(spoil(ordinary()), "class")).warnings)


def test_repeats_are_natural_among_few_columns_of_few_values():
    assert "duplicate_rows" not in codes(check(train(loans().drop(columns=["size", "echo"]))).warnings)


def test_a_flipped_label_is_doubted_most():
    table = ordinary()
    table.loc[7, ["n0", "n1", "class"]] = [4.5, 3.5, "pass"]
    outcome = cross_validate(train(table))
    assert outcome.held_out.rows[outcome.held_out.doubted(5)[0]] == 7


@pytest.mark.parametrize(
    ("item", "least", "chosen", "notices"),
    [
        (MELON, "0.95", "瓜生", ["threshold_missed"]),
        (MELON, "0.9", "瓜熟", []),
        ({"瓜蒂": "脱落"}, "0.8", "瓜熟", []),
        ({"颜色": "青色"}, "2/3", "瓜熟", []),
        ({"瓜蒂": "未脱"}, "0.4", "瓜熟", ["threshold_reached"]),
        ({"颜色": "浅绿"}, "0.5", "瓜熟", ["threshold_reached"]),
    ],
)
def test_a_threshold_decides_exactly_and_says_so_in_the_form_and_in_a_batch(item, least, chosen, notices):
    model = train(frame(MELONS))
    model = with_choices(model, threshold=f"瓜熟={least}")
    working = model.explain(item)
    batch = model.classify(pd.DataFrame([item], columns=list(MELON)))
    assert (
        (working.chosen, codes(working.notices))
        == (batch.chosen(0), codes(batch.notices(0)))
        == (chosen, notices)
    )


@pytest.mark.parametrize("name", ["n0", "noise"])
def test_leaving_a_row_out_equals_training_without_it(name):
    model = train(ordinary(40), smoothing=1)
    rows = np.array([3])
    (likelihood,) = model.by_column[name]
    (logs,) = likelihood.left_out(model.rows.tally_of(likelihood), rows)
    others = fit_labelled(model.table, model.settings, model.labels.without(rows))
    line = others.explain({name: model.table[name].text(3)}).lines[1]
    assert logs[0] - logs[1] == pytest.approx(line.log(0) - line.log(1))


def test_supervised_cuts_fall_where_the_class_changes_and_nowhere_in_noise():
    values = np.arange(300.0)
    assert supervised_cuts(values, (values // 100 % 2).astype(int), 2) == (99.5, 199.5)
    assert supervised_cuts(values, np.random.default_rng(0).integers(0, 2, 300), 2) == ()


def test_tuned_text_learns_what_word_pairs_say():
    rng = np.random.default_rng(6)
    kinds = [("very good", "a"), ("not bad", "a"), ("not good", "b"), ("very bad", "b")]
    rows = [
        (f"dish{rng.integers(20)} was {kinds[k][0]} today{rng.integers(20)}", kinds[k][1])
        for k in rng.integers(0, 4, 300)
    ]
    model = train(pd.DataFrame(rows, columns=["review", "class"]), kinds={"review": "text"}, tune=True)
    batch = model.classify(pd.DataFrame({"review": [text for text, _ in kinds]}))
    assert [batch.chosen(row) for row in range(4)] == [name for _, name in kinds]
    assert batch.posteriors[2] == pytest.approx(
        list(model.explain({"review": "not good"}).posteriors.values())
    )


def test_where_tuning_does_not_help_the_model_stays_plain(cli, tmp_path, melons_csv):
    ordinary(3000).to_csv(tmp_path / "t.csv", index=False)
    for path, code in ((tmp_path / "t.csv", "tuning_no_help"), (melons_csv, "too_few_to_tune")):
        answer = cli("evaluate", path, "--tune")
        assert (answer["tuned"], code in codes(answer["notices"])) == (False, True)


def test_a_tuned_model_is_checked_with_the_smoothing_in_force_and_keeps_it_when_plain_again():
    model = tuned_applicants()
    blunt = with_choices(model, smoothing="5000")
    assert (
        cross_validate(blunt, judging=Judging(2)).held_out.log_loss
        > cross_validate(model, judging=Judging(2)).held_out.log_loss + 0.05
    )
    assert (blunt.settings.has_left_tuning, blunt.settings.plain().smoothing) == (True, 5000)


@pytest.mark.parametrize("rows", [120, 300], ids=["a fold per row", "ten folds"])
def test_before_and_after_tuning_are_the_checks_of_the_plain_and_the_tuned_model(rows):
    plain = train(loans(rows))
    tuned = train(loans(rows), tune=True)
    before = check(plain).outcome
    after = check(tuned).outcome
    assert before.held_out.design.models == after.held_out.design.models
    assert (before.score, after.score) == (tuned.settings.tuning.before, tuned.settings.tuning.after)


def test_renaming_a_class_changes_no_number():
    document = document_of(MELONS)
    options = Options(priors={"瓜熟": "0.2", "瓜生": "0.8"}, threshold="瓜生=0.1")
    typed = with_options(document.state.table, document.state.settings, options)
    document.do("", Replace(settings=typed))
    document.do("", rename_value(document.state, "类别", "瓜生", "生瓜"))
    working = fit(document.state.table, document.state.settings).explain(MELON)
    assert (working.chosen, working.by_threshold, str(working.numerators["生瓜"])) == ("生瓜", True, "1/80")


@pytest.mark.parametrize("ids", [None, [*range(300)] * 2, range(600)], ids=["no", "the same", "new"])
def test_of_a_table_pasted_twice_only_the_second_half_is_copies(ids):
    once = loans(300).drop(columns="size")
    twice = pd.concat([once, once], ignore_index=True)
    copies = copied_rows(train(twice if ids is None else twice.assign(id=ids), "class"))
    assert len(copies) == 300
    assert twice.drop(copies).value_counts().to_dict() == once.value_counts().to_dict()


def test_rows_that_are_alike_but_for_their_ids_are_not_among_the_copies():
    once = loans(300).drop(columns="size").assign(id=range(300))
    assert copied_rows(train(pd.concat([once, once[:50]]), "class")).tolist() == list(range(300, 350))


@pytest.mark.parametrize("least", ["0.1", "0.4", "0.5", "0.8", "0.95"])
def test_the_check_applies_a_threshold_as_the_form_does(least):
    model = train(frame(MELONS), kinds={"形状": "ignore", "颜色": "ignore"})
    model = with_choices(model, threshold=f"瓜熟={least}")
    of_ripe = np.array([0.8, 0.4])  # With the stalk fallen, and not.
    posteriors = np.array([of_ripe, 1 - of_ripe])
    held_out = HeldOut(Design(), model.classes, np.arange(2), np.zeros(2, int), posteriors)
    outcome = Outcome(held_out, np.array([0, 1]))
    in_form = [model.explain({"瓜蒂": value}).chosen for value in ("脱落", "未脱")]
    assert [model.classes[chosen] for chosen in outcome.under(model.threshold).chosen] == in_form
