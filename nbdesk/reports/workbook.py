"""The model as a workbook that classifies by itself, with formulas no newer than Excel 2007.

Predict has the inputs and the answer. Steps turns each input into a row of the tables and each
factor into its logarithm; adding those is what keeps a wide table from underflowing. Values are
compared with EXACT, since MATCH and COUNTIF would take <0 or a* for a pattern. Each formula is
stored with its result, which is all that Excel's Protected View shows.
"""

import math
from pathlib import Path
from typing import Any

from nbdesk.model.factors import LOG_ROOT_TWO_PI
from nbdesk.model.joined import Pair
from nbdesk.model.likelihood import Likelihood
from nbdesk.model.model import Model
from nbdesk.model.normal import Normal
from nbdesk.model.presence import Presence
from nbdesk.model.ranges import Ranges
from nbdesk.model.tabled import BLANK, Tabled
from nbdesk.model.text import Text
from nbdesk.model.working import Line, Status
from nbdesk.reports.workbook_tables import FIRST_CLASS, PRIOR_ROW, TableSheets, area, cell
from nbdesk.sheets.writing import EXCEL_ROWS, new_workbook, write_text_cell
from nbdesk.table import Column, Refusal
from nbdesk.table.measures import MISFITS, measures_of
from nbdesk.wording import _
from nbdesk.wording.notices import message
from nbdesk.wording.working import method_text, outcome_text, slot_label

# Rows and columns of Predict. Steps has the same rows and class columns.
_CLASS, _PROBABILITY, _HEADER, _POSTERIOR, _NUMERATOR, _LOG, _PRIOR = 2, 3, 5, 6, 7, 8, 9
_INPUT, _NOTE, _LEFT = 1, 2, 3
_ZERO = "zero"


def check_fits_workbook(model: Model) -> None:
    if texts := [each.name for each in model.tables if isinstance(each, Text)]:
        raise Refusal("text_in_workbook", columns=texts)
    if 3 * sum(len(each.slots) for each in model.tables if isinstance(each, Tabled)) >= EXCEL_ROWS:
        raise Refusal("model_too_large_for_excel")


def write_living_workbook(model: Model, item: dict[str, str], path: Path) -> None:
    check_fits_workbook(model)
    with new_workbook(path) as book:
        _Predictor(book, model, {name: item.get(name, "") for name in model.by_column}).write()


def _quoted(text: str) -> str:
    return '"' + text.replace('"', '""') + '"'


class _Predictor:
    def __init__(self, book: Any, model: Model, item: dict[str, str]) -> None:
        self._model, self._item, self._working = model, item, model.explain(item)
        self._predict, tables, self._steps, lookup = map(
            book.add_worksheet, (_("Predict"), _("Tables"), _("Steps"), _("Look-up"))
        )
        self._sheets = TableSheets(book, model, tables, lookup)
        self._lines = {model.likelihood_of(line): line for line in self._working.lines if line.column}
        self._places = range(len(model.classes))
        field = {"bg_color": "#FFF8DC", "border": 1, "border_color": "#C9CED6", "align": "left"}
        styles = {
            "title": {"bold": True, "font_size": 14},
            "bold": {"bold": True},
            "answer": {
                "bold": True,
                "font_size": 14,
                "font_color": "#0B63B0",
                "align": "left",
                "num_format": "0.0%",
            },
            "class": {"bold": True, "bottom": 1, "align": "right"},
            "head": {"bold": True, "bottom": 1},
            "percent": {"bold": True, "num_format": "0.0%"},
            "small": {"num_format": "0.000E+00"},
            "factor": {"num_format": "[<0.0001]0.000E+00;0.0000"},
            "log": {"num_format": "0.0000"},
            "note": {"font_color": "#8A5A00"},
            "muted": {"font_color": "#5D6774"},
            "number": field,
            "text": field | {"num_format": "@"},
        }
        self._style = {name: book.add_format(style) for name, style in styles.items()}
        self._row_of: dict[Likelihood, int] = {each: _PRIOR + 1 + n for n, each in enumerate(model.tables)}
        self._input_row = {
            each.name: row for each, row in self._row_of.items() if each.name in model.by_column
        }
        self._weights = _LEFT + len(model.classes)
        self._last = _PRIOR + len(self._row_of)

    def write(self) -> None:
        predict, style = self._predict, self._style
        predict.hide_gridlines(2)
        predict.write_string(0, 0, _("Fill in the yellow cells. Any may be left blank."), style["title"])
        write_text_cell(
            predict,
            1,
            0,
            " ".join([method_text(self._model.settings), *map(message, self._model.cautions)]),
            style["muted"],
        )
        labels = {
            _CLASS: _("Class"),
            _PROBABILITY: _("Probability"),
            _POSTERIOR: _("posterior"),
            _NUMERATOR: _("numerator"),
        }
        for row, text in (labels | {_LOG: f"ln({_('numerator')})", _PRIOR: _("prior")}).items():
            predict.write_string(row, 0, text, style["bold"])
        self._steps.write_column(_POSTERIOR, 0, [_("numerator ÷ the largest"), _("is chosen")], style["bold"])
        self._steps.write_string(_PRIOR, 0, _("prior"))
        self._steps.write_string(
            0,
            0,
            _("The logarithm of each factor, and the row of the tables that it comes from."),
            style["muted"],
        )
        for sheet, titles in (
            (predict, ["", _("Value"), ""]),
            (self._steps, ["", _("Value"), _("Row in the tables")]),
        ):
            sheet.write_row(_HEADER, 0, titles, style["head"])
            for place, name in enumerate(self._model.classes):
                write_text_cell(sheet, _HEADER, _LEFT + place, name, style["class"])
            sheet.set_column(0, _NOTE, 24)
            sheet.set_column(
                _LEFT,
                _LEFT + len(self._places),
                min(max(13, *(len(name) + 2 for name in self._model.classes)), 28),
            )
        predict.freeze_panes(_POSTERIOR + 1, _NOTE)
        for place in self._places:
            prior = cell(PRIOR_ROW, FIRST_CLASS + place, self._sheets.tables)
            self._factor(_PRIOR, place, f'IF({prior}=0,"{_ZERO}",LN({prior}))', self._working.lines[0])
        for each, row in self._row_of.items():
            self._column(each, row)
        self._answer()

    def _factor(self, row: int, place: int, log_formula: str, line: Line | None) -> None:
        log = line.log(place) if line else None
        self._steps.write_formula(
            row,
            _LEFT + place,
            f"={log_formula}",
            None,
            "" if log is None else _ZERO if log == -math.inf else log,
        )
        step = cell(row, _LEFT + place, self._steps)
        formula = f'=IF(ISNUMBER({step}),EXP(MAX({step},-700)),IF({step}="{_ZERO}",0,""))'
        self._predict.write_formula(
            row, _LEFT + place, formula, self._style["factor"], "" if log is None else _exp(log)
        )

    def _column(self, each: Likelihood, row: int) -> None:
        for sheet in (self._predict, self._steps):
            write_text_cell(sheet, row, 0, each.name + (" ✓" if isinstance(each, Presence) else ""))
        if self._input_row.get(each.name) == row:
            self._input(each, row)
        listing, line = self._sheets.listings.get(each), self._lines.get(each)
        if listing is None:
            self._predict.write_string(row, _NOTE, _("no factor"), self._style["muted"])
            return
        tables, found, weight = self._sheets.tables, cell(row, _NOTE), self._model.weight_of(each)
        times = "" if weight == 1 else f"{cell(row, self._weights, self._predict)}*"
        if times:
            self._predict.write_string(_HEADER, self._weights, _("weight"), self._style["class"])
            self._predict.write_number(row, self._weights, weight)
        if isinstance(each, Normal):
            x = cell(row, _INPUT)
            for place in self._places:
                mean, deviation = (
                    cell(listing.first_row + down, FIRST_CLASS + place, tables) for down in (0, 1)
                )
                log = f"-((({x}-{mean})/{deviation})^2)/2-LN({deviation})-{LOG_ROOT_TWO_PI!r}"
                self._factor(row, place, f'IF(ISNUMBER({x}),{times}({log}),"")', line)
            return
        assert isinstance(each, Tabled)
        slot = each.slot_of(self._item)
        self._steps.write_formula(
            row,
            _NOTE,
            f"={self._row_formula(each)}",
            None,
            listing.rows.get(slot, -(slot == BLANK and not isinstance(each, Pair))),
        )
        for place in self._places:
            shares = area(0, FIRST_CLASS + place, self._sheets.last_row, FIRST_CLASS + place, tables)
            share = f"INDEX({shares},{found})"
            self._factor(
                row, place, f'IF({self._is_used(each)},IF({share}=0,"{_ZERO}",{times}LN({share})),"")', line
            )

    def _is_used(self, each: Tabled) -> str:
        """A column's own table stands in only where its pair has no row."""
        pairs = [
            pair
            for pair in self._sheets.listings
            if isinstance(pair, Pair) and each in (pair.first, pair.second)
        ]
        found = f"{cell(self._row_of[each], _NOTE)}>0"
        return f"AND({found},{cell(self._row_of[pairs[0]], _NOTE)}<=0)" if pairs else found

    def _row_formula(self, each: Tabled) -> str:
        if isinstance(each, Pair):
            listing = self._sheets.listings[each]
            first, second = (cell(self._row_of[part], _NOTE) for part in (each.first, each.second))
            return f'SUMPRODUCT(EXACT({listing.keys},{first}&" "&{second})*{listing.targets})'
        listing, value = self._sheets.listings[each], cell(self._input_row[each.name], _INPUT)
        if isinstance(each, Presence):
            found = str(listing.rows.get(1, 0))
        elif isinstance(each, Ranges):
            found = (
                f"IF(ISNUMBER({value}),INDEX({listing.targets},1+SUMPRODUCT(--({listing.keys}<{value}))),0)"
            )
        else:
            found = f"SUMPRODUCT(EXACT({listing.keys},{value})*{listing.targets})"
        return f'IF({value}="",{listing.rows.get(BLANK, -1)},{found})'

    def _input(self, each: Likelihood, row: int) -> None:
        """The yellow cell, its tidied value on Steps, and a note when it adds no factor."""
        predict, text, reading = self._predict, self._item[each.name], self._model.settings.reading
        typed, value, listing = (
            cell(row, _INPUT, predict),
            cell(row, _INPUT, self._steps),
            self._sheets.listings.get(each),
        )
        tidied = f'TRIM(SUBSTITUTE(SUBSTITUTE({typed}&"","\u3000"," "),"\xa0"," "))'
        notes = {remark.code for remark in each.explain(self._item).notices}
        unseen, misfit, outside = (
            _("never seen: no factor"),
            _("not a number: no factor"),
            _("outside the training range"),
        )
        note = f'IF({cell(row, _NOTE, self._steps)}=0,{_quoted(unseen)},"")'
        if isinstance(each, Normal | Ranges):
            x = float(
                measures_of(Column.of(each.name, [text], each.decimal_mark), reading, each.unit).values[0]
            )
            shown: str | float = x if not math.isnan(x) else "" if reading.is_missing(text) else text
            is_missing = ",".join(
                f"EXACT({tidied},{_quoted(word)})" for word in ("", *reading.missing_words[:20])
            )
            self._steps.write_formula(row, _INPUT, f'=IF(OR({is_missing}),"",{typed})', None, shown)
            rule = {"validate": "decimal", "criteria": "between", "minimum": -1e99, "maximum": 1e99}
            if isinstance(each, Normal) and listing:
                note = f'IF(OR({value}<{each.least:.17G},{value}>{each.greatest:.17G}),{_quoted(outside)},"")'
            note = f'IF({value}="","",IF(ISNUMBER({value}),{note},{_quoted(misfit)}))'
            if each.unit and each.unit not in each.name:
                write_text_cell(predict, row, 0, f"{each.name} ({each.unit})")
        else:
            assert isinstance(each, Tabled)
            slot = each.slot_of(self._item)
            shown = slot_label(each, slot) if slot != BLANK and each.seen[slot] else text.strip()
            formula, key = (f"LOWER({tidied})", shown.lower()) if reading.fold_case else (tidied, shown)
            self._steps.write_formula(row, _INPUT, f"={formula}", None, key)
            rows = [number - 1 for own, number in listing.rows.items() if own != BLANK] if listing else []
            rule = (
                {
                    "validate": "list",
                    "source": "=" + area(rows[0], 1, rows[-1], 1, self._sheets.tables),
                    "show_error": False,
                }
                if rows
                else {}
            )
        style = self._style["number" if isinstance(each, Normal | Ranges) else "text"]
        if isinstance(shown, float) or not shown:
            predict.write(row, _INPUT, None if shown == "" else shown, style)
        else:
            write_text_cell(predict, row, _INPUT, shown, style)
        if rule:
            predict.data_validation(row, _INPUT, row, _INPUT, rule)
        said = (
            misfit
            if notes & set(MISFITS)
            else outside
            if "outside_range" in notes
            else unseen
            if notes
            else ""
        )
        if listing:
            predict.write_formula(row, _NOTE, f"={note}", self._style["note"], said)

    def _answer(self) -> None:
        predict, steps, working, style = self._predict, self._steps, self._working, self._style
        right, top = _LEFT + len(self._places) - 1, max(working.log_numerators.values())
        logs, names, posteriors = (
            area(row, _LEFT, row, right, predict) for row in (_LOG, _HEADER, _POSTERIOR)
        )
        shares, chosen = (area(row, _LEFT, row, right, steps) for row in (_POSTERIOR, _NUMERATOR))
        for place, name in enumerate(working.classes):
            position, log = _LEFT + place, working.log_numerators[name]
            own, factors, is_possible = (
                cell(_LOG, position, predict),
                area(_PRIOR, position, self._last, position, steps),
                log > -math.inf,
            )
            predict.write_formula(
                _LOG,
                position,
                f'=IF(SUMPRODUCT(--({factors}="{_ZERO}"))>0,"",SUM({factors}))',
                style["log"],
                log if is_possible else "",
            )
            numerator = f'=IF(ISNUMBER({own}),IF(ABS({own})<700,EXP({own}),"e^"&ROUND({own},3)),0)'
            predict.write_formula(
                _NUMERATOR,
                position,
                numerator,
                style["small"],
                _exp(log) if abs(log) < 700 or not is_possible else f"e^{log:.3f}",
            )
            steps.write_formula(
                _POSTERIOR,
                position,
                f"=IF(ISNUMBER({own}),EXP(MAX({own}-MAX({logs}),-700)),0)",
                None,
                _exp(log - top) if is_possible else 0,
            )
            steps.write_formula(
                _NUMERATOR, position, f"={self._wins(place, own, logs)}", None, int(name in working.leaders)
            )
            posterior = f'=IF(COUNT({logs})=0,"",{cell(_POSTERIOR, position, steps)}/SUM({shares}))'
            predict.write_formula(
                _POSTERIOR,
                position,
                posterior,
                style["percent"],
                working.posteriors[name] if working.posteriors else "",
            )
        if self._model.bar:
            self._threshold_note(logs)
        tie, none = (_quoted(outcome_text(status, None)) for status in (Status.TIE, Status.ALL_ZERO))
        verdict = f"=IF(SUM({chosen})=1,INDEX({names},MATCH(1,{chosen},0)),IF(SUM({chosen})=0,{none},{tie}))"
        predict.write_formula(
            _CLASS, _INPUT, verdict, style["answer"], outcome_text(working.status, working.chosen)
        )
        share = working.posteriors[working.chosen] if working.posteriors and working.chosen else ""
        predict.write_formula(
            _PROBABILITY,
            _INPUT,
            f'=IF(SUM({chosen})=1,SUMPRODUCT({chosen},{posteriors}),"")',
            style["answer"],
            share,
        )

    def _wins(self, place: int, own: str, logs: str) -> str:
        if (bar := self._model.bar) is None:
            return self._is_largest(own, logs)
        reaches = f"{cell(_POSTERIOR, _LEFT + bar.place, self._predict)}>={float(bar.least)!r}-1E-13"
        return f"IF(COUNT({logs})=0,0,IF({reaches},{int(place == bar.place)},{int(place != bar.place)}))"

    def _is_largest(self, own: str, logs: str) -> str:
        return f"IF(ISNUMBER({own}),IF(MAX({logs})-{own}<=1E-12*MAX(1,ABS({own})),1,0),0)"

    def _threshold_note(self, logs: str) -> None:
        said, steps = _("decided by the threshold"), self._steps
        agrees = "+".join(
            f"ABS({cell(_NUMERATOR, position, steps)}-{self._is_largest(cell(_LOG, position), logs)})"
            for position in (_LEFT, _LEFT + 1)
        )
        formula = f'=IF({agrees}>0,{_quoted(said)},"")'
        self._predict.write_formula(
            _CLASS, _NOTE, formula, self._style["note"], said * self._working.by_threshold
        )


def _exp(log: float) -> float:
    return math.exp(min(max(log, -700), 700)) if log > -math.inf else 0.0
