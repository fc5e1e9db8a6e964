"""How a table's cells and columns are understood."""

from nbdesk.language import _, ngettext
from nbdesk.notices.arguments import Count, Name, Names, Row, Verbatim
from nbdesk.notices.notice import Scope, Severity, declare


@declare(Severity.WARNING, Scope.CELLS)
def misfit_cells(*, value: Name, column: Name, row: Row, count: Count) -> str:
    return ngettext(
        "{value} in {column}, row {row}, is not a number and counts as missing.",
        "{count} cells in {column} are not numbers and count as missing, first {value} in row {row}.",
        count,
    )


@declare(Severity.WARNING, Scope.CELLS)
def mixed_units(*, units: Names, column: Name, value: Name, row: Row, count: Count) -> str:
    return ngettext(
        "{column} mixes units ({units}): {value} in row {row} counts as missing.",
        "{column} mixes units ({units}): {count} cells count as missing, first {value} in row {row}.",
        count,
    )


@declare(Severity.WARNING, Scope.CELLS)
def looks_numeric(*, column: Name) -> str:
    return _("{column} holds measurements, but each is counted as a category of its own.")


@declare(Severity.WARNING, Scope.CELLS)
def class_guessed(*, column: Name) -> str:
    return _("Is {column} the column to predict?")


@declare(Severity.INFO, Scope.CELLS)
def count_guessed(*, column: Name) -> str:
    return _("Each row counts as many times as {column} says.")


@declare(Severity.WARNING, Scope.CELLS)
def weights_unused(*, column: Name) -> str:
    return _("The weights in {column} are not whole numbers, so every row counts once.")


@declare(Severity.WARNING, Scope.CELLS)
def missing_or_value(*, column: Name, word: Name, count: Count) -> str:
    return ngettext(
        "{count} cell in {column} says {word} and counts as missing. Is it a value?",
        "{count} cells in {column} say {word} and count as missing. Is it a value?",
        count,
    )


@declare(Severity.DETAIL, Scope.CELLS)
def missing_word(*, columns: Names, word: Name, count: Count) -> str:
    return ngettext(
        "{count} cell in {columns} says {word} and counts as missing.",
        "{count} cells in {columns} say {word} and count as missing.",
        count,
    )


@declare(Severity.INFO, Scope.CELLS)
def constant_varies(*, column: Name) -> str:
    return _("{column} was ignored for being the same in every row, but now it varies.")


@declare(Severity.DETAIL, Scope.CELLS)
def tick_columns(*, columns: Names) -> str:
    return _("Blank counts as “not ticked” in {columns}.")


@declare(Severity.INFO, Scope.CELLS)
def unit_assumed(*, column: Name, count: Count, unit: Verbatim) -> str:
    return ngettext(
        "{count} number in {column} has no unit and is read as {unit}.",
        "{count} numbers in {column} have no unit and are read as {unit}.",
        count,
    )


@declare(Severity.DETAIL, Scope.CELLS)
def merged_spellings(*, count: Count, column: Name, spellings: Names) -> str:
    return ngettext(
        "{spellings} count as one value in {column}.",
        "{count} values have several spellings that count as one, such as {spellings} in {column}.",
        count,
    )


@declare(Severity.DETAIL, Scope.CELLS)
def ignored_id(*, columns: Names) -> str:
    return _("Ignoring {columns}: row numbers or IDs.")


@declare(Severity.DETAIL, Scope.CELLS)
def ignored_name(*, columns: Names) -> str:
    return _("Ignoring {columns}: names.")


@declare(Severity.DETAIL, Scope.CELLS)
def ignored_date(*, columns: Names) -> str:
    return _("Ignoring {columns}: dates.")


@declare(Severity.DETAIL, Scope.CELLS)
def ignored_unique(*, columns: Names) -> str:
    return _("Ignoring {columns}: nearly every row is different.")


@declare(Severity.DETAIL, Scope.CELLS)
def ignored_remark(*, columns: Names) -> str:
    return _("Ignoring {columns}: occasional remarks.")


@declare(Severity.DETAIL, Scope.CELLS)
def ignored_overflow(*, columns: Names) -> str:
    return _("Ignoring {columns}: cells beyond the header.")


@declare(Severity.DETAIL, Scope.CELLS)
def ignored_constant(*, columns: Names) -> str:
    return _("Ignoring {columns}: the same in every row.")


@declare(Severity.DETAIL, Scope.CELLS)
def ignored_batch(*, columns: Names) -> str:
    return _("Ignoring {columns}: batch codes, which new rows will not repeat.")


@declare(Severity.DETAIL, Scope.CELLS)
def ignored_split(*, columns: Names) -> str:
    return _("Ignoring {columns}: it only tells training rows from test rows.")


@declare(Severity.DETAIL, Scope.CELLS)
def ignored_blank(*, columns: Names) -> str:
    return _("Ignoring {columns}: empty.")
