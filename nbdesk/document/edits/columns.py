"""Edits to the columns of a table, which keep the settings in step."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from nbdesk.document.document import Edit
from nbdesk.document.edits.basic import Replace
from nbdesk.document.state import State
from nbdesk.model.settings import ColumnSettings, Settings
from nbdesk.notices import Refusal
from nbdesk.notices.editing import blank_name, last_column, name_taken
from nbdesk.table import Column, Table, limits


def insert_columns(state: State, position: int, names: Sequence[str]) -> Edit:
    columns = list(state.table.columns)
    limits.check_size(len(state.table), len(columns) + len(names))
    columns[position:position] = [Column.blank(_checked(state, name), len(state.table)) for name in names]
    return _with_columns(columns, state.settings)


def delete_columns(state: State, names: Collection[str]) -> Edit:
    columns = [column for column in state.table.columns if column.name not in names]
    if not columns:
        raise Refusal(last_column())
    return _with_columns(columns, state.settings)


def move_column(state: State, name: str, position: int) -> Edit:
    columns = [column for column in state.table.columns if column.name != name]
    columns.insert(position, state.table[name])
    return _with_columns(columns, state.settings)


def rename_column(state: State, old: str, new: str) -> Edit:
    new = old if new.strip() == old else _checked(state, new)
    table = Table(tuple(replace(c, name=new) if c.name == old else c for c in state.table.columns))
    source = state.source
    if source:
        renamed = dict(source.renamed)
        renamed[new] = renamed.pop(old, old)
        source = replace(source, renamed={here: there for here, there in renamed.items() if here != there})
    history = tuple(
        replace(each, inputs={new if name == old else name: text for name, text in each.inputs.items()})
        for each in state.history
    )
    return Replace(table=table, settings=state.settings.renamed(old, new), source=source, history=history)


def _checked(state: State, name: str) -> str:
    name = " ".join(name.split())
    if not name:
        raise Refusal(blank_name())
    if name in state.table:
        raise Refusal(name_taken(column=name))
    return name


def _with_columns(columns: list[Column], settings: Settings) -> Edit:
    own = {c.name: settings.columns.get(c.name, ColumnSettings(guess="empty")) for c in columns}
    return Replace(table=Table(tuple(columns)), settings=settings.for_columns(own))
