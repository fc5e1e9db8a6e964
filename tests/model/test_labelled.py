"""A text that the training rows have is recognised, and its verdict stays the model's."""

from fractions import Fraction

import pandas as pd
import pytest

from nbdesk.model import train

MESSAGES = [
    ("win a prize now", "spam"),
    ("win a prize today", "spam"),
    ("claim a prize now", "spam"),
    ("win prize", "ham"),
    ("lunch at noon", "ham"),
    ("see you at lunch", "ham"),
    ("see you soon", "ham"),
    ("see you soon", "spam"),
    ("see you soon", "ham"),
    ("not sorted yet", ""),
    ("", "ham"),
]


@pytest.fixture
def model():
    return train(pd.DataFrame(MESSAGES, columns=["text", "class"]), "class", kinds={"text": "text"})


def about_labels(notices):
    return [(each.code, each.args["classes"]) for each in notices if each.code.startswith("labelled")]


CASES = [
    ("win a prize now", [("labelled_before", ["spam"])]),
    ("  WIN a\nｐｒｉｚｅ now ", [("labelled_before", ["spam"])]),
    ("win prize", [("labelled_otherwise", ["ham"])]),
    ("see you soon", [("labelled_before", ["ham", "spam"])]),
    ("win a prize now!", [("labelled_before", ["spam"])]),
    ("now win a prize", []),
    ("not sorted yet", []),
    ("", []),
]


@pytest.mark.parametrize(("text", "expected"), CASES)
def test_an_item_says_how_its_text_was_labelled(model, text, expected):
    assert about_labels(model.explain({"text": text}).notices) == expected


def test_each_row_of_a_sheet_says_so_too(model):
    predictions = model.classify(pd.DataFrame({"text": [text for text, _ in CASES]}))
    assert [about_labels(predictions.notices(row)) for row in range(len(CASES))] == [
        each for _, each in CASES
    ]


def test_the_label_does_not_change_the_arithmetic(model):
    known, new = (model.explain({"text": text}) for text in ("win prize", "prize win"))
    assert (known.chosen, known.numerators) == ("spam", new.numerators)
    assert isinstance(known.numerators["spam"], Fraction)


def test_with_two_columns_of_text_both_must_be_the_same():
    mail = pd.DataFrame({"subject": ["hi", "win"], "body": ["lunch", "prize"], "class": ["ham", "spam"]})
    model = train(mail, "class", kinds={"subject": "text", "body": "text"})
    items = [("hi", "lunch"), ("hi", "prize"), ("lunch", "hi")]
    found = [about_labels(model.explain({"subject": one, "body": other}).notices) for one, other in items]
    assert found == [[("labelled_before", ["ham"])], [], []]
