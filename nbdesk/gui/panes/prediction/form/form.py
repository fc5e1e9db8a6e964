"""The form: a field for each column that the class is predicted from."""

from collections.abc import Collection
from dataclasses import replace

from PySide6.QtCore import QEvent, QObject, QSize, Qt, Signal
from PySide6.QtGui import QKeyEvent, QResizeEvent
from PySide6.QtWidgets import QApplication, QScrollArea, QWidget

from nbdesk.gui.panes.prediction.form.advice import Advice
from nbdesk.gui.panes.prediction.form.fields import CategoryField, Field, NumberField
from nbdesk.gui.panes.prediction.form.grid import FieldGrid
from nbdesk.gui.panes.prediction.form.margins import OtherRows
from nbdesk.gui.panes.prediction.form.text_field import TextField
from nbdesk.gui.panes.prediction.form.tick_fields import ChoicesField, TickField, is_tick_column
from nbdesk.gui.session.session import Session
from nbdesk.gui.session.snapshot import Snapshot
from nbdesk.gui.widgets.basics import STRETCH, framed, stack
from nbdesk.gui.widgets.figures.stage import Stage
from nbdesk.gui.widgets.keyboard import ENTER
from nbdesk.gui.widgets.theme import px
from nbdesk.model.kinds import Holds
from nbdesk.table import Attribute, ColumnId
from nbdesk.table.cells import name_key

_AT_ONCE = 30
"""Fields are made as the user scrolls towards them: thousands would take seconds."""
SCROLL_BAR = 12
"""Its width in the style sheet, at any zoom."""
_FIELDS: dict[Holds, type[Field]] = {
    Holds.VALUES: CategoryField,
    Holds.NUMBERS: NumberField,
    Holds.TEXTS: TextField,
    Holds.CHOICES: ChoicesField,
}


def _sort_of_field(snapshot: Snapshot, column: Attribute) -> type[Field]:
    holds = snapshot.state.settings.kind_of(column.id).holds
    return TickField if holds is Holds.VALUES and is_tick_column(snapshot, column) else _FIELDS[holds]


class Form(QScrollArea):
    reshaped = Signal()
    fields_made = Signal()
    entered = Signal()
    completing_changed = Signal()
    wanted = Signal()
    """A field is about to take the focus, so the form should be in sight."""
    traced = Signal(object, int)

    def __init__(self, session: Session) -> None:
        super().__init__(widgetResizable=True)
        self.setObjectName("predictionForm")
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._session = session
        self.fields: dict[Attribute, Field] = {}
        self._wanted: list[Attribute] = []
        self._snapshot: Snapshot | None = None
        """The one whose columns are wanted."""
        self.successor: QWidget | None = None
        """Where Tab goes after the last field."""
        self.advice = Advice(session, self)
        self._search = ""
        self._height = 0
        self._beside_fields = 0
        self._grid = FieldGrid()
        self.first_rows = OtherRows()
        self.last_rows = OtherRows()
        self._content = framed(stack(self.first_rows, self._grid, self.last_rows, STRETCH, gap=3))
        self.setWidget(self._content)
        self.verticalScrollBar().valueChanged.connect(self._scrolled)
        for rows in (self.first_rows, self.last_rows):
            rows.traced.connect(self.traced)
        self.advice.reordered.connect(self._refresh)
        self.advice.marked.connect(self._mark)
        session.trained.connect(self._refresh)
        session.item_replaced.connect(self._follow)
        session.worked.connect(self._show_working)

    def content_height(self) -> int:
        return max(
            self._content.heightForWidth(self.viewport().width()), self._content.minimumSizeHint().height()
        )

    def sizeHint(self) -> QSize:
        return QSize(px(300), px(100))

    def minimumSizeHint(self) -> QSize:
        return QSize(px(200), px(28))

    @property
    def is_completing(self) -> bool:
        return any(field.is_completing for field in self.fields.values())

    def search(self, text: str) -> None:
        self._search = name_key(text)
        self._refresh()

    def focus_first(self, skipped: Collection[ColumnId] = ()) -> None:
        if column := next((column for column in self.fields if column.id not in skipped), None):
            self.verticalScrollBar().setValue(0)
            self.focus(column.name)

    def focus_most_telling(self) -> None:
        if self.advice.next_field is not None:
            self.focus(self.advice.next_field)

    def focus(self, name: str) -> None:
        column = next((each for each in self._wanted if each.name == name), None)
        if column and (editor := self.reveal(column)):
            editor.setFocus(Qt.FocusReason.TabFocusReason)

    def reveal(self, column: Attribute) -> QWidget | None:
        """The column's editor, scrolled into sight."""
        if column not in self._wanted:
            return None
        self.wanted.emit()
        if column not in self.fields:
            self._make(self._wanted.index(column) + _AT_ONCE)
            # The new fields need their places before they can be scrolled to.
            # Each layout asks the one around it only on the next turn.
            for _layout in (self._grid, self._content, self):
                QApplication.sendPostedEvents(None, QEvent.Type.LayoutRequest)
        self.ensureWidgetVisible(self.fields[column])
        return self.fields[column].editor

    def leave_room(self, beside_fields: int) -> None:
        self._beside_fields = beside_fields
        self._place()

    def dim_factors(self, are_stale: bool) -> None:
        for part in (self.first_rows, self.last_rows, *(field.strip for field in self.fields.values())):
            part.setDisabled(are_stale)

    def _refresh(self) -> None:
        self._snapshot = self._session.snapshot
        wanted = self._in_order(self._snapshot) if self._snapshot else []
        if wanted != self._wanted or any(
            type(self.fields[each]) is not self._sort(each) for each in self.fields
        ):
            self._wanted = wanted
            self._make(_AT_ONCE)
        else:
            self._follow()

    def _sort(self, column: Attribute) -> type[Field]:
        assert self._snapshot
        return _sort_of_field(self._snapshot, column)

    def _in_order(self, snapshot: Snapshot) -> list[Attribute]:
        """A group stands where the first of its fields would."""
        columns = [snapshot.state.table.attributes[each] for each in snapshot.state.settings.asked()]
        if self._search:
            columns = [column for column in columns if self._search in name_key(column.name)]
        ranks = self.advice.ranks
        groups: dict[str, list[Attribute]] = {}
        for column in sorted(columns, key=lambda column: ranks.get(column.name, len(ranks))):
            beginning, ending = snapshot.split_names[column.name]
            group = groups.setdefault(beginning or column.name, [])
            # The question itself comes right below its heading.
            group.insert(len(group) if ending else 0, column)
        return [column for group in groups.values() for column in group]

    def _scrolled(self, position: int) -> None:
        if len(self.fields) < len(self._wanted) and position > self.verticalScrollBar().maximum() - px(240):
            self._make(len(self.fields) + _AT_ONCE)

    def _make(self, count: int) -> None:
        old = self.fields
        self.fields = {}
        for column in self._wanted[:count]:
            sort = self._sort(column)
            if type(old.get(column)) is sort:
                self.fields[column] = old.pop(column)
            else:
                self.fields[column] = sort(column, self._session.set_field)
                self.fields[column].completing_changed.connect(self.completing_changed)
                self.fields[column].strip.traced.connect(self.traced)
        for field in old.values():
            # Until it is deleted, it would still answer to its column's name.
            field.editor.setAccessibleName("")
            for widget in (field, field.caption, field.strip):
                self._grid.removeWidget(widget)
                widget.hide()
                widget.deleteLater()
        self._follow()
        self._mark()
        if self.successor:
            self._put_before(self.successor)
        self.fields_made.emit()

    def _place(self) -> None:
        self._grid.place(list(self.fields.values()), self.width() - SCROLL_BAR - self._beside_fields)

    def _mark(self) -> None:
        for column, field in self.fields.items():
            field.mark(column.name == self.advice.next_field)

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

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER:
            self.entered.emit()
        else:
            super().keyPressEvent(event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._place()

    def _follow(self) -> None:
        if snapshot := self._session.snapshot:
            document = self._session.document
            for column, field in self.fields.items():
                field.follow(snapshot, document.item, column.id in document.pinned)
        self._place()

    def _show_working(self) -> None:
        working = self._session.working
        if working and self._session.stage < Stage.FACTORS:
            # A text's words would be marked by the class that they speak for.
            working = replace(working, lines=working.lines[:1], words={})
        for field in self.fields.values():
            field.show_working(working)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.LayoutRequest and self._height != self.content_height():
            self._height = self.content_height()
            self.reshaped.emit()
        return super().eventFilter(watched, event)
