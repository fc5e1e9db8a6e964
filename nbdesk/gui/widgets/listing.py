"""A read-only list of rows, made on demand."""

from collections.abc import Callable
from typing import Any

import numpy as np
from PySide6.QtCore import QAbstractTableModel, QObject, Qt, Signal
from PySide6.QtGui import QColor, QFontMetrics, QKeyEvent, QPainter
from PySide6.QtWidgets import QStyle, QStyledItemDelegate, QStyleOptionViewItem, QTableView

from nbdesk.gui.clipboard import copy_rows
from nbdesk.gui.widgets import theme
from nbdesk.gui.widgets.basics import ROOT, Index, tooltip
from nbdesk.gui.widgets.headings import ColumnNames, RowNumbers
from nbdesk.gui.widgets.keyboard import ENTER
from nbdesk.gui.widgets.painting import draw_swatch, draw_text
from nbdesk.gui.widgets.theme import px
from nbdesk.table import Rows

ListedCell = tuple[str, int | None]
"""A text, and the class whose colour stands before it."""
_MEASURED_ROWS = 40
_MEASURED_COLUMNS = 40
_MEASURED_CHARACTERS = 60
_WIDEST_COLUMN = 260


class _Model(QAbstractTableModel):
    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.titles: list[str] = []
        self.rows: Rows = np.zeros(0, np.intp)
        self.numbers = self.rows
        self.cell: Callable[[int, int], ListedCell] = lambda _row, _position: ("", None)

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.rows)

    def columnCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.titles)

    def cell_at(self, line: int, position: int) -> ListedCell:
        return self.cell(int(self.rows[line]), position)

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        if not index.isValid() or role not in (Qt.ItemDataRole.DisplayRole, Qt.ItemDataRole.ToolTipRole):
            return None
        text = self.cell_at(index.row(), index.column())[0]
        if role == Qt.ItemDataRole.DisplayRole:
            return text
        return tooltip(text) or None

    def headerData(
        self, section: int, orientation: Qt.Orientation, role: int = Qt.ItemDataRole.DisplayRole
    ) -> Any:
        shown = self.titles if orientation == Qt.Orientation.Horizontal else self.numbers
        if role != Qt.ItemDataRole.DisplayRole or not 0 <= section < len(shown):
            return None
        return str(shown[section])


class _Delegate(QStyledItemDelegate):
    def __init__(self, model: _Model, link: int | None) -> None:
        super().__init__(model)
        self._model = model
        self._link = link

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        text, class_index = self._model.cell_at(index.row(), index.column())
        colours = theme.colours()
        if option.state & QStyle.StateFlag.State_Selected:
            painter.fillRect(option.rect, QColor(colours.selection))
        inner = option.rect.adjusted(px(6), 0, -px(6), 0)
        if class_index is not None:
            inner = draw_swatch(painter, inner, class_index)
        if index.column() == self._link:
            colour = colours.accent
        elif option.state & QStyle.StateFlag.State_Enabled:
            colour = colours.text
        else:
            colour = colours.faint
        draw_text(painter, inner, text, colour, font=option.font)


class Listing(QTableView):
    followed = Signal(int)
    """The row whose cell in the `link` column has been clicked, or on which Enter has been pressed."""

    def __init__(self, name: str, object_name: str, link: int | None = None) -> None:
        super().__init__()
        self._model = _Model(self)
        self._link = link
        self._numbers = RowNumbers(self)
        self.setAccessibleName(name)
        self.setObjectName(object_name)
        self.setVerticalHeader(self._numbers)
        self.setHorizontalHeader(ColumnNames(self))
        self.setModel(self._model)
        self.setItemDelegate(_Delegate(self._model, link))
        self.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        self.setHorizontalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        self.setTabKeyNavigation(False)
        self.clicked.connect(self._follow_link)

    def fill(
        self,
        titles: list[str],
        rows: Rows,
        cell: Callable[[int, int], ListedCell],
        numbers: Rows | None = None,
    ) -> None:
        """Shows `rows` in that order, numbered from 1 by their own place unless `numbers` are given."""
        model = self._model
        scrolled = self.verticalScrollBar().value()
        is_new = titles != model.titles
        model.beginResetModel()
        model.titles = titles
        model.rows = rows
        model.cell = cell
        model.numbers = rows + 1 if numbers is None else numbers
        model.endResetModel()
        self._numbers.fit(int(model.numbers.max(initial=0)))
        for position in range(min(len(titles), _MEASURED_COLUMNS)):
            # While the titles stay, no column gets narrower.
            least = 0 if is_new else self.columnWidth(position)
            self.setColumnWidth(position, max(self._fitting_width(position), least))
        self.updateGeometries()
        self.verticalScrollBar().setValue(scrolled)

    def _fitting_width(self, position: int) -> int:
        model = self._model
        widths = [QFontMetrics(theme.font(bold=True)).horizontalAdvance(model.titles[position]) + px(16)]
        for line in range(min(len(model.rows), _MEASURED_ROWS)):
            text, _class_index = model.cell_at(line, position)
            widths.append(self.fontMetrics().horizontalAdvance(text[:_MEASURED_CHARACTERS]) + px(28))
        return min(max(widths), px(_WIDEST_COLUMN))

    def selected_rows(self) -> Rows:
        chosen = np.zeros(len(self._model.rows), bool)
        for part in self.selectionModel().selection():  # type: ignore[attr-defined]
            chosen[part.top() : part.bottom() + 1] = True
        return self._model.rows[chosen]

    def _follow_link(self, index: Index) -> None:
        if index.isValid() and index.column() == self._link:
            self._follow(index)

    def _follow(self, index: Index) -> None:
        self.followed.emit(int(self._model.rows[index.row()]))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER and self.currentIndex().isValid():
            self._follow(self.currentIndex())
        else:
            super().keyPressEvent(event)

    def keyboardSearch(self, _search: str) -> None:
        """Does nothing, because Qt's search by typing would visit every row."""

    def copy(self) -> None:
        model = self._model
        rows = self.selected_rows().tolist()
        lines = ([model.cell(row, position)[0] for position in range(len(model.titles))] for row in rows)
        copy_rows([model.titles, *lines])
