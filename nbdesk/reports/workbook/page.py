"""Where everything stands on the Predict and Steps sheets, and their fixed labels."""

import math
from collections import defaultdict
from typing import Any

from nbdesk.language import _
from nbdesk.language.phrases import quoted
from nbdesk.model.decision import Status
from nbdesk.model.factors.line import Line
from nbdesk.model.factors.points import POINTS_PER_LOG
from nbdesk.model.likelihoods.likelihood import Likelihood
from nbdesk.model.model import Model
from nbdesk.reports.workbook.tables import POINTS_FORMAT, TableSheets
from nbdesk.sheets.writing import write_text_cell
from nbdesk.table import Item
from nbdesk.wording.method import method_text
from nbdesk.wording.points import points_heading
from nbdesk.wording.working import outcome_text

# The rows of Predict. Steps has the same rows and class columns.
CLASS = 2
PROBABILITY = 3
HEADER = 5
POSTERIOR = 6
NUMERATOR = 7
LOG = 8
PRIOR = 9
# Its columns. The classes start at LEFT.
INPUT = 1
NOTE = 2
LEFT = 3

_LABEL_WIDTH = 24
_NARROWEST_CLASS = 13
_WIDEST_CLASS = 28
_FIELD = {"bg_color": "#FFF8DC", "border": 1, "border_color": "#C9CED6", "align": "left", "locked": False}
_STYLES = {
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
    "cost": {"num_format": "0.0000", "align": "left"},
    "points": {"num_format": POINTS_FORMAT},
    "total": {"bold": True, "num_format": POINTS_FORMAT},
    "note": {"font_color": "#8A5A00"},
    "muted": {"font_color": "#5D6774"},
    "number": _FIELD,
    "text": _FIELD | {"num_format": "@"},
}


LARGEST_LOG = 700
"""Excel's numbers, like floats, end near e^709."""


def literal(text: str) -> str:
    return '"' + text.replace('"', '""') + '"'


def safe_exp(log: float) -> float:
    return math.exp(min(max(log, -LARGEST_LOG), LARGEST_LOG)) if log > -math.inf else 0.0


class Page:
    def __init__(self, book: Any, model: Model, item: Item) -> None:
        self.book = book
        self.model = model
        self.cells = model.cells_of(item)
        self.working = model.working_of(item)
        self.predict = book.add_worksheet(_("Predict"))
        tables = book.add_worksheet(_("Tables"))
        self.steps = book.add_worksheet(_("Steps"))
        self.sheets = TableSheets(book, model, tables, book.add_worksheet(_("Look-up")))
        self.lines: dict[Likelihood | None, list[Line]] = defaultdict(list)
        for line in self.working.lines:
            self.lines[model.likelihood_of(line)].append(line)
        self.class_indices = range(len(model.classes))
        self.style = {name: book.add_format(style) for name, style in _STYLES.items()}
        self.row_of: dict[Likelihood, int] = {each: PRIOR + 1 + n for n, each in enumerate(model.tables)}
        self.input_row = {each.name: row for each, row in self.row_of.items() if each.name in model.by_column}
        self.weights = LEFT + len(model.classes)
        self.last = PRIOR + len(self.row_of)
        self.per_log = POINTS_PER_LOG if model.is_scorecard else 1
        """What is added up: a scorecard's points, or else natural logarithms."""

    def as_log(self, amount: str) -> str:
        """Turns the formula for an amount that is added up into one for its natural logarithm."""
        return f"({amount})*LN(2)/10" if self.model.is_scorecard else amount

    def offers_blank(self, row: int) -> bool:
        """Whether an empty cell there is unknown, and a blank has to be typed."""
        return self.model.settings.offers_blank(self.model.tables[row - PRIOR - 1].attribute.id)

    def write_verdict(self, names: str, wins: str) -> None:
        """The one of `names` that has a 1 in the range `wins`, or else why there is none."""
        tie = literal(outcome_text(Status.TIE, None))
        none = literal(outcome_text(Status.ALL_ZERO, None))
        formula = f"=IF(SUM({wins})=1,INDEX({names},MATCH(1,{wins},0)),IF(SUM({wins})=0,{none},{tie}))"
        verdict = outcome_text(self.working.status, self.working.chosen)
        self.predict.write_formula(CLASS, INPUT, formula, self.style["answer"], verdict)

    def write_labels(self) -> None:
        predict = self.predict
        style = self.style
        predict.hide_gridlines(2)
        title = _("To predict {column}, fill in the yellow cells. Any may be left blank.")
        write_text_cell(
            predict, 0, 0, title.format(column=quoted(self.model.class_column.name)), style["title"]
        )
        method = method_text(self.model)
        sum_label = f"ln({_('numerator')})"
        steps_label = _("The logarithm of each factor, and the row of the tables that it comes from.")
        if self.model.is_scorecard:
            method += " · " + points_heading(self.model.classes, self.model.for_class)
            sum_label = _("total points")
            steps_label = _("The points of each field, and the row of the tables that they come from.")
        write_text_cell(predict, 1, 0, " ".join([method, *map(str, self.model.cautions)]), style["muted"])
        labels = {
            CLASS: _("Decision") if self.working.costs else _("Class"),
            PROBABILITY: _("Probability"),
            POSTERIOR: _("posterior"),
            NUMERATOR: _("numerator"),
        }
        for row, text in (labels | {LOG: sum_label, PRIOR: _("prior")}).items():
            predict.write_string(row, 0, text, style["bold"])
        self.steps.write_string(POSTERIOR, 0, _("numerator ÷ the largest"), style["bold"])
        if not self.working.costs:
            self.steps.write_string(NUMERATOR, 0, _("is chosen"), style["bold"])
        self.steps.write_string(PRIOR, 0, _("prior"))
        self.steps.write_string(0, 0, steps_label, style["muted"])
        self._write_header(predict, note_heading="")
        self._write_header(self.steps, note_heading=_("Row in the tables"))
        predict.freeze_panes(POSTERIOR + 1, NOTE)

    def _write_header(self, sheet: Any, note_heading: str) -> None:
        sheet.write_row(HEADER, 0, ["", _("Value"), note_heading], self.style["head"])
        for class_index, name in enumerate(self.model.classes):
            write_text_cell(sheet, HEADER, LEFT + class_index, name, self.style["class"])
        width_of_names = max(map(len, self.model.classes)) + 2
        class_width = min(max(width_of_names, _NARROWEST_CLASS), _WIDEST_CLASS)
        sheet.set_column(0, NOTE, _LABEL_WIDTH)
        sheet.set_column(LEFT, LEFT + len(self.class_indices), class_width)
