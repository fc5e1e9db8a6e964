"""Long work off the UI thread: cancellable, with progress, and the newest request wins."""

import threading
from collections.abc import Callable
from contextlib import nullcontext
from typing import Any, TypeVar

from PySide6.QtCore import QObject, QTimer, Signal
from PySide6.QtWidgets import QApplication

from nbdesk.gui.jobs.precedence import URGENT_JOBS, WINDOW
from nbdesk.notices import Notice, Progress, Refusal
from nbdesk.notices.files import no_memory
from nbdesk.notices.training import work_failed

T = TypeVar("T")

PATIENCE = 0.04
"""Seconds to wait for a job before letting the window go on. Most finish sooner, and never flicker."""
_LEAST_PATIENCE = 0.01


class _Cancelled(BaseException):
    pass


class _Run(threading.Thread):
    """Touches no Qt object: the UI thread comes and looks."""

    def __init__(self, work: Callable[[Progress], Any], is_urgent: bool) -> None:
        super().__init__(daemon=True)
        self._is_urgent = is_urgent
        self._work = work
        self.share = 0.0
        self.is_cancelled = False
        self._is_awaited = True
        self.result: Any = None
        self.error: Exception | None = None

    def run(self) -> None:
        try:
            with URGENT_JOBS.taken() if self._is_urgent else nullcontext():
                self.result = self._work(self._progress)
        except _Cancelled:
            pass
        except MemoryError:
            self.error = Refusal(no_memory())
        except Exception as error:
            self.error = error

    def await_for(self, seconds: float | None) -> None:
        """Meanwhile it is the window's own work, and does not give way."""
        self._is_awaited = True
        self.join(seconds)
        self._is_awaited = False

    def _progress(self, share: float) -> None:
        if not (self._is_awaited or self.is_cancelled):
            WINDOW.give_way()
            if not self._is_urgent:
                URGENT_JOBS.give_way()
        if self.is_cancelled:
            raise _Cancelled
        self.share = share


class Job(QObject):
    """One kind of work. Starting it again abandons the run before.

    One whose result `replaces_rows` holds it back while a dialog is open, because the dialog's answer is
    about the rows that it was opened on.
    """

    busy_changed = Signal(bool)
    """Only for runs that outlast the first wait."""
    progressed = Signal(float)

    def __init__(self, parent: QObject, is_urgent: bool = False, replaces_rows: bool = False) -> None:
        super().__init__(parent)
        self._is_urgent = is_urgent
        self._replaces_rows = replaces_rows
        self._runs: list[_Run] = []
        self._current: tuple[_Run, Callable[[Any], object], Callable[[Notice], object] | None] | None = None
        self._timer = QTimer(self, interval=15)
        self._timer.timeout.connect(self._look_unless_asking)

    @property
    def is_busy(self) -> bool:
        return self._current is not None

    def start(
        self,
        work: Callable[[Progress], T],
        done: Callable[[T], object],
        refused: Callable[[Notice], object] | None = None,
        patience: float = PATIENCE,
    ) -> None:
        self._abandon()
        run = _Run(work, self._is_urgent)
        self._runs.append(run)
        self._current = run, done, refused
        with WINDOW.taken():
            run.start()
            # One job's result may start the next. Their waits must not add up to a stall.
            patience_left = max(patience - WINDOW.held_for, _LEAST_PATIENCE)
            run.await_for(min(patience, patience_left))
            if run.is_alive() and not self._timer.isActive():
                self._timer.start()
                self.busy_changed.emit(True)
            self._look()

    def cancel(self) -> None:
        self._abandon()
        self._rest()

    def finish(self) -> None:
        """Waits for the current run, and delivers its result."""
        if self._current:
            self._current[0].await_for(None)
            self._look()

    def shut_down(self) -> None:
        """Cancels, and gives the runs a moment to remove their temporary files and child processes."""
        self.cancel()
        for run in self._runs:
            run.await_for(2)

    def _abandon(self) -> None:
        if self._current:
            self._current[0].is_cancelled = True
        self._current = None
        self._runs = [run for run in self._runs if run.is_alive()]

    def _rest(self) -> None:
        if self._timer.isActive():
            self._timer.stop()
            self.busy_changed.emit(False)

    def _look_unless_asking(self) -> None:
        if not (self._replaces_rows and QApplication.activeModalWidget()):
            self._look()

    def _look(self) -> None:
        if not self._current:
            return
        run, done, refused = self._current
        if run.is_alive():
            self.progressed.emit(run.share)
            return
        self.cancel()
        if run.error is None:
            with WINDOW.taken():
                done(run.result)
        elif isinstance(run.error, Refusal) and refused:
            refused(run.error.notice)
        else:
            # Whoever waits must hear that nothing is coming, or old numbers would stay on screen.
            if refused:
                refused(work_failed())
            raise run.error
