"""A missing word is missing in every sort of column and every view."""

from dataclasses import replace

import pandas as pd
import pytest

from nbdesk.model.fitting.fit import fit
from nbdesk.model.training.api import train
from nbdesk.table import Reading

READING = Reading(missing_words=("-999",))


@pytest.mark.parametrize("rows", [40, 6000], ids=["short", "packed"])
@pytest.mark.parametrize("blank_is_value", [False, True])
def test_a_missing_number_is_missing_with_any_decimals(rows, blank_is_value):
    def model_with(missing):
        numbers = [missing if row % 10 == 0 else f"{row / 8:.3f}" for row in range(rows)]
        plain = train(pd.DataFrame({"x": numbers, "class": list("ab") * (rows // 2)}), kinds={"x": "number"})
        settings = plain.settings.with_columns(plain.settings.inputs(), blank_is_value=blank_is_value)
        return fit(plain.table, replace(settings, reading=READING))

    model = model_with("-999.000")
    as_blank = model_with("").explain({"x": ""}).posteriors
    assert model.explain({"x": "-999.000"}).posteriors == as_blank
    assert model.score(model.table).posteriors[0] == pytest.approx(list(as_blank.values()))


@pytest.mark.parametrize(
    ("text", "mark", "is_missing"),
    [("-999,000", ",", True), ("-999,000", ".", False), ("-999.5", ".", False), ("-999 kg", ".", False)],
)
def test_only_the_same_number_is_missing(text, mark, is_missing):
    assert READING.is_missing(text, mark) is is_missing
