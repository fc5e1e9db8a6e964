"""The rows that are likeliest to be of one class, as many as the user wants: the 200 customers to call."""

from dataclasses import dataclass

import numpy as np
from PySide6.QtWidgets import QLineEdit

from nbdesk.gui.grid.columns import GridColumn
from nbdesk.gui.grid.grid import Grid
from nbdesk.gui.grid.sorting import sorted_rows
from nbdesk.gui.reviewing.columns import share_key
from nbdesk.gui.reviewing.selection import parse_row_count
from nbdesk.gui.widgets.basics import Choice, label, row
from nbdesk.gui.widgets.dialogs import FormDialog
from nbdesk.gui.widgets.theme import px
from nbdesk.language import _
from nbdesk.language.phrases import quoted
from nbdesk.table.column import Mask

_USUAL_SHARE = 0.1


@dataclass(frozen=True)
class IsInTop:
    """A filter on the column with a class's probability."""

    name: str
    count: int

    @property
    def description(self) -> str:
        return _("the {count} likeliest to be {name}").format(count=f"{self.count:,}", name=quoted(self.name))

    def __call__(self, shares: GridColumn) -> Mask:
        ranking = sorted_rows(shares, descends=True)
        is_in_top = np.zeros(len(ranking), bool)
        is_in_top[ranking[: self.count]] = True
        return is_in_top


def ask_top(grid: Grid, classes: list[str], picked: str | None) -> IsInTop | None:
    rows = len(grid.cells.view.ids)
    count = QLineEdit(str(round(_USUAL_SHARE * rows)))
    count.setAccessibleName(_("Number of rows"))
    count.setFixedWidth(px(70))
    name = Choice(_("Class"), 12)
    name.offer(classes, classes.index(picked or _usually_sought(grid, classes)))

    def read() -> IsInTop:
        return IsInTop(name.currentText(), parse_row_count(count.text(), most=rows))

    question = row(label(_("Show the")), count, label(_("rows likeliest to be")), name, grow=name)
    hint = label(_("No row's class changes. Save then keeps these rows, in this order."), "muted", wrap=True)
    dialog = FormDialog(grid.view.window(), _("The likeliest rows"), read, question, hint)
    count.selectAll()
    count.setFocus()
    return dialog.answer()


def _usually_sought(grid: Grid, classes: list[str]) -> str:
    """Of two classes, it is the rarer."""

    def expected_rows(name: str) -> float:
        shares = grid.column(share_key(name))
        assert shares
        return float(np.nansum(shares.numbers()))

    return min(classes, key=expected_rows) if len(classes) == 2 else classes[0]
