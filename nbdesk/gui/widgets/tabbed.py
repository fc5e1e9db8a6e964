"""Several panes in one place. Their tabs stand where the title would, and only once there are two."""

from functools import partial

from PySide6.QtCore import QSize
from PySide6.QtWidgets import QStackedWidget

from nbdesk.gui.widgets.basics import tab_bar
from nbdesk.gui.widgets.pane import Pane


class TabbedPanes(QStackedWidget):
    def __init__(self, *panes: Pane) -> None:
        super().__init__()
        self._panes = panes
        self._home = panes[0]
        self._offered: set[Pane] = set()
        self.tabs = tab_bar(panes[0].accessibleName(), [pane.accessibleName() for pane in panes])
        self.tabs.currentChanged.connect(self._turn)
        for position, pane in enumerate(panes):
            self.addWidget(pane)
            pane.offered.connect(partial(self._offer, pane))
            pane.wanted.connect(lambda position=position: self.tabs.setCurrentIndex(position))
        self._show_tabs()

    def minimumSizeHint(self) -> QSize:
        """A pane that is out of sight does not keep the window wide."""
        return self._panes[self.tabs.currentIndex()].minimumSizeHint()

    def start_with(self, home: Pane) -> None:
        """That pane always has a tab. Any other has one while it has something to offer."""
        self._home = home
        self._show_tabs()
        self.tabs.setCurrentIndex(self._panes.index(home))

    def _offer(self, pane: Pane, is_offered: bool) -> None:
        if is_offered != (pane in self._offered):
            self._offered ^= {pane}
            self._show_tabs()

    def _show_tabs(self) -> None:
        shown = self._offered | {self._home}
        self.tabs.setTabVisible(self._panes.index(self._home), True)
        if self._panes[self.tabs.currentIndex()] not in shown:
            self.tabs.setCurrentIndex(self._panes.index(self._home))
        for position, pane in enumerate(self._panes):
            self.tabs.setTabVisible(position, pane in shown)
        self._turn()

    def _turn(self) -> None:
        pane = self._panes[self.tabs.currentIndex()]
        had_focus = self.tabs.hasFocus()
        has_others = bool(self._offered - {self._home})
        self.setCurrentWidget(pane)
        pane.title.addWidget(self.tabs)
        pane.name.setVisible(not has_others)
        self.tabs.setVisible(has_others)
        if had_focus:
            self.tabs.setFocus()
