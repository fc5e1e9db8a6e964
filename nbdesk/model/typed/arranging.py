"""From figures as a page or a sheet has them, either way round, to a typed table. And back."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from nbdesk.model.typed import words
from nbdesk.model.typed.block import has_figures, trimmed, turned_over
from nbdesk.model.typed.cells import parse_figure
from nbdesk.model.typed.labels import HAN, are_one_set, names_and_values, without_repeats
from nbdesk.model.typed.layout import FIRST_CLASS, layout_of
from nbdesk.model.typed.way_round import has_row_per_class, has_values_column
from nbdesk.notices import Refusal
from nbdesk.notices.training import class_needs_name, needs_two_classes, too_many_classes, too_many_figures
from nbdesk.table import Table, limits
from nbdesk.table.cells import name_key
from nbdesk.table.table import unused_name

_GIVEN_CLASS = re.compile(r"[Pp]\(.*\|(?:[^=]*=)?(.+)\)")


_LEAST_WHOLE_SIDE = 3
"""A heading and two classes across, or a heading, the priors and one figure down."""


@dataclass(frozen=True)
class Arranged:
    typed: Table
    class_heading: str
    """What to call the thing that is predicted."""
    was_sideways: bool = False
    """Whether it came with a row for each class."""


def check_size(rows: int, columns: int) -> None:
    if rows * columns > limits.FIGURES:
        raise Refusal(too_many_figures(limit=limits.FIGURES))


def is_whole_table(block: Sequence[Sequence[str]]) -> bool:
    """Whether it has headings of its own both across and down, and is not just some figures."""
    rows = trimmed(block)
    if len(rows) < _LEAST_WHOLE_SIDE or len(rows[0]) < _LEAST_WHOLE_SIDE:
        return False
    corner = rows[0][0]
    if words.heads_names(corner) or words.heads_classes(corner):
        return True
    # Classes may be called 0 and 1, but no row of figures comes above the priors without a name.
    is_above_priors = not any(rows[0][:-2]) and words.is_prior(rows[1][0])
    return is_above_priors or (any(rows[0][2:]) and not has_figures(rows[0][1:]))


def has_priors(block: Sequence[Sequence[str]]) -> bool:
    """Whether a row or a column is headed as the priors, and holds nothing but figures.

    Under the headings "Column" and "Value" they need no row: the counts give them.
    """
    rows = trimmed(block)
    return _is_headed_as_typed(rows) or any(
        words.is_prior(line[0]) and has_figures(line[1:]) and all(map(parse_figure, filter(None, line[1:])))
        for line in (*rows, *turned_over(rows))
    )


def _is_headed_as_typed(rows: Sequence[Sequence[str]]) -> bool:
    if not rows or len(rows[0][FIRST_CLASS:]) < 2:
        return False
    header, *body = rows
    has_headings = words.heads_names(header[0]) and words.heads_values(header[1])
    return has_headings and all(has_figures(row[FIRST_CLASS:]) for row in body)


def arranged(block: Sequence[Sequence[str]], is_sideways: bool | None = None) -> Arranged:
    """Raises `Refusal` unless it names two classes or more. Which way round it is, is guessed unless told."""
    check_size(len(block), max(map(len, block), default=0))
    rows = trimmed(block)
    if len(rows) < 2 or len(rows[0]) < 2:
        raise Refusal(needs_two_classes())
    if is_sideways is None:
        is_sideways = has_row_per_class(rows)
    header, *body = turned_over(rows) if is_sideways else rows
    labels = 2 if has_values_column([header, *body]) else 1
    positions = [position for position in range(labels, len(header)) if not words.is_total(header[position])]
    classes = _class_names([header[position] for position in positions])
    figures = [[row[position] for position in positions] for row in body]
    corner = next(filter(None, header[:labels]), "")
    if words.heads_names(corner) or words.heads_values(corner):
        corner = ""
    names = [row[:2] for row in body] if labels == 2 else names_and_values(body)
    if labels == 1 and corner and not words.heads_classes(corner) and are_one_set(names, figures):
        names = [label if words.is_prior_or_total(label[0]) else [corner, label[0]] for label in names]
        corner = ""

    is_chinese = bool(HAN.search("".join(cell for row in rows for cell in row[: FIRST_CLASS + 1])))
    headings = ("列", "取值", "类别") if is_chinese else ("column", "value", "class")
    lines = [[*label, *own] for label, own in zip(without_repeats(names), figures, strict=True)]
    typed = Table.of([*(unused_name(each, classes) for each in headings[:2]), *classes], lines)
    return Arranged(typed, corner if corner and is_sideways else headings[2], is_sideways)


def by_class(typed: Table, class_heading: str) -> Table:
    """The other way round: a row for each class, and a column for the priors and for each figure."""
    layout = layout_of(typed)
    columns = [(class_heading, layout.classes)]
    if layout.prior:
        columns.append((typed.columns[0].text(layout.prior.number) or layout.prior.value, layout.prior.cells))
    for section in layout.sections:
        columns += [
            (f"{section.name}={row.value}" if row.value else section.name, row.cells) for row in section.rows
        ] or [(section.name, ("",) * len(layout.classes))]
    names: dict[str, None] = {}
    for name, _cells in columns:
        names[unused_name(name, names)] = None
    return Table.of(list(names), list(zip(*(cells for _name, cells in columns), strict=True)))


def _class_names(headings: list[str]) -> list[str]:
    names = [found[1].strip() if (found := _GIVEN_CLASS.fullmatch(each)) else each for each in headings]
    if len(names) < 2:
        raise Refusal(needs_two_classes())
    if len(names) > limits.CLASSES:
        raise Refusal(too_many_classes(column=names[0], limit=limits.CLASSES))
    if "" in names or len(set(map(name_key, names))) < len(names):
        raise Refusal(class_needs_name(names=list(filter(None, names))))
    return names
