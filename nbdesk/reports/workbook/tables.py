"""The sheets of the living workbook that hold the model: its tables, and how to look a value up."""

import math
from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
from xlsxwriter.utility import quote_sheetname, xl_rowcol_to_cell

from nbdesk.language import _
from nbdesk.model.factors.factor import Factor, Points, Ratio
from nbdesk.model.factors.points import POINTS_PER_LOG
from nbdesk.model.factors.table_row import Statistic, value_label
from nbdesk.model.likelihoods.likelihood import Likelihood
from nbdesk.model.model import Model
from nbdesk.sheets.writing import write_text_cell
from nbdesk.wording.points import SlopeRow
from nbdesk.wording.working import card_label

FIRST_CLASS = 2
"""The column of the first class's probabilities."""
PRIOR_ROW = 1
ZERO = "zero"
"""In place of the logarithm, or the points, of a factor of zero."""
POINTS_FORMAT = "+0.0;−0.0;0"


def cell(row: int, column: int, sheet: Any = None) -> str:
    name = xl_rowcol_to_cell(row, column, True, True)
    return f"{quote_sheetname(sheet.name)}!{name}" if sheet else name


def area(top: int, left: int, bottom: int, right: int, sheet: Any = None) -> str:
    return f"{cell(top, left, sheet)}:{cell(bottom, right)}"


Listing = dict[int, int]
"""Where a likelihood stands in the tables: the number of each slot's row, counting from 1."""
NOT_FOUND = 0
SKIPPED = -1
"""In place of a row's number: for a value that the tables do not have, and for no value at all."""


class TableSheets:
    def __init__(self, book: Any, model: Model, tables: Any, look_up: Any) -> None:
        self.tables = tables
        self._look_up = look_up
        self._class_count = len(model.classes)
        self._bold = book.add_format({"bold": True})
        self._share = book.add_format({"num_format": "0.0000"})
        self._points = book.add_format({"num_format": POINTS_FORMAT})
        self._is_scorecard = model.is_scorecard
        self._next_row = PRIOR_ROW
        self._next_look_up_row = 1
        self._write_titles(model)

        self.slope_rows: dict[Likelihood, int] = {}
        prior = model.card_line(None) if model.is_scorecard else model.prior
        self._write_row(_("Prior"), "", prior.factors)
        self.listings = {
            each: self._write_points(model, each) if self.holds_points(each) else self._write_table(each)
            for each in model.tables
            if each.is_defined and model.weight_of(each)
        }
        reading = model.settings.reading
        self._missing_words = self._write_missing(reading.missing_words)
        self._missing_numbers = self._write_missing(reading.missing_numbers)

    def holds_points(self, likelihood: Likelihood) -> bool:
        """Whether its rows are points, with its weight worked in, and not probabilities or moments."""
        return self._is_scorecard and len(likelihood.line_slots) > 0

    def shares(self, class_index: int) -> str:
        """The range of one class's figures, from the sheet's first row."""
        position = FIRST_CLASS + class_index
        return area(0, position, self._next_row - 1, position, self.tables)

    def missing_tests(self, text: str) -> list[str]:
        """Formulas, any of which makes the text a missing value."""
        tests = [f'{text}=""']
        if self._missing_words:
            tests.append(f"SUMPRODUCT(--EXACT({self._missing_words},{text}))>0")
        if self._missing_numbers:
            tests.append(f"IFERROR(SUMPRODUCT(--({self._missing_numbers}=VALUE({text}))),0)>0")
        return tests

    def write_look_up(self, name: str, rows: Iterable[tuple[str | float, int]]) -> tuple[str, str]:
        """Lists keys beside the rows of the tables that they lead to, and returns the range of each."""
        top = self._next_look_up_row
        for key, target in rows:
            row = self._next_look_up_row
            write_text_cell(self._look_up, row, 0, name)
            if isinstance(key, str):
                write_text_cell(self._look_up, row, 1, key)
            else:
                self._look_up.write_number(row, 1, key)
            self._look_up.write_number(row, 2, target)
            self._next_look_up_row += 1
        bottom = self._next_look_up_row - 1
        return area(top, 1, bottom, 1, self._look_up), area(top, 2, bottom, 2, self._look_up)

    def _write_missing(self, keys: Sequence[str | float]) -> str:
        if not keys:
            return ""
        key_range, _targets = self.write_look_up(value_label(None), [(key, SKIPPED) for key in keys])
        return key_range

    def _write_titles(self, model: Model) -> None:
        figures = [
            f"{name}: {_('points')}" if model.is_scorecard else f"P(… | {name})" for name in model.classes
        ]
        titles = [_("Column"), _("Value"), *figures]
        if model.has_counts:
            titles += [f"{name}: {part}" for name in model.classes for part in (_("count"), _("out of"))]
        for position, title in enumerate(titles):
            write_text_cell(self.tables, 0, position, title, self._bold)
        self.tables.set_column(0, 1, 22)
        self.tables.set_column(FIRST_CLASS, FIRST_CLASS + 3 * self._class_count, 16)
        self.tables.freeze_panes(1, FIRST_CLASS)
        self._look_up.write_row(0, 0, [_("Column"), _("Spelling or cut"), _("Row in the tables")], self._bold)
        self._look_up.set_column(0, 2, 22)

    def _write_table(self, likelihood: Likelihood) -> Listing:
        listing = {}
        for slot in likelihood.slots.tolist():
            row = likelihood.table_row(slot)
            self._write_row(likelihood.name, row.label, map(row.cell, range(self._class_count)))
            listing[slot] = self._next_row
        return listing

    def _write_points(self, model: Model, likelihood: Likelihood) -> Listing:
        """The rows of its table come first and together, then any for what an item lacks, in that order."""
        listing = {}
        others = likelihood.line_slots[~np.isin(likelihood.line_slots, likelihood.slots)]
        for slot in [*likelihood.slots.tolist(), *others.tolist()]:
            line = model.card_line(likelihood, slot)
            label = card_label(line) if slot in others else likelihood.table_row(slot).label
            self._write_row(likelihood.name, label, line.factors)
            listing[slot] = self._next_row
        if slope := SlopeRow.of(model, likelihood):
            self.slope_rows[likelihood] = self._next_row
            self.tables.write_row(self._next_row, FIRST_CLASS, slope.points)
            self._write_row(likelihood.name, slope.label, [])
        return listing

    def _write_row(self, column: str, label: str, figures: Iterable[Factor | Statistic | None]) -> None:
        row = self._next_row
        write_text_cell(self.tables, row, 0, column, self._bold)
        write_text_cell(self.tables, row, 1, label)
        for class_index, figure in enumerate(figures):
            position = FIRST_CLASS + class_index
            if isinstance(figure, Statistic):
                self.tables.write_number(row, position, figure.value)
            elif isinstance(figure, Points):
                self._write_point(row, class_index, figure)
            elif isinstance(figure, Ratio):
                self._write_ratio(row, class_index, figure)
            elif figure is not None:
                share = math.exp(figure.log) if figure.exact is None else float(figure.exact)
                self.tables.write_number(row, position, share, self._share)
        self._next_row += 1

    def _write_counts(self, row: int, class_index: int, ratio: Ratio) -> int:
        """To the right of all the classes' figures. Returns the first of its two columns."""
        left = FIRST_CLASS + self._class_count + 2 * class_index
        self.tables.write_row(row, left, [ratio.count, ratio.total])
        return left

    def _write_point(self, row: int, class_index: int, points: Points) -> None:
        figure = POINTS_PER_LOG * points.log if points.log > -math.inf else ZERO
        self.tables.write(row, FIRST_CLASS + class_index, figure, self._points)
        if points.counts:
            self._write_counts(row, class_index, points.counts)

    def _write_ratio(self, row: int, class_index: int, ratio: Ratio) -> None:
        """Its two counts, and the formula that divides them."""
        left = self._write_counts(row, class_index, ratio)
        count = cell(row, left)
        total = cell(row, left + 1)
        formula = f"={count}/{total}"
        if alpha := float(ratio.smoothing):
            formula = f"=({count}+{alpha:.15G})/({total}+{alpha:.15G}*{ratio.slots})"
        self.tables.write_formula(row, FIRST_CLASS + class_index, formula, self._share, float(ratio.exact))
