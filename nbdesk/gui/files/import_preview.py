"""A file's first and last rows as they are, for the import options."""

import numpy as np
from PySide6.QtGui import QColor, QFont
from PySide6.QtWidgets import (
    QTableWidget,
    QTableWidgetItem,
)

from nbdesk.gui.widgets import theme
from nbdesk.gui.widgets.theme import px
from nbdesk.language import _
from nbdesk.sheets import Imported


class Preview(QTableWidget):
    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName(_("Preview"))
        self.setEditTriggers(QTableWidget.EditTrigger.NoEditTriggers)
        self.setTabKeyNavigation(False)
        self.horizontalHeader().hide()
        self.horizontalHeader().setMaximumSectionSize(px(200))
        self.verticalHeader().setDefaultSectionSize(px(23))
        self.setWordWrap(False)

    def show_rows(self, imported: Imported) -> None:
        """The file as it is: the header in bold, and what is skipped struck out."""
        rows = list(imported.preview)
        colours = theme.colours()
        struck = QFont(theme.font())
        struck.setStrikeOut(True)
        self.clear()
        self.setRowCount(len(rows))
        self.setColumnCount(max(map(len, imported.preview.values())))
        self.setVerticalHeaderLabels([str(row + 1) for row in rows])
        for line, (row, is_kept) in enumerate(zip(rows, np.isin(rows, imported.source_rows), strict=True)):
            for position, text in enumerate(imported.preview[row]):
                item = QTableWidgetItem(" ".join(text[:100].split()))
                if row + 1 == imported.found.header_row:
                    item.setFont(theme.font(bold=True))
                    item.setBackground(QColor(colours.selection))
                elif not is_kept:
                    item.setFont(struck)
                    item.setForeground(QColor(colours.muted))
                self.setItem(line, position, item)
        self.resizeColumnsToContents()
