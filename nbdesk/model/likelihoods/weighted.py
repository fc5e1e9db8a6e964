"""A likelihood raised to a power: P(x | c)^w. Below 1, the column has less say."""

from dataclasses import replace

from nbdesk.model.likelihoods.likelihood import Cells, Evidence, FactorSource, Likelihood, Scorer
from nbdesk.notices import Progress, no_progress
from nbdesk.table import Table


class Weighted(FactorSource):
    def __init__(self, inner: FactorSource, weight: float) -> None:
        self._inner = inner
        self.weight = weight

    @property
    def columns(self) -> tuple[str, ...]:
        return self._inner.columns

    @property
    def tables(self) -> tuple[Likelihood, ...]:
        return self._inner.tables

    def explain(self, item: Cells) -> Evidence:
        evidence = self._inner.explain(item)
        lines = (replace(line, power=round(line.power * self.weight, 6)) for line in evidence.lines)
        return replace(evidence, lines=tuple(lines) if self.weight else ())

    def scorer(self, rows: Table, progress: Progress = no_progress) -> Scorer:
        inner = self._inner.scorer(rows, progress)
        if not self.weight:
            # Multiplying would not do: 0 × log 0 is not a number.
            return Scorer.without_factors(len(self.tables[0].classes), inner.noticed)
        return replace(
            inner,
            logs=lambda block: inner.logs(block) * self.weight,
            lines=lambda block: [replace(each, logs=each.logs * self.weight) for each in inner.lines(block)],
        )
