"""Asks which rows to hand back, where the user has sorted or filtered them."""

from typing import NamedTuple

import numpy as np
from PySide6.QtWidgets import QLineEdit, QRadioButton

from nbdesk.gui.grid.grid import Grid
from nbdesk.gui.widgets.basics import STRETCH, label, row
from nbdesk.gui.widgets.dialogs import FormDialog
from nbdesk.gui.widgets.theme import px
from nbdesk.language import _
from nbdesk.language.phrases import quoted, run_on
from nbdesk.notices import Refusal
from nbdesk.notices.editing import bad_row_count
from nbdesk.table import Rows
from nbdesk.table.numbers import parse_number


class Selection(NamedTuple):
    rows: Rows
    description: str = ""


def described(grid: Grid) -> str:
    view = grid.cells.view
    sentences = []
    if view.filters:
        sentences.append(_("Filtered by {filters}.").format(filters=view.filters_text))
    if view.sorted_by and (column := grid.column(view.sorted_by.key)):
        descends = view.sorted_by.descends
        text = _("Sorted by {column}, highest first.") if descends else _("Sorted by {column}, lowest first.")
        sentences.append(text.format(column=quoted(column.name)))
    return run_on(sentences)


def parse_row_count(typed: str, most: int) -> int:
    number = parse_number(typed.strip())
    if number is None or number.unit or number.value % 1 or not 1 <= number.value <= most:
        raise Refusal(bad_row_count(most=most))
    return int(number.value)


def ask_selection(grid: Grid, title: str) -> Selection | None:
    grid.arranging.finish()
    everything = np.arange(len(grid.cells.view.ids))
    in_view = grid.cells.view.all_rows()
    description = described(grid)
    if not (description and len(in_view)):
        return Selection(everything)

    some = QRadioButton(_("The rows in view, in their order. The first"))
    whole = QRadioButton(_("All {count} rows, in their own order").format(count=f"{len(everything):,}"))
    count = QLineEdit(str(len(in_view)))
    count.setAccessibleName(_("Number of rows"))
    count.setFixedWidth(px(70))
    count.textEdited.connect(lambda: some.setChecked(True))
    of_view = label(_("of {count}").format(count=f"{len(in_view):,}"))

    def read() -> Selection:
        if whole.isChecked():
            return Selection(everything)
        rows = in_view[: parse_row_count(count.text(), most=len(in_view))]
        part = _("These are {shown} of {count} rows.").format(
            shown=f"{len(rows):,}", count=f"{len(everything):,}"
        )
        return Selection(rows, run_on([part if len(rows) < len(everything) else "", description]))

    parts = label(description, "muted", wrap=True), row(some, count, of_view, STRETCH), whole
    dialog = FormDialog(grid.view.window(), title, read, *parts)
    some.setChecked(True)
    count.selectAll()
    count.setFocus()
    return dialog.answer()
