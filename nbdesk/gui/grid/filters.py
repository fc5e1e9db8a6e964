"""Asks which of a column's rows to show: by value, by range, or by what they contain."""

from typing import NamedTuple

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLineEdit, QListWidget, QListWidgetItem, QWidget

from nbdesk.document.edits.cells import matches, search_pattern
from nbdesk.gui.grid.columns import GridColumn
from nbdesk.gui.grid.row_view import Test
from nbdesk.gui.widgets.basics import STRETCH, button, label, row, search_box
from nbdesk.gui.widgets.dialogs import FormDialog, ask_text
from nbdesk.language import _
from nbdesk.language.phrases import joined, quoted
from nbdesk.model.factors.table_row import value_label
from nbdesk.notices import Refusal
from nbdesk.notices.verdicts import not_a_number
from nbdesk.table.column import Mask
from nbdesk.table.numbers import parse_number
from nbdesk.table.values import Values, values_of

_MOST_LISTED = 500
_NAMED_IN_DESCRIPTION = 3
_BLANK = 0
"""The id of the blank among a column's values."""


class Wanted(NamedTuple):
    description: str
    test: Test | None
    """None to show every row."""


def listed_values(column: GridColumn) -> Values | None:
    """The values to tick. None for numbers, and where there are too many."""
    if column.is_numeric:
        return None
    cells = column.cells()
    if cells.packed or len(cells.texts) > _MOST_LISTED:
        return None
    return values_of(cells, column.reading)


def ask_filter(parent: QWidget, column: GridColumn, values: Values | None) -> Wanted | None:
    title = _("Filter {column}").format(column=quoted(column.name))
    if column.is_numeric:
        return _by_range(parent, title, column)
    if values:
        return _by_value(parent, title, column.name, values)
    return _by_text(parent, title, column)


def _by_text(parent: QWidget, title: str, column: GridColumn) -> Wanted | None:
    def containing(text: str) -> Wanted:
        description = _("{column} contains {value}").format(column=column.name, value=quoted(text))
        if not text:
            return Wanted(description, None)
        pattern = search_pattern(text, False, False)
        return Wanted(description, lambda now: matches(now.cells(), pattern))

    return ask_text(parent, title, _("Show the rows that contain:"), "", containing)


def having(keys: list[str]) -> Test:
    """Passes the rows whose value has one of those keys."""

    def test(column: GridColumn) -> Mask:
        values = values_of(column.cells(), column.reading)
        return np.isin(values.ids, [found for key in keys if (found := values.id_of(key)) is not None])

    return test


def _by_range(parent: QWidget, title: str, column: GridColumn) -> Wanted | None:
    from_field = QLineEdit()
    from_field.setAccessibleName(_("From"))
    to_field = QLineEdit()
    to_field.setAccessibleName(_("to"))

    def end(field: QLineEdit, default: float) -> float:
        number = parse_number(field.text().strip(), column.decimal_mark)
        if number is None and field.text().strip():
            raise Refusal(not_a_number(column=column.name, value=field.text()))
        return number.value if number else default

    def read() -> Wanted:
        low = end(from_field, -np.inf)
        high = end(to_field, np.inf)

        def test(now: GridColumn) -> Mask:
            numbers = now.numbers()
            return (low <= numbers) & (numbers <= high)

        parts = from_field.text().strip(), column.name, to_field.text().strip()
        is_bounded = np.isfinite([low, high]).any()
        return Wanted(" ≤ ".join(filter(None, parts)), test if is_bounded else None)

    fields = row(label(_("From")), from_field, label(_("to")), to_field)
    return FormDialog(parent, title, read, fields).answer()


def _by_value(parent: QWidget, title: str, column: str, values: Values) -> Wanted | None:
    listed = QListWidget()
    search = search_box(_("Search"))
    listed.setAccessibleName(title)
    counts = values.counts()
    ids = values.in_order(values.present()).tolist()
    if counts[_BLANK]:
        ids.append(_BLANK)
    names = [value_label(None if value == _BLANK else values.label(value)) for value in ids]
    items = [
        QListWidgetItem(f"{name}  ({counts[value]:,})", listed)
        for name, value in zip(names, ids, strict=True)
    ]

    def tick(is_ticked: bool) -> None:
        for item in items:
            item.setCheckState(Qt.CheckState.Checked if is_ticked else Qt.CheckState.Unchecked)

    def narrow(text: str) -> None:
        for item, name in zip(items, names, strict=True):
            item.setHidden(text.casefold() not in name.casefold())

    def read() -> Wanted:
        kept = [
            position
            for position, item in enumerate(items)
            if item.checkState() == Qt.CheckState.Checked and not item.isHidden()
        ]
        description = f"{column}: {joined((names[position] for position in kept), _NAMED_IN_DESCRIPTION)}"
        if len(kept) == len(ids):
            return Wanted(description, None)
        keys = values.value_keys()
        return Wanted(description, having([keys[ids[position]] for position in kept]))

    tick(True)
    search.textChanged.connect(narrow)
    tick_all = button(_("All"), lambda: tick(True), "link")
    tick_none = button(_("None"), lambda: tick(False), "link")
    links = row(tick_all, tick_none, STRETCH)
    return FormDialog(parent, title, read, search, listed, links, grow=listed).answer()
