"""The settings that a table starts with: kinds, class column and smoothing."""

from collections.abc import Mapping
from dataclasses import replace
from decimal import Decimal

from nbdesk.model.fitting.class_column import labels_of
from nbdesk.model.fitting.columns import learn_column
from nbdesk.model.guessing.class_column import guess_class_column
from nbdesk.model.guessing.column_kind import guess_kind
from nbdesk.model.guessing.count_column import guess_count_column
from nbdesk.model.kinds import Guess, Kind
from nbdesk.model.settings import ColumnSettings, Settings
from nbdesk.model.statistics.tally import TrainingColumn
from nbdesk.notices import Refusal
from nbdesk.table import ColumnId, Reading, Table


def starting_settings(
    table: Table,
    reading: Reading | None = None,
    known: Mapping[str, ColumnSettings] | None = None,
    class_name: str | None = None,
) -> Settings:
    """What is `known` of some columns, and the name of the class column, take the place of guesses."""
    reading = reading or Reading()
    columns = {
        column.id: (known or {}).get(column.name) or guess_kind(column, reading) for column in table.columns
    }
    counts = guess_count_column(table, columns, reading)
    if counts is not None and all(own.kind is not Kind.COUNT for own in columns.values()):
        columns[counts] = ColumnSettings(Kind.COUNT, guess=Guess.FREQUENCIES)
    if class_name is None:
        class_column, is_guess = guess_class_column(table, columns, reading)
    else:
        class_column = table[class_name].id
        is_guess = False
    return with_starting_smoothing(table, Settings(columns, class_column, is_guess, reading=reading))


def with_class_column(table: Table, settings: Settings, column: ColumnId) -> Settings:
    if column == settings.class_column:
        return replace(settings, class_is_guess=False)
    return with_starting_smoothing(table, settings.for_class(column))


def with_guessed_class_column(table: Table, settings: Settings) -> Settings:
    likeliest, is_guess = guess_class_column(table, settings.columns, settings.reading)
    return replace(settings, class_column=likeliest, class_is_guess=is_guess)


def with_starting_smoothing(table: Table, settings: Settings) -> Settings:
    """No smoothing, as in a textbook, if no count is zero and there is no text. Otherwise α = 1."""
    try:
        is_needed = settings.has_text or _has_zero_count(table, settings)
    except Refusal:
        # The first rows of a table that is still to be typed are bound to leave zeros.
        is_needed = True
    return settings.with_smoothing(Decimal(1 if is_needed else 0))


def _has_zero_count(table: Table, settings: Settings) -> bool:
    labels = labels_of(table, settings)
    for column, own in settings.inputs().items():
        # A curve has no counts, and is not worth fitting just to be asked.
        if own.kind is Kind.NUMBER:
            continue
        learned = learn_column(own.kind, TrainingColumn(table[column], labels, settings.method_of(column)))
        if any(each.has_zero for each in learned.likelihoods):
            return True
    return False
