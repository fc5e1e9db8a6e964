"""Edits that cannot be made, and what a reload would undo."""

from nbdesk.language import _, ngettext
from nbdesk.notices.arguments import Count, Name, Names, Row
from nbdesk.notices.notice import Scope, Severity, declare


@declare(Severity.ERROR, Scope.REQUEST)
def blank_name() -> str:
    return _("A column needs a name.")


@declare(Severity.ERROR, Scope.REQUEST)
def blank_value() -> str:
    return _("Choose or type a value.")


@declare(Severity.ERROR, Scope.REQUEST)
def blank_item() -> str:
    return _("Fill in the form first.")


@declare(Severity.ERROR, Scope.REQUEST)
def empty_clipboard() -> str:
    return _("There is no table on the clipboard. Copy some cells in Excel first.")


@declare(Severity.ERROR, Scope.REQUEST)
def too_much_to_copy(*, limit: Count) -> str:
    return _("That is more than the {limit} cells that can be copied. Export the table instead.")


@declare(Severity.ERROR, Scope.REQUEST)
def column_needed() -> str:
    return _("The columns for the class and its prior are needed.")


@declare(Severity.ERROR, Scope.REQUEST)
def nothing_selected() -> str:
    return _("Select a row first.")


@declare(Severity.ERROR, Scope.REQUEST)
def already_added() -> str:
    return _("That entry is already in the table.")


@declare(Severity.ERROR, Scope.REQUEST)
def nothing_to_accept() -> str:
    return _("Select rows that have a class and are not in the table yet.")


@declare(Severity.ERROR, Scope.REQUEST)
def all_rows_have_class() -> str:
    return _("Every row of the table already has a class.")


@declare(Severity.ERROR, Scope.REQUEST)
def name_taken(*, column: Name) -> str:
    return _("There is already a column called {column}.")


@declare(Severity.ERROR, Scope.REQUEST)
def last_column() -> str:
    return _("A table needs at least one column.")


@declare(Severity.WARNING, Scope.FILE)
def source_changed(*, file: Name) -> str:
    return _("{file} has changed since it was read.")


@declare(Severity.WARNING, Scope.FILE)
def edited_cells(*, column: Name, count: Count, row: Row, old: Name, new: Name) -> str:
    return ngettext(
        "Your edit in {column}, row {row}: {old} to {new}.",
        "Your {count} edits in {column}, the first in row {row}: {old} to {new}.",
        count,
    )


@declare(Severity.WARNING, Scope.FILE)
def deleted_rows(*, count: Count) -> str:
    return ngettext(
        "The row that you deleted comes back.", "The {count} rows that you deleted come back.", count
    )


@declare(Severity.WARNING, Scope.FILE)
def columns_going(*, columns: Names) -> str:
    return _("Not in the file, and so removed: {columns}.")


@declare(Severity.WARNING, Scope.FILE)
def deleted_columns(*, columns: Names) -> str:
    return _("Deleted here, and coming back: {columns}.")


@declare(Severity.WARNING, Scope.FILE)
def moved_columns() -> str:
    return _("The columns go back to the file's order.")


@declare(Severity.WARNING, Scope.FILE)
def added_rows_going(*, count: Count) -> str:
    return ngettext(
        "The row that you added is removed.", "The {count} rows that you added are removed.", count
    )


@declare(Severity.ERROR, Scope.REQUEST)
def entry_columns_gone() -> str:
    return _("None of that entry's columns is in the table any more.")
