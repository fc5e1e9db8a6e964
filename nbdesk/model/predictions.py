"""The verdicts on many rows."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

import numpy as np

from nbdesk.model.decision import ALL_ZERO, TIE, Status
from nbdesk.notices import Notice
from nbdesk.table import Rows
from nbdesk.table.column import Floats, Mask

if TYPE_CHECKING:
    pass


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
    """

    classes: tuple[str, ...]
    posteriors: Floats
    class_indices: Rows
    """Each row's chosen class as an index into `classes`, or `TIE` or `ALL_ZERO`."""
    has_notices: Mask
    ruled_out: Mask = field(repr=False)
    """Rows × classes: whether the numerator is exactly zero."""
    notices_of: Callable[[int], tuple[Notice, ...]] = field(repr=False)

    def __len__(self) -> int:
        return len(self.class_indices)

    def chosen(self, row: int) -> str | None:
        """The row's class, or None if its status is not `CHOSEN`."""
        class_index = self.class_indices[row]
        return self.classes[class_index] if class_index >= 0 else None

    def status(self, row: int) -> Status:
        return {TIE: Status.TIE, ALL_ZERO: Status.ALL_ZERO}.get(int(self.class_indices[row]), Status.CHOSEN)

    def notices(self, row: int) -> tuple[Notice, ...]:
        """What bears on the row's verdict."""
        return self.notices_of(row) if self.has_notices[row] else ()

    def is_certain(self, class_index: int, rows: int | slice = slice(None)) -> Mask:
        """Whether a class's posterior is exactly 0 or 1, which a rounded float cannot tell."""
        ruled_out = self.ruled_out[rows]
        return np.asarray(ruled_out[..., class_index] | (ruled_out.sum(-1) == len(self.classes) - 1))
