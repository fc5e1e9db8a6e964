"""The choices that decide how one column is counted, and how its counts become probabilities."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from fractions import Fraction

from nbdesk.table.cells import Reading


class TextModel(StrEnum):
    PRESENT = "present"
    COUNTS = "counts"
    BERNOULLI = "bernoulli"


@dataclass(frozen=True)
class WordRules:
    phrases: tuple[str, ...] = ()
    stop_words: tuple[str, ...] = ()
    least_count: int = 1


@dataclass(frozen=True)
class TermWeights:
    """The exponents that tuning gave to a text column's terms."""

    shared: float
    own: Mapping[str, float]
    """Of the terms that have moved away from the shared one."""


@dataclass(frozen=True)
class Method:
    """The settings in force for one column: the user's, with any tuning laid over them."""

    reading: Reading = field(default_factory=Reading)
    smoothing: Fraction = Fraction(0)
    blank_is_value: bool = False
    cuts: tuple[float, ...] | None = None
    text_model: TextModel = TextModel.COUNTS
    words: WordRules = WordRules()
    term_weights: TermWeights | None = None

    @property
    def counts_terms(self) -> bool:
        """A tuned text column counts terms, where a plain one counts words."""
        return self.term_weights is not None
