"""The way in for any spreadsheet: checks the file, and picks a reader by its content."""

from dataclasses import replace
from pathlib import Path

from nbdesk.notices import Progress, Refusal, no_progress
from nbdesk.notices.files import cannot_read, file_too_large, no_such_file, not_a_table
from nbdesk.sheets.child import workbook_in_child
from nbdesk.sheets.files import refusing_os_errors
from nbdesk.sheets.folder import is_mail, read_folder, read_mail_files
from nbdesk.sheets.formats.dialect import separator_of_pasted, start_of
from nbdesk.sheets.formats.workbook import OLE, ZIP
from nbdesk.sheets.layout.imported import Imported, ImportOptions
from nbdesk.sheets.reading import read_text, read_text_file
from nbdesk.table import limits

SUFFIXES = (
    ".xlsx",
    ".xlsm",
    ".xls",
    ".xlsb",
    ".ods",
    ".et",
    ".csv",
    ".tsv",
    ".txt",
    ".tab",
    ".arff",
    ".dat",
    ".data",
)


def read_file(path: Path, options: ImportOptions | None = None, progress: Progress = no_progress) -> Imported:
    options = options or ImportOptions()
    with refusing_os_errors(cannot_read, path):
        if path.is_dir():
            return read_folder(path, progress)
        if not path.is_file():
            raise Refusal(not_a_table() if path.exists() else no_such_file())
        if is_mail(path):
            return read_mail_files(path.parent, {path: ""}, [], progress)
        size = path.stat().st_size
        if size > limits.FILE_BYTES:
            raise Refusal(file_too_large(limit=limits.FILE_BYTES >> 20))
        with path.open("rb") as file:
            is_workbook = file.read(4) in (ZIP, OLE)
        if is_workbook:
            return workbook_in_child(path, options, progress)
        return read_text_file(path, options, progress)


def read_pasted(
    text: str, options: ImportOptions | None = None, progress: Progress = no_progress
) -> Imported:
    data = text.encode("utf-8", "replace")
    options = options or ImportOptions()
    separator = options.separator or separator_of_pasted(start_of(data))
    return read_text(data, replace(options, separator=separator), progress)
