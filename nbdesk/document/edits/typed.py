"""Edits to a typed table. The model's columns and classes follow it, and keep their identities."""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import replace

import numpy as np

from nbdesk.document.document import Edit, Location
from nbdesk.document.edits.basic import DeleteRows, Replace, Steps
from nbdesk.document.edits.cells import fill
from nbdesk.document.state import State
from nbdesk.language.phrases import shortened
from nbdesk.model.kinds import Kind
from nbdesk.model.settings import ColumnSettings
from nbdesk.model.typed.arranging import Arranged, check_size
from nbdesk.model.typed.layout import FIRST_CLASS, NAMES, VALUES, Section, layout_of
from nbdesk.notices import Refusal
from nbdesk.notices.training import needs_two_classes
from nbdesk.table import Column, Rows, Table, limits
from nbdesk.table.table import unused_name

_LONGEST_JOINED_NAME = 30


class OnGrid:
    """An edit of whichever table the data pane shows: the rows, or the typed figures in their place."""

    def __init__(self, edit: Edit) -> None:
        self._edit = edit
        self.location: Location | None = edit.location

    def apply(self, state: State) -> tuple[State, Edit]:
        if not state.settings.is_typed:
            return self._edit.apply(state)
        edit = self._edit
        if isinstance(edit, DeleteRows):
            edit = Steps(*_names_handed_down(state.in_grid.table, edit.rows), edit)
        edited, undo = edit.apply(state.in_grid)
        new = with_typed(state, edited.table)
        return _Seen(Replace(table=new.table, settings=new.settings), undo.location).apply(state)


class _Seen:
    """An edit that undo and redo show at a given place in the grid."""

    def __init__(self, edit: Edit, location: Location | None) -> None:
        self._edit = edit
        self.location = location

    def apply(self, state: State) -> tuple[State, Edit]:
        state, undo = self._edit.apply(state)
        return state, _Seen(undo, self.location)


def _names_handed_down(typed: Table, deleted: Rows) -> Iterator[Edit]:
    """Moves a column's name down when its row is deleted, lest its other rows join the column above."""
    names = typed.columns[NAMES]
    kept = np.setdiff1d(np.arange(len(typed)), deleted)
    for section in layout_of(typed).sections:
        first = np.intersect1d([row.number for row in section.rows], kept)[:1]
        if len(first) and np.flatnonzero(names.codes[: first[0] + 1])[-1] in deleted:
            yield fill(first, [names.name], section.name)


def as_values(state: State, sets: Iterable[Collection[str]]) -> Edit:
    """Each set of pieces of evidence becomes the values of one column, which is named after them."""
    typed = state.in_grid.table
    evidence = [each for each in layout_of(typed).sections if each.is_evidence]
    taken = set(state.table.names)
    steps = []
    for values in sets:
        name = unused_name(_name_of_set(values), taken)
        taken.add(name)
        sections = [each for each in evidence if each.name in values]
        for section in sections:
            row = np.array([section.rows[0].number])
            steps.append(fill(row, [typed.names[NAMES]], name if section is sections[0] else ""))
            steps.append(fill(row, [typed.names[VALUES]], section.name))
    return OnGrid(Steps(*steps))


def _name_of_set(values: Collection[str]) -> str:
    """The values "Long" and "Not long" answer the question "Long?". Other values are strung together."""
    shortest = min(values, key=len)
    if all(shortest.casefold() in each.casefold() for each in values):
        return f"{shortest}?"
    return shortened(" / ".join(values), _LONGEST_JOINED_NAME)


def with_figures(state: State, figures: Arranged) -> State:
    """The state with a whole other typed table. A column keeps its identity only if it keeps its name."""
    assert state.class_column is not None
    names = {section.name for section in layout_of(figures.typed).sections}
    kept = [each for each in state.table.columns if each.name in names and each is not state.class_column]
    class_column = replace(state.class_column, name=unused_name(figures.class_heading, names))
    return with_typed(replace(state, table=Table((*kept, class_column))), figures.typed)


def with_typed(state: State, typed: Table) -> State:
    """The state with those figures, and a column without rows for each of their sections."""
    check_size(len(typed), len(typed.columns))
    if len(typed.columns) < FIRST_CLASS + 2:
        raise Refusal(needs_two_classes())
    sections = layout_of(typed).sections
    limits.check_size(0, len(sections) + 1)
    settings = state.settings
    class_column = state.class_column
    assert class_column is not None
    inputs = _columns_for(sections, [each for each in state.table.columns if each is not class_column])

    own = {}
    for section, column in zip(sections, inputs, strict=True):
        earlier = settings.columns.get(column.id)
        kind = Kind.NUMBER if section.is_curve else Kind.CATEGORY
        own[column.id] = earlier if earlier and earlier.kind is Kind.IGNORE else ColumnSettings(kind)
    own[class_column.id] = ColumnSettings()
    if settings.typed is not None and (rename := _renamed_classes(settings.typed, typed)):
        settings = settings.with_classes_renamed(rename)
    class_column = replace(class_column, name=unused_name(class_column.name, (each.name for each in inputs)))
    return replace(
        state, table=Table((*inputs, class_column)), settings=replace(settings, columns=own, typed=typed)
    )


def _columns_for(sections: list[Section], earlier: list[Column]) -> list[Column]:
    """A column for each section. If just one name has changed, that is taken for a rename."""
    by_name = {column.name: column for column in earlier}
    if len(sections) == len(earlier):
        changed = [pair for pair in zip(sections, earlier, strict=True) if pair[0].name != pair[1].name]
        if len(changed) == 1:
            section, column = changed[0]
            by_name[section.name] = replace(column, name=section.name)
    return [by_name[each.name] if each.name in by_name else Column.blank(each.name, 0) for each in sections]


def _renamed_classes(old: Table, new: Table) -> dict[str, str]:
    kept = (column for column in old.columns[FIRST_CLASS:] if column.id in new)
    return {column.name: new[column.id].name for column in kept if column.name != new[column.id].name}
