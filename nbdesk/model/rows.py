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
from nbdesk.table.column import Column, Floats, Rows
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

    def left_out(self, rows: Rows) -> Floats:
        """Rows × classes: log P(x | c) for some training rows, each by the statistics of all the others."""
        pairs = zip(self.likelihoods, self.tallies, strict=True)
        return np.asarray(sum(likelihood.left_out(tally, rows) for likelihood, tally in pairs))


@dataclass(frozen=True, eq=False)
class TrainingRows:
    table: Table
    labels: Labels
    columns: dict[str, LearnedColumn]
    pair_tallies: dict[Pair, SlotTally[Counts]]

    def tally_of(self, likelihood: Likelihood) -> Tally[Any]:
        counted = likelihood.counted
        if isinstance(counted, Pair):
            return self.pair_tallies[counted]
        learned = self.columns[counted.name]
        return learned.tallies[learned.likelihoods.index(counted)]

    def sample(self, most: int) -> Table:
        """The table itself or, if it trains on more rows, about so many of them, with every class."""
        if np.count_nonzero(self.labels.is_trained) <= most:
            return self.table
        _classes, first_of_each = np.unique(self.labels.of_row, return_index=True)
        return self.table.take(np.union1d(self.labels.sample_of_rows(most), first_of_each))

    def notices_of(self, column: str) -> list[Notice]:
        return [notice for tally in self.columns[column].tallies for notice in tally.notices]

    def behind(self, likelihood: Likelihood | None, slot: int | None, class_index: int) -> Rows:
        """The rows of a class that are counted in one slot of a likelihood, or without one in the prior."""
        is_counted = self.labels.of_row == class_index
        if likelihood:
            is_counted &= self.tally_of(likelihood).rows_with(slot)
        return np.flatnonzero(is_counted)
