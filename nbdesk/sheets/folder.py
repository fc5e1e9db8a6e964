"""A folder of mail as a table. Each subfolder is a class; a file directly in the folder has none."""

import os
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from nbdesk.notices import Notice, Progress, Refusal
from nbdesk.notices.files import (
    cannot_read,
    file_too_large,
    no_mail,
    not_mail,
    outlook_message,
    too_many_files,
)
from nbdesk.notices.reading import garbled_files, unread_file, unread_files, unread_outlook
from nbdesk.sheets.files import refusing_os_errors
from nbdesk.sheets.formats.mail import texts_in
from nbdesk.sheets.layout.imported import Imported, ImportOptions
from nbdesk.sheets.paths import printable
from nbdesk.table import Table, limits

FILE = "file"
TEXT = "text"
CLASS = "class"
_HOUSEKEEPING = ("thumbs.db", "desktop.ini", "__macosx")


def is_mail(path: Path) -> bool:
    return path.is_dir() or path.suffix.lower() in (".eml", ".mbox", ".msg")


def read_folder(folder: Path, progress: Progress) -> Imported:
    unread: list[Notice] = []
    return read_mail_files(folder, list(_files(folder, unread, progress)), unread, progress)


def read_mail_files(folder: Path, paths: list[Path], unread: list[Notice], progress: Progress) -> Imported:
    rows = []
    characters = 0
    for done, path in enumerate(paths):
        progress(done / len(paths))
        relative = path.relative_to(folder)
        name = printable(relative.as_posix())
        try:
            texts = texts_in_file(path)
        except Refusal as refusal:
            notice = unread_outlook if refusal.notice.is_a(outlook_message) else unread_file
            unread.append(notice(file=name))
            continue
        characters += sum(map(len, texts))
        if characters > limits.FILE_BYTES:
            raise Refusal(file_too_large(limit=limits.FILE_BYTES >> 20))
        label = printable(relative.parts[0]) if len(relative.parts) > 1 else ""
        rows += [(f"{name}#{n}" if len(texts) > 1 else name, text, label) for n, text in enumerate(texts, 1)]
    if not rows:
        raise Refusal(outlook_message() if any(each.is_a(unread_outlook) for each in unread) else no_mail())
    limits.check_size(len(rows), 3)
    summary = [unread_files(count=len(unread))] if unread else []
    if garbled := [name for name, text, _ in rows if "\ufffd" in text]:
        summary.append(garbled_files(count=len(garbled), file=garbled[0]))
    return Imported(
        Table.of([FILE, TEXT, CLASS], rows),
        (*summary, *unread),
        ImportOptions(),
        np.arange(len(rows)),
        is_mail=True,
    )


def _files(folder: Path, unread: list[Notice], progress: Progress) -> Iterator[Path]:
    def unlisted(error: OSError) -> None:
        unread.append(unread_file(file=printable(os.path.relpath(error.filename, folder))))

    found = 0
    for parent, folders, names in os.walk(folder, onerror=unlisted):
        progress(0)
        folders[:] = sorted(filter(_is_own, folders))
        unread += [unread_file(file=printable(name)) for name in folders if Path(parent, name).is_symlink()]
        if (found := found + len(names)) > limits.MAIL_FILES:
            raise Refusal(too_many_files(limit=limits.MAIL_FILES))
        yield from (Path(parent, name) for name in sorted(filter(_is_own, names)))


def _is_own(name: str) -> bool:
    return not name.startswith(".") and name.lower() not in _HOUSEKEEPING


def texts_in_file(path: Path) -> list[str]:
    """One text for a mail or a plain text file, and one per mail for an mbox."""
    with refusing_os_errors(cannot_read, path):
        if not path.is_file():
            raise Refusal(not_mail())
        if path.stat().st_size > limits.FILE_BYTES:
            raise Refusal(file_too_large(limit=limits.FILE_BYTES >> 20))
        return texts_in(path.read_bytes(), path.suffix.lower())
