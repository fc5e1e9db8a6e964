"""The columns of a grid that are worked out from verdicts."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass
from enum import Enum, auto
from functools import cache

import numpy as np

from nbdesk.document.batch.verdicts import Verdicts
from nbdesk.gui.grid.columns import GridColumn, Look
from nbdesk.language import _
from nbdesk.language.numbers import percent, plain
from nbdesk.model.classes import ClassId
from nbdesk.model.decision import ALL_ZERO, FIRST_OTHER, TIE, Status
from nbdesk.table import Column, Reading, Rows
from nbdesk.table.column import Floats, Mask
from nbdesk.wording.working import outcome_text

_ONLY_BLANKS_MISSING = Reading(())
_MEASURED_CLASSES = 30
_SPARE_SAMPLES = 3
"""So that a short list of texts is measured whole, even while there are fewer rows."""


class Key(Enum):
    CLASS = auto()
    PROBABILITY = auto()
    COST = auto()
    RUNNER_UP = auto()
    REASON = auto()
    RIGHT = auto()
    DECIDER = auto()
    NOTICES = auto()
    TIME = auto()
    REFERENCE = auto()


def share_key(name: str) -> Hashable:
    """The key of the column with that class's probability."""
    return Key.PROBABILITY, name


class WorkedOutColumn(GridColumn):
    """Each cell is worked out when it is wanted. `whole` is for where all at once is quicker."""

    reading = _ONLY_BLANKS_MISSING

    def __init__(
        self,
        key: Hashable,
        name: str,
        length: int,
        text: Callable[[int], str],
        whole: Callable[[], Column] | None = None,
    ) -> None:
        super().__init__(key, name)
        self._text = text
        self._whole = cache(whole or (lambda: Column.of(name, map(text, range(length)))))

    def text(self, row: int) -> str:
        return self._text(row)

    def cells(self) -> Column:
        return self._whole()


class ListedColumn(GridColumn):
    """Each cell is one of a few texts."""

    reading = _ONLY_BLANKS_MISSING

    def __init__(self, key: Hashable, name: str, texts: list[str], indices: Rows) -> None:
        super().__init__(key, name)
        self._texts = texts
        self._indices = indices

    def text(self, row: int) -> str:
        return self._texts[int(self._indices[row])]

    def cells(self) -> Column:
        return Column.of(self.name, self._texts).take(self._indices)

    def samples(self, rows: Rows) -> list[str]:
        return self._texts[: len(rows) + _SPARE_SAMPLES]


class ClassColumn(ListedColumn):
    is_editable = True
    beside_text = 64

    def __init__(
        self,
        name: str,
        verdicts: Verdicts,
        warning: Callable[[int], str] = lambda _row: "",
        has_odd_cell: Mask | None = None,
    ) -> None:
        undecided = [outcome_text(Status.TIE, None), outcome_text(Status.ALL_ZERO, None), "–"]
        chosen = verdicts.chosen
        why_not = np.select([chosen == TIE, chosen == ALL_ZERO], [0, 1], 2)
        indices = np.where(verdicts.is_decided, verdicts.positions, len(verdicts.names) + why_not)
        super().__init__(Key.CLASS, name, [*verdicts.names, *undecided], indices)
        self.verdicts = verdicts
        self._warning = warning
        self.has_odd_cell = np.zeros(len(verdicts), bool) if has_odd_cell is None else has_odd_cell

    def look(self, row: int) -> Look:
        verdict = int(self.verdicts.chosen[row])
        is_undecided = FIRST_OTHER < verdict < 0
        return Look(
            class_index=verdict if verdict >= 0 else None,
            is_faint=is_undecided,
            is_ticked=bool(self.verdicts.is_ruled[row]),
            warning=self._warning(row),
        )

    def samples(self, rows: Rows) -> list[str]:
        return [*self.verdicts.classes[:_MEASURED_CLASSES], *self.texts(rows)]

    def choices(self) -> list[str]:
        return list(self.verdicts.classes)


@dataclass(frozen=True)
class HasClass:
    """A filter that outlives a renaming of its class."""

    verdict: ClassId | str | None
    """A class, a decision that is no class, or None for the undecided rows."""

    def index_in(self, verdicts: Verdicts) -> int | None:
        """Its index into `Verdicts.counts`; None if there is no such class or decision any more."""
        if self.verdict is None:
            return len(verdicts.names)
        if isinstance(self.verdict, ClassId):
            return verdicts.settings.find_class(self.verdict, verdicts.classes)
        is_there = self.verdict in verdicts.others
        return len(verdicts.classes) + verdicts.others.index(self.verdict) if is_there else None

    def __call__(self, column: GridColumn) -> Mask:
        assert isinstance(column, ClassColumn)
        return np.asarray(column.verdicts.positions == self.index_in(column.verdicts))


class HasOddCell:
    def __call__(self, column: GridColumn) -> Mask:
        assert isinstance(column, ClassColumn)
        return column.has_odd_cell


class ShareColumn(WorkedOutColumn):
    is_numeric = True
    beside_text = 14

    def __init__(self, key: Hashable, name: str, shares: Floats, is_certain: Callable[[int], object]) -> None:
        def text(row: int) -> str:
            return "" if np.isnan(shares[row]) else percent(float(shares[row]), bool(is_certain(row)))

        super().__init__(key, name, len(shares), text)
        self._shares = shares

    def numbers(self) -> Floats:
        """In percent, as they are shown and as a filter's bounds are typed."""
        return 100 * self._shares


class ProbabilityColumn(ShareColumn):
    """Of each row's own class. A row without one is the least certain of all."""

    def __init__(self, verdicts: Verdicts) -> None:
        super().__init__(Key.PROBABILITY, _("Probability"), verdicts.probabilities, verdicts.is_certain.item)
        self._is_undecided = verdicts.chosen < 0

    def numbers(self) -> Floats:
        return np.where(self._is_undecided, 0.0, super().numbers())


class CostColumn(WorkedOutColumn):
    is_numeric = True
    beside_text = 14

    def __init__(self, expected: Floats) -> None:
        def text(row: int) -> str:
            return "" if np.isnan(expected[row]) else plain(float(expected[row]))

        super().__init__(Key.COST, _("Expected cost"), len(expected), text)
        self._expected = expected

    def numbers(self) -> Floats:
        return self._expected


def decider_column(verdicts: Verdicts) -> GridColumn:
    texts = ["", _("model"), _("you"), _("you, and added")]
    deciders = np.select([verdicts.is_added, verdicts.is_ruled, verdicts.is_decided], [3, 2, 1])
    return ListedColumn(Key.DECIDER, _("Decided by"), texts, deciders)
