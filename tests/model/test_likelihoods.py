"""What every kind of likelihood promises, and that it is made from statistics alone."""

import gc
import math
import weakref
from dataclasses import replace
from fractions import Fraction
from statistics import NormalDist

import numpy as np
import pandas as pd
import pytest

from nbdesk.model import train
from nbdesk.model.evaluation.check import check
from nbdesk.model.factors.factor import Ratio
from nbdesk.model.kinds import KINDS
from nbdesk.model.likelihoods.category import Category
from nbdesk.model.likelihoods.normal import FittedNormal
from nbdesk.model.likelihoods.text.likelihood import Text
from nbdesk.model.statistics.bags import Vocabulary
from nbdesk.model.statistics.counts import ValueCounts
from nbdesk.model.statistics.method import Method, Smoothing
from nbdesk.model.statistics.moments import Moments
from nbdesk.model.statistics.word_counts import WordCounts
from nbdesk.table import Column, Reading
from nbdesk.table.attributes import Attribute, ColumnId
from nbdesk.table.values import values_of
from tests.examples import MELON, MELONS, frame, refusal, with_columns

COUNTED_KINDS = [kind for kind, entry in KINDS.items() if entry.learner]
CLASSES = ("a", "b")
X = Attribute(ColumnId(0), "x")


def model_of(kind, blank_is_value=False):
    """Small numbers can be read as any kind."""
    random = np.random.default_rng(0)
    classes = random.integers(0, 2, 60)
    cells = (random.integers(1, 6, 60) + 2 * classes).astype(str).astype(object)
    cells[::7] = ""
    table = pd.DataFrame({"x": cells, "class": np.array(CLASSES)[classes]})
    return with_columns(train(table, kinds={"x": kind}, smoothing=1), ["x"], blank_is_value=blank_is_value)


@pytest.mark.parametrize("blank_is_value", [False, True])
@pytest.mark.parametrize("kind", COUNTED_KINDS)
def test_one_item_many_rows_the_table_and_the_rows_behind_it_agree(kind, blank_is_value):
    model = model_of(kind, blank_is_value)
    for likelihood in model.tables:
        scored = likelihood.scorer(model.table).logs(slice(None))
        for row, text in enumerate(model.table["x"].cells(np.arange(len(model.table)))):
            lines = likelihood.explain({"x": text}).lines
            assert [sum(line.log(each) for line in lines) for each in (0, 1)] == pytest.approx(scored[:, row])
            for line in (each for each in lines if each.slot is not None):
                assert tuple(map(likelihood.table_row(line.slot).cell, (0, 1))) == line.factors
        for slot in likelihood.slots.tolist():
            cell = likelihood.table_row(slot).cell(0)
            count = cell.count if isinstance(cell, Ratio) else cell.rows
            assert count in (None, len(model.rows.behind(likelihood, slot, 0)))


@pytest.mark.parametrize("kind", COUNTED_KINDS)
def test_leaving_a_row_out_takes_from_its_own_class(kind):
    model = model_of(kind)
    (likelihood,) = model.tables
    truth = model.labels.of_row.astype(np.intp)
    rows = np.arange(len(truth))

    def margin(logs):
        return logs[rows, truth] - logs[rows, 1 - truth]

    counted_in = margin(likelihood.scorer(model.table).logs(slice(None)).T)
    assert margin(likelihood.left_out(model.rows.tally_of(likelihood), rows)).sum() < counted_in.sum()


@pytest.mark.parametrize("kind", COUNTED_KINDS)
def test_a_model_without_its_rows_answers_the_same_and_holds_none(kind):
    model = model_of(kind, blank_is_value=True)
    working = model.explain({"x": 4})
    per_row = [model.table["x"], model.table["x"].codes, model.labels, model.labels.of_row]
    references = [weakref.ref(each) for each in per_row]
    bare = replace(model, rows=None)
    del model, per_row
    gc.collect()
    assert [reference() for reference in references] == [None] * len(references)
    assert bare.explain({"x": 4}).log_numerators == working.log_numerators
    with refusal("classifier_has_no_rows"):
        check(bare)


def test_typed_counts_give_the_melons_factors():
    counted = train(frame(MELONS)).explain(MELON).lines[1]
    values = values_of(Column.of("x", ["脱落", "未脱"]), Reading()).lexicon
    typed = Category(X, ValueCounts(np.array([[0, 0], [4, 1], [2, 3]]), values), CLASSES, Method())
    assert (
        typed.explain({"x": "脱落"}).lines[0].factors
        == counted.factors
        == (Ratio(4, 6, 0, 2), Ratio(1, 4, 0, 2))
    )


def test_typed_moments_give_the_normal_density():
    pairs = ([5, 5], [0.0, 10.0], [4.0, 16.0], [-2.0, 7.0], [2.0, 13.0], [0, 0])
    typed = FittedNormal(X, Moments(*map(np.array, pairs)), CLASSES, Method())
    (line,) = typed.explain({"x": "1"}).lines
    assert math.exp(line.log(0)) == pytest.approx(NormalDist(0, 1).pdf(1))
    assert math.exp(line.log(1)) == pytest.approx(NormalDist(10, 2).pdf(1))


def test_typed_word_counts_give_smoothed_fractions():
    vocabulary = Vocabulary.of(["win", "lunch"])
    counts = WordCounts(vocabulary, np.array([[3, 0], [1, 2]]), np.array([2, 2]), np.array([0, 0]))
    (line,) = Text(X, counts, CLASSES, Method(smoothing=Smoothing(Fraction(1)))).explain({"x": "Win!"}).lines
    assert [line.exact(0), line.exact(1)] == [Fraction(4, 6), Fraction(1, 4)]


@pytest.mark.parametrize("kind", ["number", "ranges"])
def test_a_cell_that_did_not_fit_in_training_is_not_behind_any_count(kind):
    """Typed into the form, 3 % would pass for 0.03."""
    table = pd.DataFrame({"x": ["1", "2", "3 %", "3", "6", "7", "8"], "class": list("aaaabbb")})
    model = train(table, kinds={"x": kind})
    (likelihood,) = model.tables
    traced = {row for slot in likelihood.slots for row in model.rows.behind(likelihood, slot, 0)}
    assert traced == {0, 1, 3}
