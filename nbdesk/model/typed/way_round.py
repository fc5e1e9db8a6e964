"""Whether a block has its classes across or down, and one column of labels or two."""

from nbdesk.model.typed import words
from nbdesk.model.typed.block import Block, adds_up_to_one, has_figures, sums_down, turned_over
from nbdesk.model.typed.cells import parse_figure
from nbdesk.model.typed.labels import split_label


def has_row_per_class(rows: Block) -> bool:
    """Whether it has a row for each class. The first sign that tells the two ways apart decides."""
    turned = turned_over(rows)
    across = [*rows[0][1:], *rows[1][1:]]
    down = [*turned[0][1:], *turned[1][1:]]
    corner = rows[0][0]
    # Each sign is a pair: whether it speaks for a row per class, and whether for a column per class.
    signs = (
        (any(map(words.is_prior, across[: len(rows[0]) - 1])), any(map(words.is_prior, turned[0][1:]))),
        (words.heads_values(rows[1][0]), words.heads_values(rows[0][1])),
        (has_values_column(turned), has_values_column(rows)),
        (words.heads_classes(corner), words.heads_names(corner)),
        (any(map(_is_compound, across)), any(map(_is_compound, down))),
        (_totals_are_sizes(turned), _totals_are_sizes(rows)),
        (adds_up_to_one([row[1:] for row in turned[1:]]), adds_up_to_one([row[1:] for row in rows[1:]])),
        (any(map(words.is_total, rows[0])), any(map(words.is_total, turned[0]))),
    )
    return next((sideways for sideways, upright in signs if sideways != upright), False)


def _totals_are_sizes(rows: Block) -> bool:
    """Whether its last row is headed as the totals, but is not the sum of those above."""
    _header, *counts, last = rows
    return words.is_total(last[0]) and sums_down([row[1:] for row in counts]) != sums_down([last[1:]])


def _is_compound(label: str) -> bool:
    return bool(split_label(label)[1])


def has_values_column(rows: Block) -> bool:
    """Whether its second column has the values, and is not that of the first class."""
    header, *body = rows
    has_room_for_two_classes = len(header[2:]) >= 2
    if not has_room_for_two_classes:
        return False
    if not header[1] or words.heads_values(header[1]):
        return True
    values = [row[1] for row in body if row[1]]
    names = [row[0] for row in body]
    has_groups = "" in names[1:] or len(set(names)) < len(names)
    are_figures = 2 * sum(bool(parse_figure(each)) for each in values) > len(values)
    has_headings = any(row[0] and not any(row[1:]) for row in body)
    return not are_figures or (has_groups and not has_headings and not has_figures(names))
