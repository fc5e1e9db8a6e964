"""The column headings: a name, and below it the kind, which opens the column's menu."""

from PySide6.QtCore import QPoint, QRect, QSize, Qt, Signal
from PySide6.QtGui import QContextMenuEvent, QMouseEvent, QPainter
from PySide6.QtWidgets import QHeaderView, QWidget

from nbdesk.gui.panes.data.cells_model import CellsModel
from nbdesk.gui.widgets import theme
from nbdesk.gui.widgets.painting import IN_THE_MIDDLE, draw_header_cell, draw_text
from nbdesk.gui.widgets.theme import px
from nbdesk.language import _
from nbdesk.model.kinds import KINDS, Kind

_GRIP = 6


class ColumnHeader(QHeaderView):
    menu_wanted = Signal(int, QPoint)

    def __init__(self, cells: CellsModel, parent: QWidget) -> None:
        super().__init__(Qt.Orientation.Horizontal, parent)
        self._cells = cells
        self.setSectionsClickable(True)
        self.setMinimumSectionSize(px(40))

    def sizeHint(self) -> QSize:
        return QSize(px(80), px(42))

    def paintSection(self, painter: QPainter, rect: QRect, section: int) -> None:
        colours = theme.colours()
        view = self._cells.view
        name = self._cells.name(section)
        kind = self._cells.kind(section)
        is_class = kind is Kind.CLASS
        draw_header_cell(painter, rect, colours.selection if is_class else None)
        top = QRect(rect.x() + px(6), rect.y() + px(3), rect.width() - px(9), px(19))
        is_tuned_out = self._cells.state.settings.is_tuned_out(self._cells.column_id(section))
        colour = colours.muted if kind is Kind.IGNORE or is_tuned_out else colours.text
        title = f"★ {name}" if is_class else name
        draw_text(painter, top, title, colour, font=theme.font(bold=True), cut=IN_THE_MIDDLE)
        bottom = top.translated(0, px(17))
        text = _("unused") if is_tuned_out else _(KINDS[kind].name)
        if view.sorted_by and view.sorted_by[0] == name:
            text += " ↓" if view.sorted_by[1] else " ↑"
        draw_text(painter, bottom, text, colours.accent if is_class else colours.muted, font=theme.font(0.88))
        is_filtered = any(column == name for column, _text, _rows in view.filters)
        left = bottom.x() + painter.fontMetrics().horizontalAdvance(text) + px(2)
        sign = theme.icon("filter", colours.accent) if is_filtered else theme.icon("down")
        sign.paint(painter, QRect(left, bottom.y() + px(4), px(12), px(12)))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        point = event.position().toPoint()
        section = self.logicalIndexAt(point)
        left = self.sectionViewportPosition(section)
        is_on_kind = (
            point.y() > self.height() / 2 and _GRIP < point.x() - left < self.sectionSize(section) - _GRIP
        )
        if (
            section >= 0
            and is_on_kind
            and event.button() == Qt.MouseButton.LeftButton
            and not event.modifiers()
        ):
            self.menu_wanted.emit(section, self.viewport().mapToGlobal(QPoint(max(left, 0), self.height())))
        else:
            super().mousePressEvent(event)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        if (section := self.logicalIndexAt(event.pos())) >= 0:
            self.menu_wanted.emit(section, event.globalPos())
