"""A folder of mail as a table. Each subfolder is a class; a file directly in the folder has none."""

import os
from collections.abc import Iterator, Mapping
from dataclasses import replace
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
from nbdesk.notices.layout import folder_entered, sidecars_skipped, splits_joined
from nbdesk.notices.reading import garbled_files, unread_file, unread_files, unread_outlook
from nbdesk.paths import printable
from nbdesk.sheets.files import refusing_os_errors
from nbdesk.sheets.formats.mail import Mail, mails_in
from nbdesk.sheets.layout.imported import Declarations, Declared, Imported, ImportOptions
from nbdesk.sheets.shelving import is_own, shelving_of, sidecars_among
from nbdesk.table import Table, limits

FILE = "file"
TEXT = "text"
CLASS = "class"
MAIL_SUFFIXES = (".eml", ".mbox", ".msg")


def is_mail(path: Path) -> bool:
    return path.is_dir() or path.suffix.lower() in MAIL_SUFFIXES


def read_folder(folder: Path, progress: Progress) -> Imported:
    unread: list[Notice] = []
    files = list(_files(folder, unread, progress))
    shelving = shelving_of(folder)
    sidecars = sidecars_among(files)
    classes = {
        file: name for file in files if file not in sidecars and (name := shelving.class_of(file)) is not None
    }
    notices = []
    if shelving.top != folder:
        notices.append(folder_entered(folder=_name(shelving.top, folder)))
    if shelving.splits:
        notices.append(splits_joined(folders=[printable(each.name) for each in shelving.splits]))
    if skipped := [file for file in files if file not in classes]:
        notices.append(sidecars_skipped(count=len(skipped), file=_name(skipped[0], folder)))
    imported = read_mail_files(folder, classes, unread, progress)
    return replace(imported, notices=(*notices, *imported.notices))


def _name(path: Path, folder: Path) -> str:
    return printable(path.relative_to(folder).as_posix())


def read_mail_files(
    folder: Path, classes: Mapping[Path, str], unread: list[Notice], progress: Progress
) -> Imported:
    rows = []
    faulty = []
    characters = 0
    for done, (path, label) in enumerate(classes.items()):
        progress(done / len(classes))
        name = _name(path, folder)
        try:
            mails = mails_in_file(path)
        except Refusal as refusal:
            notice = unread_outlook if refusal.notice.is_a(outlook_message) else unread_file
            unread.append(notice(file=name))
            continue
        characters += sum(len(mail.text) for mail in mails)
        if characters > limits.FILE_BYTES:
            raise Refusal(file_too_large(limit=limits.FILE_BYTES >> 20))
        for number, mail in enumerate(mails, 1):
            own_name = f"{name}#{number}" if len(mails) > 1 else name
            rows.append((own_name, mail.text, printable(label)))
            faulty += [mail.fault(file=own_name)] if mail.fault else []
    if not rows:
        raise Refusal(outlook_message() if any(each.is_a(unread_outlook) for each in unread) else no_mail())
    limits.check_size(len(rows), 3)
    summary = [unread_files(count=len(unread))] if unread else []
    if garbled := [name for name, text, _ in rows if "\ufffd" in text]:
        summary.append(garbled_files(count=len(garbled), file=garbled[0]))
        faulty += [garbled_files(count=1, file=name) for name in garbled[1:]]
    return Imported(
        Table.of([FILE, TEXT, CLASS], rows),
        (*summary, *unread, *faulty),
        ImportOptions(),
        np.arange(len(rows)),
        declared=Declarations({FILE: Declared.IGNORED, TEXT: Declared.TEXT, CLASS: Declared.CATEGORY}, CLASS),
    )


def _files(folder: Path, unread: list[Notice], progress: Progress) -> Iterator[Path]:
    def unlisted(error: OSError) -> None:
        unread.append(unread_file(file=printable(os.path.relpath(error.filename, folder))))

    found = 0
    for parent, folders, names in os.walk(folder, onerror=unlisted):
        progress(0)
        folders[:] = sorted(filter(is_own, folders))
        unread += [unread_file(file=printable(name)) for name in folders if Path(parent, name).is_symlink()]
        if (found := found + len(names)) > limits.MAIL_FILES:
            raise Refusal(too_many_files(limit=limits.MAIL_FILES))
        yield from (Path(parent, name) for name in sorted(filter(is_own, names)))


def mails_in_file(path: Path) -> list[Mail]:
    """One for a mail or a plain text file, and several for an mbox."""
    with refusing_os_errors(cannot_read, path):
        if not path.is_file():
            raise Refusal(not_mail())
        if path.stat().st_size > limits.FILE_BYTES:
            raise Refusal(file_too_large(limit=limits.FILE_BYTES >> 20))
        return mails_in(path.read_bytes(), path.suffix.lower())
