import math

import pandas as pd
import pytest

from nbdesk.model import train
from nbdesk.wording.numerators import decimals_alike, numerators_alike
from nbdesk.wording.working import comparison, short_numerator
from tests.examples import MELON, MELONS


def melons(**options):
    return train(pd.DataFrame(MELONS[1:], columns=MELONS[0]), "类别", **options)


@pytest.mark.parametrize(
    ("numbers", "texts"),
    [
        ([4 / 45, 1 / 160], ["0.08889", "0.00625"]),
        ([5.394e-5, 6.349e-6], ["5.394×10⁻⁵", "0.635×10⁻⁵"]),
        ([0.002, 0.00009], ["0.002000", "0.000090"]),
        ([7.272e-24, 3.966e-36], ["7.272×10⁻²⁴", "3.966×10⁻³⁶"]),
        ([12.5, 1, 0], ["12.50", "1.00", "0"]),
        ([0, 0], ["0", "0"]),
    ],
)
def test_decimals_share_their_places_and_their_power_of_ten(numbers, texts):
    assert decimals_alike([math.log(each) if each else -math.inf for each in numbers]) == texts


def test_short_fractions_stay_and_have_their_decimals_beside_them():
    written = numerators_alike(melons().explain(MELON), ["瓜熟", "瓜生"])
    assert [(each.text, each.decimal) for each in written] == [("4/45", "0.08889"), ("1/160", "0.00625")]


def test_one_long_fraction_makes_decimals_of_both():
    rows = [["y"] * 4 + ["a"]] * 50 + [["n"] * 4 + ["a"]] * 51 + [["y"] * 4 + ["b"], ["n"] * 4 + ["b"]]
    working = train(pd.DataFrame(rows, columns=[*"pqrs", "class"]), "class").explain(
        dict.fromkeys("pqrs", "y")
    )
    # 101/103 × (50/101)⁴ and 2/103 × (1/2)⁴ = 1/824
    assert comparison(working) == "0.05890 > 0.00121"


def test_a_numerator_that_is_only_the_prior_keeps_its_counts():
    working = melons().explain({})
    assert (short_numerator(working, "瓜熟"), comparison(working)) == ("6/10", "6/10 > 4/10")


@pytest.mark.parametrize(("ripe", "unripe"), [("3/5", "2/5"), ("0.6", "0.4")])
def test_a_typed_prior_stays_as_typed(ripe, unripe):
    working = melons(priors={"瓜熟": ripe, "瓜生": unripe}).explain({})
    assert comparison(working) == f"{ripe} > {unripe}"
