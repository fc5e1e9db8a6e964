"""A list of the classes, likeliest first, with a line to search it by."""

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtWidgets import QApplication, QHeaderView, QLineEdit, QTreeWidget, QTreeWidgetItem

from nbdesk.gui.widgets import theme
from nbdesk.gui.widgets.basics import tooltip
from nbdesk.gui.widgets.keyboard import UP_AND_DOWN, is_press_of
from nbdesk.gui.widgets.painting import RIGHT, swatch
from nbdesk.gui.widgets.theme import px
from nbdesk.gui.widgets.wrapping import text_width
from nbdesk.language import _
from nbdesk.model.working import Working
from nbdesk.table.cells import name_key
from nbdesk.wording.working import posterior_text

_BESIDE_NAME = 150
_WIDEST = 640


class ClassList(QTreeWidget):
    """The arrow keys work it from the search line, which keeps the focus."""

    def __init__(self, search: QLineEdit) -> None:
        super().__init__()
        self.setAccessibleName(_("Classes"))
        self.setColumnCount(2)
        self.setHeaderHidden(True)
        self.setRootIsDecorated(False)
        self.setUniformRowHeights(True)
        self.setTextElideMode(Qt.TextElideMode.ElideMiddle)
        self.header().setStretchLastSection(False)
        self.header().setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        self.setColumnWidth(1, px(76))
        # The rows' height is taken from the first, and must be the style sheet's.
        self.ensurePolished()
        self.entries: dict[str, QTreeWidgetItem] = {}
        search.textChanged.connect(self._narrow)
        search.installEventFilter(self)

    def add_ranked(self, working: Working) -> None:
        index_of = {name: class_index for class_index, name in enumerate(working.classes)}
        for name in working.ranked():
            entry = self.add(name)
            entry.setIcon(0, swatch(index_of[name]))
            entry.setText(1, posterior_text(working, name))
            entry.setTextAlignment(1, RIGHT)
        longest = max(working.classes, key=len)
        self.setMinimumWidth(min(text_width(longest, theme.font()) + px(_BESIDE_NAME), px(_WIDEST)))

    def add(self, name: str) -> QTreeWidgetItem:
        entry = self.entries[name] = QTreeWidgetItem(self, [name])
        entry.setToolTip(0, tooltip(name))
        return entry

    def matching(self) -> list[str]:
        return [name for name, entry in self.entries.items() if not entry.isHidden()]

    def _narrow(self, text: str) -> None:
        sought = name_key(text)
        for name, entry in self.entries.items():
            entry.setHidden(sought not in name_key(name))
        if matching := self.matching():
            self.setCurrentItem(self.entries[matching[0]])

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(watched, QLineEdit) and is_press_of(event, UP_AND_DOWN):
            QApplication.sendEvent(self, event)
            return True
        return super().eventFilter(watched, event)
