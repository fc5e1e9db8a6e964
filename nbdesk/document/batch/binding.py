"""Which of a sheet's columns stands for each of the table's."""

from collections.abc import Mapping
from dataclasses import replace

import numpy as np

from nbdesk.document.sheet import Binding
from nbdesk.model.guessing.column_kind import guess_kind
from nbdesk.model.kinds import Guess, Holds, Kind
from nbdesk.model.matching import namesake
from nbdesk.model.model import Model
from nbdesk.sheets.folder import CLASS, FILE, TEXT
from nbdesk.sheets.handed_back import added_headings
from nbdesk.table import Attribute, Column, ColumnId, Table
from nbdesk.table.values import values_of

_IDENTIFYING = (Guess.ID, Guess.NAME, Guess.UNIQUE)
"""The guesses that mark a column as naming its rows, the best first."""
_SAMPLED_ROWS = 500
_KNOWN_ENOUGH = 0.8


def bound_by_name(model: Model, rows: Table, earlier: Binding | None = None) -> Binding:
    """Matches the model's columns to the sheet's by name. Any match in the `earlier` binding stays."""
    headings = dict(earlier.headings) if earlier else {}
    taken = {heading for column, heading in headings.items() if column in model.attributes}
    for column in model.attributes:
        heading = namesake(column.name, model.attributes, rows)
        if heading and heading not in taken:
            headings.setdefault(column.id, heading)
    renames = len(model.settings.class_renames)
    return Binding(headings, min(renames, earlier.class_renames) if earlier else renames)


def with_headings(binding: Binding, chosen: Mapping[ColumnId, str | None]) -> Binding:
    return replace(binding, headings={**binding.headings, **chosen})


def has_an_input(model: Model, binding: Binding) -> bool:
    return any(binding.headings.get(each.id) for each in model.inputs)


def lone_text_input(model: Model) -> Attribute | None:
    texts = [each for each in model.inputs if model.settings.kind_of(each.id) is Kind.TEXT]
    return texts[0] if len(texts) == 1 else None


def lone_text_match(model: Model, rows: Table, binding: Binding) -> tuple[Attribute, str] | None:
    """The model's only text column and the sheet's, if neither is matched yet."""
    own = lone_text_input(model)
    if own is None or own.id in binding.headings:
        return None
    if _is_of_mail(rows) and TEXT not in binding.headings.values():
        # A few short mails would not be guessed to be texts.
        return own, TEXT
    added = added_headings(rows)
    free = [column for column in _unbound(rows, binding) if column.codes.any() and column.name not in added]
    if len(free) > 1 or has_an_input(model, binding):
        free = [column for column in free if guess_kind(column, model.settings.reading).kind is Kind.TEXT]
    elif free and guess_kind(free[0], model.settings.reading).kind.is_numeric:
        return None
    return (own, free[0].name) if len(free) == 1 else None


def _is_of_mail(rows: Table) -> bool:
    return list(rows.names) == [FILE, TEXT, CLASS]


def _unbound(rows: Table, binding: Binding) -> list[Column]:
    taken = set(binding.headings.values())
    return [column for column in rows.columns if column.name not in taken]


def proposed_by_values(model: Model, rows: Table, binding: Binding) -> dict[ColumnId, str]:
    """Matches for the user to confirm: a category, and the one unmatched column that has its values."""
    reading = model.settings.reading
    theirs = {
        column.name: [
            reading.key(text, column.decimal_mark) for text in column.take(slice(_SAMPLED_ROWS)).cells()
        ]
        for column in _unbound(rows, binding)
    }
    fitting: dict[ColumnId, list[str]] = {}
    for own in model.attributes:
        if own.id not in binding.headings and (known := value_keys(model, own)):
            fitting[own.id] = [name for name, keys in theirs.items() if _are_mostly_among(keys, known)]
    wanted = [name for names in fitting.values() for name in names]
    only_choices = {own: names[0] for own, names in fitting.items() if len(names) == 1}
    return {own: name for own, name in only_choices.items() if wanted.count(name) == 1}


def value_keys(model: Model, column: Attribute) -> set[str]:
    """The keys of the values that the model has seen in a category or in the class column."""
    settings = model.settings
    if settings.kind_of(column.id).holds is not Holds.VALUES:
        return set()
    if model.rows:
        return set(values_of(model.table[column.id], settings.reading).value_keys()) - {""}
    return {settings.reading.key(label, column.decimal_mark) for label in model.values_of(column)}


def _are_mostly_among(keys: list[str], known: set[str]) -> bool:
    are_known = [key in known for key in keys if key]
    return bool(are_known) and bool(np.mean(are_known) >= _KNOWN_ENOUGH)


def id_heading(model: Model, rows: Table, binding: Binding) -> str:
    """What a person knows a row by: its ID or name, or else its text, or else its first column."""
    if _is_of_mail(rows):
        return FILE
    guesses = {
        heading: model.settings.columns[column].guess
        for column, heading in binding.headings.items()
        if heading and column in model.attributes
    }
    for column in _unbound(rows, binding):
        guesses[column.name] = guess_kind(column, model.settings.reading).guess
    filled = [column.name for column in rows.columns if column.codes.any()]
    ids = (name for guess in _IDENTIFYING for name in filled if guesses.get(name) == guess)
    text = lone_text_input(model)
    return next(ids, None) or (text and binding.headings.get(text.id)) or rows.names[0]
