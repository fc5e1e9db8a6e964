"""What was skipped, merged or guessed in reading a file."""

from nbdesk.language import _, ngettext
from nbdesk.language.phrases import joined_counts
from nbdesk.notices.arguments import Count, Measure, Name, Names, Row, Verbatim
from nbdesk.notices.notice import Scope, Severity, declare


@declare(Severity.DETAIL, Scope.FILE)
def skipped_rows(
    *,
    titles: Count = 0,
    units: Count = 0,
    headers: Count = 0,
    blanks: Count = 0,
    totals: Count = 0,
    notes: Count = 0,
    beyond: Count = 0,
) -> str:
    sorts = [
        (titles, ngettext("{count} title row", "{count} title rows", titles)),
        (units, ngettext("{count} row of units", "{count} rows of units", units)),
        (headers, ngettext("{count} repeated header", "{count} repeated headers", headers)),
        (blanks, ngettext("{count} blank row", "{count} blank rows", blanks)),
        (totals, ngettext("{count} total row", "{count} total rows", totals)),
        (notes, ngettext("{count} row of notes", "{count} rows of notes", notes)),
        (
            beyond,
            ngettext(
                "{count} row below the chosen last row", "{count} rows below the chosen last row", beyond
            ),
        ),
    ]
    return _("Skipped {rows}.").format(rows=joined_counts(sorts))


@declare(Severity.DETAIL, Scope.FILE)
def sheet_chosen(*, sheet: Name, count: Count) -> str:
    return _("Read sheet {sheet}, one of {count}.")


@declare(Severity.DETAIL, Scope.FILE)
def encoding_guessed(*, encoding: Verbatim) -> str:
    return _("Guessed the encoding {encoding}.")


@declare(Severity.DETAIL, Scope.FILE)
def no_header() -> str:
    return _("Found no header, so the columns are lettered.")


@declare(Severity.DETAIL, Scope.FILE)
def two_row_header() -> str:
    return _("Read a header of two rows.")


@declare(Severity.DETAIL, Scope.FILE)
def merged_cells(*, count: Count) -> str:
    return ngettext("Filled {count} merged cell down.", "Filled {count} merged cells down.", count)


@declare(Severity.DETAIL, Scope.FILE)
def unnamed_columns(*, columns: Names) -> str:
    return ngettext("Named a blank heading {columns}.", "Named blank headings {columns}.", len(columns))


@declare(Severity.DETAIL, Scope.FILE)
def repeated_names(*, columns: Names) -> str:
    return ngettext(
        "Renamed a repeated heading {columns}.", "Renamed repeated headings {columns}.", len(columns)
    )


@declare(Severity.DETAIL, Scope.FILE)
def stray_quotes(*, count: Count) -> str:
    return ngettext(
        "Kept {count} stray quotation mark as text.", "Kept {count} stray quotation marks as text.", count
    )


@declare(Severity.DETAIL, Scope.FILE)
def decimal_comma(*, columns: Names) -> str:
    return _("Read decimal commas in {columns}.")


@declare(Severity.WARNING, Scope.FILE)
def unread_files(*, count: Count) -> str:
    return ngettext("{count} file could not be read.", "{count} files could not be read.", count)


@declare(Severity.WARNING, Scope.FILE)
def garbled_files(*, count: Count, file: Name) -> str:
    return ngettext(
        "{count} file has characters that its encoding cannot explain: {file}.",
        "{count} files have characters that their encoding cannot explain, first {file}.",
        count,
    )


@declare(Severity.WARNING, Scope.FILE)
def unread_file(*, file: Name) -> str:
    return _("{file} was left out: it is not readable as mail or text.")


@declare(Severity.WARNING, Scope.FILE)
def no_body(*, file: Name) -> str:
    return _("{file} has no body that can be read as text, so only its subject counts.")


@declare(Severity.WARNING, Scope.FILE)
def false_base64(*, file: Name) -> str:
    return _("The body of {file} is not the base64 that it claims to be, and was read as it stands.")


@declare(Severity.WARNING, Scope.FILE)
def unread_outlook(*, file: Name) -> str:
    return _("{file} was left out: it is an Outlook .msg file. Save it from Outlook as .eml or as text.")


@declare(Severity.WARNING, Scope.FILE)
def ambiguous_number(*, column: Name, value: Name, read: Measure) -> str:
    return _("{value} in {column} could have a decimal mark or a thousands mark; it was read as {read}.")


@declare(Severity.WARNING, Scope.FILE)
def long_rows(*, count: Count, row: Row, column: Name) -> str:
    return ngettext(
        "Row {row} is longer than the header, so its cells may have shifted. See column {column}.",
        "{count} rows are longer than the header, so their cells may have shifted. The first is row {row}.",
        count,
    )


@declare(Severity.WARNING, Scope.FILE)
def uncomputed_formulas() -> str:
    return _("Some formulas have no stored result and were read as blank. Save the workbook again in Excel.")


@declare(Severity.WARNING, Scope.FILE)
def digits_lost(*, columns: Names) -> str:
    return _(
        "A workbook keeps only 15 digits of a number, so the longer ones in {columns} end in zeros. If they "
        "are IDs, enter them again in cells that are formatted as text."
    )
