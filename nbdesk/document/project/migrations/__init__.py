"""Brings the JSON of an older project up to the current format, one format at a time.

A migration knows only JSON, and is never changed once its format has been released.
"""

from collections.abc import Callable
from typing import Any

from nbdesk.document.project.migrations.format_2 import to_format_2

Json = dict[str, Any]


def to_format_3(project: Json) -> Json:
    """A source gains four import options, and the workbook's other sheets with the same columns."""
    if (source := project["source"]) is None:
        return project
    options = source["options"] | dict.fromkeys(("range", "transpose", "add_sheet", "fill_down"))
    return project | {"source": source | {"options": options, "like_sheets": []}}


def to_format_4(project: Json) -> Json:
    """A tuning may have a scorecard. An older one has none, and keeps its exponents."""
    settings = project["settings"]
    if settings["tuning"] is None:
        return project
    return project | {"settings": settings | {"tuning": settings["tuning"] | {"scorecard": None}}}


def to_format_5(project: Json) -> Json:
    """A project may hold a classified sheet. An entry has a ruling, and the column that it predicted."""
    added = {"ruling": None, "class_column": project["settings"]["class_column"]}
    return project | {"sheet": None, "history": [entry | added for entry in project["history"]]}


def to_format_6(project: Json) -> Json:
    """A project may have costs, and say what it is judged on. An entry may have been decided by costs."""
    added = {"decision": None, "expected_cost": None}
    return project | {
        "settings": project["settings"] | {"costs": None},
        "history": [entry | added for entry in project["history"]],
        "judging": {"folds": None, "holdout": None, "seed": 0},
        "test": None,
    }


def to_format_7(project: Json) -> Json:
    """Three more conventions, and typed figures. Any `prior_column` stays, for `format_6.py` to go by."""
    settings = project["settings"]
    added = {"is_m_estimate": False, "divisor": "n-1", "words": settings["words"] | {"is_pre_cut": False}}
    return project | {"settings": settings | added, "typed": None}


def to_format_8(project: Json) -> Json:
    """A file may be a classifier, and a project has the title and note of the one that it makes."""
    return project | {"title": "", "note": "", "leaves_out_rare": False, "classifier": None}


MIGRATIONS: list[Callable[[Json], Json]] = [
    to_format_2,
    to_format_3,
    to_format_4,
    to_format_5,
    to_format_6,
    to_format_7,
    to_format_8,
]
"""The first turns format 1 into format 2, and so on."""

FORMAT = len(MIGRATIONS) + 1


def migrated(project: Json) -> Json:
    """Raises ValueError or KeyError for JSON that is not of the format that it claims."""
    for migrate in MIGRATIONS[project["format"] - 1 :]:
        try:
            project = migrate(project)
        except (TypeError, AttributeError, ArithmeticError) as error:
            raise ValueError(f"not a project of format {project['format']}: {error}") from None
    return project | {"format": FORMAT}
