"""The form's fields that are ticked: one check box, or a list of choices."""

from functools import partial

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QAction, QKeySequence, QShortcut
from PySide6.QtWidgets import QCheckBox, QLineEdit, QMenu

from nbdesk.gui.panes.prediction.form.fields import Changed, Field, Overflow
from nbdesk.gui.session.snapshot import Snapshot
from nbdesk.gui.widgets import theme
from nbdesk.gui.widgets.basics import check_box, literal, row, stack
from nbdesk.gui.widgets.keyboard import is_press_of
from nbdesk.gui.widgets.wrapping import Wrapped
from nbdesk.language import _
from nbdesk.model.statistics.choices import split_choices
from nbdesk.table import Attribute, Reading


def is_tick_column(snapshot: Snapshot, column: Attribute) -> bool:
    """Its cells have one value or are blank, and blank is a value too."""
    own = snapshot.state.settings.columns[column.id]
    return own.blank_is_value and len(snapshot.choices.get(column.id, ())) == 1


class TickField(Field):
    editor: QCheckBox

    def __init__(self, column: Attribute, changed: Changed) -> None:
        super().__init__(column, changed)
        self._tick = ""
        self.editor = check_box("")
        self.editor.setAccessibleName(column.name)
        self.editor.toggled.connect(lambda is_ticked: self._typed(self._tick if is_ticked else None))
        self._value = Wrapped().give_way()
        self.setLayout(row(self.editor, self._value, grow=self._value, gap=0))

    def _show(self, snapshot: Snapshot, text: str) -> None:
        self._tick = snapshot.choices[self.column.id][0]
        is_ticked = not snapshot.state.settings.reading.is_missing(text, self.column.decimal_mark)
        self.editor.setChecked(is_ticked)
        shown = text if is_ticked else self._tick
        # A tick is no news beside a check box, and nor is a text that the column's name already has.
        self._value.setText(shown if len(shown) > 1 and shown not in self.column.name else "")


class ChoicesField(Field):
    """The choices are typed with semicolons between them, or ticked in a list."""

    editor: QLineEdit

    def __init__(self, column: Attribute, changed: Changed) -> None:
        super().__init__(column, changed)
        self._choices: list[str] = []
        self._at_commas = False
        self._reading = Reading()
        self.editor = QLineEdit()
        self.editor.setAccessibleName(column.name)
        self.editor.setPlaceholderText(_("any of…"))
        self.editor.textChanged.connect(self._typed)
        opener = self.editor.addAction(theme.icon("down"), QLineEdit.ActionPosition.TrailingPosition)
        opener.setText(_("Choose"))
        opener.triggered.connect(self.show_list)
        for keys in ("Down", "Alt+Down", "F4"):
            QShortcut(
                QKeySequence(keys), self.editor, self.show_list, context=Qt.ShortcutContext.WidgetShortcut
            )
        self.list = QMenu(self)
        self.list.setProperty("role", "ticks")
        self.list.installEventFilter(self)
        self.setLayout(stack(self.editor, Overflow(self.editor), gap=0))

    def _show(self, snapshot: Snapshot, text: str) -> None:
        self._choices = snapshot.choices.get(self.column.id, [])
        self._at_commas = bool(snapshot.model and snapshot.model.by_column[self.column.name][0].at_commas)
        self._reading = snapshot.state.settings.reading
        if self.editor.text() != text:
            self.editor.setText(text)
            self.editor.setCursorPosition(0)

    def _chosen(self) -> dict[str, str]:
        return {self._reading.key(each): each for each in split_choices(self.editor.text(), self._at_commas)}

    def show_list(self) -> None:
        self.list.clear()
        chosen = self._chosen()
        for choice in self._choices:
            action = QAction(literal(choice), self.list, checkable=True)
            action.setChecked(self._reading.key(choice) in chosen)
            action.toggled.connect(partial(self._tick, choice))
            self.list.addAction(action)
        self.list.setMinimumWidth(self.editor.width())
        self.list.popup(self.editor.mapToGlobal(self.editor.rect().bottomLeft()))

    def _tick(self, choice: str, is_ticked: bool) -> None:
        others = [each for key, each in self._chosen().items() if key != self._reading.key(choice)]
        self.editor.setText("; ".join([*others, choice] if is_ticked else others))

    def eventFilter(self, _watched: QObject, event: QEvent) -> bool:
        """A click or the space bar ticks a choice, and leaves the list open for the next."""
        action = self.list.activeAction()
        is_click = event.type() == QEvent.Type.MouseButtonRelease
        if action and (is_click or is_press_of(event, (Qt.Key.Key_Space,))):
            action.toggle()
            return True
        return False
