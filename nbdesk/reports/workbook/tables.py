"""The sheets of the living workbook that hold the model: its tables, and how to look a value up."""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np
from xlsxwriter.utility import quote_sheetname, xl_rowcol_to_cell

from nbdesk.language import _
from nbdesk.model.likelihoods.category import Category
from nbdesk.model.likelihoods.discrete import BLANK, Discrete
from nbdesk.model.likelihoods.factors import Factor, Ratio
from nbdesk.model.likelihoods.given import ANSWERS, GivenEvidence
from nbdesk.model.likelihoods.joined import Pair
from nbdesk.model.likelihoods.likelihood import Likelihood
from nbdesk.model.likelihoods.normal import Normal
from nbdesk.model.likelihoods.ranges import Ranges
from nbdesk.model.model import Model
from nbdesk.sheets.writing import write_text_cell
from nbdesk.table.cells import tidy
from nbdesk.wording.working import slot_label

FIRST_CLASS = 2
"""The column of the first class's probabilities."""
PRIOR_ROW = 1


def cell(row: int, column: int, sheet: Any = None) -> str:
    name = xl_rowcol_to_cell(row, column, True, True)
    return f"{quote_sheetname(sheet.name)}!{name}" if sheet else name


def area(top: int, left: int, bottom: int, right: int, sheet: Any = None) -> str:
    return f"{cell(top, left, sheet)}:{cell(bottom, right)}"


@dataclass(frozen=True)
class Listing:
    """Where one likelihood stands."""

    first_row: int
    rows: dict[int, int]
    """The row number of each slot that has a factor, counting from 1."""
    keys: str = ""
    """The range of its keys or cuts on the look-up sheet."""
    targets: str = ""
    """The range of the row numbers that those lead to; 0 for no factor, −1 for a missing value."""


class TableSheets:
    def __init__(self, book: Any, model: Model, tables: Any, lookup: Any) -> None:
        self.tables, self.lookup, self._model = tables, lookup, model
        self._bold, self._share = book.add_format({"bold": True}), book.add_format({"num_format": "0.0000"})
        self._row, self._lookup_row, self._classes = PRIOR_ROW, 1, len(model.classes)
        counts = FIRST_CLASS + self._classes
        titles = [_("Column"), _("Value"), *(f"P(… | {name})" for name in model.classes)]
        titles += [f"{name}: {part}" for name in model.classes for part in (_("count"), _("out of"))] * (
            model.settings.has_training_rows
        )
        for position, title in enumerate(titles):
            write_text_cell(tables, 0, position, title, self._bold)
        tables.set_column(0, 1, 22)
        tables.set_column(FIRST_CLASS, counts + 2 * self._classes, 16)
        tables.freeze_panes(1, FIRST_CLASS)
        lookup.write_row(0, 0, [_("Column"), _("Spelling or cut"), _("Row in the tables")], self._bold)
        lookup.set_column(0, 2, 22)
        self._factors(_("Prior"), "", model.prior.factors)
        self.listings: dict[Likelihood, Listing] = {}
        # A pair is looked up by the rows of its two values, so those are listed first.
        for each in sorted(model.tables, key=lambda each: isinstance(each, Pair)):
            if each.is_defined and model.weight_of(each):
                self.listings[each] = self._list(each)
        self.last_row = self._row - 1

    def _label(self, column: str, value: str) -> None:
        write_text_cell(self.tables, self._row, 0, column, self._bold)
        write_text_cell(self.tables, self._row, 1, value)

    def _factors(self, column: str, value: str, factors: tuple[Factor, ...]) -> None:
        self._label(column, value)
        for place, factor in enumerate(factors):
            share = math.exp(factor.log) if factor.exact is None else float(factor.exact)
            if isinstance(factor, Ratio):
                left, alpha = FIRST_CLASS + self._classes + 2 * place, float(factor.smoothing)
                self.tables.write_row(self._row, left, [factor.count, factor.total])
                top, bottom = cell(self._row, left), cell(self._row, left + 1)
                formula = (
                    f"=({top}+{alpha:.15G})/({bottom}+{alpha:.15G}*{factor.slots})"
                    if alpha
                    else f"={top}/{bottom}"
                )
                self.tables.write_formula(self._row, FIRST_CLASS + place, formula, self._share, share)
            else:
                self.tables.write_number(self._row, FIRST_CLASS + place, share, self._share)
        self._row += 1

    def _list(self, each: Likelihood) -> Listing:
        first_row, rows = self._row, {}
        if isinstance(each, Normal):
            for name, values in ((_("mean"), each.means), (_("standard deviation"), each.deviations)):
                self._label(each.name, name)
                self.tables.write_row(self._row, FIRST_CLASS, values.tolist())
                self._row += 1
            return Listing(first_row, {})
        assert isinstance(each, Discrete)
        for slot in each.slots.tolist():
            self._factors(each.name, slot_label(each, slot), each.line(slot).factors)
            rows[slot] = self._row
        if not (entries := self._entries(each, rows)):
            return Listing(first_row, rows)
        top = self._lookup_row
        for row, (key, target) in enumerate(entries, top):
            write_text_cell(self.lookup, row, 0, each.name)
            write_text_cell(self.lookup, row, 1, key) if isinstance(key, str) else self.lookup.write_number(
                row, 1, key
            )
            self.lookup.write_number(row, 2, target)
        self._lookup_row += len(entries)
        keys, targets = (
            area(top, position, self._lookup_row - 1, position, self.lookup) for position in (1, 2)
        )
        return Listing(first_row, rows, keys, targets)

    def _entries(self, each: Discrete, rows: dict[int, int]) -> list[tuple[str | float, int]]:
        if isinstance(each, Pair):
            first, second = (self.listings[part].rows for part in (each.first, each.second))
            return [
                (f"{first[a]} {second[b]}", row)
                for slot, row in rows.items()
                for a, b in [each.parts_of(slot)]
            ]
        if isinstance(each, Ranges):
            ends: list[float] = np.append(each.cuts, 1e300).tolist()
            return [(end, rows.get(slot, 0)) for slot, end in enumerate(ends, 1)]
        if not isinstance(each, Category | GivenEvidence):
            return []
        reading = self._model.settings.reading
        fold = str.lower if reading.fold_case else str
        found: dict[str | float, int] = {}
        for slot, row in rows.items():
            known = (
                each.spellings(slot)
                if isinstance(each, Category)
                else [w for w, s in ANSWERS.items() if s == slot]
            )
            for text in [*known, slot_label(each, slot)] if slot != BLANK else []:
                found |= dict.fromkeys(
                    [fold(" ".join(text.split())), fold(tidy(text)), reading.key(text, each.decimal_mark)],
                    row,
                )
        return list((dict.fromkeys(map(fold, reading.missing_words), rows.get(BLANK, -1)) | found).items())
