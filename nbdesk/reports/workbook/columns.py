"""The formulas for each kind of likelihood. No other part of the workbook asks which kind it has."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import product
from typing import Any, Generic, TypeVar

import numpy as np

from nbdesk.language import _
from nbdesk.model.factors.factor import LOG_ROOT_TWO_PI
from nbdesk.model.factors.line import Line
from nbdesk.model.likelihoods.category import Category
from nbdesk.model.likelihoods.choices import Choices
from nbdesk.model.likelihoods.discrete import Discrete
from nbdesk.model.likelihoods.joined import Pair
from nbdesk.model.likelihoods.likelihood import Likelihood
from nbdesk.model.likelihoods.normal import FittedNormal, Normal, TypedNormal
from nbdesk.model.likelihoods.presence import Presence
from nbdesk.model.likelihoods.ranges import Ranges
from nbdesk.model.likelihoods.typed import Typed
from nbdesk.model.statistics.choices import COMMAS, SEPARATORS
from nbdesk.model.statistics.counts import BLANK, FILLED, range_slots
from nbdesk.reports.workbook.factors import write_factor, write_weight
from nbdesk.reports.workbook.inputs import (
    is_unknown,
    write_choices_input,
    write_number_input,
    write_value_input,
)
from nbdesk.reports.workbook.page import INPUT, NOTE, Page, literal
from nbdesk.reports.workbook.tables import FIRST_CLASS, NOT_FOUND, SKIPPED, ZERO, Listing, area, cell
from nbdesk.sheets.writing import write_text_cell
from nbdesk.table.cells import tidy
from nbdesk.table.numbers import LARGEST
from nbdesk.wording.points import SlopeRow

SomeLikelihood = TypeVar("SomeLikelihood", bound=Likelihood)
SomeDiscrete = TypeVar("SomeDiscrete", bound=Discrete)

_ABOVE_EVERY_CUT = 1e300


class _Formulas(ABC, Generic[SomeLikelihood]):
    """One row of Predict and Steps."""

    def __init__(self, page: Page, table: Likelihood, counted: SomeLikelihood) -> None:
        """In a scorecard, `table` has the points and `counted` the values. Otherwise they are the same."""
        self.page = page
        self.table = table
        self.likelihood = counted
        self.row = page.row_of[table]
        self.holds_points = page.sheets.holds_points(table)

    @property
    def lines(self) -> Sequence[Line]:
        """The item's lines for this column, which its formulas reproduce."""
        return self.page.lines[self.table]

    @property
    def title(self) -> str:
        return self.likelihood.name

    def write_input(self) -> None:
        """Writes the cell to type in. A pair or a presence has none, and reads those of other rows."""

    @abstractmethod
    def write_steps(self, listing: Listing, times: str) -> list[str]:
        """Writes any steps of its own, and returns the formula of each class's logarithm or points.

        `times` is put before a logarithm to weigh it.
        """


class _Curves(_Formulas[Normal]):
    @property
    def lines(self) -> Sequence[Line]:
        # A scorecard's working has shifted them, which a curve's formula does not.
        lines = super().lines
        if lines and self.page.model.is_scorecard:
            return self.likelihood.explain(self.page.cells).lines
        return lines

    def write_input(self) -> None:
        normal = self.likelihood
        bounds = max(normal.least, -LARGEST), min(normal.greatest, LARGEST)
        write_number_input(self.page, normal, normal.unit, bounds)

    def write_steps(self, listing: Listing, times: str) -> list[str]:
        x = cell(self.row, INPUT)
        if self.page.model.is_scorecard:
            times += "10/LN(2)*"
        tables = self.page.sheets.tables
        mean_row, *_variance_row, deviation_row = (number - 1 for number in listing.values())
        formulas = []
        for class_index in self.page.class_indices:
            mean = cell(mean_row, FIRST_CLASS + class_index, tables)
            deviation = cell(deviation_row, FIRST_CLASS + class_index, tables)
            log = f"-((({x}-{mean})/{deviation})^2)/2-LN({deviation})-{LOG_ROOT_TWO_PI!r}"
            formulas.append(f'IF(ISNUMBER({x}),{times}({log}),"")')
        return formulas


class _Choices(_Formulas[Choices]):
    """One factor for the whole column: the product of p for each choice typed, and 1 − p for the others."""

    def write_input(self) -> None:
        is_listed = self.likelihood in self.page.sheets.listings
        write_choices_input(self.page, self.likelihood, self._has_unseen() if is_listed else "FALSE")

    def _as_list(self, text: str) -> str:
        """The formula for ";a;b;" from a cell with "a, b"."""
        for separator in SEPARATORS[1:] + (COMMAS if self.likelihood.at_commas else ""):
            text = f'SUBSTITUTE({text},{"CHAR(10)" if separator.isspace() else literal(separator)},";")'
        return f'";"&SUBSTITUTE(SUBSTITUTE({text}," ;",";"),"; ",";")&";"'

    @cached_property
    def _keys(self) -> str:
        """The formula for an array of ";a;", ";b;" and so on, in the order of the tables."""
        fold = str.lower if self.page.model.settings.reading.fold_case else str
        listing = self.page.sheets.listings[self.likelihood]
        rows = [(fold(self.likelihood.label(slot)), listing[slot]) for slot in self.likelihood.slots.tolist()]
        keys, _targets = self.page.sheets.write_look_up(self.likelihood.name, rows)
        return self._as_list(keys)

    @property
    def _typed(self) -> str:
        return self._as_list(cell(self.row, INPUT, self.page.steps))

    @property
    def _is_typed(self) -> str:
        return f"ISNUMBER(FIND({self._keys},{self._typed}))"

    def _has_unseen(self) -> str:
        """Whether more letters are typed than the known choices account for."""
        known = f'SUMPRODUCT({self._is_typed}*LEN(SUBSTITUTE({self._keys},";","")))'
        return f'LEN(SUBSTITUTE({self._typed},";",""))>{known}'

    def write_steps(self, listing: Listing, times: str) -> list[str]:
        is_skipped = f'{cell(self.row, INPUT)}=""'
        if self.likelihood.method.blank_is_value:
            is_skipped = is_unknown(self.page, self.row)
        top = min(listing.values()) - 1
        count = len(self.likelihood.slots)

        def rows(first: int, class_index: int) -> str:
            position = FIRST_CLASS + class_index
            return area(first, position, first + count - 1, position, self.page.sheets.tables)

        formulas = []
        for class_index in self.page.class_indices:
            if self.holds_points:
                amount = self._points(rows(top, class_index), rows(top + count, class_index))
            else:
                factors = f"ABS({rows(top, class_index)}-1+{self._is_typed})"
                amount = f'IF(SUMPRODUCT(--({factors}=0))>0,"{ZERO}",{times}SUMPRODUCT(LN({factors})))'
            formulas.append(f'IF({is_skipped},"",{amount})')
        return formulas

    def _points(self, if_present: str, if_absent: str) -> str:
        has = f"--{self._is_typed}"
        lacks = f"1-{self._is_typed}"
        zeros = f'SUMPRODUCT(--({if_present}="{ZERO}"),{has})+SUMPRODUCT(--({if_absent}="{ZERO}"),{lacks})'
        return f'IF({zeros}>0,"{ZERO}",SUMPRODUCT({if_present},{has})+SUMPRODUCT({if_absent},{lacks}))'


class _LookUp(_Formulas[SomeDiscrete]):
    """Steps finds the row of the tables that the item has, and takes each class's factor from it."""

    @abstractmethod
    def row_of_value(self, listing: Listing, value: str) -> str:
        """The formula for that row's number, given the cell with a value that is not blank."""

    def row_formula(self, listing: Listing) -> str:
        input_row = self.page.input_row[self.likelihood.name]
        value = cell(input_row, INPUT)
        formula = f'IF({value}="",{listing.get(BLANK, SKIPPED)},{self.row_of_value(listing, value)})'
        if self.likelihood.method.blank_is_value:
            return f"IF({is_unknown(self.page, input_row)},{SKIPPED},{formula})"
        return formula

    def row_of_item(self, listing: Listing) -> int:
        if self.likelihood.name not in self.page.cells:
            return SKIPPED
        slot = self.likelihood.slot_of(self.page.cells)
        return listing.get(slot, SKIPPED if slot == BLANK else NOT_FOUND)

    def write_steps(self, listing: Listing, times: str) -> list[str]:
        page = self.page
        page.steps.write_formula(
            self.row, NOTE, f"={self.row_formula(listing)}", None, self.row_of_item(listing)
        )
        formulas = []
        for class_index in page.class_indices:
            figure = f"INDEX({page.sheets.shares(class_index)},{cell(self.row, NOTE)})"
            amount = f'IF({figure}=0,"{ZERO}",{times}LN({figure}))'
            if self.holds_points:
                amount = self.points(figure, class_index)
            formulas.append(f'IF({self._is_used()},{amount},"")')
        return formulas

    def points(self, of_row: str, class_index: int) -> str:
        return of_row

    def _is_used(self) -> str:
        """A column's own table stands in only where its pair has no row."""
        has_row = f"{cell(self.row, NOTE)}>0"
        for pair in self.page.model.joined:
            if pair in self.page.sheets.listings and self.likelihood in (pair.first, pair.second):
                return f"AND({has_row},{cell(self.page.row_of[pair], NOTE)}<=0)"
        return has_row


class _Values(_LookUp[Category | Typed]):
    def write_input(self) -> None:
        values = self.likelihood
        text = self.page.cells.get(values.name, "")
        slot = values.slot_of({values.name: text})
        is_listed = slot != BLANK and values.seen[slot]
        write_value_input(self.page, self.table, values.row_label(slot) if is_listed else text.strip())

    def row_of_value(self, listing: Listing, value: str) -> str:
        rows = {key: row for slot, row in listing.items() if slot != BLANK for key in self._keys(slot)}
        if not rows:
            return str(NOT_FOUND)
        keys, targets = self.page.sheets.write_look_up(self.likelihood.name, rows.items())
        return f"SUMPRODUCT(EXACT({keys},{value})*{targets})"

    def _keys(self, slot: int) -> Iterator[str]:
        """Each text that Steps may make of a spelling of the value."""
        values = self.likelihood
        reading = self.page.model.settings.reading
        fold = str.lower if reading.fold_case else str
        for text in [*values.spellings(slot), values.row_label(slot)]:
            yield fold(" ".join(text.split()))
            yield fold(tidy(text))
            yield reading.key(text, values.attribute.decimal_mark)


class _Ranges(_LookUp[Ranges]):
    def write_input(self) -> None:
        slope = self.table.slope
        bounds = (slope.least, slope.greatest) if slope else None
        write_number_input(self.page, self.table, self.likelihood.unit, bounds)

    def points(self, of_row: str, class_index: int) -> str:
        if (slope := SlopeRow.of(self.page.model, self.table)) is None:
            return of_row
        x = cell(self.row, INPUT)
        per_step = cell(
            self.page.sheets.slope_rows[self.table], FIRST_CLASS + class_index, self.page.sheets.tables
        )
        distance = f"(MEDIAN({slope.least:.17G},{x},{slope.greatest:.17G})-({slope.origin:.17G}))"
        return f"IF(COUNT({x},{of_row})=2,{of_row}+{per_step}*{distance}/{slope.step:.17G},{of_row})"

    def row_of_value(self, listing: Listing, value: str) -> str:
        upper_ends = [*self.likelihood.cuts, _ABOVE_EVERY_CUT]
        rows = [(end, listing.get(slot, NOT_FOUND)) for slot, end in enumerate(upper_ends, 1)]
        ends, targets = self.page.sheets.write_look_up(self.likelihood.name, rows)
        return f"IF(ISNUMBER({value}),INDEX({targets},1+SUMPRODUCT(--({ends}<{value}))),{NOT_FOUND})"


class _Presence(_LookUp[Presence]):
    @property
    def title(self) -> str:
        return f"{self.likelihood.name} ✓"

    def row_of_value(self, listing: Listing, value: str) -> str:
        return str(listing.get(FILLED, NOT_FOUND))


class _Pair(_LookUp[Pair]):
    """A pair is looked up by the rows of its two values."""

    def row_formula(self, listing: Listing) -> str:
        first, second = (cell(self.page.input_row[name], NOTE) for name in self.likelihood.columns)
        return self.row_of_value(listing, f'{first}&" "&{second}')

    def row_of_value(self, listing: Listing, value: str) -> str:
        pair = self.likelihood
        rows = []
        for slot, row in listing.items():
            first_slot, second_slot = pair.parts_of(slot)
            own_rows = product(
                self._own_rows(pair.first, first_slot), self._own_rows(pair.second, second_slot)
            )
            rows += [(f"{first} {second}", row) for first, second in own_rows]
        keys, targets = self.page.sheets.write_look_up(pair.name, rows)
        return f"SUMPRODUCT(EXACT({keys},{value})*{targets})"

    def _own_rows(self, side: Likelihood, slot: int) -> list[int]:
        """The rows of a column's own table that one of its slots in the pair covers."""
        own, listing = next(each for each in self.page.sheets.listings.items() if each[0].name == side.name)
        if slot == BLANK or not side.cuts:
            return [listing[slot]]
        in_pair = range_slots(np.array([*own.cuts, np.inf]), np.array(side.cuts))
        return [
            row for own_slot, row in listing.items() if own_slot != BLANK and in_pair[own_slot - 1] == slot
        ]

    def row_of_item(self, listing: Listing) -> int:
        if any(name not in self.page.cells for name in self.likelihood.columns):
            return NOT_FOUND
        return listing.get(self.likelihood.slot_of(self.page.cells), NOT_FOUND)


_FORMULAS: dict[type[Likelihood], type[_Formulas[Any]]] = {
    Category: _Values,
    Typed: _Values,
    FittedNormal: _Curves,
    TypedNormal: _Curves,
    Ranges: _Ranges,
    Presence: _Presence,
    Pair: _Pair,
    Choices: _Choices,
}


def has_formulas(likelihood: Likelihood) -> bool:
    return type(likelihood.counted) in _FORMULAS


def write_column(page: Page, likelihood: Likelihood) -> None:
    formulas = _FORMULAS[type(likelihood.counted)](page, likelihood, likelihood.counted)
    row = formulas.row
    for sheet in (page.predict, page.steps):
        write_text_cell(sheet, row, 0, formulas.title)
    formulas.write_input()

    listing = page.sheets.listings.get(likelihood)
    if listing is None:
        page.predict.write_string(row, NOTE, _("no factor"), page.style["muted"])
        return
    times = "" if formulas.holds_points else write_weight(page, row, page.model.weight_of(likelihood))
    for class_index, log_formula in enumerate(formulas.write_steps(listing, times)):
        write_factor(page, row, class_index, log_formula, formulas.lines)
