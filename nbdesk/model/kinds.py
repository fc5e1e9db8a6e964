"""The kinds of column. `KINDS` is the one table of them."""

from dataclasses import dataclass
from enum import Enum, StrEnum, auto

from nbdesk.language import N_


class Kind(StrEnum):
    CATEGORY = "category"
    NUMBER = "number"
    RANGES = "ranges"
    TEXT = "text"
    IGNORE = "ignore"
    CLASS = "class"
    PRIOR = "prior"
    EVIDENCE = "evidence"

    @property
    def holds(self) -> "Holds":
        return KINDS[self].holds

    @property
    def is_numeric(self) -> bool:
        return self.holds is Holds.NUMBERS


class Holds(Enum):
    """What a column's cells are, and so how the window shows them and asks for them."""

    VALUES = auto()
    NUMBERS = auto()
    TEXTS = auto()
    PROBABILITIES = auto()
    ANYTHING = auto()


@dataclass(frozen=True)
class KindEntry:
    name: str
    holds: Holds
    hint: str = ""
    """For the kinds that the user can choose. The others follow from a column's role."""


KINDS = {
    Kind.CATEGORY: KindEntry(N_("category"), Holds.VALUES, N_("count each value")),
    Kind.NUMBER: KindEntry(N_("number"), Holds.NUMBERS, N_("a normal curve per class")),
    Kind.RANGES: KindEntry(N_("ranges"), Holds.NUMBERS, N_("count intervals")),
    Kind.TEXT: KindEntry(N_("text"), Holds.TEXTS, N_("count each word")),
    Kind.IGNORE: KindEntry(N_("ignore"), Holds.ANYTHING, N_("leave out of the model")),
    Kind.CLASS: KindEntry(N_("class"), Holds.VALUES),
    Kind.PRIOR: KindEntry(N_("P(class)"), Holds.PROBABILITIES),
    Kind.EVIDENCE: KindEntry(N_("P(evidence | class)"), Holds.PROBABILITIES),
}

CHOICES = [kind for kind, entry in KINDS.items() if entry.hint]
