"""Classifies many rows at once, in log space.

A row that is too close to call is handed to the working for one item, so a sheet and the form never
disagree.
"""

import math
from collections.abc import Iterable, Mapping
from functools import cached_property, partial
from typing import Protocol

import numpy as np

from nbdesk.model.decision import ALL_ZERO, TIE, Decisions, Rule, verdicts_by_name
from nbdesk.model.explaining.reasons import find_reasons
from nbdesk.model.factors.line import Line
from nbdesk.model.factors.numerators import NEAR
from nbdesk.model.factors.unanswered import is_too_sure
from nbdesk.model.likelihoods.likelihood import Cells, FactorSource, Scorer
from nbdesk.model.predictions import Predictions
from nbdesk.model.working import Working
from nbdesk.notices import Notice, Progress
from nbdesk.notices.verdicts import much_unanswered, prior_only
from nbdesk.table import Attributes, Table
from nbdesk.table.column import Floats, Mask
from nbdesk.table.numbers import respelled

_BLOCK_CELLS = 1 << 16
"""Rows × classes at a time, few enough to stay in the processor's cache."""
_LEAST_BLOCK = 256


class Scorable(Protocol):
    """What scoring needs of a model."""

    @property
    def attributes(self) -> Attributes: ...
    @property
    def classes(self) -> tuple[str, ...]: ...
    @property
    def base(self) -> tuple[Line, ...]: ...
    @property
    def factor_sources(self) -> tuple[FactorSource, ...]: ...
    @property
    def variances(self) -> Mapping[FactorSource, float]: ...
    @property
    def rule(self) -> Rule: ...
    def work_out(self, item: Cells) -> Working: ...


class Scoring:
    def __init__(self, model: Scorable, rows: Table, progress: Progress) -> None:
        self._model = model
        self._rows = rows
        self._progress = progress
        self._scorers = {
            source: source.scorer(rows, progress)
            for source in model.factor_sources
            if any(column in rows for column in source.columns)
        }
        self._verdicts: dict[tuple[str, ...], tuple[int, tuple[Notice, ...]]] = {}
        self._explained: dict[tuple[object, ...], tuple[Notice, ...]] = {}

    def predictions(self) -> Predictions:
        posteriors, ruled_out, decisions = self._score_blocks()
        chosen = decisions.chosen
        chosen[ruled_out.all(0)] = ALL_ZERO
        for row in np.flatnonzero(decisions.is_close).tolist():
            chosen[row] = self._exact_verdict(row)[0]

        # Only a whole working tells why a class is ruled out, tied or overruled.
        needs_working = ruled_out.any(0) | (chosen < 0) | decisions.may_overrule
        has_factor = np.zeros(len(chosen), bool)
        has_odd_cell = np.zeros(len(chosen), bool)
        has_own_odd_cell = np.zeros(len(chosen), bool)
        for scorer in self._scorers.values():
            has_factor |= scorer.used
        for scorer in self._noticing.values():
            has_odd_cell |= scorer.noticed
            if not scorer.noticed.all():
                has_own_odd_cell |= scorer.noticed
        too_sure = has_factor & self._too_sure(posteriors)

        def notices(row: int) -> tuple[Notice, ...]:
            if needs_working[row]:
                return self._exact_verdict(row)[1]
            found = self._cell_notices(row)
            if too_sure[row]:
                return *found, much_unanswered()
            return found if has_factor[row] else (*found, prior_only())

        has_notices = needs_working | has_odd_cell | too_sure | ~has_factor
        return Predictions(
            self._model.classes,
            posteriors.T,
            chosen,
            has_notices,
            has_own_odd_cell,
            ruled_out.T,
            notices,
            partial(find_reasons, self._log_prior, list(self._scorers.values()), chosen),
            self._idle_columns(),
            self._model.rule,
        )

    @cached_property
    def _log_prior(self) -> Floats:
        classes = range(len(self._model.classes))
        return np.array([sum(line.log(each) for line in self._model.base) for each in classes])

    def _idle_columns(self) -> tuple[str, ...]:
        idle = (source for source, scorer in self._noticing.items() if not scorer.used.any())
        return tuple(column for source in idle if source.weight for column in source.columns)

    def _too_sure(self, posteriors: Floats) -> Mask:
        variance = np.zeros(len(self._rows))
        for source, own in self._model.variances.items():
            scorer = self._scorers.get(source)
            variance += own * ~scorer.used if scorer else own
        rows = np.flatnonzero(variance)
        too_sure = np.zeros(len(variance), bool)
        with np.errstate(divide="ignore"):
            too_sure[rows] = is_too_sure(np.log(posteriors[:, rows]), variance[rows])
        return too_sure

    def _score_blocks(self) -> tuple[Floats, Mask, Decisions]:
        """The posteriors and the numerators that are zero, both classes × rows, and the decisions."""
        classes = len(self._model.classes)
        count = len(self._rows)
        posteriors = np.empty((classes, count))
        ruled_out = np.empty((classes, count), bool)
        decisions = Decisions(np.empty(count, np.intp), np.empty(count, bool), np.empty(count, bool))
        step = max(_LEAST_BLOCK, _BLOCK_CELLS // classes)
        for start in range(0, count, step):
            self._progress(start / count)
            block = slice(start, min(start + step, count))
            logs = np.repeat(self._log_prior[:, None], block.stop - start, 1)
            for scorer in self._scorers.values():
                logs += scorer.logs(block)
            ruled_out[:, block] = logs == -math.inf
            top = logs.max(0)
            top[top == -math.inf] = np.nan
            logs -= top
            decided = self._model.rule.decide_rows(logs, 2 * NEAR * np.maximum(1, np.abs(top)))
            decisions.chosen[block] = decided.chosen
            decisions.is_close[block] = decided.is_close
            decisions.may_overrule[block] = decided.may_overrule
            shares = np.exp(logs, out=logs)
            posteriors[:, block] = shares / shares.sum(0)
        return posteriors, ruled_out, decisions

    def _exact_verdict(self, row: int) -> tuple[int, tuple[Notice, ...]]:
        """The class and the notices of the row's working, which is worked out once for equal rows."""
        item = self._item(row, (column for source in self._scorers for column in source.columns))
        cells = tuple(item.values())
        if cells not in self._verdicts:
            working = self._model.work_out(item)
            chosen = TIE if working.chosen is None else self._verdict_of[working.chosen]
            self._verdicts[cells] = chosen, working.notices
        return self._verdicts[cells]

    @cached_property
    def _verdict_of(self) -> dict[str, int]:
        return verdicts_by_name(self._model.classes, self._model.rule.others)

    def _cell_notices(self, row: int) -> tuple[Notice, ...]:
        sources = [source for source, scorer in self._noticing.items() if scorer.noticed[row]]
        return tuple(notice for source in sources for notice in self._notices_from(source, row))

    def _notices_from(self, source: FactorSource, row: int) -> tuple[Notice, ...]:
        """They are worked out once for equal cells."""
        item = self._item(row, source.columns)
        key = source, *item.values()
        if key not in self._explained:
            self._explained[key] = source.explain(item).notices
        return self._explained[key]

    @cached_property
    def _noticing(self) -> dict[FactorSource, Scorer]:
        return {source: scorer for source, scorer in self._scorers.items() if scorer.noticed.any()}

    def _item(self, row: int, columns: Iterable[str]) -> Cells:
        return {
            name: respelled(
                self._rows[name].text(row),
                self._rows[name].decimal_mark,
                self._model.attributes[name].decimal_mark,
            )
            for name in columns
            if name in self._rows
        }
