"""Factors and amounts as pieces of a report."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from fractions import Fraction
from functools import partial

from nbdesk.language import _
from nbdesk.language.numbers import from_log, is_exactly
from nbdesk.model.decision import CostRule
from nbdesk.model.factors.factor import Factor, Ratio
from nbdesk.notices import Notice
from nbdesk.reports.parts.blocks import Grid, Math, Over, Paragraph, Piece, Pieces, Raised
from nbdesk.wording.deciding import cost_text
from nbdesk.wording.factors import factor_text, ratio_parts

EQUALS = Math(" = ")
ABOUT = Math(" ≈ ")
TIMES = Math(" × ")
PLUS = Math(" + ")
CLASSES_ABREAST = 4
_COSTS_ABREAST = 6
_WORTH_REDUCING = 200
"""A fraction that keeps a larger denominator is no easier to read than its counts."""


def figure(text: str) -> Math | Over:
    """A number from `nbdesk.wording` as a piece, with 4/6 set as a fraction."""
    fraction = re.fullmatch(r"([0-9]+)/([0-9]+)", text)
    return Over(fraction[1], fraction[2]) if fraction else Math(text)


def factor_piece(factor: Factor, power: float = 1) -> Piece:
    base = Over(*ratio_parts(factor)) if isinstance(factor, Ratio) else figure(factor_text(factor))
    return base if power == 1 else Raised(base, f"{power:g}")


def decimal_tail(exact: Fraction | None, log: float) -> list[Piece]:
    """The decimal that follows a fraction, as in "= 0.6" or "≈ 0.6667". A whole number has none."""
    decimal = from_log(log)
    if exact is not None and exact.denominator == 1:
        return []
    return [EQUALS if is_exactly(decimal, exact) else ABOUT, Math(decimal)]


def spelled_out(factor: Factor) -> list[Piece]:
    """4/6 = 2/3 ≈ 0.6667: the counts, the reduced fraction and the decimal."""
    first = factor_piece(factor)
    exact = factor.exact
    if exact is None or isinstance(first, Math):
        return [first]
    reduced = figure(str(exact))
    is_simpler = reduced != first and exact.denominator < _WORTH_REDUCING
    return [first, *([EQUALS, reduced] if is_simpler else []), *decimal_tail(exact, factor.log)]


def between(sign: Math, pieces: Iterable[Piece]) -> list[Piece]:
    return [each for piece in pieces for each in (sign, piece)][1:]


def class_grids(
    corner: str,
    classes: Sequence[str],
    rows: Sequence[tuple[str, Callable[[int], Pieces]]],
    abreast: int = CLASSES_ABREAST,
) -> Iterator[Grid]:
    """A table with a column per class, cut into several where a page would be too narrow."""
    for start in range(0, len(classes), abreast):
        class_indices = range(start, min(start + abreast, len(classes)))
        yield Grid(
            [corner, *(classes[class_index] for class_index in class_indices)],
            [[[label], *map(cell, class_indices)] for label, cell in rows],
        )


def notes(notices: Iterable[Notice]) -> list[Paragraph]:
    return [Paragraph([_("Note: {text}").format(text=str(each))]) for each in notices]


def cost_grids(costs: CostRule) -> Iterator[Grid]:
    def cell(amounts: Sequence[Fraction], class_index: int) -> Pieces:
        return [figure(cost_text(amounts[class_index]))]

    rows = [(name, partial(cell, amounts)) for name, amounts in zip(costs.names, costs.amounts, strict=True)]
    yield from class_grids(_("decision \\ true class"), costs.classes, rows, _COSTS_ABREAST)
