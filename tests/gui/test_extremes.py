"""Workings whose numbers are beyond the range of a float."""

import math

import pytest
from scipy.stats import norm

from nbdesk.gui.widgets.figures.figure import copied_number
from tests.examples import write_csv

COLUMNS = 35


def test_a_numerator_too_large_for_a_float_is_shown_and_copied(user, tmp_path):
    """Densities of very precise measurements are far above 1, and so is their product."""
    lengths = {"a": ["1.0e-9", "1.1e-9", "1.2e-9"], "b": ["1.1e-9", "1.2e-9", "1.3e-9"]}
    header = [*(f"length {number}" for number in range(COLUMNS)), "class"]
    rows = [[*[length] * COLUMNS, name] for name, own in lengths.items() for length in own]
    user.open(write_csv(tmp_path / "precise.csv", [header, *rows]))
    user.click_cell(1, 0)
    user.menu("use_row")
    user.wait()

    figures = user.find("workingTable").figures
    copied = figures.as_rows(list(range(figures.length)), [(0, "a")])
    mantissa, exponent = next(row[-1] for row in copied if row[0] == "numerator").split(" × 10^")
    expected = (math.log(1 / 2) + COLUMNS * norm.logpdf(1.1e-9, 1.1e-9, 1e-10)) / math.log(10)
    assert math.log10(float(mantissa)) + int(exponent) == pytest.approx(expected)


def test_a_copied_mantissa_that_rounds_up_to_ten_moves_the_exponent():
    log = math.log(9.9999999) - 501 * math.log(10)
    assert copied_number(log) == "1.000000 × 10^-500"
