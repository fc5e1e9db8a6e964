"""A sheet's reasons are the strongest lines of each row's own working."""

import math
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from nbdesk.document.project.file import open_project
from nbdesk.model import train
from nbdesk.model.fitting.fit import fit
from nbdesk.notices import no_progress
from tests.examples import MELON, applicants, tuned_applicants, with_columns, write_csv

FROZEN = Path(__file__).parents[1] / "document" / "frozen"


def mixed(**options):
    """A column of every kind, with blanks, and three classes."""
    random = np.random.default_rng(0)
    classes = random.integers(0, 3, 90)

    def some(words, separator):
        drawn = (random.choice(words[each : each + 4], random.integers(0, 4)) for each in classes)
        return [separator.join(each) for each in drawn]

    table = pd.DataFrame(
        {
            "category": (classes + random.integers(0, 3, 90)).astype(str),
            "number": np.where(random.random(90) < 0.2, np.nan, random.normal(classes).round(2)),
            "ranges": random.normal(classes).round(2),
            "text": some(["ant", "bee", "cat", "dog", "eel", "fox"], " "),
            "choices": some(["p", "q", "r", "s", "t", "u"], ";"),
            "class": np.array(list("abc"))[classes],
        }
    )
    model = train(table, "class", kinds={name: name for name in table.columns[:-1]}, **options)
    return with_columns(model, ["number"], blank_is_value=True)


def of_project(name):
    state = open_project(FROZEN / name).state
    return fit(state.table, state.settings)


MODELS = {
    "counts": lambda: mixed(smoothing=1),
    "bernoulli": lambda: mixed(smoothing=1, text_model="bernoulli"),
    "zeros": lambda: mixed(smoothing=0, text_model="present"),
    "scorecard": tuned_applicants,
    "joined and weighted": lambda: of_project("format-1/tuned-table.nbdesk"),
    "tuned text": lambda: of_project("format-2/tuned-text.nbdesk"),
}


@pytest.mark.parametrize("name", MODELS)
def test_reasons_are_the_lines_that_lead_most_over_the_runner_up(name):
    model = MODELS[name]()
    predictions = model.score(model.table)
    reasons = predictions.find_reasons(no_progress)
    for row in np.flatnonzero(predictions.class_indices >= 0)[:90].tolist():
        working = model.work_out({each: model.table[each].text(row) for each in model.by_column})
        chosen, runner_up = model.classes.index(working.chosen), reasons.runners_up[row]
        others = [log for each, log in working.log_numerators.items() if each != working.chosen]
        assert working.log_numerators[model.classes[runner_up]] == pytest.approx(max(others))
        points = {
            (line.column, line.value, line.subject): 10
            * (line.log(chosen) - line.log(runner_up))
            / math.log(2)
            for line in working.lines
            if line.column
        }
        strongest = sorted((each for each in points.values() if each > 1e-6), reverse=True)[:3]
        found = reasons.of(row)
        assert [each.points for each in found] == pytest.approx(strongest)
        assert [points[line.column, line.value, line.subject] for line, _ in found] == pytest.approx(
            strongest
        )


def test_reasons_are_the_same_in_any_block():
    model = train(applicants(), smoothing=1)
    long = model.table.take(np.tile(np.arange(800), 50))
    reasons = model.score(long).find_reasons(no_progress)
    assert reasons.of(49 * 800 + 7) == reasons.of(7) != []


def test_the_json_has_the_melons_reasons(cli, melons_csv, tmp_path):
    new = write_csv(tmp_path / "new.csv", [list(MELON), list(MELON.values()), ["", "方形", "浅绿"]])
    ripe, tie = cli("classify", melons_csv, "--rows", new)["items"]
    # 4/6, 4/6 and 2/6, each against 1/4.
    assert ripe["reasons"] == [
        {"column": "瓜蒂", "value": "脱落", "points": pytest.approx(10 * math.log2(8 / 3))},
        {"column": "形状", "value": "圆形", "points": pytest.approx(10 * math.log2(8 / 3))},
        {"column": "颜色", "value": "青色", "points": pytest.approx(10 * math.log2(4 / 3))},
    ]
    assert tie["reasons"] == []


def test_a_reason_that_rules_the_runner_up_out_comes_first_without_points(cli, tmp_path):
    rows = [["x", "y", "class"], *(list(each) for each in ("pra", "pra", "qsa", "qsb", "qsb", "psb"))]
    path = write_csv(tmp_path / "t.csv", rows)
    first = cli("classify", path, "--smoothing", "0", "--rows", path)["items"][0]
    assert [(each["column"], each["points"]) for each in first["reasons"]] == [
        ("y", None),
        ("x", pytest.approx(10)),
    ]
