"""How much an answer that is not yet known would tell about the class.

    information = Σᵥ P(v) Σ_c P(c | v) log(P(c | v) / P(c))

P(c) is the posterior so far, and v runs over the possible answers. For a plain model this is the
mutual information between the column and the class, given the fields that are filled in.
"""

import numpy as np

from nbdesk.table.column import Floats


def information(posteriors: Floats, chances: Floats, factors: Floats | None = None) -> Floats:
    """In nats. `chances` are P(v | c), as classes × answers, with any further axes for further questions.

    `factors` are what each answer multiplies the numerators by, where that is not its chance.
    """
    before = posteriors.reshape(-1, *[1] * (chances.ndim - 1))
    numerators = before * (chances if factors is None else factors)
    with np.errstate(divide="ignore", invalid="ignore"):
        after = numerators / numerators.sum(0)
        moved = np.nansum(after * np.log(after / before), 0)
    return np.asarray(((before * chances).sum(0) * moved).sum(0))


def information_of_ticks(posteriors: Floats, chances: Floats) -> float:
    """Of many yes-or-no questions, as classes × questions. Together they cannot tell more than there is."""
    each = information(posteriors, np.stack([chances, 1 - chances], 1))
    possible = posteriors[posteriors > 0]
    entropy = -possible @ np.log(possible)
    return float(entropy * -np.expm1(-each.sum() / entropy)) if entropy > 0 else 0.0
