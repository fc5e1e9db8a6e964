"""What the user should know about how the cells of a table are being read."""

import re
from collections import defaultdict

import numpy as np

from nbdesk.model.guessing.column_kind import FEW_WHOLE_NUMBERS
from nbdesk.model.kinds import Guess, Holds, Kind
from nbdesk.model.settings import Settings
from nbdesk.model.typed.arranging import has_priors
from nbdesk.model.typed.block import has_figures
from nbdesk.model.typed.cells import parse_figure
from nbdesk.model.typed.words import is_total
from nbdesk.notices import Notice
from nbdesk.notices.cells import (
    constant_varies,
    count_guessed,
    ignored_batch,
    ignored_blank,
    ignored_constant,
    ignored_date,
    ignored_id,
    ignored_name,
    ignored_overflow,
    ignored_remark,
    ignored_split,
    ignored_unique,
    looks_numeric,
    merged_spellings,
    misfit_cells,
    missing_or_value,
    missing_word,
    mixed_units,
    tick_columns,
    unit_assumed,
    weights_unused,
)
from nbdesk.notices.training import seems_typed
from nbdesk.table import Column, Table
from nbdesk.table.measures import measures_of
from nbdesk.table.numbers import parse_number
from nbdesk.table.values import values_of

_COMPARED_VALUES = 50
_ONE_IN = 3
"""NA may be a value if one in so many of the column's values is a code of the same shape."""
_TYPED_ROWS = 10_000
_MOST_FIGURES = 400
"""A larger table is not searched for priors."""
_IGNORED = {
    Guess.ID: ignored_id,
    Guess.NAME: ignored_name,
    Guess.DATE: ignored_date,
    Guess.UNIQUE: ignored_unique,
    Guess.REMARK: ignored_remark,
    Guess.OVERFLOW: ignored_overflow,
    Guess.CONSTANT: ignored_constant,
    Guess.SPLIT: ignored_split,
    Guess.BLANK: ignored_blank,
    Guess.BATCH: ignored_batch,
}
"""The notice for each reason to ignore a column."""


def remarks_on(table: Table, settings: Settings) -> list[Notice]:
    if not settings.has_training_rows:
        return []
    notices: list[Notice] = [seems_typed()] if _seems_typed(table, settings) else []
    ignored = defaultdict(list)
    ticks = []
    merged: list[tuple[str, list[str]]] = []
    for column in table.columns:
        kind = settings.kind_of(column.id)
        guess = settings.columns[column.id].guess
        if kind.holds is Holds.VALUES and not column.packed:
            merged += [(column.name, group) for group in values_of(column, settings.reading).merged()]
        notices += _kind_notices(column, settings)
        if kind is Kind.CATEGORY and guess is Guess.TICKS and settings.columns[column.id].blank_is_value:
            ticks.append(column.name)
        if kind is Kind.IGNORE and _has_come_to_vary(column, guess, settings):
            notices.append(constant_varies(column=column.name))
        elif kind is Kind.IGNORE and guess in _IGNORED:
            ignored[guess].append(column.name)
    if merged:
        name, spellings = merged[0]
        notices.append(merged_spellings(count=len(merged), column=name, spellings=spellings))
    if ticks:
        notices.append(tick_columns(columns=ticks))
    notices += _missing_word_notices(table, settings)
    return notices + [_IGNORED[guess](columns=names) for guess, names in ignored.items()]


def _kind_notices(column: Column, settings: Settings) -> list[Notice]:
    kind = settings.kind_of(column.id)
    guess = settings.columns[column.id].guess
    if kind is Kind.CATEGORY and guess is Guess.EMPTY and _holds_measures(column, settings):
        return [looks_numeric(column=column.name)]
    if kind is Kind.COUNT and guess:
        return [count_guessed(column=column.name)]
    if kind is Kind.IGNORE and guess is Guess.WEIGHTS:
        return [weights_unused(column=column.name)]
    if kind.is_numeric and kind.is_input:
        return _number_notices(column, settings)
    return []


def _seems_typed(table: Table, settings: Settings) -> bool:
    if len(table) * len(table.columns) > _MOST_FIGURES or not len(table):
        return False
    return has_priors([table.names, *table.rows()]) or _is_cross_table(table, settings)


def _is_cross_table(table: Table, settings: Settings) -> bool:
    """Whether each row has a name of its own and then only figures, with no other column to be the class."""
    first, *others = table.columns
    names = first.cells()
    has_names = len(set(names)) == len(names) > 1 and not has_figures(names)
    has_other_class = any(_is_the_class(each, settings) for each in others)
    figures = [text for column in others for text in column.cells() if text]
    return has_names and not has_other_class and bool(figures) and all(map(parse_figure, figures))


def _is_the_class(figures: Column, settings: Settings) -> bool:
    """Figures that name classes come again and again, as 0 and 1 do. Counts mostly differ."""
    if figures.id != settings.class_column or is_total(figures.name):
        return False
    rows_per_value = len(figures) / len(set(figures.cells()))
    return rows_per_value >= 2


def _has_come_to_vary(column: Column, guess: Guess | None, settings: Settings) -> bool:
    """Whether a column that was ignored for being blank or constant has been given more values since."""
    if guess not in (Guess.BLANK, Guess.CONSTANT):
        return False
    values_then = 0 if guess is Guess.BLANK else 1
    return len(values_of(column, settings.reading).present()) > values_then


def _missing_word_notices(table: Table, settings: Settings) -> list[Notice]:
    """Among categories, NA may be North America or "not applicable". Beside EU or N/B, it probably is."""
    notices = []
    cells_by_word: dict[str, dict[str, int]] = defaultdict(dict)
    for column in table.columns:
        if settings.kind_of(column.id).holds is not Holds.VALUES or column.packed:
            continue
        values = values_of(column, settings.reading)
        for word, count in values.missing_texts().items():
            if word not in settings.reading.missing_words or not word[:1].isalpha():
                continue
            others = values.labels(values.present()[:_COMPARED_VALUES])
            if all(map(parse_number, others)):
                continue
            alike = sum(_shape(other) == _shape(word) for other in others)
            if word.isupper() and alike >= len(others) / _ONE_IN:
                notices.append(missing_or_value(column=column.name, word=word, count=count))
            else:
                cells_by_word[word][column.name] = count
    for word, cells in cells_by_word.items():
        notices.append(missing_word(columns=list(cells), word=word, count=sum(cells.values())))
    return notices


def _shape(text: str) -> str:
    """The text's pattern of capital and small letters, which is the same for EU as for NA."""
    return re.sub("[a-z]", "a", re.sub("[A-Z]", "A", text))


def _number_notices(column: Column, settings: Settings) -> list[Notice]:
    measures = measures_of(column, settings.reading)
    notices = []
    if len(rows := measures.misfit_rows):
        units = [unit for unit in measures.units if unit]
        is_mixed = len(units) > 1 or (units and units != [measures.unit])
        row = int(rows[0])
        value = column.text(row)
        if is_mixed:
            notices.append(
                mixed_units(column=column.name, units=units, count=len(rows), row=row, value=value)
            )
        else:
            notices.append(misfit_cells(column=column.name, count=len(rows), row=row, value=value))
    if measures.unit in measures.units and measures.unit and "" in measures.units:
        notices.append(unit_assumed(column=column.name, count=measures.units[""], unit=measures.unit))
    return notices


def _holds_measures(column: Column, settings: Settings) -> bool:
    """Whether a column that started empty, and so as a category, has been filled with measurements."""
    if len(column) > _TYPED_ROWS:
        return False
    measures = measures_of(column, settings.reading)
    numbers = np.unique(measures.values[~np.isnan(measures.values)])
    return not measures.misfits.any() and (len(numbers) > FEW_WHOLE_NUMBERS or bool((numbers % 1).any()))
