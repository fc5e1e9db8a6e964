"""From the rows of a typed table to statistics, with the last figure of each set filled in.

A column's figures are counts if they are all whole numbers, unless they could as well be the
probabilities 0 and 1 and the priors are not counts either.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from nbdesk.model.statistics.typed import Figure, Figures, Sort, TypedCurves, TypedValues
from nbdesk.model.typed.cells import NEARLY_ONE, parse_figure
from nbdesk.model.typed.layout import VALUES, Section, TypedRow, layout_of
from nbdesk.model.typed.words import Parameter, density_at, parameter_named
from nbdesk.notices import Notice, Refusal, Severity
from nbdesk.notices import training as say
from nbdesk.table import Reading, Table, limits
from nbdesk.table.cells import is_date
from nbdesk.table.numbers import written_like


class Cell(NamedTuple):
    row: int
    column: str
    """The name of a class."""


_MOST_VALUES_APART = 12


@dataclass
class TypedFigures:
    """All that could be read. A part that could not has an error among the `notices`."""

    classes: tuple[str, ...]
    prior: Figures | None = None
    by_column: dict[str, TypedValues | TypedCurves] = field(default_factory=dict)
    filled_in: dict[tuple[int, str], str] = field(default_factory=dict)
    """The text of each blank that could be worked out, by row and class."""
    notices: list[Notice] = field(default_factory=list)

    @property
    def errors(self) -> list[Notice]:
        return [each for each in self.notices if each.severity is Severity.ERROR]

    @property
    def class_sizes(self) -> list[int] | None:
        """The size of each class, if the priors are counts."""
        if self.prior and all(each.is_whole for each in self.prior):
            return [int(each.exact) for each in self.prior]
        return None


@lru_cache(4)
def read_figures(typed: Table, reading: Reading) -> TypedFigures:
    return _Reader(typed, reading).read()


class _Reader:
    def __init__(self, typed: Table, reading: Reading) -> None:
        self._layout = layout_of(typed)
        self._reading = reading
        self._values_heading = typed.names[VALUES]
        self._classes = self._layout.classes
        self._found = TypedFigures(self._classes)

    def read(self) -> TypedFigures:
        found = self._found
        found.notices += [say.figures_without_name(row=row.number) for row in self._layout.strays]
        try:
            found.prior = self._prior(self._layout.prior)
        except Refusal as refusal:
            found.notices.append(refusal.notice)
        for section in self._layout.sections:
            try:
                if any(any(row.cells) for row in section.rows):
                    statistics = found.by_column[section.name] = self._statistics(section)
                    found.prior = found.prior or self._sizes_from(statistics)
                elif section.rows:
                    found.notices.append(say.no_figures(name=section.name))
            except Refusal as refusal:
                found.notices.append(refusal.notice)
        found.notices += self._values_apart()
        return found

    def _prior(self, row: TypedRow | None) -> Figures | None:
        if row is None or not any(row.cells):
            return None
        cells = [Cell(row.number, name) for name in self._classes]
        figures = [self._amount(text, cell) for text, cell in zip(row.cells, cells, strict=True)]
        return self._completed(figures, cells, Fraction(1))

    def _sizes_from(self, statistics: TypedValues | TypedCurves) -> Figures | None:
        """Without priors, the first table of counts says how large the classes are."""
        if not (isinstance(statistics, TypedValues) and statistics.totals):
            return None
        if (row := self._layout.prior) and not any(row.cells):
            cells = (Cell(row.number, name) for name in self._classes)
            self._found.filled_in |= zip(cells, map(str, statistics.totals), strict=True)
        return tuple(Figure(Fraction(total), str(total), is_whole=True) for total in statistics.totals)

    def _statistics(self, section: Section) -> TypedValues | TypedCurves:
        if section.is_curve:
            return self._curves(section)
        densities = [density_at(row.value) for row in section.rows]
        if None not in densities:
            values = self._distinct(section, [each or "" for each in densities])
            return TypedValues(Sort.DENSITIES, values, tuple(map(self._whole_row, section.rows)))
        return self._values(section)

    # One cell

    def _figure(self, text: str, cell: Cell) -> Figure | None:
        """None for a blank."""
        row, name = cell
        figure = parse_figure(text)
        if text and figure is None:
            refusal = say.fraction_as_date if is_date(text) or "月" in text else say.bad_figure
            raise Refusal(refusal(value=text, column=name, row=row))
        return figure

    def _amount(self, text: str, cell: Cell) -> Figure | None:
        """A probability, a count or a density."""
        figure = self._figure(text, cell)
        if figure and (figure.exact < 0 or figure.unit not in ("", "%")):
            raise Refusal(say.bad_probability(value=text, column=cell.column, row=cell.row))
        return figure

    def _whole_row(self, row: TypedRow, may_have_unit: bool = False) -> Figures:
        """The row's figures, refused if one is blank."""
        read = self._figure if may_have_unit else self._amount
        figures = []
        for text, name in zip(row.cells, self._classes, strict=True):
            if (figure := read(text, Cell(row.number, name))) is None:
                raise Refusal(say.no_probability(column=name, row=row.number))
            figures.append(figure)
        return tuple(figures)

    def _row_with_blanks(self, row: TypedRow) -> list[Figure | None]:
        cells = zip(row.cells, self._classes, strict=True)
        return [self._amount(text, Cell(row.number, name)) for text, name in cells]

    # A normal curve

    def _curves(self, section: Section) -> TypedCurves:
        rows = {parameter_named(row.value): row for row in section.rows}
        mean_row = rows.pop(Parameter.MEAN, None)
        if mean_row is None or len(rows) != 1 or len(section.rows) != 2:
            raise Refusal(say.curve_incomplete(name=section.name, row=section.rows[0].number))
        ((parameter, spread_row),) = rows.items()
        means = self._whole_row(mean_row, may_have_unit=True)
        spreads = self._whole_row(spread_row, may_have_unit=True)
        for spread, name in zip(spreads, self._classes, strict=True):
            if spread.amount <= 0:
                raise Refusal(say.bad_spread(value=spread.text, column=name, row=spread_row.number))
        are_variances = parameter is Parameter.VARIANCE
        in_one_unit = means if are_variances else (*means, *spreads)
        if len({each.unit.casefold() for each in in_one_unit} - {""}) > 1:
            raise Refusal(say.curve_in_two_units(name=section.name, row=mean_row.number))
        return TypedCurves(means, spreads, are_variances)

    # Probabilities or counts

    def _distinct(self, section: Section, values: list[str]) -> tuple[str, ...]:
        """The values, refused if one is repeated or missing. Only a lone row may do without a value."""
        seen = set()
        for row, value in zip(section.rows, values, strict=True):
            key = self._reading.key(value)
            if key in seen or not (key or values == [""]):
                raise Refusal(say.bad_value(name=section.name, column=self._values_heading, row=row.number))
            seen.add(key)
        return tuple(values)

    def _values(self, section: Section) -> TypedValues:
        values = self._distinct(section, [row.value for row in section.rows])
        is_lone = len(values) == 1
        cells_by_class = [[Cell(row.number, name) for row in section.rows] for name in self._classes]
        typed = [self._whole_row(row) if is_lone else self._row_with_blanks(row) for row in section.rows]
        by_class = [list(own) for own in zip(*typed, strict=True)]
        are_counts = self._are_counts(by_class)
        wholes = self._found.class_sizes if are_counts else [1] * len(self._classes)

        sets = []
        for class_index, (figures, cells) in enumerate(zip(by_class, cells_by_class, strict=True)):
            whole = None if wholes is None else Fraction(wholes[class_index])
            self._check_sizes(figures, cells, are_counts)
            if is_lone:
                sets.append(self._with_opposite(figures, cells[0], whole))
            else:
                sets.append(self._completed(figures, cells, whole))
        if wholes:
            self._check_sums(section, sets, wholes, are_counts)
        by_value = tuple(zip(*sets, strict=True))
        if not are_counts:
            return TypedValues(Sort.PROBABILITIES, values, by_value)
        # A question often lists only the values that it asks about.
        sums = [int(sum(each.exact for each in own)) for own in sets]
        return TypedValues(Sort.COUNTS, values, by_value, tuple(map(max, sums, wholes or sums)))

    def _are_counts(self, by_class: list[list[Figure | None]]) -> bool:
        sets = [[each for each in own if each] for own in by_class]
        if not all(each.is_whole for own in sets for each in own):
            return False
        return bool(self._found.class_sizes) or any(sum(each.exact for each in own) > 1 for own in sets)

    def _check_sizes(self, figures: list[Figure | None], cells: list[Cell], are_counts: bool) -> None:
        for figure, (row, name) in zip(figures, cells, strict=True):
            if figure and figure.exact > (limits.CASES if are_counts else 1):
                raise Refusal(say.bad_probability(value=figure.text, column=name, row=row))

    def _with_opposite(self, figures: list[Figure | None], cell: Cell, whole: Fraction | None) -> Figures:
        (figure,) = filter(None, figures)
        if whole is None or figure.exact > whole:
            raise Refusal(say.count_without_total(value=figure.text, column=cell.column, row=cell.row))
        return figure, _rest([figure], whole)

    def _completed(self, figures: list[Figure | None], cells: list[Cell], whole: Fraction | None) -> Figures:
        """The figures, with one blank filled in by what the others leave of the `whole`."""
        typed = [each for each in figures if each]
        blanks = [cell for cell, figure in zip(cells, figures, strict=True) if figure is None]
        if not blanks:
            return tuple(typed)
        row, name = blanks[0]
        if len(blanks) > 1 or whole is None:
            raise Refusal(say.no_probability(column=name, row=row))
        rest = _rest(typed, whole)
        if rest.exact < 0:
            raise Refusal(
                say.nothing_left(column=name, row=row, total=float(whole - rest.exact), whole=float(whole))
            )
        self._found.filled_in[blanks[0]] = rest.text
        return tuple(each or rest for each in figures)

    def _check_sums(self, section: Section, sets: list[Figures], wholes: list[int], are_counts: bool) -> None:
        for name, figures, whole in zip(self._classes, sets, wholes, strict=True):
            total = float(sum(each.exact for each in figures))
            if math.isclose(total, whole):
                continue
            row = section.rows[-1].number
            if are_counts:
                notice = say.counts_miss_total(
                    name=section.name,
                    column=name,
                    row=row,
                    total=total,
                    whole=whole,
                    divisor=int(max(total, whole)),
                )
            else:
                notice = say.probabilities_miss_one(name=section.name, column=name, row=row, total=total)
            self._found.notices.append(notice)

    def _values_apart(self) -> list[Notice]:
        """Points out pieces of evidence that add up to 1 in every class: they are one column's values."""
        notices = []
        run: list[tuple[str, list[Fraction]]] = []
        for name, statistics in self._found.by_column.items():
            if not (isinstance(statistics, TypedValues) and statistics.is_evidence):
                run = []
                continue
            pairs = zip(*statistics.figures, strict=True)
            shares = [has.exact / (has.exact + lacks.exact or 1) for has, lacks in pairs]
            run = [*run[-_MOST_VALUES_APART:], (name, shares)]
            for start in range(len(run) - 1):
                names, rows = zip(*run[start:], strict=True)
                if all(math.isclose(sum(own), 1, abs_tol=NEARLY_ONE) for own in zip(*rows, strict=True)):
                    notices.append(say.values_typed_apart(names=list(names)))
                    run = []
                    break
        return notices


def _rest(typed: Sequence[Figure], whole: Fraction) -> Figure:
    rest = whole - sum(each.exact for each in typed)
    return Figure(rest, written_like(rest, (each.text for each in typed)))
