"""The column headings: a name, perhaps a caption below it, and the sign that opens the column's menu."""

from PySide6.QtCore import QPoint, QRect, QSize, Qt, Signal
from PySide6.QtGui import QContextMenuEvent, QFontMetrics, QMouseEvent, QPainter
from PySide6.QtWidgets import QHeaderView, QWidget

from nbdesk.gui.grid.cells_model import CellsModel
from nbdesk.gui.grid.columns import GridColumn
from nbdesk.gui.widgets import theme
from nbdesk.gui.widgets.painting import IN_THE_MIDDLE, draw_header_cell, draw_text
from nbdesk.gui.widgets.theme import px

_GRIP = 6
"""So near to a heading's edge, a click resizes the column."""
_SIGNS = 24
"""The width of the signs for sorting and filtering."""


class ColumnHeader(QHeaderView):
    menu_wanted = Signal(int, QPoint)

    def __init__(self, cells: CellsModel, has_captions: bool, parent: QWidget) -> None:
        super().__init__(Qt.Orientation.Horizontal, parent)
        self._cells = cells
        self._has_captions = has_captions
        self.setSectionsClickable(True)
        self.setMinimumSectionSize(px(40))

    def sizeHint(self) -> QSize:
        return QSize(px(80), px(42 if self._has_captions else 26))

    def width_for(self, section: int) -> int:
        column = self._cells.columns[section]
        name = QFontMetrics(theme.font(bold=True)).horizontalAdvance(column.name)
        if not self._has_captions:
            return name + px(_SIGNS + 14)
        return max(name, self.fontMetrics().horizontalAdvance(column.heading().caption)) + px(30)

    def paintSection(self, painter: QPainter, rect: QRect, section: int) -> None:
        colours = theme.colours()
        column = self._cells.columns[section]
        heading = column.heading()
        draw_header_cell(painter, rect, colours.selection if heading.is_starred else None)
        top = QRect(rect.x() + px(6), rect.y() + px(3), rect.width() - px(9), px(19))
        if self._has_captions:
            for_signs = top.translated(0, px(17))
        else:
            for_signs = top.adjusted(top.width() - px(_SIGNS), 0, 0, 0)
            top.setRight(for_signs.left())
        colour = colours.muted if heading.is_faint else colours.text
        title = f"★ {column.name}" if heading.is_starred else column.name
        draw_text(painter, top, title, colour, font=theme.font(bold=True), cut=IN_THE_MIDDLE)
        self._draw_caption(painter, for_signs, column)

    def _draw_caption(self, painter: QPainter, rect: QRect, column: GridColumn) -> None:
        """With the signs for sorting, and for a filter or the menu."""
        colours = theme.colours()
        view = self._cells.view
        heading = column.heading()
        text = heading.caption
        if view.sorted_by and view.sorted_by.key == column.key:
            text = f"{text} {'↓' if view.sorted_by.descends else '↑'}".strip()
        colour = colours.accent if heading.is_starred else colours.muted
        draw_text(painter, rect, text, colour, font=theme.font(0.88))
        left = rect.right() - px(12)
        if self._has_captions:
            left = rect.x() + painter.fontMetrics().horizontalAdvance(text) + px(2)
        is_filtered = any(each.key == column.key for each in view.filters)
        sign = theme.icon("filter", colours.accent) if is_filtered else theme.icon("down")
        sign.paint(painter, QRect(left, rect.y() + px(4), px(12), px(12)))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        point = event.position().toPoint()
        section = self.logicalIndexAt(point)
        left = self.sectionViewportPosition(section)
        is_on_name = self._has_captions and point.y() <= self.height() / 2
        is_on_edge = not _GRIP < point.x() - left < self.sectionSize(section) - _GRIP
        is_on_caption = section >= 0 and not (is_on_name or is_on_edge)
        is_plain_click = event.button() == Qt.MouseButton.LeftButton and not event.modifiers()
        if is_on_caption and is_plain_click:
            self.menu_wanted.emit(section, self.viewport().mapToGlobal(QPoint(max(left, 0), self.height())))
        else:
            super().mousePressEvent(event)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        if (section := self.logicalIndexAt(event.pos())) >= 0:
            self.menu_wanted.emit(section, event.globalPos())
