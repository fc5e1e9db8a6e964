"""What nbdesk tells the user. Each topic's file declares its notices."""

from nbdesk.notices import (
    cells,
    editing,
    evaluation,
    files,
    layout,
    options,
    reading,
    reloading,
    training,
    verdicts,
)
from nbdesk.notices.notice import Notice, Refusal, Scope, Severity
from nbdesk.notices.progress import Progress, no_progress

__all__ = [
    "Notice",
    "Progress",
    "Refusal",
    "Scope",
    "Severity",
    "cells",
    "editing",
    "evaluation",
    "files",
    "layout",
    "no_progress",
    "options",
    "reading",
    "reloading",
    "training",
    "verdicts",
]
