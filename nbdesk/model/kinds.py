"""The kinds of column. `KINDS` is the one table of them."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum, StrEnum, auto
from typing import Any, Generic, TypeVar

from nbdesk.language import N_
from nbdesk.model.likelihoods.category import Category
from nbdesk.model.likelihoods.choices import Choices
from nbdesk.model.likelihoods.likelihood import Likelihood
from nbdesk.model.likelihoods.normal import FittedNormal
from nbdesk.model.likelihoods.presence import Presence
from nbdesk.model.likelihoods.ranges import Ranges
from nbdesk.model.likelihoods.text.likelihood import Text
from nbdesk.model.statistics.choices import count_choices
from nbdesk.model.statistics.counts import count_presence, count_ranges, count_values
from nbdesk.model.statistics.method import Method
from nbdesk.model.statistics.moments import count_numbers
from nbdesk.model.statistics.tally import Tally, TrainingColumn
from nbdesk.model.statistics.word_counts import count_words
from nbdesk.table.attributes import Attribute


class Kind(StrEnum):
    CATEGORY = "category"
    NUMBER = "number"
    RANGES = "ranges"
    TEXT = "text"
    CHOICES = "choices"
    COUNT = "count"
    IGNORE = "ignore"
    CLASS = "class"

    @property
    def holds(self) -> "Holds":
        return KINDS[self].holds

    @property
    def is_numeric(self) -> bool:
        return self.holds is Holds.NUMBERS

    @property
    def is_input(self) -> bool:
        return KINDS[self].learner is not None


class Holds(Enum):
    """What a column's cells are, and so how the window shows them and asks for them."""

    VALUES = auto()
    NUMBERS = auto()
    TEXTS = auto()
    CHOICES = auto()
    ANYTHING = auto()


class Guess(StrEnum):
    """Why a column was given its starting kind. Projects store these values."""

    # A column that is used.
    VALUES = "values"
    """The kind follows from what the cells hold."""
    DECLARED = "declared"
    """The file calls it a category, whatever it holds."""
    EMPTY = "empty"
    """A category until it has cells to judge by."""
    TICKS = "ticks"
    """One value and blanks, as in a column of tick boxes."""
    FREQUENCIES = "frequencies"

    # A column that is ignored.
    ID = "id"
    NAME = "name"
    DATE = "date"
    UNIQUE = "unique"
    REMARK = "remark"
    CONSTANT = "constant"
    BLANK = "blank"
    BATCH = "batch"
    SPLIT = "split"
    """It says whether a row is for training or for testing."""
    OVERFLOW = "overflow"
    """It holds only the cells that some rows have beyond the header."""
    WEIGHTS = "weights"
    """The file calls them weights, but they are not whole numbers of cases."""


Statistics = TypeVar("Statistics")


@dataclass(frozen=True)
class Learner(Generic[Statistics]):
    """The two steps from a column to P(x | c)."""

    count: Callable[[TrainingColumn], Tally[Statistics]]
    likelihood: Callable[[Attribute, Statistics, tuple[str, ...], Method], Likelihood]
    has_slot_for_blank: bool = False


@dataclass(frozen=True)
class KindEntry:
    name: str
    holds: Holds
    hint: str = ""
    """For the kinds that the user can choose. The others follow from a column's role."""
    learner: Learner[Any] | None = None
    """For the kinds that are counted from rows."""


KINDS = {
    Kind.CATEGORY: KindEntry(
        N_("category"),
        Holds.VALUES,
        N_("count each value"),
        Learner(count_values, Category, has_slot_for_blank=True),
    ),
    Kind.NUMBER: KindEntry(
        N_("number"), Holds.NUMBERS, N_("a normal curve per class"), Learner(count_numbers, FittedNormal)
    ),
    Kind.RANGES: KindEntry(
        N_("ranges"),
        Holds.NUMBERS,
        N_("count intervals"),
        Learner(count_ranges, Ranges, has_slot_for_blank=True),
    ),
    Kind.TEXT: KindEntry(N_("text"), Holds.TEXTS, N_("count each word"), Learner(count_words, Text)),
    Kind.CHOICES: KindEntry(
        N_("choices"),
        Holds.CHOICES,
        N_("several answers in one cell"),
        Learner(count_choices, Choices, has_slot_for_blank=True),
    ),
    Kind.COUNT: KindEntry(N_("count"), Holds.NUMBERS, N_("how many cases the row stands for")),
    Kind.IGNORE: KindEntry(N_("ignore"), Holds.ANYTHING, N_("leave out of the model")),
    Kind.CLASS: KindEntry(N_("class"), Holds.VALUES),
}

CHOOSABLE = [kind for kind, entry in KINDS.items() if entry.hint]


PRESENCE = Learner(count_presence, Presence)
"""Added to a column whose blanks are a value, where its own kind has no slot for them."""


def learners_of(kind: Kind, method: Method) -> tuple[Learner[Any], ...]:
    """One for each of a column's likelihoods."""
    learner = KINDS[kind].learner
    assert learner, f"A column of the kind {kind} is not counted."
    needs_presence = method.blank_is_value and not learner.has_slot_for_blank
    return (PRESENCE, learner) if needs_presence else (learner,)
