"""Touching the disk: a write replaces the old file whole or not at all, and a failure says why."""

import errno
import os
import shutil
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from nbdesk.notices import Notice, Refusal
from nbdesk.notices.files import cannot_write
from nbdesk.sheets.drafts import new_draft, remove_abandoned_drafts, remove_draft

_PATIENCE = 2
"""Seconds for which another program may hold a file before a write is given up."""
_CAUSES = {
    errno.ENOSPC: "disk_full",
    errno.EDQUOT: "disk_full",
    errno.EFBIG: "disk_full",
    errno.EACCES: "locked",
    errno.EPERM: "locked",
    errno.EBUSY: "locked",
    errno.EROFS: "locked",
    errno.ENOENT: "no_folder",
    errno.EISDIR: "is_folder",
}


@contextmanager
def refusing_os_errors(notice: Callable[..., Notice], path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        cause = _CAUSES.get(error.errno or 0, "other")
        raise Refusal(notice(file=path.name, cause=cause, detail=error.strerror or str(error))) from None


@contextmanager
def replacing(path: Path, last_look: Callable[[], object] | None = None) -> Iterator[BinaryIO]:
    """A file to write, which takes the place of `path` once all of it is safely on the disk.

    `last_look` is called just before that, and may raise to leave the old file where it is.
    """
    with refusing_os_errors(cannot_write, path):
        # Only a link is resolved, because resolving fails on some of Windows' mounted drives.
        target = Path(os.path.realpath(path)) if path.is_symlink() else path
        if target.exists() and not os.access(target, os.W_OK):
            raise PermissionError(errno.EACCES, os.strerror(errno.EACCES))
        remove_abandoned_drafts(target.parent)
        draft = new_draft(target.parent)
        try:
            with draft.open("xb") as file:
                yield file
                file.flush()
                os.fsync(file.fileno())
            # There may be no old file, and a USB stick or a network drive may keep no permissions.
            with suppress(OSError):
                shutil.copymode(target, draft)
            _put_in_place(draft, target, last_look)
        finally:
            remove_draft(draft)


def _put_in_place(draft: Path, target: Path, last_look: Callable[[], object] | None) -> None:
    """Virus scanners and OneDrive hold a new file for a moment, during which it cannot be renamed."""
    deadline = time.monotonic() + _PATIENCE
    while True:
        try:
            if last_look:
                last_look()
            draft.replace(target)
            return
        except PermissionError:
            if time.monotonic() > deadline:
                raise
            time.sleep(0.05)


def make_folder_for(path: Path) -> None:
    with refusing_os_errors(cannot_write, path):
        path.parent.mkdir(parents=True, exist_ok=True)


def write_text(path: Path, text: str) -> None:
    with replacing(path) as file:
        file.write(text.encode())


def is_same_file(path: Path, other: Path | None) -> bool:
    if other is None:
        return False
    try:
        return path.samefile(other)
    except OSError:
        return False
