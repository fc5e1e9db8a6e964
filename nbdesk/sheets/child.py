"""Reads a workbook in a child process.

The workbook library aborts its whole process when a sheet's far corner asks for more memory than
there is, and it holds Python's lock for long enough to freeze a window.
A child can also be cancelled at any moment.
"""

import pickle
import queue
import subprocess
import sys
import threading
import traceback
from dataclasses import replace
from enum import Enum, auto
from pathlib import Path
from typing import IO, Any

from nbdesk import CHILD_FLAG
from nbdesk.notices import Progress, Refusal
from nbdesk.notices.files import out_of_memory, sheet_too_large
from nbdesk.sheets.book import like_sheets, read_workbook
from nbdesk.sheets.formats.workbook import Workbook, farthest_cell, unpacked_size
from nbdesk.sheets.layout.imported import Imported, ImportOptions
from nbdesk.sheets.processes import limit_memory, start_nbdesk

_BASE_MEMORY = 1 << 30
_MEMORY_PER_BYTE = 12


class _Sort(Enum):
    """Of a message from the child."""

    PROGRESS = auto()
    READ = auto()
    ALIKE = auto()
    REFUSED = auto()
    FAILED = auto()
    DIED = auto()


_Message = tuple[_Sort, Any]


def workbook_in_child(path: Path, options: ImportOptions, progress: Progress) -> Imported:
    with start_nbdesk([CHILD_FLAG], subprocess.PIPE, subprocess.PIPE, {"OPENBLAS_NUM_THREADS": "1"}) as child:
        assert child.stdin
        messages: queue.SimpleQueue[_Message] = queue.SimpleQueue()
        listener = threading.Thread(target=_listen, args=(child.stdout, messages), daemon=True)
        listener.start()
        try:
            with child.stdin:
                pickle.dump((str(path), options), child.stdin)
            sort, content = _outcome(messages, progress)
            # The other sheets come afterwards, so that one that cannot be read costs only its offer.
            if sort is _Sort.READ:
                next_sort, alike = _outcome(messages, lambda _share: progress(1))
                content = replace(content, like_sheets=alike if next_sort is _Sort.ALIKE else ())
        finally:
            child.kill()
            listener.join()
    if sort is _Sort.REFUSED:
        raise Refusal(content)
    if sort is _Sort.FAILED:
        raise RuntimeError(f"Reading {path.name} failed:\n{content}")
    if isinstance(content, Imported):
        return content
    cell = farthest_cell(path)
    raise Refusal(sheet_too_large(cell=cell)) if cell else Refusal(out_of_memory())


def _outcome(messages: "queue.SimpleQueue[_Message]", progress: Progress) -> _Message:
    share = 0.0
    while True:
        progress(share)
        try:
            sort, content = messages.get(timeout=0.05)
        except queue.Empty:
            continue
        if sort is not _Sort.PROGRESS:
            return sort, content
        share = content


def _listen(stream: IO[bytes], messages: "queue.SimpleQueue[_Message]") -> None:
    try:
        while True:
            messages.put(pickle.load(stream))
    except (EOFError, pickle.UnpicklingError, MemoryError):
        messages.put((_Sort.DIED, None))


def serve_parent() -> None:
    name, options = pickle.load(sys.stdin.buffer)
    path = Path(name)

    def send(sort: _Sort, content: object) -> None:
        pickle.dump((sort, content), sys.stdout.buffer, pickle.HIGHEST_PROTOCOL)
        sys.stdout.buffer.flush()

    try:
        # A file of a few kilobytes can ask for gigabytes.
        limit_memory(_BASE_MEMORY + _MEMORY_PER_BYTE * unpacked_size(path))
        book = Workbook(path)
        imported = read_workbook(book, options, lambda share: send(_Sort.PROGRESS, share))
        send(_Sort.READ, imported)
        send(_Sort.ALIKE, tuple(like_sheets(book, imported, options)))
    except Refusal as refusal:
        send(_Sort.REFUSED, refusal.notice)
    except MemoryError:
        send(_Sort.DIED, None)
    except Exception:
        send(_Sort.FAILED, traceback.format_exc())
