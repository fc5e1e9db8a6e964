"""What a program that imports nbdesk sees."""

import doctest
import pickle
import sys

import numpy as np
import pandas as pd
import pytest

import nbdesk.classifier
import nbdesk.model
from nbdesk.model import Refusal, train
from tests.examples import MELON, MELONS, codes, frame

TEXTS = frame([["text", "class"], ["the tea is hot", "a"], ["the bus is late", "b"], ["a e t h", "b"]])


@pytest.mark.parametrize("name", [*nbdesk.model.__all__, None])
def test_every_public_name_has_an_example_that_runs(name):
    public = getattr(nbdesk.model, name) if name else nbdesk.model
    module = sys.modules[public.__module__] if name else public
    examples = doctest.DocTestParser().get_doctest(public.__doc__, dict(vars(module)), str(name), None, 0)
    outcome = doctest.DocTestRunner(optionflags=doctest.NORMALIZE_WHITESPACE).run(examples)
    assert outcome.attempted
    assert not outcome.failed


def test_saving_and_loading_have_an_example_that_runs():
    assert doctest.testmod(nbdesk.classifier) == (0, 5)


def test_every_row_says_that_a_column_is_missing_or_misspelt():
    rows = frame(MELONS).rename(columns={"形状": "形壮"})
    predictions = train(frame(MELONS), "类别").classify(rows)
    for row in range(len(rows)):
        (notice,) = (each for each in predictions.notices(row) if each.code == "missing_columns")
        assert list(notice.args["columns"]) == ["形状"]
    assert predictions.to_frame()["notices"].str.contains("missing_columns").all()


def test_a_guessed_class_column_is_said_to_be():
    assert "class_guessed" in codes(train(frame(MELONS).rename(columns={"类别": "z"})).notices)
    assert "class_guessed" not in codes(train(frame(MELONS), "类别").notices)


def test_an_item_and_a_row_carry_the_same_cautions():
    noise = pd.DataFrame(np.random.default_rng(0).choice(["p", "q"], (200, 3)), columns=["x", "y", "class"])
    model = train(noise, "class")
    assert codes(model.explain(noise.iloc[0]).notices) == ["no_better_than_baseline"]
    assert codes(model.classify(noise).notices(0)) == ["no_better_than_baseline"]


@pytest.mark.parametrize(
    ("argument", "text", "listed"),
    [
        ("stop_words", "the", ["the"]),
        ("stop_words", "the, is", ["the", "is"]),
        ("phrases", "is hot", ["is hot"]),
    ],
)
def test_words_in_one_string_are_not_taken_letter_by_letter(argument, text, listed):
    def numerators(**options):
        model = train(TEXTS, "class", kinds={"text": "text"}, **options)
        return model.explain({"text": "the tea is hot t"}).numerators

    assert numerators(**{argument: text}) == numerators(**{argument: listed}) != numerators()


@pytest.mark.parametrize(
    ("argument", "call"),
    [
        ("frame", lambda: train(MELONS)),
        ("frame", lambda: train("melons.csv")),
        ("frame", lambda: train({"x": [1, 2], "class": ["a", "b"]})),
        ("frame", lambda: train(frame(MELONS)["类别"])),
        ("frame['x']", lambda: train(pd.DataFrame({"x": [[1], [2]], "class": ["a", "b"]}))),
        ("kinds", lambda: train(TEXTS, kinds=["text"])),
        ("priors", lambda: train(TEXTS, priors=[0.5, 0.5])),
        ("smooth_prior", lambda: train(TEXTS, smooth_prior="no")),
        ("tune", lambda: train(TEXTS, tune="no")),
        ("stop_words", lambda: train(TEXTS, stop_words=3)),
        ("phrases", lambda: train(TEXTS, phrases=[["is", "hot"]])),
        ("min_count", lambda: train(TEXTS, min_count="two")),
        ("item", lambda: train(frame(MELONS)).explain(["脱落"])),
        ("item['瓜蒂']", lambda: train(frame(MELONS)).explain(frame(MELONS))),
        ("frame", lambda: train(frame(MELONS)).classify([MELON])),
    ],
)
def test_a_wrong_type_is_refused_by_name(argument, call):
    with pytest.raises(Refusal, match="should be of type") as caught:
        call()
    assert str(caught.value).startswith(argument)


def test_predictions_as_a_frame_line_up_with_the_rows():
    rows = frame(MELONS).set_axis(list("abcdefghij")).iloc[::-1]
    model = train(frame(MELONS), "类别")
    found = model.classify(rows).to_frame()
    assert list(found.columns) == ["chosen", "status", "P(瓜熟)", "P(瓜生)", "notices"]
    assert list(found.index) == list(rows.index)
    for label, row in rows.iterrows():
        working = model.explain(row)
        assert found.loc[label, "chosen"] == working.chosen
        assert found.loc[label, "P(瓜生)"] == pytest.approx(working.posteriors["瓜生"])


def test_a_model_survives_pickling():
    model = train(frame(MELONS), "类别")
    assert pickle.loads(pickle.dumps(model)).explain(MELON).numerators == model.explain(MELON).numerators


def test_thirds_given_as_floats_add_up_to_one():
    table = pd.DataFrame({"x": list("pqr"), "class": list("abc")})
    assert not train(table, priors=dict.fromkeys("abc", 1 / 3)).notices


@pytest.mark.parametrize("trained", [["1,5", "1,65", "1,625", "2,5", "3,75"], [1.5, 1.65, 1.625, 2.5, 3.75]])
def test_a_columns_own_numbers_tell_its_decimal_mark(trained):
    def model_of(weights):
        return train(pd.DataFrame({"w": weights, "class": list("aaabb")}))

    expected = model_of([1.5, 1.65, 1.625, 2.5, 3.75]).explain({"w": 1.625}).posteriors
    model = model_of(trained)
    assert model.explain({"w": 1.625}).posteriors == model.explain({"w": trained[2]}).posteriors == expected
    for weights in (["1,625", "2,5"], [1.625, "2,5"], trained[2:3]):
        assert model.classify(pd.DataFrame({"w": weights})).posteriors[0, 0] == pytest.approx(expected["a"])
