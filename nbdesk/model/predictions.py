"""The verdicts on many rows."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np

from nbdesk.model.decision import ALL_ZERO, TIE, CostRule, Rule, Status, verdict_name
from nbdesk.model.explaining.reasons import Reasons
from nbdesk.notices import Notice, Progress
from nbdesk.table import Rows
from nbdesk.table.column import Floats, Mask

if TYPE_CHECKING:
    import pandas as pd


@dataclass(frozen=True, eq=False)
class Predictions:
    """The verdict on every row of a table. Rows are counted from 0, whatever the DataFrame's index.

    Attributes:
        classes: The names of the classes.
        posteriors: An array of rows × classes. A row whose numerators are all zero has NaN.

    >>> import pandas as pd
    >>> from nbdesk.model import train
    >>> days = pd.DataFrame({"sky": ["sun", "sun", "rain", "sun", "rain"], "class": list("aaabb")})
    >>> predictions = train(days).classify(pd.DataFrame({"sky": ["sun", "rain"]}))
    >>> predictions.chosen(0), predictions.status(1)
    ('a', <Status.TIE: 'tie'>)
    >>> [notice.code for notice in predictions.notices(1)]
    ['tie']
    >>> predictions.to_frame().round(2).fillna("–")
      chosen  status  P(a)  P(b) notices
    0      a  chosen  0.67  0.33
    1      –     tie  0.50  0.50     tie
    """

    classes: tuple[str, ...]
    posteriors: Floats
    class_indices: Rows
    """Each row's chosen class as an index into `classes`, or what `decision.py` has in its place."""
    has_notices: Mask
    has_own_odd_cell: Mask = field(repr=False)
    """Whether a cell is unknown, unreadable or out of range, in a column where not every row's is."""
    ruled_out: Mask = field(repr=False)
    """Rows × classes: whether the numerator is exactly zero."""
    notices_of: Callable[[int], tuple[Notice, ...]] = field(repr=False)
    find_reasons: Callable[[Progress], Reasons] = field(repr=False)
    idle_columns: tuple[str, ...] = field(repr=False)
    """The columns whose cells are filled in, and yet add a factor to no row."""
    rule: Rule = field(repr=False)
    shared_notices: Callable[[], tuple[Notice, ...]] = field(default=tuple, repr=False)
    """What bears on every row, for a caller who has no other place to see it."""
    index: "pd.Index | None" = field(default=None, repr=False)

    def __len__(self) -> int:
        return len(self.class_indices)

    def chosen(self, row: int) -> str | None:
        """The row's class, or the decision of least cost. None if its status is not `CHOSEN`."""
        return verdict_name(int(self.class_indices[row]), self.classes, self.rule.others)

    def chosen_class(self, row: int) -> str | None:
        return self.chosen(row) if self.class_indices[row] >= 0 else None

    @property
    def costs(self) -> CostRule | None:
        """The costs, if it was they that decided."""
        return self.rule if isinstance(self.rule, CostRule) else None

    def expected_costs(self, row: int) -> dict[str, float] | None:
        """By decision. None unless costs decided."""
        if self.costs is None or self.class_indices[row] == ALL_ZERO:
            return None
        return dict(zip(self.costs.names, self.costs.expected(self.posteriors[row]).tolist(), strict=True))

    def status(self, row: int) -> Status:
        return {TIE: Status.TIE, ALL_ZERO: Status.ALL_ZERO}.get(int(self.class_indices[row]), Status.CHOSEN)

    def notices(self, row: int) -> tuple[Notice, ...]:
        """What bears on the row's verdict."""
        return (*self.own_notices(row), *self.shared_notices())

    def own_notices(self, row: int) -> tuple[Notice, ...]:
        return self.notices_of(row) if self.has_notices[row] else ()

    def with_notices(self, has_more: Mask, more_of: Callable[[int], tuple[Notice, ...]]) -> "Predictions":
        def notices_of(row: int) -> tuple[Notice, ...]:
            return (*self.own_notices(row), *(more_of(row) if has_more[row] else ()))

        return replace(self, has_notices=self.has_notices | has_more, notices_of=notices_of)

    def to_frame(self) -> "pd.DataFrame":
        """A row for each row that was classified, under the same index.

        Its columns are `chosen`, `status`, a posterior `P(name)` for each class, and the codes of the row's
        `notices` with commas between them.
        """
        import pandas as pd

        rows = range(len(self))
        columns = {
            "chosen": [self.chosen(row) for row in rows],
            "status": [self.status(row).value for row in rows],
            **{f"P({name})": shares for name, shares in zip(self.classes, self.posteriors.T, strict=True)},
            "notices": [", ".join(notice.code for notice in self.notices(row)) for row in rows],
        }
        return pd.DataFrame(columns, index=self.index)

    def is_certain(self, class_index: int, rows: int | slice = slice(None)) -> Mask:
        """Whether a class's posterior is exactly 0 or 1, which a rounded float cannot tell."""
        return np.asarray(self.ruled_out[rows, class_index] | self.is_settled[rows])

    @cached_property
    def is_settled(self) -> Mask:
        """Whether every class but one is ruled out."""
        return np.asarray(self.ruled_out.sum(1) == len(self.classes) - 1)
