"""A file's first and last rows as they are, for the import options. A range is chosen by selecting it."""

import numpy as np
from PySide6.QtCore import Signal
from PySide6.QtGui import QColor, QFont
from PySide6.QtWidgets import QTableWidget, QTableWidgetItem

from nbdesk.gui.widgets import theme
from nbdesk.gui.widgets.theme import px
from nbdesk.language import _
from nbdesk.sheets import Imported
from nbdesk.sheets.layout.grid import Area, letters

_LONGEST_CELL = 100


class Preview(QTableWidget):
    range_selected = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        self._shown: dict[int, list[str]] = {}
        self.setAccessibleName(_("Preview"))
        self.setEditTriggers(QTableWidget.EditTrigger.NoEditTriggers)
        self.setSelectionMode(QTableWidget.SelectionMode.ContiguousSelection)
        self.setTabKeyNavigation(False)
        self.horizontalHeader().setMaximumSectionSize(px(200))
        self.horizontalHeader().setMinimumSectionSize(px(40))
        self.verticalHeader().setDefaultSectionSize(px(23))
        self.setWordWrap(False)
        self.itemSelectionChanged.connect(self._report_selection)

    def show_nothing(self) -> None:
        self._shown = {}
        self.setRowCount(0)

    def show_rows(self, imported: Imported) -> None:
        """The file as it is: the header in bold, and what is left out struck through."""
        assert imported.area is not None
        rows = list(imported.preview)
        # While the cells are the same, a selection that is being dragged must stay as it is.
        is_new = imported.preview != self._shown
        if is_new:
            self.show_nothing()
            self.setRowCount(len(rows))
            self.setColumnCount(max(map(len, imported.preview.values())))
            self.setVerticalHeaderLabels([str(row + 1) for row in rows])
            self.setHorizontalHeaderLabels(list(map(letters, range(self.columnCount()))))
        self._shown = imported.preview
        for line, (row, is_kept) in enumerate(zip(rows, np.isin(rows, imported.source_rows), strict=True)):
            for position, text in enumerate(imported.preview[row]):
                is_within = imported.area.left <= position <= imported.area.right
                is_heading = is_within and _is_heading(imported, row, position, is_kept)
                self.setItem(line, position, _item(text, is_heading, is_within and is_kept))
        if is_new:
            self.resizeColumnsToContents()

    def _report_selection(self) -> None:
        """A click on one cell chooses nothing. A range with nothing below it takes later rows too."""
        rows = list(self._shown)
        selected = next(iter(self.selectedRanges()), None)
        if not rows or selected is None or selected.rowCount() <= 1:
            return
        top = rows[selected.topRow()]
        bottom = rows[selected.bottomRow()]
        area = Area(top, selected.leftColumn(), bottom, selected.rightColumn())
        below = (cells[area.left : area.right + 1] for row, cells in self._shown.items() if row > bottom)
        # The middle of a long file is not shown, and may hold more cells.
        shows_all_below = all(row in self._shown for row in range(bottom, rows[-1]))
        is_last = shows_all_below and not any(map(any, below))
        self.range_selected.emit(str(area).rstrip("0123456789") if is_last else str(area))


def _is_heading(imported: Imported, row: int, position: int, is_kept: bool) -> bool:
    area = imported.area
    names = imported.found.header_row or 0
    assert area is not None
    if imported.found.transpose:
        return is_kept and position < area.left + names
    return area.top <= row < names


def _item(text: str, is_heading: bool, is_kept: bool) -> QTableWidgetItem:
    colours = theme.colours()
    item = QTableWidgetItem(" ".join(text[:_LONGEST_CELL].split()))
    if is_heading:
        item.setFont(theme.font(bold=True))
        item.setForeground(QColor(colours.accent))
    elif not is_kept:
        struck = QFont(theme.font())
        struck.setStrikeOut(True)
        item.setFont(struck)
        item.setForeground(QColor(colours.muted))
    return item
