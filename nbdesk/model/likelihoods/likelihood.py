"""What every kind of column provides: P(value | class), for one item and for many rows."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from typing import TypeVar

from nbdesk.model.likelihoods.line import Line
from nbdesk.model.settings import ColumnSettings, Settings
from nbdesk.model.statistics.labels import Labels
from nbdesk.notices import Notice, Progress, no_progress
from nbdesk.notices.training import class_without_values, class_without_values_smoothed
from nbdesk.table import Column, Reading, Rows, Table
from nbdesk.table.column import Floats, Mask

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


@dataclass(frozen=True)
class Scorer:
    """What one column says about many rows."""

    logs: Callable[[slice], Floats]
    """Classes × rows of a block; 0 where the column adds no factor."""
    used: Mask
    noticed: Mask
    """The rows whose `Evidence` has a notice."""


class Likelihood(ABC):
    name: str
    is_defined: bool
    """Whether it adds a factor at all."""
    totals: Rows
    """The rows of each class that it has counted."""
    blanks: Rows
    """The rows of each class that have nothing in this column."""
    notices: tuple[Notice, ...]
    """What the user should know about the training values."""

    @property
    def columns(self) -> tuple[str, ...]:
        return (self.name,)

    @property
    def tables(self) -> tuple["Likelihood", ...]:
        """The likelihoods with counts of their own that this one is made of."""
        return (self,)

    @abstractmethod
    def scorer(self, rows: Table, progress: Progress = no_progress) -> Scorer: ...

    @abstractmethod
    def explain(self, item: Cells) -> Evidence: ...

    @abstractmethod
    def rows_with(self, slot: int | None) -> Mask:
        """The training rows behind one of the counts or, for None, all that have a value."""

    def _notices_of_empty_classes(self, classes: Labels) -> tuple[Notice, ...]:
        empty = [name for name, total in zip(classes.names, self.totals, strict=True) if not total]
        notice = class_without_values_smoothed if self.is_defined else class_without_values
        return (notice(column=self.name, classes=empty),) if empty else ()


L = TypeVar("L", bound=Likelihood)


@dataclass(frozen=True)
class Lesson:
    """One column to learn from."""

    column: Column
    classes: Labels
    settings: Settings
    earlier: tuple[Likelihood, ...] = ()
    """What was learned from it before an edit, to be corrected instead of counted again."""
    progress: Progress = no_progress

    @property
    def own(self) -> ColumnSettings:
        return self.settings.as_learned(self.column.id)

    @property
    def reading(self) -> Reading:
        return self.settings.reading

    @property
    def smoothing(self) -> Fraction:
        return Fraction(self.settings.smoothing_in_force)

    def before(self, kind: type[L]) -> L | None:
        return next((likelihood for likelihood in self.earlier if isinstance(likelihood, kind)), None)
