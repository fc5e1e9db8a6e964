"""Whether a column's blanks say something about the class, which skipping them would throw away."""

import math

import numpy as np

from nbdesk.table import Rows

_DIFFERENCE = 0.25
_Z = 3.09
"""The normal quantile for one false alarm in a thousand columns."""


def blanks_depend_on_class(blanks: Rows, sizes: Rows) -> bool:
    """A G-test of blank against class, for differences in the share of blanks that matter."""
    shares = blanks / sizes
    if shares.max() - shares.min() < _DIFFERENCE:
        return False
    observed = np.array([blanks, sizes - blanks], float)
    expected = np.outer(observed.sum(1), sizes) / sizes.sum()
    filled = observed > 0
    g = 2 * float((observed[filled] * np.log(observed[filled] / expected[filled])).sum())
    return g > chi_square_limit(len(sizes) - 1, _Z)


def chi_square_limit(freedom: int, z: float) -> float:
    """The Wilson–Hilferty quantile, which spares importing SciPy on every edit."""
    return freedom * (1 - 2 / (9 * freedom) + z * math.sqrt(2 / (9 * freedom))) ** 3
