"""Shows a `FigureModel`. The row headings stay in place however many classes scroll past."""

from dataclasses import replace

from PySide6.QtCore import QEvent, QModelIndex, QRect, QSize, Qt, Signal
from PySide6.QtGui import QColor, QKeyEvent, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import (
    QApplication,
    QHeaderView,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTableView,
)

from nbdesk.gui.clipboard import copy_rows
from nbdesk.gui.widgets import theme
from nbdesk.gui.widgets.basics import Index
from nbdesk.gui.widgets.figures.cells import MARGIN, SMALL, Widths, draw_figure, draw_tile
from nbdesk.gui.widgets.figures.figure import FigureModel
from nbdesk.gui.widgets.figures.headings import RowHeadings
from nbdesk.gui.widgets.keyboard import ENTER
from nbdesk.gui.widgets.painting import CENTRE, draw_header_cell, draw_swatch, draw_text
from nbdesk.gui.widgets.theme import px
from nbdesk.gui.widgets.wrapping import LONGEST_CLASS, draw_wrapped, widest_word, wrapped_height
from nbdesk.language.phrases import shortened

_MEASURED_ROWS = 80
_MEASURED_LAST_ROWS = 4
_MEASURED_CLASSES = 4
_MEASURED_NAMES = 50
_ROWS_AHEAD = 5
"""Rows get their heights as they come near: there may be hundreds of thousands."""
_SCROLL_BAR = 15
_LEAST_COLUMN = 70
_WIDEST_COLUMN = 380
_BESIDE_NAME = 26
"""The margins and the swatch of a class's heading."""

# The percentage of the table's width that its row headings may take.
_BESIDE_SCROLLING = 30
_BESIDE_ONE_COLUMN = 66
_BESIDE_SEVERAL_COLUMNS = 44


class FigureView(QTableView):
    traced = Signal(int, int)
    """The row and the class of a figure whose rows are wanted."""

    def __init__(self, figures: FigureModel, name: str, keeps_decimals: bool = True) -> None:
        """Without `keeps_decimals` they are left out where the classes would not fit side by side."""
        super().__init__()
        self.figures = figures
        figures.setParent(self)
        self.headings = RowHeadings(figures)
        self._keeps_decimals = keeps_decimals
        self._is_measured = False
        self._measured = Widths(0, 0)
        self.widths = self._measured
        self.setAccessibleName(name)
        self.setHorizontalHeader(_Header(Qt.Orientation.Horizontal, self))
        self.setVerticalHeader(_Header(Qt.Orientation.Vertical, self))
        self.setModel(figures)
        self.setItemDelegate(_Delegate(self))
        self.setShowGrid(False)
        self.setTabKeyNavigation(False)
        self.setMouseTracking(True)
        self.setHorizontalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        self.setVerticalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        self.verticalScrollBar().valueChanged.connect(self._scrolled)
        self.clicked.connect(self._trace)

    def measure(self) -> None:
        """Fits the columns to the model's first and last rows. Out of sight, that is put off."""
        self._is_measured = self.isVisible()
        if not self._is_measured:
            return
        model = self.figures
        every_row = range(model.length)
        rows = sorted({*every_row[:_MEASURED_ROWS], *every_row[-_MEASURED_LAST_ROWS:]})
        self.headings.measure(rows)
        classes = model.classes[:_MEASURED_CLASSES]
        self._measured = Widths.of(
            [
                (model.figure(row, class_index), model.heading(row).is_strong)
                for row in rows
                for class_index, _name in classes
            ]
        )
        self.fit()

    def fit(self) -> None:
        """Shares out the width. The headings give way, up to a point, so that the classes fit."""
        if not (self._is_measured and self.isVisible()):
            self.measure()
            return
        figures = self.figures
        width = max(self.width() - px(_SCROLL_BAR), 0)
        bare = replace(self._measured, decimal=0)
        least = self._least_column_width(bare)
        count = self._show_columns(fitting=(width - self.headings.least_width) // least)
        heading_width = self._heading_width(width, count, least)
        share = (width - heading_width) // count
        self.widths = self._measured if self._keeps_decimals or self._measured.whole <= share else bare
        column_width = max(least, min(share, px(_WIDEST_COLUMN)))

        self.headings.fit(heading_width, min(width, heading_width + count * column_width))
        self.verticalHeader().setFixedWidth(heading_width)
        self.verticalHeader().setDefaultSectionSize(px(figures.row_height))
        # One by one, because a column that was hidden comes back with its old width.
        for column in range(len(figures.classes)):
            self.setColumnWidth(column, column_width)
        self.horizontalHeader().setFixedHeight(self._height_of_names(column_width))
        self._scrolled()
        self.updateGeometries()
        self.viewport().update()

    def _least_column_width(self, without_decimals: Widths) -> int:
        if self.figures.is_compact:
            return max(round(SMALL * without_decimals.text), px(self.figures.row_height))
        widths = self._measured if self._keeps_decimals else without_decimals
        names = (name for _class_index, name in self.figures.classes[:_MEASURED_NAMES])
        for_names = widest_word(names, theme.font(bold=True)) + px(_BESIDE_NAME)
        return max(widths.whole, for_names, px(_LEAST_COLUMN))

    def _heading_width(self, width: int, columns: int, least_column_width: int) -> int:
        wanted = width - columns * least_column_width
        if wanted < self.headings.least_width:
            # The classes must scroll anyway, so the headings need not be squeezed.
            wanted = max(width * _BESIDE_SCROLLING // 100, self.headings.least_width)
        # A lone column of figures can spare more than columns that are compared.
        percent = _BESIDE_ONE_COLUMN if columns == 1 else _BESIDE_SEVERAL_COLUMNS
        return min(self.headings.natural_width, wanted, width * percent // 100)

    def reread_headings(self) -> None:
        """For when their texts may have changed, but the columns are to stay as they are."""
        self.headings.forget()
        self._scrolled()

    def columns_wanted(self, _fitting: int) -> int:
        """How many of the classes to show, given how many fit without scrolling."""
        return len(self.figures.classes)

    def _show_columns(self, fitting: int) -> int:
        count = self.columns_wanted(fitting)
        if count < len(self.figures.classes) or self.horizontalHeader().sectionsHidden():
            for column in range(len(self.figures.classes)):
                self.setColumnHidden(column, column >= count)
        return max(count, 1)

    def _height_of_names(self, column_width: int) -> int:
        names = () if self.figures.is_compact else self.figures.classes[:_MEASURED_NAMES]
        heights = (
            wrapped_height(
                shortened(name, LONGEST_CLASS), theme.font(bold=True), column_width - px(_BESIDE_NAME)
            )
            for _class_index, name in names
        )
        return max(max(heights, default=0) + px(6), px(26))

    def least_height(self, _row: int) -> int:
        return 0

    def _fit_rows(self) -> None:
        """Those in sight, and the last, so that the scroll bar's end is the table's."""
        length = self.figures.length
        first = max(self.rowAt(0), 0)
        end = min(first + self.height() // px(self.figures.row_height) + _ROWS_AHEAD, length)
        for row in (*range(first, end), *range(max(length - _ROWS_AHEAD, end), length)):
            height = max(self.headings.plan(row).height, self.least_height(row))
            if height != self.rowHeight(row):
                self.setRowHeight(row, height)

    def _scrolled(self) -> None:
        if self._is_measured:
            self._fit_rows()
        self.verticalHeader().viewport().update()

    def scrollContentsBy(self, dx: int, dy: int) -> None:
        super().scrollContentsBy(dx, dy)
        if dx:
            # What is drawn across the classes stays where it is.
            self.viewport().update()

    def event(self, event: QEvent) -> bool:
        handled = super().event(event)
        if event.type() in (QEvent.Type.Resize, QEvent.Type.Show):
            self.fit()
        return handled

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        with QPainter(self.viewport()) as painter:
            for row in self.rows_in_sight():
                self.headings.paint_top(painter, self.row_rect(row), row, left=-self.headings.width)

    def rows_in_sight(self) -> range:
        last = self.rowAt(self.viewport().height() - 1)
        return range(max(self.rowAt(0), 0), self.figures.length if last < 0 else last + 1)

    def row_rect(self, row: int) -> QRect:
        width = min(self.viewport().width(), self.horizontalHeader().length())
        return QRect(0, self.rowViewportPosition(row), width, self.rowHeight(row))

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        index = self.indexAt(event.position().toPoint())
        is_link = index.isValid() and self.figures.figure_at(index).has_rows
        self.viewport().setCursor(
            Qt.CursorShape.PointingHandCursor if is_link else Qt.CursorShape.ArrowCursor
        )
        super().mouseMoveEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER:
            self._trace(self.currentIndex())
        else:
            super().keyPressEvent(event)

    def keyboardSearch(self, _search: str) -> None:
        """Figures are not found by typing, and trying would visit every row."""

    def _trace(self, index: QModelIndex) -> None:
        is_link = index.isValid() and self.figures.figure_at(index).has_rows
        # With Shift or Ctrl, a click only selects.
        if is_link and not QApplication.keyboardModifiers():
            self.traced.emit(index.row(), self.figures.classes[index.column()][0])

    def copy(self, everything: bool = False) -> None:
        """The selection or, if that is at most one cell, the whole table."""
        ranges = list(self.selectionModel().selection())  # type: ignore[call-overload]
        rows = sorted({row for part in ranges for row in range(part.top(), part.bottom() + 1)})
        columns = sorted({column for part in ranges for column in range(part.left(), part.right() + 1)})
        classes = [self.figures.classes[column] for column in columns]
        if everything or len(rows) * len(columns) <= 1:
            rows = list(range(self.figures.length))
            classes = self.figures.all_classes
        copy_rows(self.figures.as_rows(rows, classes))


class _Header(QHeaderView):
    def __init__(self, orientation: Qt.Orientation, view: FigureView) -> None:
        super().__init__(orientation, view)
        self._view = view
        self.setMinimumSectionSize(1)
        self.setSectionResizeMode(QHeaderView.ResizeMode.Fixed)

    def sizeHint(self) -> QSize:
        return QSize(px(60), px(26))

    def paintSection(self, painter: QPainter, rect: QRect, section: int) -> None:
        if self.orientation() == Qt.Orientation.Vertical:
            self._view.headings.paint(painter, rect, section)
            return
        colour = theme.colours().text
        class_index, name = self._view.figures.classes[section]
        draw_header_cell(painter, rect)
        if self._view.figures.is_compact:
            draw_text(painter, rect, str(section + 1), colour, CENTRE, theme.font(SMALL, bold=True))
            return
        box = draw_swatch(painter, rect.adjusted(px(MARGIN), 0, 0, 0), class_index)
        box.setWidth(rect.width() - px(_BESIDE_NAME))
        draw_wrapped(painter, box, shortened(name, LONGEST_CLASS), colour, theme.font(bold=True))


class _Delegate(QStyledItemDelegate):
    def __init__(self, view: FigureView) -> None:
        super().__init__(view)
        self._view = view

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        view = self._view
        figures = view.figures
        plan = view.headings.plan(index.row())
        rect = option.rect.adjusted(0, plan.caption_height, 0, 0)
        if option.state & QStyle.StateFlag.State_Selected:
            painter.fillRect(rect, QColor(theme.colours().selection))
        figure = figures.figure_at(index)
        if figures.is_compact:
            draw_tile(painter, rect, figure)
            return
        # Beside the first line of its heading.
        rect.setHeight(px(figures.row_height))
        class_index = figures.classes[index.column()][0]
        draw_figure(painter, rect, figure, view.widths, class_index, plan.heading.is_strong, view.isEnabled())
