"""What every pane has: a frame, a title, and a menu for what is seldom needed."""

from PySide6.QtCore import Signal
from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import QFrame, QMenu, QToolButton

from nbdesk.gui.widgets.basics import label, row, tool
from nbdesk.language import _


class Pane(QFrame):
    offered = Signal(bool)
    """Whether a pane that shares its place has anything to show."""
    wanted = Signal()
    """It should come into sight."""
    title_double_clicked = Signal()

    def __init__(self, name: str) -> None:
        super().__init__()
        self.setProperty("role", "pane")
        self.setAccessibleName(name)
        self.name = label(name, "title")
        self.title = row(self.name)
        self.menu = QMenu(self)
        self.more = tool("more", _("More for {pane}").format(pane=name))
        self.more.setMenu(self.menu)
        self.more.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)

    def take_focus(self) -> None:
        self.wanted.emit()
        self.more.setFocus()

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if event.position().y() <= self.more.geometry().bottom():
            self.title_double_clicked.emit()
