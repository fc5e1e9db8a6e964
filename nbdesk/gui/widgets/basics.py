"""Labels, buttons and layouts, made the one way that keeps users' text plain text."""

import html
from collections.abc import Callable

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, QSize, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QResizeEvent, QWheelEvent
from PySide6.QtWidgets import (
    QBoxLayout,
    QCheckBox,
    QComboBox,
    QFrame,
    QHBoxLayout,
    QLabel,
    QLayout,
    QLineEdit,
    QMenu,
    QPushButton,
    QScrollArea,
    QSizePolicy,
    QTabBar,
    QToolButton,
    QVBoxLayout,
    QWidget,
)

from nbdesk.gui.widgets import theme
from nbdesk.gui.widgets.theme import px

Index = QModelIndex | QPersistentModelIndex
ROOT = QModelIndex()
STRETCH = None
"""Among the parts of a `row` or a `stack`: the space that is left over."""
_LONGEST_TIP = 1500
_MEASURED_CHOICES = 300
_WIDEST_LIST = 520


def tooltip(text: str) -> str:
    """Qt guesses whether a tooltip is HTML, so ours always are, with the text escaped."""
    text = text if len(text) <= _LONGEST_TIP else text[:_LONGEST_TIP] + "…"
    return f"<p style='white-space:pre-wrap'>{html.escape(text)}</p>" if text else ""


def literal(text: str) -> str:
    """For menus and buttons, where & marks a shortcut."""
    return text.replace("&", "&&")


def label(text: str = "", role: str = "", wrap: bool = False) -> QLabel:
    made = QLabel(textFormat=Qt.TextFormat.PlainText, wordWrap=wrap)
    made.setText(text)
    made.setProperty("role", role)
    return made


def set_role(widget: QWidget, role: str) -> None:
    """The style sheet gives a widget its look by its role."""
    if widget.property("role") != role:
        widget.setProperty("role", role)
        widget.style().polish(widget)


def keep_room(widget: QWidget) -> None:
    """Nothing moves when the widget comes or goes."""
    policy = widget.sizePolicy()
    policy.setRetainSizeWhenHidden(True)
    widget.setSizePolicy(policy)


class OneLine(QLabel):
    """A label that gives way: what does not fit is cut off with an ellipsis, and is in the tooltip."""

    def __init__(self, text: str = "", role: str = "") -> None:
        super().__init__(textFormat=Qt.TextFormat.PlainText)
        self.setProperty("role", role)
        self.setText(text)

    def setText(self, text: str) -> None:
        super().setText(" ".join(text.splitlines()))
        self.setToolTip(tooltip(text))

    def minimumSizeHint(self) -> QSize:
        return QSize(min(px(30), self.sizeHint().width()), super().minimumSizeHint().height())

    def paintEvent(self, _event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            text = self.fontMetrics().elidedText(self.text(), Qt.TextElideMode.ElideRight, self.width() + 1)
            self.style().drawItemText(
                painter,
                self.rect(),
                self.alignment(),
                self.palette(),
                self.isEnabled(),
                text,
                self.foregroundRole(),
            )


class Choice(QComboBox):
    """A drop-down whose width does not depend on its items, and which scrolling past does not change."""

    def __init__(self, name: str, characters: int = 8) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.setMinimumContentsLength(characters)
        self.setMaxVisibleItems(16)
        self.setInsertPolicy(QComboBox.InsertPolicy.NoInsert)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)

    def offer(self, texts: list[str], current: int) -> None:
        """Shows the program's own choice, which is not reported as the user's."""
        self.blockSignals(True)
        if [self.itemText(position) for position in range(self.count())] != texts:
            self.clear()
            self.addItems(texts)
        self.setCurrentIndex(current)
        self.blockSignals(False)

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()

    def showPopup(self) -> None:
        texts = map(self.itemText, range(min(self.count(), _MEASURED_CHOICES)))
        widest = max(map(self.fontMetrics().horizontalAdvance, texts), default=0)
        self.view().setMinimumWidth(min(widest + px(36), px(_WIDEST_LIST)))
        super().showPopup()


def button(
    text: str, action: Callable[[], object] | None = None, role: str = "", tip: str = ""
) -> QPushButton:
    made = QPushButton(literal(text), autoDefault=False)
    made.setProperty("role", role)
    made.setToolTip(tooltip(tip))
    made.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
    if "link" in role.split():
        made.setCursor(Qt.CursorShape.PointingHandCursor)
    if action:
        made.clicked.connect(lambda: action())
    return made


def tool(icon: str, name: str, action: Callable[[], object] | None = None) -> QToolButton:
    made = QToolButton()
    made.setIcon(theme.icon(icon))
    made.setIconSize(QSize(px(18), px(18)))
    made.setToolTip(tooltip(name))
    made.setAccessibleName(name)
    made.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    if action:
        made.clicked.connect(lambda: action())
    return made


def check_box(text: str, is_checked: bool = False) -> QCheckBox:
    box = QCheckBox(text)
    box.setChecked(is_checked)
    return box


def temporary_menu(parent: QWidget) -> QMenu:
    """It is deleted when it closes."""
    menu = QMenu(parent)
    menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    return menu


def tab_bar(name: str, titles: list[str]) -> QTabBar:
    tabs = QTabBar(drawBase=False, expanding=False, usesScrollButtons=False)
    tabs.setAccessibleName(name)
    for title in titles:
        tabs.addTab(title)
    return tabs


class _SearchBox(QLineEdit):
    def resizeEvent(self, event: QResizeEvent) -> None:
        """Where its name would be cut, its icon says enough."""
        super().resizeEvent(event)
        fits = self.fontMetrics().horizontalAdvance(self.accessibleName()) + px(42) <= self.width()
        self.setPlaceholderText(self.accessibleName() if fits else "")


def search_box(name: str, widest: int = 10_000) -> QLineEdit:
    box = _SearchBox(placeholderText=name, clearButtonEnabled=True)
    box.setAccessibleName(name)
    box.setMaximumWidth(px(widest))
    box.setMinimumWidth(px(50))
    box.addAction(theme.icon("search"), QLineEdit.ActionPosition.LeadingPosition)
    return box


Part = QWidget | QLayout | None


def _fill(layout: QBoxLayout, parts: tuple[Part, ...], grow: Part, margin: int, gap: int) -> None:
    layout.setContentsMargins(*[px(margin)] * 4)
    layout.setSpacing(px(gap))
    for part in parts:
        if part is STRETCH:
            layout.addStretch(1)
        elif isinstance(part, QLayout):
            layout.addLayout(part, int(part is grow))
        else:
            layout.addWidget(part, int(part is grow))


def row(*parts: Part, grow: Part = None, margin: int = 0, gap: int = 6) -> QHBoxLayout:
    layout = QHBoxLayout()
    _fill(layout, parts, grow, margin, gap)
    return layout


def stack(*parts: Part, grow: Part = None, margin: int = 0, gap: int = 6) -> QVBoxLayout:
    layout = QVBoxLayout()
    _fill(layout, parts, grow, margin, gap)
    return layout


def framed(layout: QLayout, role: str = "") -> QFrame:
    frame = QFrame()
    frame.setProperty("role", role)
    frame.setLayout(layout)
    return frame


def scrolled(content: QWidget) -> QScrollArea:
    area = QScrollArea(widgetResizable=True)
    area.setWidget(content)
    area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    return area


def clear(layout: QLayout) -> None:
    while item := layout.takeAt(0):
        if widget := item.widget():
            widget.hide()
            widget.deleteLater()
