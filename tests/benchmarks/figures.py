"""Figures with their units and targets, and the tables that give each as its range over the runs."""

import math
from typing import NamedTuple


class Figure(NamedTuple):
    value: float
    unit: str
    places: int
    least: float = -math.inf
    most: float = math.inf
    remark: str = ""

    @property
    def meets_target(self):
        return self.least <= self.value <= self.most


def seconds(value):
    return Figure(value, " s", 2 if value < 1 else 1)


def milliseconds(value):
    return Figure(1000 * value, " ms", 0)


def times(value, **target):
    return Figure(value, "×", 1, **target)


def longest_stall(stalls):
    job = max(stalls, key=stalls.get)
    return milliseconds(stalls[job])._replace(most=100, remark=job)


def _cell(runs):
    first = runs[0]
    if not isinstance(first, Figure):
        return first
    values = [each.value for each in runs]
    ends = dict.fromkeys(f"{end:,.{first.places}f}" for end in (min(values), max(values)))
    notes = [max(runs).remark] if first.remark else []
    if missed := sum(not each.meets_target for each in runs):
        notes.append(f"**missed** in {missed}")
    return ", ".join(["–".join(ends) + first.unit, *notes])


def table(runs):
    """Each run is a list of rows, and each row a dictionary from heading to text or figure."""
    headings = list(runs[0][0])
    lines = [headings, ["---"] * len(headings)]
    for rows in zip(*runs, strict=True):
        lines.append([_cell([row[heading] for row in rows]) for heading in headings])
    return "".join(f"| {' | '.join(cells)} |\n" for cells in lines)
