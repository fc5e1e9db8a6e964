"""Lets the work that the user is waiting for go first.

Python runs one thread at a time, and painting calls into it thousands of times. If each call had to take
turns with a busy job, a redraw would last ten times as long. So the other jobs pause meanwhile.
"""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager


class Precedence:
    def __init__(self, longest_pause: float) -> None:
        self.longest_pause = longest_pause
        """Seconds. Whoever goes first may be waiting for an answer, or for something that a job holds."""
        self._changed = threading.Condition()
        self._takers = 0
        self._taken_at = 0.0

    @contextmanager
    def taken(self) -> Iterator[None]:
        with self._changed:
            if not self._takers:
                self._taken_at = time.monotonic()
            self._takers += 1
        try:
            yield
        finally:
            with self._changed:
                self._takers -= 1
                self._changed.notify_all()

    @property
    def held_for(self) -> float:
        """Seconds since the first of its present takers took it."""
        return time.monotonic() - self._taken_at

    def give_way(self) -> None:
        """For a job, at each of its steps."""
        if self._takers:
            with self._changed:
                self._changed.wait_for(lambda: not self._takers, self.longest_pause - self.held_for)


WINDOW = Precedence(longest_pause=0.25)
"""The UI thread takes it to paint, and to hand a result to the panes."""
URGENT_JOBS = Precedence(longest_pause=1)
"""Those between an edit and its answer."""
