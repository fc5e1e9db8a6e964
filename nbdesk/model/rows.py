"""The rows behind a model. Only tracing, checking and tuning need them."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from nbdesk.model.kinds import Kind
from nbdesk.model.likelihoods.joined import Pair
from nbdesk.model.likelihoods.likelihood import Likelihood
from nbdesk.model.statistics.counts import Counts, SlotTally
from nbdesk.model.statistics.labels import Labels
from nbdesk.model.statistics.method import Method
from nbdesk.model.statistics.tally import Tally
from nbdesk.notices.notice import Notice
from nbdesk.table.column import Column, Rows
from nbdesk.table.table import Table


@dataclass(frozen=True, eq=False)
class LearnedColumn:
    """A column with all that was made of it, so that the next fit can reuse or correct it."""

    column: Column
    kind: Kind
    method: Method
    tallies: tuple[Tally[Any], ...]
    likelihoods: tuple[Likelihood, ...]
    """One for each tally. Where a column has two, the first is of its blanks."""


@dataclass(frozen=True, eq=False)
class TrainingRows:
    table: Table
    labels: Labels
    columns: dict[str, LearnedColumn]
    pair_tallies: dict[Pair, SlotTally[Counts]]

    def tally_of(self, likelihood: Likelihood) -> Tally[Any]:
        if isinstance(likelihood, Pair):
            return self.pair_tallies[likelihood]
        learned = self.columns[likelihood.name]
        return learned.tallies[learned.likelihoods.index(likelihood)]

    def notices_of(self, column: str) -> list[Notice]:
        return [notice for tally in self.columns[column].tallies for notice in tally.notices]

    def behind(self, likelihood: Likelihood | None, slot: int | None, class_index: int) -> Rows:
        """The rows of a class that one of its counts counts; without a likelihood, all of them."""
        is_counted = self.labels.of_row == class_index
        if likelihood:
            is_counted &= self.tally_of(likelihood).rows_with(slot)
        return np.flatnonzero(is_counted)
