"""Shows a `FigureModel`. The row headings stay in place however many classes scroll past."""

from PySide6.QtCore import QEvent, QModelIndex, QRect, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QColor, QFontMetrics, QKeyEvent, QMouseEvent, QPainter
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
from nbdesk.gui.widgets.figures.figure import FigureModel
from nbdesk.gui.widgets.keyboard import ENTER
from nbdesk.gui.widgets.painting import RIGHT, draw_bar, draw_header_cell, draw_lean, draw_swatch, draw_text
from nbdesk.gui.widgets.theme import px

_MEASURED_ROWS = 60
_MEASURED_CLASSES = 3


class FigureView(QTableView):
    traced = Signal(int, int)
    """The row and the class of a figure whose rows are wanted."""

    def __init__(self, figures: FigureModel, name: str, least_bar: int) -> None:
        super().__init__()
        self.figures = figures
        self._least_bar = least_bar
        self.group_width = self.value_width = self.text_width = self.decimal_width = self._heading_width = 0
        self.shows_decimals = True
        self.setAccessibleName(name)
        self.setHorizontalHeader(_Headings(Qt.Orientation.Horizontal, self))
        self.setVerticalHeader(_Headings(Qt.Orientation.Vertical, self))
        self.setModel(figures)
        self.setItemDelegate(_Delegate(self))
        self.setShowGrid(False)
        self.setTabKeyNavigation(False)
        self.setMouseTracking(True)
        self.setHorizontalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        self.setVerticalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        self.verticalHeader().setMinimumSectionSize(1)
        self.verticalHeader().setDefaultSectionSize(px(24))
        self.verticalScrollBar().valueChanged.connect(self.verticalHeader().viewport().update)
        self.clicked.connect(self._trace)

    def measure(self) -> None:
        """Fits the columns to the model's first and last rows."""
        model = self.figures
        metrics = self.fontMetrics()
        bold = QFontMetrics(theme.font(bold=True))
        rows = sorted(
            {*range(min(model.length, _MEASURED_ROWS)), *range(max(model.length - 4, 0), model.length)}
        )
        headings = {row: model.heading(row) for row in rows}
        figures = [
            (bold if headings[row].is_strong else metrics, model.figure(row, class_index))
            for row in rows
            for class_index, _name in model.classes[:_MEASURED_CLASSES]
        ]
        paired = [heading for heading in headings.values() if heading.text]
        self.group_width = min(
            max((bold.horizontalAdvance(h.group + h.tag) for h in paired), default=0), px(200)
        ) + px(12)
        self.value_width = min(max((metrics.horizontalAdvance(h.text) for h in paired), default=0), px(190))
        alone = max(
            (bold.horizontalAdvance(h.group + h.tag) for h in headings.values() if not h.text), default=0
        )
        self._heading_width = max(self.group_width + self.value_width, min(alone, px(240))) + px(20)
        self.text_width = max((m.horizontalAdvance(f.text) for m, f in figures), default=0) + px(10)
        self.decimal_width = max((m.horizontalAdvance(f.decimal) for m, f in figures), default=0) + px(8)
        self._fit()

    def _fit(self) -> None:
        # Headings give way, up to a point, so that two classes can be seen side by side.
        spare = self.width() - 2 * (self.text_width + px(8)) - px(16)
        heading_width = min(
            self._heading_width, self.width() * 45 // 100, max(spare, self.width() * 30 // 100)
        )
        self.verticalHeader().setFixedWidth(heading_width)
        bold = QFontMetrics(theme.font(bold=True))
        names = max((bold.horizontalAdvance(name) for _place, name in self.figures.classes[:50]), default=0)
        room = (self.width() - heading_width - px(15)) // max(min(len(self.figures.classes), 3), 1)
        least = self.text_width + self.decimal_width + px(self._least_bar + 8)
        # Where bars are optional, so are decimals: seeing the classes side by side matters more.
        self.shows_decimals = bool(self._least_bar) or least <= room
        least = max(least if self.shows_decimals else self.text_width + px(8), min(names + px(32), px(170)))
        share = (self.width() - heading_width - px(15)) // max(len(self.figures.classes), 1)
        self.horizontalHeader().setDefaultSectionSize(max(least, min(share, px(380))))
        self.updateGeometries()
        self.viewport().update()

    def event(self, event: QEvent) -> bool:
        handled = super().event(event)
        if event.type() == QEvent.Type.Resize:
            self._fit()
        return handled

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
        if (
            index.isValid()
            and self.figures.figure_at(index).has_rows
            and not QApplication.keyboardModifiers()
        ):
            self.traced.emit(index.row(), self.figures.classes[index.column()][0])

    def copy(self, everything: bool = False) -> None:
        """The selection or, if that is at most one cell, the whole table."""
        ranges = list(self.selectionModel().selection())  # type: ignore[call-overload]
        rows = sorted({row for part in ranges for row in range(part.top(), part.bottom() + 1)})
        columns = sorted({column for part in ranges for column in range(part.left(), part.right() + 1)})
        if everything or len(rows) * len(columns) <= 1:
            rows = list(range(self.figures.length))
            columns = list(range(len(self.figures.classes)))
        copy_rows(self.figures.as_rows(rows, columns))


class _Headings(QHeaderView):
    def __init__(self, orientation: Qt.Orientation, view: FigureView) -> None:
        super().__init__(orientation, view)
        self._view = view
        self.setSectionResizeMode(QHeaderView.ResizeMode.Fixed)

    def sizeHint(self) -> QSize:
        return QSize(px(60), px(26))

    def paintSection(self, painter: QPainter, rect: QRect, section: int) -> None:
        view = self._view
        colours = theme.colours()
        inner = rect.adjusted(px(8), 0, -px(4), 0)
        if self.orientation() == Qt.Orientation.Horizontal:
            class_index, name = view.figures.classes[section]
            draw_header_cell(painter, rect)
            draw_text(
                painter,
                draw_swatch(painter, inner, class_index),
                name,
                colours.text,
                font=theme.font(bold=True),
            )
            return
        heading = view.figures.heading(section)
        painter.fillRect(rect, QColor(colours.raised))
        _rule(painter, rect, heading.starts_group and section > 0)
        inner.setHeight(min(inner.height(), px(24)))
        split = (
            min(view.group_width, max(inner.width() * 55 // 100, inner.width() - view.value_width))
            if heading.text
            else inner.width()
        )
        is_repeat = section and rect.top() > 0 and view.figures.heading(section - 1).group == heading.group
        if not is_repeat:
            gap = px(4) if heading.text else 0
            group = QRect(inner.x(), inner.y(), split - gap, inner.height())
            if heading.tag:
                draw_text(
                    painter, group.adjusted(0, 0, -px(4), 0), heading.tag, colours.accent, RIGHT, theme.font()
                )
                group.setRight(group.right() - painter.fontMetrics().horizontalAdvance(heading.tag) - px(4))
            draw_text(painter, group, heading.group, colours.text, font=theme.font(bold=True))
        draw_text(painter, inner.adjusted(split, 0, 0, 0), heading.text, colours.text, font=theme.font())


class _Delegate(QStyledItemDelegate):
    def __init__(self, view: FigureView) -> None:
        super().__init__(view)
        self._view = view

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        view = self._view
        colours = theme.colours()
        rect = option.rect
        figure = view.figures.figure_at(index)
        heading = view.figures.heading(index.row())
        if option.state & QStyle.StateFlag.State_Selected:
            painter.fillRect(rect, QColor(colours.selection))
        _rule(painter, rect, heading.starts_group and index.row() > 0)
        inner = rect.adjusted(px(8), 0, -px(8), 0)
        colour = colours.error if figure.is_zero else colours.text
        if not view.isEnabled():
            colour = colours.muted
        font = theme.font(bold=heading.is_strong)
        if figure.is_summed:
            width = max(view.text_width - px(10), QFontMetrics(font).horizontalAdvance(figure.text)) + 2
            draw_text(
                painter, QRect(inner.x(), inner.y(), width, inner.height()), figure.text, colour, RIGHT, font
            )
        else:
            draw_text(painter, inner, figure.text, colour, font=font)
        if not view.shows_decimals:
            return
        inner.setLeft(
            inner.left() + max(view.text_width, painter.fontMetrics().horizontalAdvance(figure.text) + px(6))
        )
        draw_text(painter, inner.adjusted(0, 0, px(6), 0), figure.decimal, colours.muted, font=theme.font())
        inner.setLeft(
            inner.left()
            + max(view.decimal_width, painter.fontMetrics().horizontalAdvance(figure.decimal) + px(4))
        )
        if inner.width() < px(20):
            return
        bar = QRectF(inner.x(), inner.center().y() - px(3), inner.width(), px(8))
        class_index = view.figures.classes[index.column()][0]
        if figure.share is not None:
            draw_bar(painter, bar, figure.share, theme.class_colour(class_index))
        elif figure.lean is not None:
            # Of two classes, what speaks against one speaks for the other.
            if figure.lean < 0 and len(view.figures.classes) == 2:
                class_index = 1 - class_index
            draw_lean(painter, bar, figure.lean, theme.class_colour(class_index))


def _rule(painter: QPainter, rect: QRect, is_wanted: bool) -> None:
    if is_wanted:
        painter.setPen(QColor(theme.colours().border))
        painter.drawLine(rect.topLeft(), rect.topRight())
