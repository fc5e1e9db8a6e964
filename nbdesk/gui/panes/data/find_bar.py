"""Find and replace, among the rows that are shown."""

import re

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QCheckBox, QLineEdit, QWidget

from nbdesk.document import State
from nbdesk.document.edits.basic import SetCells
from nbdesk.document.edits.cells import matches, renaming_values, replace_all, search_pattern
from nbdesk.gui.jobs import Job
from nbdesk.gui.panes.data.cells_view import CellsView
from nbdesk.gui.widgets.basics import OneLine, button, row, search_box, stack, tool
from nbdesk.language import _, ngettext
from nbdesk.notices import Progress
from nbdesk.table import Rows


class FindBar(QWidget):
    def __init__(self, view: CellsView) -> None:
        super().__init__()
        self._view = view
        self._session = view.cells.session
        self._job = Job(self)
        self.sought = search_box(_("Find"))
        self.replacement = QLineEdit(placeholderText=_("Replace with"))
        self.replacement.setAccessibleName(_("Replace with"))
        self.whole = QCheckBox(_("Whole cell"))
        self.case = QCheckBox(_("Match case"))
        self.in_column = QCheckBox(_("This column only"))
        self.outcome = OneLine(role="muted")
        self.sought.returnPressed.connect(self.find_next)
        self.replacement.returnPressed.connect(self.replace_one)
        buttons = (
            button(_("Next"), self.find_next),
            button(_("Replace"), self.replace_one),
            button(_("Replace all"), self.replace_all),
        )
        options = row(self.whole, self.case, self.in_column, self.outcome, grow=self.outcome, gap=12)
        self.setLayout(
            stack(
                row(self.sought, self.replacement, *buttons, tool("close", _("Close"), self.dismiss)),
                options,
                gap=2,
            )
        )
        self._session.reset.connect(self._job.cancel)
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

    def _scope(self) -> tuple[State, Rows, list[str], re.Pattern[str]]:
        cells = self._view.cells
        names = (
            [cells.name(max(self._view.currentIndex().column(), 0))]
            if self.in_column.isChecked()
            else cells.state.table.names
        )
        pattern = search_pattern(self.sought.text(), self.whole.isChecked(), self.case.isChecked())
        return cells.state, cells.view.rows_at(np.arange(cells.rowCount())), names, pattern

    def find_next(self) -> None:
        state, rows, names, pattern = self._scope()
        index = self._view.currentIndex()
        width = len(state.table.columns)
        here = index.row() * width + index.column()

        def search(progress: Progress) -> Rows:
            found = []
            for done, name in enumerate(names):
                progress(done / len(names))
                found.append(
                    np.flatnonzero(matches(state.table[name], pattern)[rows]) * width
                    + state.table.positions[name]
                )
            return np.sort(np.concatenate(found))

        def show(cells: Rows) -> None:
            if not len(cells):
                self.outcome.setText(_("Not found"))
                return
            position = int(np.searchsorted(cells, here, "right")) % len(cells)
            self.outcome.setText(
                _("{number} of {count}").format(number=f"{position + 1:,}", count=f"{len(cells):,}")
            )
            self._view.go_to(*divmod(int(cells[position]), width))

        self.outcome.setText(_("Searching…"))
        self._job.start(search, show)

    def replace_one(self) -> None:
        state, rows, _names, pattern = self._scope()
        index = self._view.currentIndex()
        if index.isValid() and pattern.search(self._view.cells.text(index.row(), index.column())):
            name = self._view.cells.name(index.column())
            self._session.do(
                _("Replace"),
                replace_all(state, rows[[index.row()]], [name], pattern, self.replacement.text()),
            )
        self.find_next()

    def replace_all(self) -> None:
        state, rows, names, pattern = self._scope()
        new = self.replacement.text()

        def apply(edit: SetCells) -> None:
            if self._session.state.table is not state.table:
                self.replace_all()
                return
            if count := sum(len(changed) for changed, _cells in edit.changes):
                self._session.do(_("Replace all"), renaming_values(self._session.state, edit))
            self.outcome.setText(
                ngettext("Replaced in {count} cell", "Replaced in {count} cells", count).format(
                    count=f"{count:,}"
                )
            )

        self.outcome.setText(_("Searching…"))
        self._job.start(lambda _progress: replace_all(state, rows, names, pattern, new), apply)
