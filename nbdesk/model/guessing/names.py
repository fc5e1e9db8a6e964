"""A column's name as the guesses read it."""

import re

from nbdesk.table.cells import tidy


def plain_name(name: str) -> str:
    """PassengerId and passenger_id as "passenger id"."""
    return re.sub(r"(?<=[a-z])(?=[A-Z])|[_\-\s]+", " ", tidy(name)).strip().casefold()
