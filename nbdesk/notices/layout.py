"""Where a table was found, and what else its file or folder holds."""

from nbdesk.language import _, ngettext
from nbdesk.language.phrases import joined_counts
from nbdesk.notices.arguments import Count, Name, Names, Nested, Verbatim
from nbdesk.notices.notice import Scope, Severity, declare


@declare(Severity.INFO, Scope.FILE)
def cells_left_out(*, range: Verbatim) -> str:
    return _("The table is {range}. What stands beside or below it was left out.")


@declare(Severity.ERROR, Scope.FILE)
def empty_range(*, range: Name) -> str:
    return _("There is nothing in the range {range}.")


@declare(Severity.WARNING, Scope.FILE)
def seems_sideways() -> str:
    return _("This table seems to lie sideways, with a column for each case.")


@declare(Severity.INFO, Scope.FILE)
def hidden_read(*, rows: Count = 0, columns: Count = 0) -> str:
    sorts = [
        (rows, ngettext("{count} hidden row", "{count} hidden rows", rows)),
        (columns, ngettext("{count} hidden column", "{count} hidden columns", columns)),
    ]
    return _("The table includes {hidden}.").format(hidden=joined_counts(sorts))


@declare(Severity.WARNING, Scope.FILE)
def group_labels(*, column: Name) -> str:
    return _("{column} seems to be written once for each group of rows.")


@declare(Severity.DETAIL, Scope.FILE)
def filled_down(*, column: Name, count: Count) -> str:
    return ngettext(
        "Filled {column} down into {count} blank.", "Filled {column} down into {count} blanks.", count
    )


@declare(Severity.DETAIL, Scope.FILE)
def row_names() -> str:
    return _("The header is one cell short, so the first column was taken for row names, as R writes them.")


@declare(Severity.DETAIL, Scope.FILE)
def cut_at_spaces() -> str:
    return _("Cut the lines into columns at their spaces.")


@declare(Severity.WARNING, Scope.FILE)
def short_lines(*, count: Count, line: Verbatim) -> str:
    return ngettext(
        "Line {line} has fewer cells than the others, so its cells may have shifted.",
        "{count} lines have fewer cells than the others, first line {line}. Their cells may have shifted.",
        count,
    )


@declare(Severity.ERROR, Scope.FILE)
def bad_arff_line(*, line: Verbatim, value: Name) -> str:
    return _("Line {line} does not fit the attributes that this ARFF file declares: {value}.")


@declare(Severity.ERROR, Scope.FILE)
def bad_arff_attribute(*, line: Verbatim, value: Name) -> str:
    return _("Line {line} declares no attribute that is nominal, numeric, a string or a date: {value}.")


@declare(Severity.INFO, Scope.FILE)
def sheets_alike(*, sheets: Names) -> str:
    return ngettext(
        "Sheet {sheets} has the same columns.", "Sheets {sheets} have the same columns.", len(sheets)
    )


@declare(Severity.INFO, Scope.FILE)
def sheet_without_class(*, sheet: Name) -> str:
    return _("Sheet {sheet} has rows without a class.")


@declare(Severity.DETAIL, Scope.FILE)
def sheets_added(*, sheets: Names, count: Count) -> str:
    return ngettext("Added {count} row from {sheets}.", "Added {count} rows from {sheets}.", count)


@declare(Severity.WARNING, Scope.FILE)
def in_sheet(*, sheet: Name, notice: Nested) -> str:
    return _("Sheet {sheet}: {notice}")


@declare(Severity.DETAIL, Scope.FILE)
def skipped_in_sheet(*, sheet: Name, notice: Nested) -> str:
    return _("Sheet {sheet}: {notice}")


@declare(Severity.WARNING, Scope.FILE)
def sheet_differs(*, sheet: Name, columns: Names) -> str:
    return _("Sheet {sheet} lacks {columns}, so its rows are blank there.")


@declare(Severity.WARNING, Scope.FILE)
def sheet_repeats(*, sheet: Name, earlier: Name) -> str:
    return _("Sheet {sheet} starts with the same rows as {earlier}, so they count twice.")


@declare(Severity.ERROR, Scope.FILE)
def sheet_unlike(*, sheet: Name, columns: Names) -> str:
    return _("Sheet {sheet} cannot be added: it has no table with the columns {columns}.")


@declare(Severity.DETAIL, Scope.FILE)
def folder_entered(*, folder: Name) -> str:
    return _("Found the classes in {folder}.")


@declare(Severity.INFO, Scope.FILE)
def splits_joined(*, folders: Names) -> str:
    return _("Read {folders} as parts of one table, and the folders in them as classes.")


@declare(Severity.DETAIL, Scope.FILE)
def sidecars_skipped(*, count: Count, file: Name) -> str:
    return ngettext(
        "Skipped {file}, which only accompanies the texts.",
        "Skipped {count} files that only accompany the texts, such as {file}.",
        count,
    )
