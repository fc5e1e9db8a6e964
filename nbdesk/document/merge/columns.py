"""Finds each column in the file as it is now, by its heading and by what it holds."""

from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np

from nbdesk.table import Table
from nbdesk.table.attributes import ColumnId
from nbdesk.table.cells import name_key
from nbdesk.table.checksums import cell_checksums, times_in
from nbdesk.table.column import Column
from nbdesk.table.table import unused_name

_SAMPLE = 1000
_SAME = 0.5
"""The share of its old cells that a column under the same heading still has, unless something is amiss."""
_RENAMED = 0.8
"""The share that a column under another heading must have."""
_NEIGHBOURS = 8
"""How many of the nearest columns are compared with one whose heading has gone."""


@dataclass(frozen=True)
class ColumnMatches:
    ids: dict[ColumnId, ColumnId]
    """The document's identity for each of the file's columns. A new column keeps its own."""
    guessed: set[ColumnId]
    """The document's columns that were found by their cells alone, under another heading."""


def match_columns(old: Table, new: Table, own: Table) -> ColumnMatches:
    """Pairs columns in four rounds, the surest first.

    They go by heading and cells, by a heading that the user gave, by cells alone, and by heading alone.
    """
    ids: dict[ColumnId, ColumnId] = {}

    def unpaired(table: Table) -> list[Column]:
        taken = set(ids.values())
        return [column for column in table.columns if column.id not in taken]

    def pair_namesakes(known: list[Column], holds: Callable[[Column, Column], bool]) -> None:
        for key in (str, name_key):
            taken = set(ids.values())
            by_name = {key(column.name): column for column in known if column.id not in taken}
            for column in (each for each in new.columns if each.id not in ids):
                namesake = by_name.pop(key(column.name), None)
                if namesake is not None and holds(namesake, column):
                    ids[column.id] = namesake.id

    pair_namesakes(unpaired(old), lambda was, now: overlap(was, now) >= _SAME)
    # The user may have added or renamed a column both here and in the file.
    old_headings = set(map(name_key, old.names))
    named_by_user = [each for each in unpaired(own) if name_key(each.name) not in old_headings]
    pair_namesakes(named_by_user, lambda *_: True)
    guessed = set()
    for was in unpaired(old):
        candidates = [column for column in new.columns if column.id not in ids]
        if (now := _renamed(was, old.position_of(was.id), new, candidates)) is not None:
            ids[now.id] = was.id
            guessed.add(was.id)
    pair_namesakes(unpaired(old), lambda *_: True)
    return ColumnMatches({column.id: ids.get(column.id, column.id) for column in new.columns}, guessed)


def _renamed(was: Column, position: int, new: Table, candidates: list[Column]) -> Column | None:
    nearest = sorted(candidates, key=lambda column: abs(new.position_of(column.id) - position))
    return next((column for column in nearest[:_NEIGHBOURS] if overlap(was, column) >= _RENAMED), None)


def overlap(was: Column, now: Column) -> float:
    """The share of a sample of the old cells that are anywhere among the new, blanks aside."""
    filled = np.flatnonzero(was.codes)
    if not len(filled):
        return 0.0
    sample = was.take(filled[:: len(filled) // _SAMPLE + 1])
    return float(np.mean(times_in(cell_checksums(sample), cell_checksums(now)) > 0))


def merged_order(old: Table, new: Table, own: Table) -> list[ColumnId]:
    """The columns that neither side deleted, in the file's order unless the user has moved them."""

    def ids(table: Table) -> list[ColumnId]:
        return [column.id for column in table.columns]

    def stays(column: ColumnId) -> bool:
        return column not in old or (column in new and column in own)

    is_moved = [each for each in ids(own) if each in old] != [each for each in ids(old) if each in own]
    leading, other = (own, new) if is_moved else (new, own)
    order = list(filter(stays, ids(leading)))
    place = 0
    for column in filter(stays, ids(other)):
        if column not in leading:
            order.insert(place, column)
        place = order.index(column) + 1
    return order


def with_merged_names(columns: list[Column], old: Table, new: Table, own: Table) -> Table:
    """A name that the user gave stays. Any other is the file's heading."""
    names = {
        column.id: column.name
        for column in own.columns
        if column.id not in old or column.name != old[column.id].name
    }
    taken = {names[column.id] for column in columns if column.id in names}
    for column in columns:
        if column.id not in names:
            names[column.id] = unused_name(new[column.id].name, taken)
            taken.add(names[column.id])
    return Table(tuple(replace(column, name=names[column.id]) for column in columns))
