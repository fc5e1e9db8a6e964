"""A column read as numbers in one unit, and the cells that do not fit."""

import re
from collections import Counter
from dataclasses import dataclass

import numpy as np

from nbdesk.notices import Notice
from nbdesk.notices.verdicts import not_a_number, other_unit
from nbdesk.table.cells import Reading, tidy
from nbdesk.table.column import PACKED, Column, Floats, Mask, Rows
from nbdesk.table.numbers import SCALES, are_number_lists, parse_number
from nbdesk.table.values import missing_cells

_SURVEYED_TEXTS = 2000

_UNIT_IN_NAME = re.compile(r"[(\[]([^()\[\]]{1,10})[)\]]$")
_KNOWN_UNITS = re.compile(
    r"[km]?g|t|lbs?|oz|[kcm]?m[23]?|in|ft|m?l|m?s|min|h|°[cf]?|km/h|.*[¥$€£₩₹]|rmb|cny|usd|eur"
    r"|[千毫]?克|公?斤|吨|[千厘毫]?米|公里|毫?升|元|岁|个|件|次|人|天|小时|分钟?|秒|度"
)


class _Parsed:
    """The number and unit in each of a column's texts."""

    def __init__(self, reading: Reading, decimal_mark: str) -> None:
        self._reading = reading
        self._mark = decimal_mark
        self.units = {"": 0}
        self.spellings = {"": ""}
        self.by_code = np.zeros(0, [("value", float), ("unit", np.int32), ("missing", bool)])

    def extend(self, texts: list[str]) -> None:
        self.by_code = np.concatenate(
            [self.by_code, np.array(list(map(self._one, texts)), self.by_code.dtype)]
        )

    def _one(self, text: str) -> tuple[float, int, bool]:
        if self._reading.is_missing(text, self._mark):
            return np.nan, 0, True
        number = parse_number(text, self._mark)
        if number is None:
            return np.nan, 0, False
        unit = number.unit.casefold()
        self.spellings.setdefault(unit, number.unit)
        return number.value, self.units.setdefault(unit, len(self.units)), False


@dataclass(frozen=True, eq=False)
class Measures:
    values: Floats
    """NaN where a cell is missing or does not fit."""
    misfits: Mask
    unit: str
    has_idle_unit: Mask
    """New cells whose unit was passed over, since the trained column has none."""
    units: dict[str, int]
    """How many cells carry each unit; a bare number carries the empty one."""

    @property
    def misfit_rows(self) -> Rows:
        return np.flatnonzero(self.misfits)


def measures_of(column: Column, reading: Reading, unit: str | None = None) -> Measures:
    """The column's numbers. Given the `unit` of a trained column, new cells are read in that."""
    return column.memo((Measures, reading, unit), lambda: _measure(column, reading, unit))


def _measure(column: Column, reading: Reading, trained_unit: str | None) -> Measures:
    mark = column.decimal_mark
    parsed = column.texts.derived((_Parsed, reading, mark), lambda: _Parsed(reading, mark))
    by_code = parsed.by_code
    names = list(parsed.units)
    counts = column.text_counts()
    numbers = ~np.isnan(by_code["value"][: len(counts)])
    totals = np.bincount(by_code["unit"][: len(counts)][numbers], counts[numbers], len(names))
    units = Counter({name: int(total) for name, total in zip(names, totals, strict=True)})
    units[""] += len(column) - int(counts.sum())
    units = +units
    unit = _column_unit(column.name, units) if trained_unit is None else trained_unit.casefold()

    factors = np.array([_factor(name, unit, trained_unit) for name in names])
    value_of_code = by_code["value"] * factors[by_code["unit"]]
    misfit_code = np.isnan(value_of_code) & ~by_code["missing"]
    values, misfits = _by_row(column, reading, value_of_code, misfit_code)

    has_idle_unit = np.zeros(len(column), bool)
    is_idle = np.array([trained_unit == "" and _is_passed_over(name) for name in names])
    if is_idle.any():
        has_idle_unit = is_idle[by_code["unit"]][np.maximum(column.codes, 0)]
    spelled_unit = parsed.spellings.get(unit) or _unit_in_name(column.name, unit)
    shown = {parsed.spellings[name]: count for name, count in units.most_common()}
    return Measures(values, misfits, spelled_unit, has_idle_unit, shown)


def _factor(unit: str, column_unit: str, trained_unit: str | None) -> float:
    """What a number with that unit is multiplied by; NaN if it does not fit the column."""
    if trained_unit != "":
        return 1.0 if unit in ("", column_unit) else np.nan
    # A workbook stores 12 % as 0.12, and people still type 12 %.
    if unit in SCALES:
        return SCALES[unit]
    return 1.0 if not unit or _is_passed_over(unit) else np.nan


def _is_passed_over(unit: str) -> bool:
    """Whether a number with that unit is taken as it is, by a column that was trained on bare numbers."""
    return unit not in SCALES and bool(_KNOWN_UNITS.fullmatch(unit))


def _by_row(
    column: Column, reading: Reading, value_of_code: Floats, misfit_code: Mask
) -> tuple[Floats, Mask]:
    """Each row's number, and whether it does not fit, from the same for each text."""
    if not column.packed:
        return value_of_code[column.codes], misfit_code[column.codes]
    values = column.packed.values
    misfits = np.zeros(len(column), bool)
    if len(rows := np.flatnonzero(column.codes != PACKED)):
        values = values.copy()
        values[rows] = value_of_code[column.codes[rows]]
        misfits[rows] = misfit_code[column.codes[rows]]
    if reading.missing_numbers:
        values = np.where(missing_cells(column, reading), np.nan, values)
    return values, misfits


def _unit_in_name(name: str, folded: str | None = None) -> str:
    """The kg of "Weight (kg)"; given `folded`, only if it is that unit."""
    match = _UNIT_IN_NAME.search(tidy(name))
    unit = match[1] if match else ""
    is_unit = _KNOWN_UNITS.fullmatch(unit.casefold()) or unit in SCALES
    return unit if is_unit and folded in (None, unit.casefold()) else ""


def _column_unit(name: str, units: Counter[str]) -> str:
    """The unit that most cells carry; among bare numbers, the header's or the only one in sight."""
    ranked = sorted(units, key=lambda unit: (-units[unit], not unit, unit))
    if ranked and ranked[0]:
        return ranked[0]
    if named := _unit_in_name(name):
        return named.casefold()
    return ranked[1] if len(ranked) == 2 and _KNOWN_UNITS.fullmatch(ranked[1]) else ""


def misfit_notice(column: str, text: str, unit: str) -> Notice:
    """Why a cell cannot be read as one of a column's numbers."""
    if unit and parse_number(text):
        return other_unit(column=column, value=text.strip(), unit=unit)
    return not_a_number(column=column, value=text.strip())


def survey_marks(column: Column) -> tuple[Counter[str], str]:
    """The marks that a column's numbers prove, and one number that reads both ways."""
    texts = column.texts.all[:_SURVEYED_TEXTS]
    if column.packed:
        texts += column.cells(np.arange(min(len(column), _SURVEYED_TEXTS)))
    proofs = Counter[str]()
    doubtful = ""
    numbers = 0
    for text in texts:
        if number := text and parse_number(text):
            numbers += 1
            if number.mark == "?":
                doubtful = doubtful or text
            elif number.mark:
                proofs[number.mark] += 1
    holds_numbers = 2 * numbers >= len(texts) - 2 and not are_number_lists(texts)
    return (proofs, doubtful) if holds_numbers else (Counter(), "")


def likelier_mark(proofs: Counter[str]) -> str | None:
    if not proofs:
        return None
    return "," if proofs[","] > proofs["."] else "."
