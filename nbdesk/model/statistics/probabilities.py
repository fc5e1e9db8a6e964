"""A piece of evidence whose probability in each class is typed instead of counted."""

from dataclasses import dataclass
from fractions import Fraction

from nbdesk.model.statistics.counts import BLANK

OBSERVED = "observed"
ABSENT = "absent"
ANSWERS = {
    **dict.fromkeys(["", "unknown", "未知"], BLANK),
    **dict.fromkeys([OBSERVED, "yes", "true", "1", "出现", "是"], 1),
    **dict.fromkeys([ABSENT, "no", "false", "0", "未出现", "否"], 2),
}
"""What an item may say of the evidence, and the slot of each answer."""


@dataclass(frozen=True)
class Probabilities:
    of_observing: tuple[Fraction, ...]
    """Per class."""
    denominators: tuple[int | None, ...]
    """Of those that were typed as fractions."""
