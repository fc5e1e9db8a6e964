"""Classifies many rows at once, in log space."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

import numpy as np

from nbdesk.model.likelihoods.likelihood import Item, Likelihood
from nbdesk.model.working import NEAR, Bar, Line, Status, Working
from nbdesk.notices import Notice, Progress
from nbdesk.notices.verdicts import prior_only
from nbdesk.table import Rows, Table
from nbdesk.table.column import Floats, Mask

TIE, ALL_ZERO = -1, -2
_BLOCK_CELLS = 1 << 16


@dataclass(frozen=True, eq=False)
class Predictions:
    """The verdict on every row of a table."""

    classes: tuple[str, ...]
    posteriors: Floats
    """Rows × classes; NaN in a row whose numerators are all zero."""
    places: Rows
    """Each row's chosen class as a place in `classes`, or `TIE` or `ALL_ZERO`."""
    noticed: Mask
    """The rows that have notices."""
    ruled_out: Mask = field(repr=False)
    """Rows × classes: whether the numerator is exactly zero."""
    _notices: Callable[[int], tuple[Notice, ...]] = field(repr=False)

    def __len__(self) -> int:
        return len(self.places)

    def chosen(self, row: int) -> str | None:
        return self.classes[self.places[row]] if self.places[row] >= 0 else None

    def status(self, row: int) -> Status:
        return {TIE: Status.TIE, ALL_ZERO: Status.ALL_ZERO}.get(int(self.places[row]), Status.CHOSEN)

    def is_certain(self, place: int, rows: int | slice = slice(None)) -> Mask:
        """Whether a class's posterior is exactly 0 or 1, which a rounded float cannot tell."""
        ruled_out = self.ruled_out[rows]
        return np.asarray(ruled_out[..., place] | (ruled_out.sum(-1) == len(self.classes) - 1))

    def notices(self, row: int) -> tuple[Notice, ...]:
        return self._notices(row) if self.noticed[row] else ()


def score(
    classes: tuple[str, ...],
    base: Sequence[Line],
    bar: Bar | None,
    likelihoods: Sequence[Likelihood],
    rows: Table,
    explain: Callable[[Item], Working],
    progress: Progress,
) -> Predictions:
    """`explain` settles the rows that are too close to call, so a form and a batch never disagree."""
    scorers = {
        each: each.scorer(rows, progress)
        for each in likelihoods
        if any(name in rows for name in each.columns)
    }
    log_prior = np.array([sum(line.log(place) for line in base) for place in range(len(classes))])
    posteriors = np.empty((len(classes), len(rows)))
    ruled_out = np.empty((len(classes), len(rows)), bool)
    places, close = np.empty(len(rows), np.intp), np.empty(len(rows), bool)
    overruled = np.zeros(len(rows), bool)
    step = max(256, _BLOCK_CELLS // len(classes))
    for start in range(0, len(rows), step):
        progress(start / len(rows))
        block = slice(start, start + step)
        logs = np.repeat(log_prior[:, None], len(places[block]), 1)
        for scorer in scorers.values():
            logs += scorer.logs(block)
        ruled_out[:, block] = logs == -math.inf
        top = logs.max(0)
        hopeless = top == -math.inf
        top[hopeless] = np.nan
        places[block] = np.where(hopeless, ALL_ZERO, logs.argmax(0))
        logs -= top
        close[block] = (logs >= -2 * NEAR * np.maximum(1, np.abs(top))).sum(0) > 1
        if bar:
            lead = (
                logs[bar.place]
                - logs[1 - bar.place]
                + bar.handicap.log(bar.place)
                - bar.handicap.log(1 - bar.place)
            )
            decided = np.where(hopeless, ALL_ZERO, np.where(lead >= 0, bar.place, 1 - bar.place))
            overruled[block], places[block] = (decided != places[block]) | close[block], decided
            close[block] = np.abs(lead) <= 2 * NEAR * np.maximum(1, np.abs(top))
        np.exp(logs, out=logs)
        posteriors[:, block] = logs / logs.sum(0)

    names = list(dict.fromkeys(name for each in scorers for name in each.columns if name in rows))
    explained: dict[tuple[str, ...], tuple[int, tuple[Notice, ...]]] = {}

    def settle(row: int) -> tuple[int, tuple[Notice, ...]]:
        cells = tuple(rows[name].text(row) for name in names)
        if cells not in explained:
            working = explain(dict(zip(names, cells, strict=True)))
            explained[cells] = (
                TIE if working.chosen is None else classes.index(working.chosen),
                working.notices,
            )
        return explained[cells]

    for row in np.flatnonzero(close).tolist():
        places[row] = settle(row)[0]
    used, noticed = np.zeros(len(rows), bool), np.zeros(len(rows), bool)
    for scorer in scorers.values():
        used |= scorer.used
        noticed |= scorer.noticed
    remarked = {each: scorer.noticed for each, scorer in scorers.items() if scorer.noticed.any()}
    unusual = ruled_out.any(0) | (places < 0) | overruled | (close & bool(bar))

    def notices(row: int) -> tuple[Notice, ...]:
        if unusual[row]:
            return settle(row)[1]
        found = [
            remark
            for each, mask in remarked.items()
            if mask[row]
            for remark in each.explain(
                {name: rows[name].text(row) for name in each.columns if name in rows}
            ).notices
        ]
        return (*found, *(() if used[row] else (prior_only(),)))

    return Predictions(classes, posteriors.T, places, noticed | unusual | ~used, ruled_out.T, notices)
