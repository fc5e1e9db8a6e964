"""The temporary files that a write makes beside its target, and clearing away those that a kill left.

A draft's name tells which process of which computer is writing it, since a folder may be shared.
"""

import os
import re
import shutil
import socket
import time
import uuid
import zlib
from contextlib import suppress
from pathlib import Path

_NAME = re.compile(r"\.nbdesk-(?:(?P<computer>[0-9a-f]{8})-(?P<process>[0-9]{1,9})-)?[0-9a-f]{12}\.tmp")
_DAY = 24 * 60 * 60


def new_draft(folder: Path) -> Path:
    return folder / f".nbdesk-{_this_computer()}-{os.getpid()}-{uuid.uuid4().hex[:12]}.tmp"


def remove_draft(draft: Path) -> None:
    with suppress(OSError):
        if draft.is_dir():
            shutil.rmtree(draft)
        else:
            draft.unlink()


def remove_abandoned_drafts(folder: Path) -> None:
    with suppress(OSError):
        for draft in folder.glob(".nbdesk-*.tmp"):
            if _is_abandoned(draft):
                remove_draft(draft)


def _is_abandoned(draft: Path) -> bool:
    import psutil

    if not (name := _NAME.fullmatch(draft.name)):
        return False
    if name["computer"] == _this_computer() and not psutil.pid_exists(int(name["process"])):
        return True
    return time.time() - draft.stat().st_mtime > _DAY


def _this_computer() -> str:
    return f"{zlib.crc32(os.fsencode(socket.gethostname())):08x}"
