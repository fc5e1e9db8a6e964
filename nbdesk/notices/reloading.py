"""What a reload brings, and what it cannot carry over."""

from nbdesk.language import _, ngettext
from nbdesk.notices.arguments import Count, Name, Names, Row
from nbdesk.notices.notice import Scope, Severity, declare


@declare(Severity.WARNING, Scope.FILE)
def source_changed(*, file: Name) -> str:
    return _("{file} has changed since it was read.")


@declare(Severity.WARNING, Scope.FILE)
def columns_going(*, columns: Names) -> str:
    return _("Not in the file, and so removed along with any edits there: {columns}.")


@declare(Severity.WARNING, Scope.FILE)
def deleted_columns(*, columns: Names) -> str:
    return _("Deleted here, and coming back: {columns}.")


@declare(Severity.WARNING, Scope.FILE)
def added_rows_going(*, count: Count) -> str:
    return ngettext(
        "The row that you added is removed.", "The {count} rows that you added are removed.", count
    )


@declare(Severity.WARNING, Scope.FILE)
def column_guessed(*, column: Name, heading: Name) -> str:
    return _("{column} seems to be the file's {heading} now, and your changes to it go there.")


@declare(Severity.WARNING, Scope.FILE)
def cell_replaced(*, column: Name, row: Row, own: Name, new: Name) -> str:
    return _("Row {row}, {column}: your {own} gives way to the file's {new}.")


@declare(Severity.WARNING, Scope.FILE)
def edited_row_gone(*, column: Name, row: Row, own: Name) -> str:
    return _("Row {row} is no longer in the file, and your {own} in {column} goes with it.")


@declare(Severity.WARNING, Scope.FILE)
def row_guessed(*, row: Row, merged_row: Row, cells: Name) -> str:
    return _(
        "It is not certain which of the file's rows is your row {row}. Your changes to it go to the "
        "likeliest, {cells}, which will be row {merged_row}."
    )


@declare(Severity.WARNING, Scope.FILE)
def id_given_twice(*, row: Row) -> str:
    return _("Row {row}, which you added, has the same ID as another new row in the file. Both are kept.")


@declare(Severity.WARNING, Scope.FILE)
def deleted_rows_return(*, count: Count) -> str:
    return ngettext(
        "The row that you deleted may come back.", "The {count} rows that you deleted may come back.", count
    )


@declare(Severity.WARNING, Scope.FILE)
def deleted_row_returns(*, row: Row) -> str:
    return _("A row that you deleted has been changed in the file, and comes back as row {row}.")


@declare(Severity.WARNING, Scope.FILE)
def deletion_guessed(*, count: Count) -> str:
    return ngettext(
        "A row that you deleted cannot be told from its like in the file. One such row is left out.",
        "{count} rows that you deleted cannot be told from their like in the file. As many are left out.",
        count,
    )


@declare(Severity.WARNING, Scope.FILE)
def value_returns(*, column: Name, old: Name, new: Name) -> str:
    return _("In {column} you changed {old} to {new}. The file's new rows still say {old}.")


@declare(Severity.WARNING, Scope.FILE)
def more_losses(*, count: Count) -> str:
    return _("And {count} more of that sort.")


@declare(Severity.INFO, Scope.REQUEST)
def rows_reloaded(*, added: Count, changed: Count, removed: Count) -> str:
    return _("Reloaded. The file's rows: {added} new, {changed} changed, {removed} gone.")


@declare(Severity.INFO, Scope.REQUEST)
def added_rows_in_file(*, count: Count) -> str:
    return ngettext(
        "A row that you added is now in the file, and counts once.",
        "{count} rows that you added are now in the file, and count once.",
        count,
    )
