"""Brings the JSON of an older project up to the current format, one format at a time.

A migration knows only JSON, and is never changed once its format has been released.
"""

from collections.abc import Callable
from typing import Any

Json = dict[str, Any]

MIGRATIONS: list[Callable[[Json], Json]] = []
"""The first turns format 1 into format 2, and so on."""

FORMAT = len(MIGRATIONS) + 1


def migrated(project: Json) -> Json:
    for migrate in MIGRATIONS[project["format"] - 1 :]:
        project = migrate(project)
    return project | {"format": FORMAT}
