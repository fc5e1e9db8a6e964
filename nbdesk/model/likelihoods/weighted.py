"""A likelihood raised to a power: P(x | c)^w. Below 1, the column has less say."""

from dataclasses import replace

import numpy as np

from nbdesk.model.likelihoods.likelihood import Cells, Evidence, Likelihood, Scorer
from nbdesk.notices import Progress, no_progress
from nbdesk.table import Table
from nbdesk.table.column import Mask


class Weighted(Likelihood):
    def __init__(self, inner: Likelihood, weight: float) -> None:
        self._inner, self.weight = inner, weight
        self.name, self.is_defined = inner.name, inner.is_defined and weight > 0
        self.totals, self.blanks, self.notices = inner.totals, inner.blanks, inner.notices

    @property
    def columns(self) -> tuple[str, ...]:
        return self._inner.columns

    @property
    def tables(self) -> tuple[Likelihood, ...]:
        return self._inner.tables

    def scorer(self, rows: Table, progress: Progress = no_progress) -> Scorer:
        inner = self._inner.scorer(rows, progress)
        if not self.weight:
            return Scorer(
                lambda block: np.zeros((len(self.totals), len(inner.used[block]))),
                inner.used & False,
                inner.noticed,
            )
        return replace(inner, logs=lambda block: inner.logs(block) * self.weight)

    def explain(self, item: Cells) -> Evidence:
        evidence = self._inner.explain(item)
        lines = (replace(line, power=round(line.power * self.weight, 6)) for line in evidence.lines)
        return replace(evidence, lines=tuple(lines) if self.weight else ())

    def rows_with(self, slot: int | None) -> Mask:
        return self._inner.rows_with(slot)
