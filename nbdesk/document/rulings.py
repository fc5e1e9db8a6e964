"""The user's word on the class of an item, which no later model changes."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from nbdesk.model.classes import ClassId
from nbdesk.table import ColumnId, Rows


@dataclass(frozen=True)
class Ruling:
    column: ColumnId
    """The class column at the time. While another is predicted, the ruling is not in force."""
    class_id: ClassId
    is_correction: bool
    """Whether the model said otherwise at the time."""
    is_added: bool = False
    """Whether it has been written into the training table or, from a classifier, exported for its author."""


Rulings = Mapping[Ruling, Rows]
"""The rows of each ruling. No row has two."""


def without_rows(rulings: Rulings, rows: Rows) -> Rulings:
    """The rulings less those rows.

    Untouched ones keep their arrays, so an undo step holds just the change.
    """
    left = {}
    for ruling, own in rulings.items():
        is_gone = np.isin(own, rows)
        if not is_gone.all():
            left[ruling] = own[~is_gone] if is_gone.any() else own
    return left


def overruled(rulings: Rulings, new: Rulings) -> Rulings:
    """The rulings with the `new` ones in place of any that their rows had."""
    merged = dict(rulings)
    for ruling, rows in new.items():
        merged = dict(without_rows(merged, rows))
        merged[ruling] = np.concatenate([merged.get(ruling, rows[:0]), rows])
    return merged
