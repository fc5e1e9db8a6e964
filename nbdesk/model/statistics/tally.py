"""What goes into counting a column, and what comes out."""

from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from nbdesk.model.statistics.labels import Labels
from nbdesk.model.statistics.method import Method
from nbdesk.notices.notice import Notice
from nbdesk.notices.progress import Progress, no_progress
from nbdesk.table.column import Column

Statistics = TypeVar("Statistics", covariant=True)


@dataclass(frozen=True, eq=False)
class Tally(Generic[Statistics]):
    """A column's statistics. A subclass adds what it takes to correct them after an edit."""

    statistics: Statistics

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
