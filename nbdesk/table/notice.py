"""What the core tells the user, as data. `nbdesk.wording` turns it into sentences."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

Progress = Callable[[float], None]
"""Told the share of a job that is done. It cancels the job by raising."""


def no_progress(_share: float) -> None:
    """The `Progress` of a job that nobody watches."""


@dataclass(frozen=True)
class Notice:
    """A code and its arguments. A `row` argument counts from 0 and is worded from 1."""

    code: str
    args: dict[str, Any] = field(default_factory=dict, hash=False)


def notice(code: str, /, **args: Any) -> Notice:
    return Notice(code, args)


class Refusal(ValueError):
    """Input that nbdesk will not work on, and why."""

    def __init__(self, code: str, /, **args: Any) -> None:
        super().__init__(f"{code} {args}" if args else code)
        self.notice = Notice(code, args)
