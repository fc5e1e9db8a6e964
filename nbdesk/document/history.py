"""The record of items that have been classified. It is kept apart from the training rows."""

import datetime
from dataclasses import dataclass

from nbdesk.model.decision import Status
from nbdesk.model.working import Working


@dataclass(frozen=True)
class Record:
    time: str
    """Local time, as 2026-07-01 09:30:00."""
    reference: str
    inputs: dict[str, str]
    status: Status
    chosen: str | None
    posterior: float | None
    is_certain: bool = False
    by_threshold: bool = False
    row_id: int | None = None
    """The training row that it became, if the user confirmed a class for it."""

    @classmethod
    def of(cls, working: Working, inputs: dict[str, str], reference: str) -> "Record":
        time, name = datetime.datetime.now().isoformat(" ", "seconds"), working.chosen
        if name is None or working.posteriors is None:
            return cls(time, reference, inputs, working.status, None, None)
        return cls(
            time,
            reference,
            inputs,
            working.status,
            name,
            working.posteriors[name],
            working.is_certain(name),
            working.by_threshold,
        )
