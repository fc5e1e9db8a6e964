"""Files that cannot be read or written."""

from pathlib import Path
from typing import Annotated

from nbdesk.language import _, ngettext
from nbdesk.language.phrases import joined, run_on
from nbdesk.notices.arguments import Count, Name, Names, Row, Verbatim
from nbdesk.notices.notice import Notice, Scope, Severity, declare


def _cause(cause: str) -> str:
    causes = {
        "disk_full": _("The disk is full."),
        "locked": _("It is read-only, or open in another program such as Excel."),
        "no_folder": _("Its folder does not exist."),
        "is_folder": _("That is a folder."),
    }
    return causes.get(cause, _("The system refused."))


Cause = Annotated[str, _cause]


@declare(Severity.ERROR, Scope.FILE)
def no_such_file() -> str:
    return _("There is no such file.")


@declare(Severity.ERROR, Scope.FILE)
def not_a_table() -> str:
    return _("This is not a table. nbdesk opens xlsx, xlsm, xls, xlsb, ods, CSV, TSV and ARFF files.")


@declare(Severity.ERROR, Scope.FILE)
def page_without_table() -> str:
    return _("This is a web page or XML file with no table in it. Open it in Excel and save it as xlsx.")


@declare(Severity.ERROR, Scope.FILE)
def no_data() -> str:
    return _("There is no data: it is empty.")


@declare(Severity.ERROR, Scope.FILE)
def password() -> str:
    return _("The file is password-protected. Open it in Excel and save a copy without the password.")


@declare(Severity.ERROR, Scope.FILE)
def damaged(*, detail: Verbatim) -> str:
    # The detail is a library's own English, and only for programs.
    return _("The file is damaged, or is not what its name says.")


@declare(Severity.ERROR, Scope.FILE)
def cannot_read(*, file: Name, cause: Cause, detail: Verbatim) -> str:
    return _("{file} cannot be read. {cause} ({detail})")


@declare(Severity.ERROR, Scope.FILE)
def cannot_write(*, file: Name, cause: Cause, detail: Verbatim) -> str:
    return _("{file} was not written, and nothing on the disk has changed. {cause} ({detail})")


@declare(Severity.ERROR, Scope.FILE)
def cannot_write_in(*, folder: Verbatim, cause: Cause) -> str:
    return _("Nothing can be written in {folder}. {cause}")


def about_folder(refusal: Notice, folder: Path) -> Notice:
    """For a file that nbdesk has named itself. The user can act only on its folder."""
    if not refusal.is_a(cannot_write):
        return refusal
    return cannot_write_in(folder=str(folder), cause=refusal.args["cause"])


@declare(Severity.ERROR, Scope.FILE)
def file_too_large(*, limit: Count) -> str:
    return _("The file is larger than the limit of {limit} MiB.")


@declare(Severity.ERROR, Scope.FILE)
def unpacks_too_large(*, limit: Count) -> str:
    return _("The file unpacks to more than the limit of {limit} MiB.")


@declare(Severity.ERROR, Scope.FILE)
def too_many_rows(*, limit: Count) -> str:
    return _("The table has more rows than the limit of {limit}.")


@declare(Severity.ERROR, Scope.FILE)
def too_many_columns(*, limit: Count) -> str:
    return _("The table has more columns than the limit of {limit}.")


@declare(Severity.ERROR, Scope.FILE)
def too_many_cells(*, limit: Count) -> str:
    return _("The table has more cells than the limit of {limit}.")


@declare(Severity.ERROR, Scope.FILE)
def sheet_too_large(*, cell: Verbatim) -> str:
    return _(
        "The sheet is too large: it reaches as far as cell {cell}. If that is a stray value, delete it in"
        " Excel (Ctrl+End goes there) and save again."
    )


@declare(Severity.ERROR, Scope.FILE)
def out_of_memory() -> str:
    return _("The file is too large to read: it may have a stray value far outside its table.")


@declare(Severity.ERROR, Scope.REQUEST)
def no_memory() -> str:
    return _("There is not enough memory for that. Close other programs and try again.")


@declare(Severity.ERROR, Scope.FILE)
def no_such_sheet(*, sheet: Name, sheets: Names) -> str:
    return _("There is no sheet {sheet}. The workbook has {sheets}.")


@declare(Severity.ERROR, Scope.FILE)
def no_mail() -> str:
    return _(
        "There is no mail in it. nbdesk reads a folder with one subfolder of .eml, .txt or mbox files per"
        " class."
    )


@declare(Severity.ERROR, Scope.FILE)
def not_mail() -> str:
    return _("This is neither a mail nor a text file.")


@declare(Severity.ERROR, Scope.FILE)
def outlook_message() -> str:
    return _("Outlook's .msg files cannot be read. Save the mail from Outlook as .eml or as text.")


@declare(Severity.ERROR, Scope.FILE)
def several_mails(*, count: Count) -> str:
    return ngettext(
        "The file holds {count} mail. Drop one mail here.",
        "The file holds {count} mails. Drop one mail here.",
        count,
    )


@declare(Severity.ERROR, Scope.FILE)
def too_many_files(*, limit: Count) -> str:
    return _("The folder has more files than the limit of {limit}.")


@declare(Severity.ERROR, Scope.FILE)
def unknown_encoding(*, encoding: Verbatim) -> str:
    return _("There is no encoding called {encoding}.")


@declare(Severity.ERROR, Scope.FILE)
def wrong_encoding(*, encoding: Verbatim, line: Verbatim) -> str:
    return _("Line {line} is not {encoding} text. Choose another encoding.")


@declare(Severity.ERROR, Scope.FILE)
def blank_header_row(*, number: Verbatim) -> str:
    return _("Row {number} is blank, so it cannot be the header.")


@declare(Severity.ERROR, Scope.FILE)
def newer_project(*, format: Verbatim, version: Verbatim, known: Verbatim) -> str:
    return _(
        "This project was saved by the newer nbdesk {version} in format {format}; this one reads up to "
        "format {known}. Please update nbdesk."
    )


@declare(Severity.ERROR, Scope.FILE)
def unknown_format(*, file: Name, formats: Names) -> str:
    return _("{file} cannot be written: its name must end in one of {formats}.")


@declare(Severity.ERROR, Scope.FILE)
def too_long_for_excel(*, limit: Count) -> str:
    return _("An Excel sheet holds only {limit} rows. Save the table as CSV instead.")


@declare(Severity.ERROR, Scope.FILE)
def cell_too_long(*, row: Row, limit: Count) -> str:
    return _("Row {row} has a cell with more than the {limit} characters that Excel holds. Use CSV.")


@declare(Severity.ERROR, Scope.FILE)
def text_in_workbook(*, columns: Names) -> str:
    return _(
        "A workbook cannot classify by {columns}: Excel's formulas cannot cut a text into words. Set it "
        "to “ignore”, or export a report."
    )


@declare(Severity.ERROR, Scope.FILE)
def model_too_large_for_excel() -> str:
    return _("The probability tables have more rows than an Excel sheet holds.")


@declare(Severity.ERROR, Scope.FILE)
def overwrites_source(*, file: Name) -> str:
    return _("{file} is one of the files being read. Choose another name for the output.")


@declare(Severity.ERROR, Scope.REQUEST)
def output_failed(*, detail: Verbatim) -> str:
    return _("The output could not be written ({detail}).")


@declare(Severity.WARNING, Scope.FILE)
def changed_underneath(*, file: Name) -> str:
    return _("{file} has been changed by another window or program.")


@declare(Severity.WARNING, Scope.FILE)
def project_gone(*, file: Name) -> str:
    return _("{file} has been deleted or moved. Save it again to keep what this window shows.")


@declare(Severity.WARNING, Scope.REQUEST)
def file_replaced(*, file: Name) -> str:
    return _("{file} existed already, and has been replaced.")


@declare(Severity.WARNING, Scope.REQUEST)
def project_set_aside(*, file: Name, copy: Name) -> str:
    return _("{file} held a project that someone had saved. It has been replaced, and kept as {copy}.")


@declare(Severity.ERROR, Scope.REQUEST)
def too_many_to_open(*, count: Count, limit: Count) -> str:
    return _("That is {count} files, and at most {limit} open at once. For mail or texts, open their folder.")


@declare(Severity.WARNING, Scope.REQUEST)
def classifier_reveals(*, values: Count, words: Count, word_pairs: Count, extremes: Count) -> str:
    counted = [
        (values, ngettext("{values} value", "{values} values", values)),
        (words, ngettext("{words} word", "{words} words", words)),
        (word_pairs, ngettext("{word_pairs} word pair", "{word_pairs} word pairs", word_pairs)),
    ]
    sentences = [
        _(
            "The file has no rows, but it tells of them: the columns' names, the classes' sizes, and any "
            "means and ranges of numbers."
        )
    ]
    if things := [text for count, text in counted if count]:
        sentences.append(
            _("It holds {things}, with their counts in each class.").format(things=joined(things))
        )
    if word_pairs:
        sentences.append(_("Word pairs can be chained back into whole sentences."))
    if extremes:
        text = ngettext(
            "It holds {extremes} extreme: a column's least or greatest number.",
            "It holds {extremes} extremes: the least and the greatest number of a column.",
            extremes,
        )
        sentences.append(text)
    return run_on(sentences)


@declare(Severity.WARNING, Scope.REQUEST)
def rare_revealed(*, count: Count, least: Count) -> str:
    return ngettext(
        "Of all this, {count} is in fewer than {least} rows, and could point to a person.",
        "Of all this, {count} are in fewer than {least} rows, and could point to a person.",
        count,
    )


@declare(Severity.WARNING, Scope.REQUEST)
def small_class_revealed(*, classes: Names, least: Count) -> str:
    return _("Fewer than {least} rows are {classes}, so the counts and means nearly spell those rows out.")


@declare(Severity.INFO, Scope.FILE)
def is_classifier(*, title: Name) -> str:
    return _("This is the classifier {title}. It holds no rows.")


@declare(Severity.ERROR, Scope.FILE)
def no_classifier(*, file: Name) -> str:
    return _("{file} is no classifier or project: their names end in .nbdesk.")


@declare(Severity.WARNING, Scope.FILE)
def newer_classifier(*, file: Name) -> str:
    return _("{file} has been replaced since you opened it. The new classifier will keep your history.")


@declare(Severity.ERROR, Scope.REQUEST)
def replaces_own_project(*, file: Name) -> str:
    return _("{file} is this project, with its rows. Give the classifier another name.")


@declare(Severity.INFO, Scope.FILE)
def deleted_still_held(*, rows: Count, columns: Count) -> str:
    counted = [
        (rows, ngettext("{rows} row", "{rows} rows", rows)),
        (columns, ngettext("{columns} column", "{columns} columns", columns)),
    ]
    text = _("The project still holds {things} that you deleted, so that a reload does not bring them back.")
    return text.format(things=joined(text for count, text in counted if count))
