"""The find bar of the data pane, which also replaces."""

from itertools import pairwise

from PySide6.QtWidgets import QLineEdit

from nbdesk.document.edits.basic import SetCells
from nbdesk.document.edits.cells import renaming_values, replace_all
from nbdesk.gui.grid.cells_view import CellsView
from nbdesk.gui.grid.find_bar import FindBar
from nbdesk.gui.session.session import Session
from nbdesk.gui.widgets.basics import button
from nbdesk.language import _, ngettext


class ReplaceBar(FindBar):
    def __init__(self, session: Session, view: CellsView) -> None:
        super().__init__(view)
        self._session = session
        self.replacement = QLineEdit(placeholderText=_("Replace with"))
        self.replacement.setAccessibleName(_("Replace with"))
        self.replacement.returnPressed.connect(self.replace_one)
        self.controls.insertWidget(1, self.replacement)
        self.controls.insertWidget(3, button(_("Replace"), self.replace_one))
        self.controls.insertWidget(4, button(_("Replace all"), self.replace_all))
        in_order = [self.controls.itemAt(place) for place in range(self.controls.count())]
        widgets = [widget for item in in_order if item and (widget := item.widget())]
        for first, second in pairwise(widgets):
            self.setTabOrder(first, second)

    def replace_one(self) -> None:
        pattern = self.pattern()
        rows = self._view.cells.view.all_rows()
        index = self._view.currentIndex()
        if index.isValid() and pattern.search(self._view.cells.text(index.row(), index.column())):
            name = self._view.cells.name(index.column())
            state = self._session.state.in_grid
            edit = replace_all(state, rows[[index.row()]], [name], pattern, self.replacement.text())
            self._session.edit_grid(_("Replace"), edit)
        self.find_next()

    def replace_all(self) -> None:
        state = self._session.state.in_grid
        rows = self._view.cells.view.all_rows()
        names = [self._view.cells.name(position) for position in self.positions()]
        pattern = self.pattern()
        new = self.replacement.text()

        def apply(edit: SetCells) -> None:
            if self._session.state.in_grid.table is not state.table:
                self.replace_all()
                return
            if count := sum(len(changed) for changed, _cells in edit.changes):
                self._session.edit_grid(_("Replace all"), renaming_values(self._session.state.in_grid, edit))
            text = ngettext("Replaced in {count} cell", "Replaced in {count} cells", count)
            self.outcome.setText(text.format(count=f"{count:,}"))

        self.outcome.setText(_("Searching…"))
        self.job.start(lambda _progress: replace_all(state, rows, names, pattern, new), apply)
