"""Lets the user pick which of many classes the tables show."""

from PySide6.QtCore import QPoint, QRect, Qt
from PySide6.QtWidgets import QFrame, QTreeWidgetItem, QWidget

from nbdesk.gui.session.classes import picked_classes, standing
from nbdesk.gui.session.session import Session
from nbdesk.gui.widgets.basics import button, label, search_box, stack
from nbdesk.gui.widgets.class_list import ClassList
from nbdesk.gui.widgets.theme import px
from nbdesk.language import _

Check = Qt.CheckState


class ClassPicker(QFrame):
    """Opens at the button that asks for it."""

    def __init__(self, session: Session, opener: QWidget) -> None:
        super().__init__(opener, Qt.WindowType.Popup)
        self.setProperty("role", "popup")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._session = session
        self.search = search_box(_("Find a class"))
        self.list = ClassList(self.search)
        self.list.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        if working := standing(session):
            self.list.add_ranked(working)
        for entry in self.list.entries.values():
            # The whole line is the target, and not only its box.
            entry.setFlags(entry.flags() & ~Qt.ItemFlag.ItemIsUserCheckable)
        self._leaders = button(_("Back to the likeliest"), lambda: self._pick([]), "link")
        hint = label(
            _("Tick classes to see them in the tables, in place of the likeliest."), "muted", wrap=True
        )
        self.setLayout(stack(hint, self.search, self.list, self._leaders, grow=self.list, margin=8))
        self._show_ticks()
        self.list.itemClicked.connect(self._toggle)
        self.search.returnPressed.connect(self._toggle_current)
        self._open_beside(opener)

    def _open_beside(self, opener: QWidget) -> None:
        screen = opener.screen().availableGeometry()
        self.resize(max(px(400), self.minimumSizeHint().width()), min(px(340), screen.height()))
        box = QRect(opener.mapToGlobal(QPoint()), opener.size())
        has_room_below = box.bottom() + self.height() <= screen.bottom()
        top = box.bottom() if has_room_below else max(box.top() - self.height(), screen.top())
        self.move(min(box.left(), screen.right() - self.width()), top)
        self.show()
        self.search.setFocus()

    def _toggle_current(self) -> None:
        if (entry := self.list.currentItem()) and not entry.isHidden():
            self._toggle(entry)
            self.search.selectAll()

    def _toggle(self, toggled: QTreeWidgetItem) -> None:
        ticked = {name for name, entry in self.list.entries.items() if entry.checkState(0) == Check.Checked}
        self._pick(list(ticked ^ {toggled.text(0)}))

    def _pick(self, names: list[str]) -> None:
        self._session.pick_classes(names)
        self._show_ticks()

    def _show_ticks(self) -> None:
        classes = self._session.model.classes if self._session.model else ()
        picked = {classes[class_index] for class_index in picked_classes(self._session)}
        for name, entry in self.list.entries.items():
            entry.setCheckState(0, Check.Checked if name in picked else Check.Unchecked)
        self._leaders.setEnabled(bool(self._session.picked_classes))
