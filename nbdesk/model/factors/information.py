"""How much an answer that is not yet known would tell about the class.

    information = Σ_c P(c) Σᵥ P(v | c) log(P(c | v) / P(c))

P(c) is the posterior so far, and v runs over the possible answers. So this is how much the logarithm of
the true class's posterior is expected to rise: an estimate of the mutual information between the column
and the class, given the fields that are filled in.
"""

import numpy as np

from nbdesk.table.column import Floats

_WORST_FALL = -7.0
"""One confident mistake counts for no more than this, as in the check's ranking."""


def information(
    posteriors: Floats, chances: Floats, factors: Floats | None = None, shrinkage: Floats | float = 1
) -> Floats:
    """In nats. `chances` are P(v | c), as classes × answers, with any further axes for further questions.

    `factors` are what each answer multiplies the numerators by, where that is not its chance.
    `shrinkage` is what is left of the true class's factor when the row in question is not counted.
    """
    before = posteriors.reshape(-1, *[1] * (chances.ndim - 1))
    numerators = before * (chances if factors is None else factors)
    own = numerators * shrinkage
    with np.errstate(divide="ignore", invalid="ignore"):
        after = own / (numerators.sum(0) - numerators + own)
        rises = np.nan_to_num(np.maximum(np.log(after / before), _WORST_FALL))
    return np.asarray((before * chances * rises).sum((0, 1)))


def information_of_ticks(posteriors: Floats, chances: Floats) -> float:
    """The information of many yes-or-no questions, whose `chances` are classes × questions.

    Their sum is squashed so that it stays below the entropy of the posteriors.
    """
    each = information(posteriors, np.stack([chances, 1 - chances], 1))
    possible = posteriors[posteriors > 0]
    entropy = -possible @ np.log(possible)
    return float(entropy * -np.expm1(-each.sum() / entropy)) if entropy > 0 else 0.0
