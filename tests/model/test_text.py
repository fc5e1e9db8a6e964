from fractions import Fraction as F

import numpy as np
import pandas as pd
import pytest
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.naive_bayes import BernoulliNB, MultinomialNB

from nbdesk.document.edits.cells import fill
from nbdesk.model import train
from nbdesk.model.fitting.fit import fit
from nbdesk.model.statistics import segmenting
from nbdesk.model.statistics.segmenting import segmenter
from tests.examples import codes, document_of, frame

MAILS = [
    ["text", "class"],
    ["win win cash", "spam"],
    ["win lunch", "spam"],
    ["lunch today", "ham"],
    ["", "ham"],
]


@pytest.mark.parametrize(
    ("text", "phrases", "expected"),
    [
        ("Ｆｒｅｅ CAFÉ，免费领取！", (), ["free", "café", "免费", "领取"]),
        ("cafe\u0301 don’t привет हिन्दी", (), ["café", "don't", "привет", "हिन्दी"]),
        ("机器学习算法介绍", ("机器学习",), ["机器学习", "算法", "介绍"]),
        ("机器学习算法介绍", (), ["机器", "学习", "算法", "介绍"]),
        ("NEW\nYork, new yorker, c++", ("New York", "C++"), ["new york", "new", "yorker", "c++"]),
    ],
)
def test_texts_are_cut_into_words(text, phrases, expected):
    assert segmenter(phrases, is_pre_cut=False)(text) == expected


@pytest.mark.parametrize(
    ("options", "spam", "ham"),
    [
        ({}, F(1, 2) * F(4, 9) ** 2 * F(2, 9), F(1, 2) * F(1, 6) ** 2 * F(2, 6)),
        ({"text_model": "present"}, F(1, 2) * F(3, 4) * F(2, 4), F(1, 2) * F(1, 3) * F(2, 3)),
        ({"text_model": "bernoulli"}, F(3, 16) * F(2, 4) * F(3, 4), F(1, 9) * F(2, 3) * F(1, 3)),
        ({"stop_words": ["WIN"]}, F(1, 2) * F(2, 5), F(1, 2) * F(2, 5)),
        ({"min_count": 2}, F(1, 2) * F(4, 6) ** 2 * F(2, 6), F(1, 2) * F(1, 3) ** 2 * F(2, 3)),
    ],
)
def test_each_model_and_rule_gives_the_pencils_fractions(options, spam, ham):
    working = train(frame(MAILS), kinds={"text": "text"}, **options).explain({"text": "Win, win a lunch"})
    assert working.numerators == {"spam": spam, "ham": ham}
    assert working.words == {"text": ("win", "win", "a", "lunch")}


@pytest.mark.parametrize("text_model", ["present", "counts", "bernoulli"])
@pytest.mark.parametrize("smoothing", [0, 1])
def test_a_batch_agrees_with_the_form_on_zeros_blanks_and_unknown_words(text_model, smoothing):
    model = train(frame(MAILS), kinds={"text": "text"}, text_model=text_model, smoothing=smoothing)
    texts = ["win", "lunch today", "cash today", "", "zebra", "win win lunch"]
    batch = model.classify(pd.DataFrame({"text": texts}))
    for row, text in enumerate(texts):
        working = model.explain({"text": text})
        assert (batch.status(row), batch.chosen(row), batch.notices(row)) == (
            working.status,
            working.chosen,
            working.notices,
        )
        if working.posteriors:
            assert batch.posteriors[row] == pytest.approx(list(working.posteriors.values()))
    assert "no_known_word" in codes(batch.notices(4))


@pytest.mark.parametrize(("text_model", "peer"), [("counts", MultinomialNB), ("bernoulli", BernoulliNB)])
def test_scikit_learn_agrees_on_the_same_words(text_model, peer):
    rng = np.random.default_rng(3)
    y = rng.integers(0, 3, 300)
    texts = [" ".join(f"w{word}" for word in rng.zipf(1.4, rng.integers(1, 15)) % 400 + label) for label in y]
    counter = CountVectorizer(analyzer=str.split).fit(texts[:200])
    theirs = (
        peer(alpha=0.5)
        .fit(counter.transform(texts[:200]), y[:200])
        .predict_proba(counter.transform(texts[200:]))
    )
    model = train(
        pd.DataFrame({"text": texts[:200], "class": y[:200]}),
        kinds={"text": "text"},
        text_model=text_model,
        smoothing=0.5,
    )
    np.testing.assert_allclose(model.classify(pd.DataFrame({"text": texts[200:]})).posteriors, theirs)


def test_5000_words_do_not_underflow():
    working = train(frame(MAILS), kinds={"text": "text"}).explain({"text": "lunch " * 5000})
    assert working.chosen == "ham"
    assert working.log_numerators["ham"] == pytest.approx(np.log(0.5) + 5000 * np.log(2 / 6))


def test_an_edit_segments_only_its_own_cell(monkeypatch):
    document = document_of(
        [MAILS[0], *([f"message number {n} of very many", "ab"[n % 2]] for n in range(40))]
    )
    model, segmented, fold = fit(document.state.table, document.state.settings), [], segmenting.folded
    monkeypatch.setattr(segmenting, "folded", lambda text: segmented.append(text) or fold(text))
    document.do("", fill(np.array([3]), ["text"], "brand new"))
    (text,) = fit(document.state.table, document.state.settings, model).tables
    assert (segmented, text.table[text.slot_of("brand")].tolist(), text.slot_of("3")) == (
        ["brand new"],
        [0, 1],
        None,
    )


def test_equally_telling_words_are_listed_alike_in_any_order_of_rows():
    mail = pd.DataFrame({"text": ["win cash", "free prize", "see you", "at noon"], "class": [*"SSHH"]})

    def listed(rows):
        (text,) = train(rows, class_column="class", kinds={"text": "text"}).tables
        return [text.vocabulary[slot] for slot in text.slots]

    assert listed(mail) == listed(mail.iloc[[1, 0, 3, 2]])
