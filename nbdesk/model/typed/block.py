"""Cells as a page or a sheet has them, before it is known what they mean."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import dropwhile, zip_longest

from nbdesk.model.typed.cells import NEARLY_ONE, parse_figure

Block = list[list[str]]


def turned_over(rows: Block) -> Block:
    return [list(line) for line in zip_longest(*rows, fillvalue="")]


def trimmed(block: Sequence[Sequence[str]]) -> Block:
    """Without blank rows and columns, and without a title above or a note below."""
    rows = [[" ".join(cell.split()) for cell in row] for row in block]
    rows = [row for row in rows if any(row)]
    rows = list(dropwhile(_is_remark, rows))
    # Further to the right, it is a last value whose figures are left to be filled in.
    while rows and _is_remark(rows[-1]) and rows[-1][0]:
        rows.pop()
    return turned_over([column for column in turned_over(rows) if any(column)])


def _is_remark(row: list[str]) -> bool:
    return sum(map(bool, row)) == 1 and not has_figures(row)


def has_figures(cells: Sequence[str]) -> bool:
    return any(map(parse_figure, cells))


def sums_down(lines: Block) -> list[Fraction]:
    """The sum of the figures in each column."""
    return [
        sum((each.exact for each in map(parse_figure, column) if each), Fraction())
        for column in turned_over(lines)
    ]


def adds_up_to_one(lines: Block) -> bool:
    return bool(lines) and all(abs(total - 1) <= NEARLY_ONE for total in sums_down(lines))


def cut_at_spaces(block: Sequence[Sequence[str]]) -> Block:
    """A table from a PDF has no tabs. It is cut only if that gives every line as many cells."""
    cut = [line[0].split() for line in block if len(line) == 1]
    is_table = len(cut) == len(block) and len(set(map(len, cut))) == 1
    return cut if is_table else [list(line) for line in block]
