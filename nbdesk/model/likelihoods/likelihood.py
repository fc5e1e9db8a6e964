"""What every kind of column provides: P(value | class), for one item and for many rows."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np

from nbdesk.language.catalogue import language
from nbdesk.model.factors.line import Line
from nbdesk.model.factors.table_row import TableRow
from nbdesk.model.statistics.method import Method
from nbdesk.notices import Notice, Progress, no_progress
from nbdesk.notices.training import class_without_values, class_without_values_smoothed
from nbdesk.table import Rows, Table
from nbdesk.table.attributes import Attribute
from nbdesk.table.column import Codes, Floats, Mask

Cells = Mapping[str, str]
"""An item's texts by column name. A blank is an empty text; a column that is not here is unknown."""


@dataclass(frozen=True)
class Evidence:
    """What one column says about one item."""

    lines: tuple[Line, ...] = ()
    notices: tuple[Notice, ...] = ()
    words: dict[str, tuple[str, ...]] = field(default_factory=dict)

    @classmethod
    def together(cls, parts: Sequence["Evidence"]) -> "Evidence":
        return cls(
            tuple(line for part in parts for line in part.lines),
            tuple(notice for part in parts for notice in part.notices),
            {name: words for part in parts for name, words in part.words.items()},
        )


@dataclass(frozen=True, eq=False)
class RowLines:
    """Lines of the workings of a block of rows, as arrays. A row may have any number of them."""

    rows: Rows
    """Each line's row within the block."""
    keys: Floats | Codes
    """What each line is for: a slot, or a number."""
    logs: Floats
    """Classes × lines."""
    heading: Callable[[float], Line]
    """The line for a key, without its factors."""

    @classmethod
    def one_each(
        cls, is_used: Mask, keys: Floats | Codes, logs: Floats, heading: Callable[[float], Line]
    ) -> "RowLines":
        """For the rows that are used, from arrays that have every row of the block."""
        rows = np.flatnonzero(is_used)
        return cls(rows, keys[rows], logs[:, rows], heading)

    def only(self, is_kept: Mask) -> "RowLines":
        """Those of some of the block's rows."""
        kept = is_kept[self.rows]
        return RowLines(self.rows[kept], self.keys[kept], self.logs[:, kept], self.heading)


@dataclass(frozen=True)
class Scorer:
    """What one column says about many rows."""

    logs: Callable[[slice], Floats]
    """Classes × rows of a block; 0 where the column adds no factor."""
    lines: Callable[[slice], list[RowLines]]
    """The same, line by line. Every block has as many of these, in the same order."""
    used: Mask
    noticed: Mask
    """The rows whose `Evidence` has a notice."""

    @classmethod
    def without_factors(cls, class_count: int, noticed: Mask) -> "Scorer":
        unused = np.zeros(len(noticed), bool)
        return cls(lambda block: np.zeros((class_count, len(unused[block]))), lambda _: [], unused, noticed)


def number_heading(column: str, x: float) -> Line:
    return Line((), column, f"{x:.15g}")


@dataclass(frozen=True, eq=False)
class SlopeLogs:
    """A number x adds (x − origin) × per_unit to each class's logarithm, once moved within the two ends."""

    least: float
    greatest: float
    origin: float
    per_unit: Floats

    def at(self, numbers: Floats) -> Floats:
        """Classes × numbers."""
        return np.outer(self.per_unit, np.clip(numbers, self.least, self.greatest) - self.origin)


class FactorSource(ABC):
    """What gives an item its factors: a likelihood, or likelihoods that tuning has joined or weighted."""

    weight: float = 1
    """The exponent of its factors."""
    weighs_itself = False
    """Whether tuning's weights are inside it already."""
    _latest: tuple[object, Evidence] | None = None

    @property
    @abstractmethod
    def columns(self) -> tuple[str, ...]: ...

    @property
    @abstractmethod
    def tables(self) -> tuple["Likelihood", ...]:
        """The likelihoods that it is made of."""

    @abstractmethod
    def explain(self, item: Cells) -> Evidence:
        """The factors of one item."""

    def evidence(self, item: Cells) -> Evidence:
        """As `explain`, but not worked out again while its cells stay the same: an edit changes only one."""
        question = language(), *map(item.get, self.columns)
        latest = self._latest
        if latest is None or latest[0] != question:
            latest = self._latest = question, self.explain(item)
        return latest[1]

    @abstractmethod
    def scorer(self, rows: Table, progress: Progress = no_progress) -> Scorer:
        """The factors of many rows."""


class Likelihood(FactorSource):
    is_defined: bool
    """Whether it adds a factor at all."""
    unit = ""
    """Of a column of numbers."""
    totals: Rows
    """What it has counted in each class: rows or, for word counts, words."""
    blanks: Rows
    """The rows of each class that have nothing in this column."""
    at_commas = False
    """Whether a column of choices is split at commas too."""
    is_ranked = False
    """Whether its table is too long to be read through, and so starts with its most telling rows."""

    def __init__(self, attribute: Attribute, classes: tuple[str, ...], method: Method) -> None:
        self.attribute = attribute
        self.name = attribute.name
        self.classes = classes
        self.method = method

    @property
    def columns(self) -> tuple[str, ...]:
        return (self.name,)

    @property
    def tables(self) -> tuple["Likelihood", ...]:
        return (self,)

    @property
    def notices(self) -> tuple[Notice, ...]:
        """What the user should know about its statistics."""
        empty = self._classes_without_values
        if len(empty) in (0, len(self.classes)):
            return ()
        notice = class_without_values_smoothed if self.is_defined else class_without_values
        return (notice(column=self.name, classes=empty),)

    @cached_property
    def _classes_without_values(self) -> list[str]:
        return [name for name, total in zip(self.classes, self.totals.tolist(), strict=True) if not total]

    @cached_property
    def skips_blanks(self) -> bool:
        """Whether some training rows are blank here, and add no factor."""
        return not self.method.blank_is_value and bool(self.blanks.any())

    @property
    def has_zero(self) -> bool:
        """Whether it knows a value that some class never has."""
        return False

    @abstractmethod
    def information(self, posteriors: Floats) -> float:
        """How much its answer would add to these posteriors, in nats. Only if it `is_defined`."""

    # Its table

    @property
    @abstractmethod
    def slots(self) -> Rows:
        """One for each row of its table, in the order in which to show them."""

    @abstractmethod
    def table_row(self, slot: int) -> TableRow: ...

    def is_of_blank(self, slot: int) -> bool:
        return False

    @property
    def line_slots(self) -> Rows:
        """One for each row of its part of a scorecard. A curve has none."""
        return np.zeros(0, np.intp)

    def line(self, slot: int) -> Line:
        """What an item gets for one of the `line_slots`, without any slope."""
        raise NotImplementedError

    @property
    def slope(self) -> "SlopeLogs | None":
        return None

    @property
    def extremes(self) -> tuple[float, float] | None:
        """The least and the greatest of its training numbers, if it knows them."""
        return None

    @property
    def counted(self) -> "Likelihood":
        """The likelihood whose tally holds its rows."""
        return self

    def find(self, sought: str) -> Rows:
        """The slots of the values or words that contain a text."""
        return np.zeros(0, np.intp)

    @property
    def remark(self) -> str:
        """A sentence to go with its table, if that needs one."""
        return ""

    @property
    def cuts(self) -> tuple[float, ...]:
        """Where it cuts numbers into ranges, if it does."""
        return ()

    # For tuning

    def left_out(self, tally: Any, rows: Rows) -> Floats:
        """Rows × classes: log P(x | c) for some rows of its tally, each by the statistics of all the others.

        Only the differences between the classes matter. Typed probabilities have no rows to leave out.
        """
        raise NotImplementedError
