"""Headings for a table that may have a million rows."""

from PySide6.QtCore import QRect, QSize, Qt
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QHeaderView, QWidget

from nbdesk.gui.widgets import theme
from nbdesk.gui.widgets.painting import IN_THE_MIDDLE, RIGHT, draw_header_cell, draw_text
from nbdesk.gui.widgets.theme import px


class RowNumbers(QHeaderView):
    """Paints itself: Qt's own painting asks of every cell in the row whether it is selected."""

    def __init__(self, parent: QWidget) -> None:
        super().__init__(Qt.Orientation.Vertical, parent)
        self.setSectionsClickable(True)
        self.setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        self.setMinimumSectionSize(1)
        self.setDefaultSectionSize(px(23))

    def fit(self, largest: int) -> None:
        self.setFixedWidth(self.fontMetrics().horizontalAdvance("0" * max(len(str(largest)), 2)) + px(16))

    def sizeHint(self) -> QSize:
        return QSize(self.minimumWidth(), px(23))

    def paintSection(self, painter: QPainter, rect: QRect, section: int) -> None:
        draw_header_cell(painter, rect)
        text = str(self.model().headerData(section, Qt.Orientation.Vertical))
        draw_text(
            painter, rect.adjusted(0, 0, -px(7), 0), text, theme.colours().muted, RIGHT, theme.font(0.9)
        )


class ColumnNames(QHeaderView):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(Qt.Orientation.Horizontal, parent)

    def sizeHint(self) -> QSize:
        return QSize(px(60), px(26))

    def paintSection(self, painter: QPainter, rect: QRect, section: int) -> None:
        draw_header_cell(painter, rect)
        text = str(self.model().headerData(section, Qt.Orientation.Horizontal))
        draw_text(
            painter,
            rect.adjusted(px(6), 0, -px(4), 0),
            text,
            theme.colours().text,
            font=theme.font(bold=True),
            cut=IN_THE_MIDDLE,
        )
