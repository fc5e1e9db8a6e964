"""What goes into counting a column, and what comes out."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from nbdesk.model.statistics.labels import Labels
from nbdesk.model.statistics.method import Method
from nbdesk.notices.notice import Notice
from nbdesk.notices.progress import Progress, no_progress
from nbdesk.table.column import Column, Mask

Statistics = TypeVar("Statistics", covariant=True)


@dataclass(frozen=True, eq=False)
class Tally(ABC, Generic[Statistics]):
    """A column's statistics. A subclass adds what each row gave them, to trace, leave out or correct it."""

    statistics: Statistics

    @abstractmethod
    def rows_with(self, slot: int | None) -> Mask:
        """The rows behind a row of its likelihood's table or, for None, all that have a value."""

    @property
    def notices(self) -> tuple[Notice, ...]:
        """About single rows, which the statistics no longer show."""
        return ()


SomeTally = TypeVar("SomeTally", bound=Tally[Any])


@dataclass(frozen=True)
class TrainingColumn:
    """One column to count, with the class of each row."""

    column: Column
    labels: Labels
    method: Method
    earlier: tuple[Tally[Any], ...] = ()
    """Its tallies from before an edit, to be corrected instead of counted again."""
    progress: Progress = no_progress

    def earlier_tally(self, sort: type[SomeTally]) -> SomeTally | None:
        return next((tally for tally in self.earlier if isinstance(tally, sort)), None)
