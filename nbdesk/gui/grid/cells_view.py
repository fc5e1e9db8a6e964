"""The grid of cells: selection, movement and column widths."""

from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QEvent, QItemSelection, QItemSelectionModel, QObject, Qt, Signal
from PySide6.QtGui import QFocusEvent, QInputMethodEvent, QKeyEvent
from PySide6.QtWidgets import QAbstractItemDelegate, QApplication, QTableView, QWidget

from nbdesk.gui.grid.cells_model import CellsModel
from nbdesk.gui.grid.columns import GridColumn
from nbdesk.gui.grid.delegate import CellDelegate
from nbdesk.gui.grid.header import ColumnHeader
from nbdesk.gui.session.session import Session
from nbdesk.gui.widgets.headings import RowNumbers
from nbdesk.gui.widgets.keyboard import ENTER, is_press_of
from nbdesk.gui.widgets.theme import px
from nbdesk.table import Rows

Hint = QAbstractItemDelegate.EndEditHint
_TAB_MOVES = {
    Hint.EditNextItem: QTableView.CursorAction.MoveNext,
    Hint.EditPreviousItem: QTableView.CursorAction.MovePrevious,
}
_MEASURED_ROWS = 30
_MEASURED_COLUMNS = 100
_MEASURED_CHARACTERS = 80
_LEAST_WIDTH = 86
_UNMEASURED_WIDTH = 96
_FEW_COLUMNS = 4
_WIDEST_OF_FEW = 480


class _Place(NamedTuple):
    """The current cell, and how far the grid is scrolled."""

    line: int = 0
    position: int = 0
    down: int = 0
    across: int = 0


class _Arrows(QObject):
    pressed = Signal(int, int)

    def eventFilter(self, _watched: QObject, event: QEvent) -> bool:
        steps = {Qt.Key.Key_Left: (0, -1), Qt.Key.Key_Right: (0, 1)}
        if is_press_of(event, steps):
            self.pressed.emit(*steps[Qt.Key(event.key())])
            return True
        return False


class _Clicks(QObject):
    coming = Signal()

    def eventFilter(self, _watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.MouseButtonPress:
            self.coming.emit()
        return False


class CellsView(QTableView):
    row_wanted = Signal()
    """Tab has been pressed in the very last cell."""
    clear_wanted = Signal()

    def __init__(self, session: Session, cells: CellsModel, has_captions: bool) -> None:
        super().__init__()
        self.cells = cells
        self.header = ColumnHeader(cells, has_captions, self)
        self._numbers = RowNumbers(self)
        self._widths: dict[str, int] = {}
        self._before_reset = _Place()
        self._tabbed_from: tuple[int, int] | None = None
        """The line and position at which Tab was first pressed in a row."""
        self._is_composing = False
        """Whether an input method is composing a cell's first word. Meanwhile the table keeps the focus."""
        self._arrows = _Arrows(self)
        self._arrows.pressed.connect(self._step)
        self.setHorizontalHeader(self.header)
        self.setVerticalHeader(self._numbers)
        self.setModel(cells)
        self.setItemDelegate(CellDelegate(cells, self))
        self.setHorizontalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        self.header.setDefaultSectionSize(px(_UNMEASURED_WIDTH))
        self.header.sectionResized.connect(self._remember_width)
        # A click would otherwise end the edit, and leave the composition running.
        clicks = _Clicks(self)
        clicks.coming.connect(self._settle_composition)
        for part in (self, self.header, self._numbers):
            part.viewport().installEventFilter(clicks)
        cells.modelAboutToBeReset.connect(self._remember_place)
        cells.modelReset.connect(self._restore)
        session.reset.connect(self.start_afresh)
        session.trained.connect(self.viewport().update)
        session.settling.connect(self.settle)

    def settle(self) -> None:
        self._end_composition()
        if editor := self.indexWidget(self.currentIndex()):
            self.commitData(editor)
            super().closeEditor(editor, Hint.NoHint)

    def _settle_composition(self) -> None:
        if self._is_composing:
            self.settle()

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self._settle_composition()
        super().focusOutEvent(event)

    def _end_composition(self) -> None:
        """If the input method gives no word, the cell gets its old text back."""
        if self._is_composing:
            QApplication.inputMethod().commit()
        if self._is_composing:
            self.inputMethodEvent(QInputMethodEvent())

    def ranges(self) -> list[tuple[int, int, int, int]]:
        """The top, bottom, left and right of each selected rectangle."""
        parts = list(self.selectionModel().selection())  # type: ignore[call-overload]
        if not parts and (index := self.currentIndex()).isValid():
            return [(index.row(), index.row(), index.column(), index.column())]
        return [(part.top(), part.bottom(), part.left(), part.right()) for part in parts]

    def select(self, current: tuple[int, int], ranges: list[tuple[int, int, int, int]]) -> None:
        self.go_to(*current)
        selection = QItemSelection()
        for top, bottom, left, right in ranges:
            selection.select(self.cells.index(top, left), self.cells.index(bottom, right))
        self.selectionModel().select(selection, QItemSelectionModel.SelectionFlag.ClearAndSelect)

    def selected_lines(self) -> Rows:
        chosen = np.zeros(self.cells.rowCount(), bool)
        for top, bottom, _left, _right in self.ranges():
            chosen[top : bottom + 1] = True
        return np.flatnonzero(chosen)

    def selected_rows(self) -> Rows:
        """Rows of the table, in the order in which they are shown."""
        return self.cells.view.rows_at(self.selected_lines())

    def selected_columns(self) -> list[GridColumn]:
        positions = {
            position for *_lines, left, right in self.ranges() for position in range(left, right + 1)
        }
        return [self.cells.columns[position] for position in sorted(positions)]

    def selected_names(self) -> list[str]:
        return [column.name for column in self.selected_columns()]

    def selected_blocks(self) -> list[tuple[Rows, list[str]]]:
        """Each rectangle of the selection, so that the cells between two of them are left alone."""
        return [
            (
                self.cells.view.rows_at(np.arange(top, bottom + 1)),
                [column.name for column in self.cells.columns[left : right + 1]],
            )
            for top, bottom, left, right in self.ranges()
        ]

    def go_to(self, line: int, position: int, lines: int = 1, positions: int = 1) -> None:
        last_line = self.cells.rowCount() - 1
        last_position = self.cells.columnCount() - 1
        top = max(min(line, last_line), 0)
        left = max(min(position, last_position), 0)
        first = self.cells.index(top, left)
        if not first.isValid():
            return
        last = self.cells.index(min(top + lines - 1, last_line), min(left + positions - 1, last_position))
        flags = QItemSelectionModel.SelectionFlag
        self.selectionModel().setCurrentIndex(first, flags.NoUpdate)
        self.selectionModel().select(QItemSelection(first, last), flags.ClearAndSelect)
        self.scrollTo(first)

    def go_to_top(self) -> None:
        """The columns in sight stay."""
        across = self.horizontalScrollBar().value()
        self.go_to(0, self.currentIndex().column())
        self.horizontalScrollBar().setValue(across)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        index = self.currentIndex()
        is_editing = self.state() == QTableView.State.EditingState
        if event.key() in (Qt.Key.Key_Delete, Qt.Key.Key_Backspace) and not is_editing:
            self.clear_wanted.emit()
        elif event.key() in ENTER and not is_editing:
            self._next_row(index.row(), index.column())
        else:
            super().keyPressEvent(event)
            if not is_editing and event.text().isprintable() and event.text():
                self._watch_arrows()

    def keyboardSearch(self, _search: str) -> None:
        """In a column that cannot be edited, Qt would visit every row."""

    def _watch_arrows(self) -> None:
        """As in Excel, where typing opened the editor, an arrow key leaves the cell."""
        if editor := self.indexWidget(self.currentIndex()):
            editor.installEventFilter(self._arrows)

    def _step(self, down: int, across: int) -> None:
        index = self.currentIndex()
        self.settle()
        self.go_to(index.row() + down, index.column() + across)

    def _next_row(self, line: int, position: int) -> None:
        """After a row typed with Tab, Enter goes back to the column where that began."""
        position = self._start_of_tabbing(line, position)
        self._tabbed_from = None
        self.go_to(line + 1, position)

    def _start_of_tabbing(self, line: int, position: int) -> int:
        """Where Tab was first pressed in that line or, if it has not been, `position`."""
        if self._tabbed_from is None:
            return position
        start_line, start_position = self._tabbed_from
        return start_position if start_line == line else position

    def inputMethodEvent(self, event: QInputMethodEvent) -> None:
        """Qt opens the editor, and gives it the focus only once the word is complete."""
        self._is_composing = bool(event.preeditString()) and not event.commitString()
        super().inputMethodEvent(event)
        self._watch_arrows()

    def closeEditor(self, editor: QWidget, hint: Hint) -> None:
        index = self.currentIndex()
        is_last = (index.row(), index.column()) == (self.cells.rowCount() - 1, self.cells.columnCount() - 1)
        super().closeEditor(editor, Hint.NoHint)
        if hint == Hint.SubmitModelCache:
            self._next_row(index.row(), index.column())
        elif hint == Hint.EditNextItem and is_last:
            self.row_wanted.emit()
        elif hint in _TAB_MOVES:
            self._tabbed_from = index.row(), self._start_of_tabbing(index.row(), index.column())
            after = self.moveCursor(_TAB_MOVES[hint], Qt.KeyboardModifier.NoModifier)
            self.go_to(after.row(), after.column())

    def start_afresh(self) -> None:
        self._widths.clear()
        self._before_reset = _Place()
        self._restore()

    def _remember_width(self, position: int, _old: int, width: int) -> None:
        if position < self.cells.columnCount():
            self._widths[self.cells.name(position)] = width

    def _remember_place(self) -> None:
        self._end_composition()
        index = self.currentIndex()
        self._before_reset = _Place(
            index.row(),
            index.column(),
            self.verticalScrollBar().value(),
            self.horizontalScrollBar().value(),
        )

    def _fitting_width(self, position: int) -> int:
        column = self.cells.columns[position]
        rows = self.cells.view.rows_at(np.arange(min(self.cells.rowCount(), _MEASURED_ROWS)))
        texts = (text[:_MEASURED_CHARACTERS] for text in column.samples(rows))
        for_text = max(map(self.fontMetrics().horizontalAdvance, texts), default=0)
        width = max(for_text + px(column.beside_text), self.header.width_for(position), px(_LEAST_WIDTH))
        widest = column.widest if self.cells.columnCount() > _FEW_COLUMNS else _WIDEST_OF_FEW
        return min(width, px(widest))

    def _restore(self) -> None:
        for position, column in enumerate(self.cells.columns):
            if column.name not in self._widths and position < _MEASURED_COLUMNS:
                self._widths[column.name] = self._fitting_width(position)
            self.setColumnWidth(position, self._widths.get(column.name, px(_UNMEASURED_WIDTH)))
        self._numbers.fit(self.cells.largest_row_number())
        self.updateGeometries()
        line, position, down, across = self._before_reset
        self.go_to(line, position)
        self.verticalScrollBar().setValue(down)
        self.horizontalScrollBar().setValue(across)
