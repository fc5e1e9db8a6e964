"""Lets the window go first.

Python runs one thread at a time, and painting calls into it thousands of times. If each call had to take
turns with a busy job, a redraw would last ten times as long. So jobs pause while the window is at work.
"""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

_LONGEST_PAUSE = 0.25
"""Seconds. The window may be waiting for an answer in a dialog, or for something that a job holds."""

_is_free = threading.Event()
_is_free.set()
_pause_until = 0.0


@contextmanager
def window_first() -> Iterator[None]:
    """For the UI thread."""
    global _pause_until
    if not _is_free.is_set():
        yield
        return
    _pause_until = time.monotonic() + _LONGEST_PAUSE
    _is_free.clear()
    try:
        yield
    finally:
        _is_free.set()


def give_way() -> None:
    """For a job, at each of its steps."""
    if not _is_free.is_set():
        _is_free.wait(max(_pause_until - time.monotonic(), 0))
