"""A notice as it is shown."""

from collections.abc import Callable
from dataclasses import dataclass, field

from nbdesk.notices import Notice, Scope, Severity


@dataclass(frozen=True)
class Remedy:
    label: str
    apply: Callable[[], object] = field(compare=False)
    tip: str = ""


@dataclass(frozen=True)
class Entry:
    text: str
    severity: Severity
    remedies: tuple[Remedy, ...] = ()
    subject: str = ""
    """What a dismissal remembers, where that is not the text."""
    is_about_item: bool = False
    """Then a dismissal holds only for this item."""
    withdraw: Callable[[], object] | None = field(default=None, compare=False)
    """For a message about an event. Dismissing it does this, and nothing is remembered."""

    @classmethod
    def of(cls, notice: Notice, remedies: tuple[Remedy, ...] = ()) -> "Entry":
        args = notice.args
        if notice.scope is Scope.CHECK:
            # Its scores move a little with every edit, and it is still the same advice.
            args = {name: value for name, value in args.items() if not isinstance(value, float)}
        return cls(
            str(notice),
            notice.severity,
            remedies,
            subject=f"{notice.code} {args}",
            is_about_item=notice.scope is Scope.ITEM,
        )

    @property
    def identity(self) -> str:
        return self.subject or self.text
