"""How long work tells of its progress, and is cancelled."""

from collections.abc import Callable

Progress = Callable[[float], None]
"""Told the share of a job that is done. It cancels the job by raising."""


def no_progress(_share: float) -> None:
    """The `Progress` of a job that nobody watches."""
