"""Several panes in one place. Their tabs stand where the title would, and only once there are two."""

from PySide6.QtCore import QSize
from PySide6.QtWidgets import QStackedWidget

from nbdesk.gui.widgets.basics import Pane, tab_bar


class TabbedPanes(QStackedWidget):
    def __init__(self, *panes: Pane) -> None:
        super().__init__()
        self._panes = panes
        self.tabs = tab_bar(panes[0].accessibleName(), [pane.accessibleName() for pane in panes])
        self.tabs.currentChanged.connect(self._turn)
        for place, pane in enumerate(panes):
            self.addWidget(pane)
            self.tabs.setTabVisible(place, place == 0)
            pane.offered.connect(lambda is_offered, place=place: self._offer(place, is_offered))
            pane.wanted.connect(lambda place=place: self.tabs.setCurrentIndex(place))
        self._turn()

    def minimumSizeHint(self) -> QSize:
        """A pane that is out of sight does not keep the window wide."""
        return self._panes[self.tabs.currentIndex()].minimumSizeHint()

    def _offer(self, place: int, is_offered: bool) -> None:
        if is_offered != self.tabs.isTabVisible(place):
            if self.tabs.currentIndex() == place:
                self.tabs.setCurrentIndex(0)
            self.tabs.setTabVisible(place, is_offered)
            self._turn()

    def _turn(self) -> None:
        pane, had_focus = self._panes[self.tabs.currentIndex()], self.tabs.hasFocus()
        has_others = any(self.tabs.isTabVisible(place) for place in range(1, len(self._panes)))
        self.setCurrentWidget(pane)
        pane.title.addWidget(self.tabs)
        pane.name.setVisible(not has_others)
        self.tabs.setVisible(has_others)
        if had_focus:
            self.tabs.setFocus()
