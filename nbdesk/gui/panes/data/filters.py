"""Asks which of a column's rows to show: by value, by range, or by what they contain."""

from collections.abc import Callable

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLineEdit, QListWidget, QListWidgetItem, QWidget

from nbdesk.document import State
from nbdesk.document.edits.cells import matches, search_pattern
from nbdesk.gui.widgets.basics import STRETCH, button, label, row, search_box
from nbdesk.gui.widgets.dialogs import FormDialog, ask_text
from nbdesk.language import _
from nbdesk.language.phrases import joined, quoted
from nbdesk.model.factors.table_row import value_label
from nbdesk.notices import Refusal
from nbdesk.notices.verdicts import not_a_number
from nbdesk.table import Column, Reading
from nbdesk.table.column import Mask
from nbdesk.table.measures import measures_of
from nbdesk.table.numbers import parse_number
from nbdesk.table.values import values_of

Filter = tuple[str, Callable[[], Mask | None]]
"""A description, and what finds the rows that pass; that gives None to show them all."""
_MOST_LISTED = 500


def ask_filter(parent: QWidget, state: State, name: str) -> Filter | None:
    column = state.table[name]
    settings = state.settings
    title = _("Filter {column}").format(column=quoted(name))
    if state.kind_of(name).is_numeric:
        return _by_range(parent, title, column, settings.reading)
    if not column.packed and len(column.texts) <= _MOST_LISTED:
        return _by_value(parent, title, column, settings.reading)

    def containing(text: str) -> Filter:
        description = _("{column} contains {value}").format(column=name, value=quoted(text))
        return description, lambda: matches(column, search_pattern(text, False, False)) if text else None

    return ask_text(parent, title, _("Show the rows that contain:"), "", containing)


def _by_range(parent: QWidget, title: str, column: Column, reading: Reading) -> Filter | None:
    fields = QLineEdit(), QLineEdit()
    fields[0].setAccessibleName(_("From"))
    fields[1].setAccessibleName(_("to"))

    def end(field: QLineEdit, default: float) -> float:
        number = parse_number(field.text().strip(), column.decimal_mark)
        if number is None and field.text().strip():
            raise Refusal(not_a_number(column=column.name, value=field.text()))
        return number.value if number else default

    def read() -> Filter:
        low = end(fields[0], -np.inf)
        high = end(fields[1], np.inf)

        def passing() -> Mask | None:
            values = measures_of(column, reading).values
            return (low <= values) & (values <= high) if np.isfinite([low, high]).any() else None

        return " ≤ ".join(
            filter(None, [fields[0].text().strip(), column.name, fields[1].text().strip()])
        ), passing

    return FormDialog(
        parent, title, read, row(label(_("From")), fields[0], label(_("to")), fields[1])
    ).answer()


def _by_value(parent: QWidget, title: str, column: Column, reading: Reading) -> Filter | None:
    values = values_of(column, reading)
    listed = QListWidget()
    search = search_box(_("Search"))
    listed.setAccessibleName(title)
    counts = values.counts()
    ids = values.in_order(np.flatnonzero(counts[1:]) + 1).tolist()
    if counts[0]:
        ids.append(0)
    names = [value_label(values.label(value) if value else None) for value in ids]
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

    def read() -> Filter:
        kept = [
            p
            for p, item in enumerate(items)
            if item.checkState() == Qt.CheckState.Checked and not item.isHidden()
        ]
        description = f"{column.name}: {joined((names[position] for position in kept), 3)}"
        return (
            description,
            lambda: (
                np.isin(values.ids, [ids[position] for position in kept]) if len(kept) < len(ids) else None
            ),
        )

    tick(True)
    search.textChanged.connect(narrow)
    links = row(
        button(_("All"), lambda: tick(True), "link"), button(_("None"), lambda: tick(False), "link"), STRETCH
    )
    return FormDialog(parent, title, read, search, listed, links, grow=listed).answer()
