"""A list of parts as matrices, so that all their points come from a few multiplications."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate
from typing import TYPE_CHECKING, TypeVar

import numpy as np

from nbdesk.model.tuning.scorecard.parts import Part, SlopePart, TablePart, WeighedPart
from nbdesk.table import Rows
from nbdesk.table.column import Floats

if TYPE_CHECKING:
    from scipy.sparse import csr_array

SomePart = TypeVar("SomePart", bound=Part)


@dataclass(frozen=True, eq=False)
class Unknowns:
    """The parameters that are fitted."""

    weights: Floats
    """The weight of each table's counts, and then of each weighed part."""
    pulled: Floats
    """The parameters under the L2 penalty, each by class: the tables' steps, then the slopes."""
    bias: Floats
    """Per class."""

    @classmethod
    def mean(cls, several: Sequence["Unknowns"]) -> "Unknowns":
        return cls(
            np.mean([each.weights for each in several], 0),
            np.mean([each.pulled for each in several], 0),
            np.mean([each.bias for each in several], 0),
        )


class Layout:
    """Numbers the slots of all the tables in one sequence, and likewise the unknowns."""

    def __init__(self, parts: Sequence[Part], row_count: int, class_count: int) -> None:
        self.parts = list(parts)
        self.class_count = class_count
        self.tables = [each for each in parts if isinstance(each, TablePart)]
        self.slopes = [each for each in parts if isinstance(each, SlopePart)]
        self.weighed = [each for each in parts if isinstance(each, WeighedPart)]
        self.slots_of = _spans(self.tables, [len(each.slots) for each in self.tables])
        with_weight: list[Part] = [*self.tables, *self.weighed]
        self.weight_of = {part: position for position, part in enumerate(with_weight)}
        sizes = [each.unknowns for each in self.tables]
        self.step_count = sum(sizes)
        self.pulled_of: dict[Part, slice] = _spans(
            [*self.tables, *self.slopes], sizes + [1] * len(self.slopes)
        )

        self.table_of_slot = np.repeat(np.arange(len(self.tables)), [len(each.slots) for each in self.tables])
        self.shares = np.concatenate([np.zeros(0), *(each.shares for each in self.tables)])
        self.slot_of_cell = np.zeros((row_count, len(self.tables)), np.intp)
        for position, table in enumerate(self.tables):
            self.slot_of_cell[:, position] = table.position_of_row + self.slots_of[table].start
        self.distances = np.reshape([each.distances for each in self.slopes], (-1, row_count)).T
        self.logs = np.reshape([each.logs for each in self.weighed], (-1, row_count, class_count))

        self.steps = self._steps()
        slots = np.arange(len(self.shares))
        is_scored = self.shares > 0
        self._means = _sparse(self.shares, self.table_of_slot, slots, (len(self.tables), len(slots)))
        self._members = _sparse(is_scored, self.table_of_slot, slots, self._means.shape)
        self._is_scored = is_scored[:, None]
        self._steps_turned = self.steps.T

    def _steps(self) -> "csr_array":
        """Slots × the tables' unknowns."""
        slots = [np.zeros(0, np.intp)]
        unknowns = [np.zeros(0, np.intp)]
        for table in self.tables:
            slots.append(table.steps[0] + self.slots_of[table].start)
            unknowns.append(table.steps[1] + self.pulled_of[table].start)
        rows = np.concatenate(slots)
        return _sparse(
            self.shares[rows] > 0, rows, np.concatenate(unknowns), (len(self.shares), self.step_count)
        )

    def one_hot(self, rows: Rows) -> "csr_array":
        """Rows × slots."""
        from scipy.sparse import csr_array

        slots = self.slot_of_cell[rows].ravel()
        ends = np.arange(len(rows) + 1) * len(self.tables)
        return csr_array((np.ones(len(slots)), slots, ends), (len(rows), len(self.shares)))

    def adjustments(self, pulled: Floats) -> Floats:
        """Each slot's adjustment, as slots × classes.

        A table's adjustments average 0 over the rows, so that 0 is right for an unknown value.
        """
        sums = self.steps @ pulled[: self.step_count]
        means = (self._means @ sums).take(self.table_of_slot, axis=0)
        return np.asarray(sums - self._is_scored * means)

    def gradient_by_steps(self, by_adjustments: Floats) -> Floats:
        by_means = (self._members @ by_adjustments).take(self.table_of_slot, axis=0)
        return np.asarray(self._steps_turned @ (by_adjustments - self.shares[:, None] * by_means))

    def zeros(self) -> Unknowns:
        pulled = np.zeros((self.step_count + len(self.slopes), self.class_count))
        return Unknowns(np.zeros(len(self.weight_of)), pulled, np.zeros(self.class_count))

    def carried_over(self, other: "Layout", theirs: Unknowns) -> Unknowns:
        """Unknowns that were fitted with other parts, as a start for these."""
        ours = self.zeros()
        for part in self.weight_of.keys() & other.weight_of.keys():
            ours.weights[self.weight_of[part]] = theirs.weights[other.weight_of[part]]
        for part in self.pulled_of.keys() & other.pulled_of.keys():
            ours.pulled[self.pulled_of[part]] = theirs.pulled[other.pulled_of[part]]
        ours.bias[:] = theirs.bias
        return ours


def _spans(parts: Sequence[SomePart], sizes: list[int]) -> dict[SomePart, slice]:
    ends = accumulate(sizes)
    return {part: slice(end - size, end) for part, size, end in zip(parts, sizes, ends, strict=True)}


def _sparse(values: object, rows: Rows, columns: Rows, shape: tuple[int, int]) -> "csr_array":
    from scipy.sparse import csr_array

    return csr_array((np.asarray(values, float), (rows, columns)), shape)
