"""Why each of many rows got its class: the lines that speak most for it, against its runner-up.

    points(line) = 10 × log₂(its factor for the class / its factor for the runner-up)

The prior is no reason, since every row has it.
"""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from nbdesk.model.factors.line import Line
from nbdesk.model.factors.points import POINTS_PER_LOG
from nbdesk.model.likelihoods.likelihood import RowLines, Scorer
from nbdesk.notices import Progress
from nbdesk.table import Rows
from nbdesk.table.column import Floats

MOST_REASONS = 3
NONE = -1
"""In place of a runner-up, or of a reason."""
_ROUNDING = 1e-9
"""A line that leads by less speaks for neither class."""
_LOG_OF_ZERO = -1e9
"""So that among classes that are ruled out, the one with the fewest zeros is the runner-up."""
_BLOCK_CELLS = 1 << 18
_LEAST_BLOCK = 128


class Reason(NamedTuple):
    line: Line
    """The line's column and value, without its factors."""
    points: float
    """Infinite where it rules the runner-up out."""


@dataclass(frozen=True, eq=False)
class Reasons:
    """Each row's runner-up, and its reasons as arrays of rows × `MOST_REASONS`, strongest first.

    A reason's line is `headings[heading_index](key)`, which is made only when it is shown.
    """

    runners_up: Rows
    heading_indices: Rows
    keys: Floats
    points: Floats
    headings: list[Callable[[float], Line]]

    def line(self, row: int, rank: int) -> Line | None:
        heading = self.heading_indices[row, rank]
        return None if heading == NONE else self.headings[heading](float(self.keys[row, rank]))

    def of(self, row: int) -> list[Reason]:
        lines = (self.line(row, rank) for rank in range(MOST_REASONS))
        pairs = zip(lines, self.points[row].tolist(), strict=True)
        return [Reason(line, points) for line, points in pairs if line]

    def distinct(self, rank: int) -> tuple[Iterator[Line | None], Rows]:
        """The different reasons of one rank, and which of them each row has."""
        _keys, key_indices = np.unique(self.keys[:, rank], return_inverse=True)
        pairs = key_indices * (len(self.headings) + 1) + self.heading_indices[:, rank]
        _pairs, firsts, of_row = np.unique(pairs, return_index=True, return_inverse=True)
        return (self.line(row, rank) for row in firsts.tolist()), of_row


def find_reasons(log_prior: Floats, scorers: Sequence[Scorer], chosen: Rows, progress: Progress) -> Reasons:
    """A row without a class has no runner-up and no reasons."""
    shape = len(chosen), MOST_REASONS
    reasons = Reasons(np.full(len(chosen), NONE), np.full(shape, NONE), np.zeros(shape), np.zeros(shape), [])
    step = max(_LEAST_BLOCK, _BLOCK_CELLS // (len(log_prior) * max(len(scorers), 1)))
    for start in range(0, len(chosen), step):
        progress(start / len(chosen))
        block = slice(start, min(start + step, len(chosen)))
        reasons.runners_up[block] = _runners_up(log_prior, scorers, block, chosen[block])
        if parts := [part for scorer in scorers for part in scorer.lines(block)]:
            reasons.headings[:] = [part.heading for part in parts]
            _keep_strongest(reasons, block, parts, chosen[block])
    return reasons


def _runners_up(log_prior: Floats, scorers: Sequence[Scorer], block: slice, chosen: Rows) -> Rows:
    logs = np.repeat(_finite(log_prior)[:, None], len(chosen), 1)
    for scorer in scorers:
        logs += _finite(scorer.logs(block))
    decided = np.flatnonzero(chosen >= 0)
    logs[chosen[decided], decided] = -math.inf
    return np.where(chosen >= 0, logs.argmax(0), NONE)


def _finite(logs: Floats) -> Floats:
    return np.where(logs == -math.inf, _LOG_OF_ZERO, logs)


def _keep_strongest(reasons: Reasons, block: slice, parts: list[RowLines], chosen: Rows) -> None:
    rows = np.concatenate([part.rows for part in parts])
    keys = np.concatenate([part.keys for part in parts])
    heading_indices = np.repeat(np.arange(len(parts)), [len(part.rows) for part in parts])
    leads = np.concatenate([_leads(part, chosen, reasons.runners_up[block]) for part in parts])

    speaking = np.flatnonzero((leads > _ROUNDING) & (chosen[rows] >= 0))
    in_order = speaking[np.lexsort((-leads[speaking], rows[speaking]))]
    ranks = np.arange(len(in_order)) - np.searchsorted(rows[in_order], rows[in_order])
    kept = in_order[ranks < MOST_REASONS]
    places = block.start + rows[kept], ranks[ranks < MOST_REASONS]
    reasons.heading_indices[places] = heading_indices[kept]
    reasons.keys[places] = keys[kept]
    reasons.points[places] = POINTS_PER_LOG * leads[kept]


def _leads(part: RowLines, chosen: Rows, runners_up: Rows) -> Floats:
    """For each line, the log of its factor for its row's class over that for the runner-up."""
    lines = np.arange(len(part.rows))
    # The lead of a row without a class is never used.
    own = np.maximum(chosen[part.rows], 0)
    with np.errstate(invalid="ignore"):
        return np.asarray(part.logs[own, lines] - part.logs[runners_up[part.rows], lines])
