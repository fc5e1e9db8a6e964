"""A pane of classified rows: a grid with the counts above it, and the means to review them."""

from collections.abc import Sequence

import numpy as np
from PySide6.QtCore import QModelIndex, QPoint, Qt

from nbdesk.document.batch.verdicts import Verdicts
from nbdesk.document.document import Edit
from nbdesk.document.rulings import Rulings
from nbdesk.gui.grid.cells_model import CellsModel
from nbdesk.gui.grid.cells_view import CellsView
from nbdesk.gui.grid.columns import GridColumn
from nbdesk.gui.grid.find_bar import FindBar
from nbdesk.gui.grid.grid import Grid
from nbdesk.gui.grid.row_view import RowView
from nbdesk.gui.reviewing.counts import ClassCounts, is_told_by_its_count
from nbdesk.gui.reviewing.review import Review
from nbdesk.gui.reviewing.selection import Selection, ask_selection
from nbdesk.gui.session.session import Labelling, Session
from nbdesk.gui.widgets.basics import OneLine, button, temporary_menu
from nbdesk.gui.widgets.notices.entry import Entry, Remedy
from nbdesk.gui.widgets.notices.notice_list import NoticeList
from nbdesk.gui.widgets.pane import Pane
from nbdesk.language import _, ngettext
from nbdesk.language.phrases import run_on
from nbdesk.notices import Severity
from nbdesk.table import Item, Rows


class ReviewPane(Pane):
    """A subclass lays the parts out, and says what its rows are."""

    def __init__(self, session: Session, name: str, object_name: str) -> None:
        super().__init__(name)
        self._session = session
        self.verdicts: Verdicts | None = None
        self._in_form: Item | None = None
        """The row that was last put into the form."""
        # Before the grid hears of another document, and asks for its rows.
        session.reset.connect(self._forget)
        self.cells = CellsModel(self)
        self.view = CellsView(session, self.cells, has_captions=False)
        self.view.setObjectName(object_name)
        self.view.setAccessibleName(name)
        self.view.setTabKeyNavigation(False)
        self.grid = Grid(session, self.view, FindBar(self.view))
        self.grid.copies_names = True
        self.counts = ClassCounts(self.grid)
        self.review = Review(session, self.grid, self)
        self.view_line = NoticeList()
        self._summary = OneLine(role="muted")
        tip = _("Confirm or correct the classes by keyboard, the least certain first (Ctrl+R)")
        self._review_button = button(_("Review"), self.toggle_review, tip=tip)
        self._review_button.setCheckable(True)
        tip = _("Train on the rows that you have confirmed or corrected")
        self._add_button = button(_("Add to table"), self.add_to_table, tip=tip)

        self.view.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.view.customContextMenuRequested.connect(self._show_menu)
        self.view.clicked.connect(self._show_item)
        self.view.selectionModel().currentRowChanged.connect(self._follow_row)
        self.review.moved.connect(self._show_item)
        self.review.toggled.connect(self._follow_review)
        self.cells.view_changed.connect(self._describe_view)
        self.grid.arranging.busy_changed.connect(self._show_busy)
        session.reset.connect(self.review.end)
        session.labelling.connect(self._take_labelling)

    def item(self, row: int) -> Item:
        raise NotImplementedError

    def ranked(self, row: int) -> Sequence[int]:
        raise NotImplementedError

    def proposal(self, row: int) -> str | None:
        return self.verdicts.name(row) if self.verdicts else None

    def ruling_edit(self, new: Rulings, withdrawn: Rows) -> Edit:
        raise NotImplementedError

    def add_rows(self, wanted: Rows | None) -> None:
        """Adds the reviewed rows to the table: all that are waiting, or those of them that are `wanted`."""
        raise NotImplementedError

    def add_to_table(self) -> None:
        self.add_rows(None)
        if self.isVisible():
            self.view.setFocus()

    def _take_labelling(self, labelling: Labelling) -> None:
        """The form holds a row of this list, which must join the table whole and only once."""
        index = self.view.currentIndex()
        if self.isHidden() or not (self.verdicts and index.isValid()):
            return
        row = self.cells.view.row_at(index.row())
        if self.item(row) == self._session.document.item:
            labelling.is_taken = True
            self.view.go_to(index.row(), index.column())
            self.review.choose(labelling.name)
            self.add_rows(np.array([row]))
            self.view.setFocus()

    def _forget(self) -> None:
        self.verdicts = None

    def take_focus(self) -> None:
        self.wanted.emit()
        self.view.setFocus()

    def _show_busy(self, is_busy: bool) -> None:
        """A progress bar would move every pane, and repainting them all beside a job stalls the window."""
        if is_busy:
            self.setCursor(Qt.CursorShape.BusyCursor)
        else:
            self.unsetCursor()

    def toggle_review(self) -> None:
        self._review_button.setChecked(not self.review.isHidden())
        if not self.review.isHidden():
            self.review.end()
        elif self.verdicts:
            self.wanted.emit()
            self.review.begin()

    def _follow_review(self, is_on: bool) -> None:
        self._review_button.setChecked(is_on)
        self.counts.ranks = not is_on

    def show_verdicts(self, verdicts: Verdicts | None, columns: Sequence[GridColumn], view: RowView) -> None:
        earlier = self.verdicts
        has_same_rows = view.ids is self.cells.view.ids
        self.verdicts = verdicts
        self.cells.show(columns, view)
        if earlier and verdicts and has_same_rows:
            self._show_withdrawn(earlier, verdicts)
        waiting = len(verdicts.waiting) if verdicts else 0
        self._add_button.setText(_("Add {count} to table").format(count=f"{waiting:,}"))
        self._add_button.setVisible(bool(waiting) and self._session.has_training_rows)
        self._review_button.setEnabled(bool(verdicts))
        if verdicts is None:
            self.review.end()
        self._describe_view()

    def _show_withdrawn(self, earlier: Verdicts, verdicts: Verdicts) -> None:
        """Undo goes back to the row, so that it can be done again."""
        rows = np.flatnonzero(earlier.is_ruled & ~verdicts.is_ruled)
        if len(rows) == 1 and (line := self.cells.view.line_of(int(rows[0]))) is not None:
            self.view.go_to(line, self.view.currentIndex().column())

    def _describe_view(self) -> None:
        """The counts show a filter by class, and the headings a sorting. Other filters need words."""
        self.counts.refresh()
        self.review.refresh()
        view = self.cells.view
        entries = []
        if not all(map(is_told_by_its_count, view.filters)):
            text = _("Showing {shown} of {count} rows: {filters}.").format(
                shown=f"{len(view):,}",
                count=f"{len(view.ids):,}",
                filters=view.filters_text,
            )
            entries.append(Entry(text, Severity.INFO, (Remedy(_("Show all"), self.grid.show_all),)))
        self.view_line.show_entries(entries)

    def _follow_row(self, _current: QModelIndex, previous: QModelIndex) -> None:
        """Rows that merely arrive must not replace what has been typed into the form."""
        if previous.isValid() and self.view.hasFocus():
            self._show_item()

    def _show_item(self) -> None:
        index = self.view.currentIndex()
        if self.verdicts and index.isValid():
            self._in_form = self.item(self.cells.view.row_at(index.row()))
            if self._in_form != self._session.document.item:
                self._session.set_item(self._in_form)

    def _show_item_unless_typed(self) -> None:
        if not self._session.document.item.cells or self._session.document.item == self._in_form:
            self._show_item()

    def _show_menu(self, point: QPoint) -> None:
        menu = temporary_menu(self)
        menu.addAction(_("Confirm the class"), self.review.confirm)
        menu.addAction(_("Correct the class…"), self.review.ask)
        menu.addAction(_("Leave it to the model"), lambda: self.review.withdraw())
        menu.addSeparator()
        menu.addAction(_("Copy"), self.grid.copy)
        menu.popup(self.view.viewport().mapToGlobal(point))

    def ask_selection(self, title: str) -> Selection | None:
        """A review's order is not the one to hand back, and a corrected row may have left its filter."""
        self.review.end()
        self.grid.arranging.finish()
        self.grid.arrange_afresh()
        return ask_selection(self.grid, title)

    def _announce_added(self, count: int, were_there: int, more: str = "") -> None:
        done = ngettext("{count} row now trains the model.", "{count} rows now train the model.", count)
        in_place = _("The table had {count} of them already, and there only the class was set.")
        sentences = [
            done.format(count=f"{count:,}"),
            in_place.format(count=f"{were_there:,}") if were_there else "",
            more,
        ]
        self._session.announced.emit(run_on(sentences))
