"""What the user has done to the rows and cells since the file was read."""

import operator
from collections import Counter, defaultdict
from dataclasses import dataclass

import numpy as np

from nbdesk.document.merge.pairing import NOWHERE
from nbdesk.table import Table
from nbdesk.table.attributes import ColumnId
from nbdesk.table.column import PACKED, Column, Mask, Rows

_NO_CODE = PACKED - 1


@dataclass(frozen=True)
class OwnChanges:
    origins: Rows
    """The old row of each own row, or NOWHERE for one that was added."""
    cells: dict[ColumnId, Rows]
    """The own rows in which a column was edited or, where the file had no such cell, filled in."""
    deleted: Rows
    """The old rows that the user deleted."""

    @property
    def added(self) -> Rows:
        return np.flatnonzero(self.origins == NOWHERE)

    @property
    def rows(self) -> Rows:
        """The own rows that were added or have such a cell."""
        is_changed = self.origins == NOWHERE
        for rows in self.cells.values():
            is_changed[rows] = True
        return np.flatnonzero(is_changed)


def origins_of(own_ids: Rows, old_ids: Rows) -> Rows:
    origins = np.full(len(own_ids), NOWHERE)
    _ids, own_rows, old_rows = np.intersect1d(own_ids, old_ids, return_indices=True)
    origins[own_rows] = old_rows
    return origins


def own_changes(old: Table, own: Table, origins: Rows) -> OwnChanges:
    cells = {column.id: _changed_rows(column, old, origins) for column in own.columns}
    return OwnChanges(origins, cells, np.flatnonzero(~np.isin(np.arange(len(old)), origins)))


def _changed_rows(column: Column, old: Table, origins: Rows) -> Rows:
    is_changed = column.codes != 0
    if column.id in old:
        rows = np.flatnonzero(origins != NOWHERE)
        is_changed[rows] = cells_differ(column.take(rows), old[column.id].take(origins[rows]))
    return np.flatnonzero(is_changed)


def cells_differ(one: Column, other: Column) -> Mask:
    """Compares texts and not values, so that typing 1.0 over 1 is an edit too."""
    # A new value is always written as a code, so two cells of one origin that are both packed are equal.
    if one.texts is other.texts:
        differs: Mask = one.codes != other.codes
    else:
        in_other = {text: code for code, text in enumerate(other.texts.all[:])}
        translated = np.array([in_other.get(text, _NO_CODE) for text in one.texts.all[:]])
        differs = np.where(one.codes == PACKED, PACKED, translated[one.codes]) != other.codes
    suspects = np.flatnonzero(differs)
    differs[suspects] = list(map(operator.ne, one.cells(suspects), other.cells(suspects)))
    return differs


def replaced_values(own: Column, old: Column, origins: Rows, least: int = 1) -> dict[str, str]:
    """The new text for each old one that the user replaced in most of its rows, and in `least` or more."""
    rows = np.flatnonzero(origins != NOWHERE)
    before = old.take(origins[rows])
    edited = np.flatnonzero(cells_differ(own.take(rows), before))
    became: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for was, now in zip(before.cells(edited), own.cells(rows[edited]), strict=True):
        became[was][now] += 1
    sizes = Counter(before.cells()) if became else Counter()
    commonest = {was: texts.most_common(1)[0] for was, texts in became.items()}
    return {
        was: now
        for was, (now, count) in commonest.items()
        if was and now and count >= least and count > sizes[was] / 2
    }
