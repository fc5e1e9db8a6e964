"""The form: a field for each column that the class is predicted from."""

from collections.abc import Collection

from PySide6.QtCore import QEvent, QObject, QSize, Qt, Signal
from PySide6.QtGui import QKeyEvent, QResizeEvent
from PySide6.QtWidgets import QGridLayout, QScrollArea, QWidget

from nbdesk.gui.panes.prediction.fields import CategoryField, EvidenceField, Field, NumberField
from nbdesk.gui.panes.prediction.text_field import TextField
from nbdesk.gui.panes.prediction.tick_fields import ChoicesField, TickField, is_tick_column
from nbdesk.gui.session.session import Session
from nbdesk.gui.session.snapshot import Snapshot
from nbdesk.gui.widgets.basics import STRETCH, framed, stack
from nbdesk.gui.widgets.keyboard import ENTER
from nbdesk.gui.widgets.theme import px
from nbdesk.model.kinds import Holds
from nbdesk.table import Attribute, ColumnId
from nbdesk.table.cells import name_key

_AT_ONCE = 60
"""Fields are made as the user scrolls towards them: thousands would take seconds."""
_SINGLE_FILE = 5
_FIELDS: dict[Holds, type[Field]] = {
    Holds.VALUES: CategoryField,
    Holds.NUMBERS: NumberField,
    Holds.TEXTS: TextField,
    Holds.CHOICES: ChoicesField,
    Holds.PROBABILITIES: EvidenceField,
}


def _sort_of_field(snapshot: Snapshot, column: Attribute) -> type[Field]:
    holds = snapshot.state.settings.kind_of(column.id).holds
    return TickField if holds is Holds.VALUES and is_tick_column(snapshot, column) else _FIELDS[holds]


class Form(QScrollArea):
    reshaped = Signal()
    entered = Signal()

    def __init__(self, session: Session) -> None:
        super().__init__(widgetResizable=True)
        self.setObjectName("predictionForm")
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._session = session
        self.fields: dict[Attribute, Field] = {}
        self._wanted: list[tuple[Attribute, type[Field]]] = []
        self.successor: QWidget | None = None
        """Where Tab goes after the last field."""
        self._search = ""
        self._files = 1
        self._height = 0
        self._grid = QGridLayout()
        self._grid.setContentsMargins(0, 0, px(2), 0)
        self._grid.setHorizontalSpacing(px(8))
        self._grid.setVerticalSpacing(px(4))
        self._content = framed(stack(self._grid, STRETCH))
        self.setWidget(self._content)
        self.verticalScrollBar().valueChanged.connect(self._scrolled)
        session.trained.connect(self._refresh)
        session.item_replaced.connect(self._follow)
        session.worked.connect(self._show_working)

    def sizeHint(self) -> QSize:
        return QSize(px(300), self._content.sizeHint().height())

    def minimumSizeHint(self) -> QSize:
        return QSize(px(200), px(28))

    def search(self, text: str) -> None:
        self._search = name_key(text)
        self._refresh()

    def focus_first(self, skipped: Collection[ColumnId] = ()) -> None:
        if field := next((field for column, field in self.fields.items() if column.id not in skipped), None):
            field.editor.setFocus(Qt.FocusReason.TabFocusReason)
            self.ensureWidgetVisible(field)

    def reveal(self, column: Attribute) -> QWidget | None:
        """The column's editor, scrolled into sight."""
        columns = [each for each, _sort in self._wanted]
        if column not in columns:
            return None
        self._make(max(columns.index(column) + 1, len(self.fields)))
        self._follow()
        self.ensureWidgetVisible(self.fields[column])
        return self.fields[column].editor

    def _refresh(self) -> None:
        wanted = []
        if snapshot := self._session.snapshot:
            settings = snapshot.state.settings
            for column in (snapshot.state.table.attributes[each] for each in settings.asked()):
                if not self._search or self._search in name_key(column.name):
                    wanted.append((column, _sort_of_field(snapshot, column)))
        if wanted != self._wanted:
            self._wanted = wanted
            self._make(_AT_ONCE)
        self._follow()

    def _scrolled(self, position: int) -> None:
        if len(self.fields) < len(self._wanted) and position > self.verticalScrollBar().maximum() - px(120):
            self._make(len(self.fields) + _AT_ONCE)
            self._follow()

    def _make(self, count: int) -> None:
        old = self.fields
        self.fields = {}
        for column, sort in self._wanted[:count]:
            is_kept = type(old.get(column)) is sort
            self.fields[column] = old.pop(column) if is_kept else sort(column, self._session.set_field)
        for field in old.values():
            # Until it is deleted, it would still answer to its column's name.
            field.editor.setAccessibleName("")
            for widget in (field, field.caption):
                self._grid.removeWidget(widget)
                widget.hide()
                widget.deleteLater()
        self._arrange()

    def _arrange(self) -> None:
        self._files = self._files_that_fit()
        while self._grid.takeAt(0):
            pass
        slot = 0
        for field in self.fields.values():
            if field.is_wide:
                slot += -slot % self._files
            line, file = divmod(slot, self._files)
            field.caption.setMaximumWidth(px(125 if self._files > 1 else 200))
            self._grid.addWidget(
                field.caption,
                line,
                2 * file,
                Qt.AlignmentFlag.AlignTop if field.is_wide else Qt.AlignmentFlag(0),
            )
            self._grid.addWidget(field, line, 2 * file + 1, 1, 2 * self._files - 1 if field.is_wide else 1)
            field.caption.show()
            field.show()
            slot += self._files if field.is_wide else 1
        if self.successor:
            self._put_before(self.successor)
        self._grid.setColumnStretch(1, 1)
        self._grid.setColumnStretch(3, self._files - 1)

    def _put_before(self, successor: QWidget) -> None:
        """Fields are made late, which would put them last in the window's tab order."""
        before = successor.previousInFocusChain()
        while before and (self.isAncestorOf(before) or before.focusProxy() or not before.focusPolicy()):
            before = before.previousInFocusChain()
        for field in self.fields.values():
            if before:
                QWidget.setTabOrder(before, field.editor)
            before = field.editor
            if isinstance(field, NumberField):
                QWidget.setTabOrder(before, field.blank)
                before = field.blank

    def _files_that_fit(self) -> int:
        return 2 if len(self._wanted) > _SINGLE_FILE and self.width() >= px(440) else 1

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER:
            self.entered.emit()
        else:
            super().keyPressEvent(event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if self._files != self._files_that_fit():
            self._arrange()

    def _follow(self) -> None:
        if snapshot := self._session.snapshot:
            document = self._session.document
            for column, field in self.fields.items():
                field.follow(snapshot, document.item, column.id in document.pinned)

    def _show_working(self) -> None:
        for field in self.fields.values():
            field.show_working(self._session.working)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.LayoutRequest and self._height != self.sizeHint().height():
            self._height = self.sizeHint().height()
            self.reshaped.emit()
        return super().eventFilter(watched, event)
