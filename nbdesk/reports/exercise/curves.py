"""How the mean and variance of each normal curve in a solution were found."""

import math
from collections.abc import Callable, Iterator
from functools import partial

import numpy as np

from nbdesk.language import _
from nbdesk.language.numbers import plain, scientific, scientific_parts
from nbdesk.model.factors.factor import Density
from nbdesk.model.factors.line import Line
from nbdesk.model.likelihoods.likelihood import Likelihood
from nbdesk.model.model import Model
from nbdesk.model.statistics.moments import NumberTally
from nbdesk.reports.exercise.excerpt import Excerpt
from nbdesk.reports.parts.blocks import Block, Heading, Math, Over, Paragraph, Piece, Pieces
from nbdesk.reports.parts.model_tables import table_cell
from nbdesk.reports.parts.typesetting import ABOUT, EQUALS, PLUS, between

_MOST_TERMS = 12
"""With more numbers in a class, only their sum is shown."""
_MOST_SQUARES = 4
_LONG_SUM = 1e7
_DIGITS = 5
_TYPED_DIGITS = 12


def curves(model: Model, excerpt: Excerpt) -> Iterator[Block]:
    lines = [line for line in excerpt.lines if isinstance(line.factors[0], Density)]
    if not lines:
        return
    yield Heading(_("Means and variances"))
    likelihoods = [each for each in map(model.likelihood_of, lines) if each]
    if model.rows is None:
        yield from excerpt.grids("", [row for each in likelihoods for row in _typed_rows(each)])
        return

    lost = model.settings.divisor.lost
    found = []
    for line, likelihood in zip(lines, likelihoods, strict=True):
        tally = model.rows.tally_of(likelihood)
        assert isinstance(tally, NumberTally)
        found.append(_Curves(line, tally, lost))
    variance = Over("Σ(x − μ)²", "(n − 1)" if lost else "n")
    yield Paragraph([Math("μ"), EQUALS, Over("Σx", "n"), Math(",   σ²"), EQUALS, variance], is_formula=True)
    if model.labels.cases is None and model.class_sizes.max() <= _MOST_TERMS:
        for each in found:
            yield from each.spelled_out(excerpt)
    else:
        yield from excerpt.grids("", [row for each in found for row in each.rows()])


def _typed_rows(likelihood: Likelihood) -> list[tuple[str, Callable[[int], Pieces]]]:
    rows = map(likelihood.table_row, likelihood.slots.tolist())
    return [(_label(likelihood.name, row.label), partial(table_cell, row)) for row in rows]


def _label(name: str | None, value: str) -> str:
    return _("{name}: {value}").format(name=name, value=value)


class _Curves:
    """Works out the mean and variance of one column in each class."""

    def __init__(self, line: Line, tally: NumberTally, lost: int) -> None:
        self._name = line.column
        self._densities = [each for each in line.factors if isinstance(each, Density)]
        self._tally = tally
        self._moments = tally.statistics
        self._lost = lost
        spread = self._moments.greatest.max() - self._moments.least.min()
        # The mean of 1000.01 and 1000.03 needs more digits than most.
        shared_digits = np.log10(max(abs(self._moments.means).max() / spread, 1))
        self._digits = min(_DIGITS + int(shared_digits), _TYPED_DIGITS)

    def rows(self) -> list[tuple[str, Callable[[int], Pieces]]]:
        return [(_label(self._name, "μ"), self._mean), (_label(self._name, "σ²"), self._variance)]

    def spelled_out(self, excerpt: Excerpt) -> Iterator[Block]:
        for name, class_index in excerpt.classes.items():
            numbers = self._tally.numbers[self._tally.labels.of_row == class_index]
            terms = [_term(each, _TYPED_DIGITS) for each in numbers[~np.isnan(numbers)].tolist()]
            yield Heading(_label(self._name, name), 3)
            mean = [*_sum_over(terms, str(len(terms))), EQUALS, *self._mean(class_index)]
            yield Paragraph([Math("μ"), EQUALS, *mean], is_formula=True)
            yield Paragraph([Math("σ²"), *self._variance_steps(class_index, terms)], is_formula=True)
            deviation = _result(self._densities[class_index].deviation, _DIGITS)
            yield Paragraph([Math("σ"), *deviation], is_formula=True)

    def _mean(self, class_index: int) -> Pieces:
        mean = self._densities[class_index].mean
        count = int(self._moments.counts[class_index])
        return [Over(_sum_text(mean * count, self._digits + 2), str(count)), *_result(mean, self._digits)]

    def _variance(self, class_index: int) -> Pieces:
        variance = self._densities[class_index].deviation ** 2
        if self._moments.is_flat[class_index]:
            return [Math(plain(variance, _DIGITS)), " ", _("(no spread: see the note)")]
        divisor = int(self._moments.counts[class_index]) - self._lost
        return [Over(_sum_text(variance * divisor, _DIGITS + 1), str(divisor)), *_result(variance, _DIGITS)]

    def _variance_steps(self, class_index: int, terms: list[str]) -> Pieces:
        if self._moments.is_flat[class_index]:
            return [ABOUT, *self._variance(class_index)]
        mean = self._densities[class_index].mean
        squares = [f"({term} − {_term(mean, self._digits)})²" for term in terms]
        if len(squares) > _MOST_SQUARES:
            squares[2:-1] = ["…"]
        divisor = f"({len(terms)} − 1)" if self._lost else str(len(terms))
        sign, _mean = _result(mean, self._digits)
        return [sign, *_sum_over(squares, divisor), sign, *self._variance(class_index)]


def _sum_text(total: float, digits: int) -> str:
    if total < _LONG_SUM:
        return plain(total, digits)
    return scientific(*scientific_parts(math.log(total), digits))


def _term(number: float, digits: int) -> str:
    return f"(−{plain(-number, digits)})" if number < 0 else plain(number, digits)


def _sum_over(terms: list[str], divisor: str) -> list[Piece]:
    """[a + b + c] ÷ n. A stacked fraction could not be broken at the end of a line."""
    return [Math("["), *between(PLUS, map(Math, terms)), Math(f"] ÷ {divisor}")]


def _result(number: float, digits: int) -> list[Piece]:
    text = plain(number, digits)
    return [EQUALS if text == plain(number, _TYPED_DIGITS) else ABOUT, Math(text)]
