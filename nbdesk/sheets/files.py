"""Touching the disk: a write replaces the old file whole or not at all, and a failure says why."""

import errno
import os
import shutil
import uuid
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from nbdesk.notices import Notice, Refusal
from nbdesk.notices.files import cannot_write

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
def replacing(path: Path) -> Iterator[BinaryIO]:
    """A file to write, which takes the place of `path` once all of it is safely on the disk."""
    target = path.resolve()
    draft = target.with_name(f".nbdesk-{uuid.uuid4().hex[:12]}.tmp")
    with refusing_os_errors(cannot_write, path):
        try:
            if target.exists() and not os.access(target, os.W_OK):
                raise PermissionError(errno.EACCES, os.strerror(errno.EACCES))
            with draft.open("xb") as file:
                yield file
                file.flush()
                os.fsync(file.fileno())
            if target.is_file():
                shutil.copymode(target, draft)
            draft.replace(target)
        finally:
            with suppress(OSError):
                draft.unlink()


def write_text(path: Path, text: str) -> None:
    with replacing(path) as file:
        file.write(text.encode())


def is_same_file(path: Path, other: Path | None) -> bool:
    return bool(other and path.exists() and other.exists() and path.samefile(other))
