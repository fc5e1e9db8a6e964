"""Finds a text among the rows that are shown."""

import re
from collections.abc import Sequence

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QCheckBox, QWidget

from nbdesk.document.edits.cells import matches, search_pattern
from nbdesk.gui.grid.cells_view import CellsView
from nbdesk.gui.jobs import Job
from nbdesk.gui.widgets.basics import OneLine, button, row, search_box, stack, tool
from nbdesk.language import _
from nbdesk.notices import Progress
from nbdesk.table import Rows


class FindBar(QWidget):
    def __init__(self, view: CellsView) -> None:
        super().__init__()
        self._view = view
        self.job = Job(self)
        self.sought = search_box(_("Find"))
        self.whole = QCheckBox(_("Whole cell"))
        self.case = QCheckBox(_("Match case"))
        self.in_column = QCheckBox(_("This column only"))
        self.outcome = OneLine(role="muted")
        self.sought.returnPressed.connect(self.find_next)
        self.controls = row(
            self.sought, button(_("Next"), self.find_next), tool("close", _("Close"), self.dismiss)
        )
        options = row(self.whole, self.case, self.in_column, self.outcome, grow=self.outcome, gap=12)
        self.setLayout(stack(self.controls, options, gap=2))
        self.hide()

    def open(self) -> None:
        self.show()
        self.sought.setFocus()
        self.sought.selectAll()

    def dismiss(self) -> None:
        self.hide()
        self._view.setFocus()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self.dismiss()
        else:
            super().keyPressEvent(event)

    def pattern(self) -> re.Pattern[str]:
        return search_pattern(self.sought.text(), self.whole.isChecked(), self.case.isChecked())

    def positions(self) -> Sequence[int]:
        """The positions of the columns to search."""
        everywhere = range(self._view.cells.columnCount())
        if self.in_column.isChecked() and everywhere:
            return [max(self._view.currentIndex().column(), 0)]
        return everywhere

    def find_next(self) -> None:
        columns = self._view.cells.columns
        rows = self._view.cells.view.all_rows()
        positions = self.positions()
        pattern = self.pattern()
        index = self._view.currentIndex()
        # Cells are numbered in reading order, so that the next match is the next greater number.
        here = index.row() * len(columns) + index.column()

        def search(progress: Progress) -> Rows:
            found = [np.zeros(0, np.intp)]
            for done, position in enumerate(positions):
                progress(done / len(positions))
                lines = np.flatnonzero(matches(columns[position].cells(), pattern)[rows])
                found.append(lines * len(columns) + position)
            return np.sort(np.concatenate(found))

        def show(cells: Rows) -> None:
            if not len(cells):
                self.outcome.setText(_("Not found"))
                return
            position = int(np.searchsorted(cells, here, "right")) % len(cells)
            self.outcome.setText(
                _("{number} of {count}").format(number=f"{position + 1:,}", count=f"{len(cells):,}")
            )
            self._view.go_to(*divmod(int(cells[position]), len(columns)))

        self.outcome.setText(_("Searching…"))
        self.job.start(search, show)
