"""Several panes in one place. Their tabs stand where the title would, and only once there are two."""

from PySide6.QtCore import QSize
from PySide6.QtWidgets import QStackedWidget

from nbdesk.gui.widgets.basics import tab_bar
from nbdesk.gui.widgets.pane import Pane


class TabbedPanes(QStackedWidget):
    def __init__(self, *panes: Pane) -> None:
        super().__init__()
        self._panes = panes
        self.tabs = tab_bar(panes[0].accessibleName(), [pane.accessibleName() for pane in panes])
        self.tabs.currentChanged.connect(self._turn)
        for position, pane in enumerate(panes):
            self.addWidget(pane)
            self.tabs.setTabVisible(position, position == 0)
            pane.offered.connect(lambda is_offered, position=position: self._offer(position, is_offered))
            pane.wanted.connect(lambda position=position: self.tabs.setCurrentIndex(position))
        self._turn()

    def minimumSizeHint(self) -> QSize:
        """A pane that is out of sight does not keep the window wide."""
        return self._panes[self.tabs.currentIndex()].minimumSizeHint()

    def show_first(self) -> None:
        self.tabs.setCurrentIndex(0)

    def _offer(self, position: int, is_offered: bool) -> None:
        if is_offered != self.tabs.isTabVisible(position):
            if self.tabs.currentIndex() == position:
                self.tabs.setCurrentIndex(0)
            self.tabs.setTabVisible(position, is_offered)
            self._turn()

    def _turn(self) -> None:
        pane = self._panes[self.tabs.currentIndex()]
        had_focus = self.tabs.hasFocus()
        has_others = any(self.tabs.isTabVisible(position) for position in range(1, len(self._panes)))
        self.setCurrentWidget(pane)
        pane.title.addWidget(self.tabs)
        pane.name.setVisible(not has_others)
        self.tabs.setVisible(has_others)
        if had_focus:
            self.tabs.setFocus()
