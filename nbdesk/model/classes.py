"""The identity of a class, which outlives renames and changes of spelling."""

from collections.abc import Sequence
from dataclasses import dataclass

from nbdesk.table import Reading


@dataclass(frozen=True)
class ClassId:
    """The class that was called `name` after the first `renames` renames had been made."""

    name: str
    renames: int = 0


Rename = dict[str, str]
"""The new name of each class that was renamed in one step."""


def present_name(class_id: ClassId, renames: Sequence[Rename], reading: Reading) -> str:
    name = class_id.name
    for rename in renames[class_id.renames :]:
        new_names = {reading.key(old): new for old, new in rename.items()}
        name = new_names.get(reading.key(name), name)
    return name
