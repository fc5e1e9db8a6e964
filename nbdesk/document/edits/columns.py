"""Edits to the columns of a table, which keep the settings in step."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from nbdesk.document.document import Edit
from nbdesk.document.edits.basic import Change, Replace
from nbdesk.document.state import State
from nbdesk.model.kinds import Guess
from nbdesk.model.settings import ColumnSettings, Settings
from nbdesk.notices import Refusal
from nbdesk.notices.editing import blank_name, last_column, name_taken
from nbdesk.table import Column, Table, limits


def insert_columns(position: int, names: Sequence[str]) -> Edit:
    def make(state: State) -> Edit:
        table = state.table
        limits.check_size(len(table), len(table.columns) + len(names))
        columns = list(table.columns)
        columns[position:position] = [Column.blank(checked_name(table, name), len(table)) for name in names]
        return _with_columns(columns, state.settings)

    return Change(make)


def delete_columns(names: Collection[str]) -> Edit:
    def make(state: State) -> Edit:
        columns = [column for column in state.table.columns if column.name not in names]
        if not columns:
            raise Refusal(last_column())
        return _with_columns(columns, state.settings)

    return Change(make)


def move_column(name: str, position: int) -> Edit:
    def make(state: State) -> Edit:
        columns = [column for column in state.table.columns if column.name != name]
        columns.insert(position, state.table[name])
        return _with_columns(columns, state.settings)

    return Change(make)


def rename_column(old: str, new: str) -> Edit:
    def make(state: State) -> Edit:
        name = checked_name(state.table, new, old)
        columns = (
            replace(column, name=name) if column.name == old else column for column in state.table.columns
        )
        return Replace(table=Table(tuple(columns)))

    return Change(make)


def checked_name(table: Table, name: str, own: str | None = None) -> str:
    """The name, tidied, for a new column or for the one that is now called `own`."""
    if name.strip() == own:
        return name.strip()
    name = " ".join(name.split())
    if not name:
        raise Refusal(blank_name())
    if name in table:
        raise Refusal(name_taken(column=name))
    return name


def _with_columns(columns: list[Column], settings: Settings) -> Edit:
    own = {c.id: settings.columns.get(c.id, ColumnSettings(guess=Guess.EMPTY)) for c in columns}
    return Replace(table=Table(tuple(columns)), settings=settings.for_columns(own))
