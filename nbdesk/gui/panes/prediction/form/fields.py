"""The form's fields, one sort for each kind of column."""

import heapq
import math
from collections.abc import Callable

from PySide6.QtCore import QEvent, QObject, QStringListModel, Qt, Signal
from PySide6.QtWidgets import QLineEdit, QListView, QWidget

from nbdesk.gui.panes.prediction.form.factors import FactorStrip
from nbdesk.gui.session.snapshot import Scale, Snapshot
from nbdesk.gui.widgets import theme
from nbdesk.gui.widgets.basics import Choice, check_box, label, row, set_role, stack, tooltip
from nbdesk.gui.widgets.keyboard import ENTER, CompletingLine, Matches, is_press_of
from nbdesk.gui.widgets.theme import px
from nbdesk.gui.widgets.wrapping import Wrapped, text_width
from nbdesk.language import _
from nbdesk.language.numbers import plain
from nbdesk.model.factors.table_row import value_label
from nbdesk.model.working import Working
from nbdesk.table import Attribute, Item

Changed = Callable[[Attribute, str | None], None]
"""Takes a field's new text, or None for the answer that its cell is blank."""
_FIRST_USES = (QEvent.Type.FocusIn, QEvent.Type.KeyPress, QEvent.Type.MouseButtonPress)
_ARROW = 36
"""A drop-down's width beside its text."""
_LONG_LIST = 100


class Field(QWidget):
    """An editor, named after its column, with whatever stands beside it."""

    editor: QWidget
    is_wide = False
    completing_changed = Signal()

    def __init__(self, column: Attribute, changed: Changed) -> None:
        super().__init__()
        self.column = column
        self.beginning = ""
        """What its name shares with those of its group."""
        self.caption = Wrapped().give_way()
        self.wanted_width = 0
        """What the editor needs to show any of its values whole."""
        self.strip = FactorStrip()
        self._changed = changed
        self._is_quiet = False
        self._offers_blank = False
        self._is_blank = False

    def _typed(self, text: str | None) -> None:
        if not self._is_quiet:
            self._changed(self.column, text)

    def follow(self, snapshot: Snapshot, item: Item, is_pinned: bool) -> None:
        """Shows the document's values, without reporting them back as typed."""
        self.beginning, ending = snapshot.split_names[self.column.name]
        self.caption.setText(f"◆ {ending}" if is_pinned else ending)
        self._offers_blank = snapshot.state.settings.offers_blank(self.column.id)
        self._is_blank = self._offers_blank and item.is_stated_blank(self.column.id)
        self._is_quiet = True
        self._show(snapshot, item.text(self.column))
        self._is_quiet = False

    @property
    def is_completing(self) -> bool:
        """Whether its text is the start of a value, with the matches listed."""
        return False

    def mark(self, is_most_telling: bool) -> None:
        if is_most_telling != self.strip.is_marked:
            self.strip.mark(is_most_telling)
            set_role(self.caption, "accent" if is_most_telling else "")
            self.editor.setAccessibleDescription(_("tells the most") if is_most_telling else "")

    def _show(self, snapshot: Snapshot, text: str) -> None:
        raise NotImplementedError

    def show_working(self, working: Working | None) -> None:
        """Whatever the field shows of the result."""


class Overflow(Wrapped):
    """Below a line whose text is too long for it, the whole of that text."""

    def __init__(self, line: QLineEdit) -> None:
        super().__init__(role="muted")
        self.give_way()
        self.hide()
        self._line = line
        line.textChanged.connect(self._follow)
        line.installEventFilter(self)

    def eventFilter(self, _watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize:
            self._follow()
        return False

    def _follow(self) -> None:
        text = self._line.text()
        room = self._line.width() - px(36 if self._line.actions() else 4)
        self.setText(text if text_width(text, theme.font()) > room else "")
        self.setVisible(bool(self.text()))


class CategoryField(Field):
    editor: Choice

    def __init__(self, column: Attribute, changed: Changed) -> None:
        super().__init__(column, changed)
        self._choices: list[str] = []
        self._blank_choice: str | None = None
        self._list = QStringListModel([""], self)
        self.editor = Choice(column.name, 4)
        self.editor.setLineEdit(line := CompletingLine())
        self.editor.setModel(self._list)
        self._matches: Matches | None = None
        self.editor.editTextChanged.connect(self._chosen)
        self.setLayout(stack(self.editor, Overflow(line), gap=0))
        self.editor.installEventFilter(self)

    def _chosen(self, text: str) -> None:
        self._typed(None if text == self._blank_choice else text)

    @property
    def is_completing(self) -> bool:
        return self._matches is not None and self._matches.view.isVisible()

    def _make_lists(self) -> None:
        """Put off until they are needed: they take longer to make than all the rest of the field."""
        self._matches = Matches(self._list, self.editor)
        self._matches.toggled.connect(self.completing_changed)
        self._matches.completer.setMaxVisibleItems(12)
        self.editor.setCompleter(self._matches.completer)
        if isinstance(view := self.editor.view(), QListView):
            view.setUniformItemSizes(True)

    def eventFilter(self, _watched: QObject, event: QEvent) -> bool:
        """With the list of matches open, Tab or Enter takes the only match and then does its usual job."""
        if self._matches is None and event.type() in _FIRST_USES:
            self._make_lists()
        if not (
            self._matches and is_press_of(event, (*ENTER, Qt.Key.Key_Tab)) and self._matches.view.isVisible()
        ):
            return False
        completer = self._matches.completer
        view = self._matches.view
        if event.key() in ENTER and view.currentIndex().isValid():
            # On a match that the arrow keys have reached, Enter only picks it.
            self._matches.take(event)
            return True
        if completer.completionCount() == 1:
            self.editor.setEditText(completer.currentCompletion())
        elif not view.currentIndex().isValid():
            typed = self.editor.currentText().casefold()
            if len(begun := [each for each in self._choices if each.casefold().startswith(typed)]) == 1:
                self.editor.setEditText(begun[0])
        view.hide()
        return False

    def _show(self, snapshot: Snapshot, text: str) -> None:
        choices = snapshot.choices.get(self.column.id, [])
        self._blank_choice = None
        if self._offers_blank:
            # A pivot table writes "(blank)" as a value, which must stay a choice of its own.
            self._blank_choice = "∅" if value_label(None) in choices else value_label(None)
            choices = [*choices, self._blank_choice]
            text = self._blank_choice if self._is_blank else text
        if choices is not self._choices and choices != self._choices:
            if self._matches is None and len(choices) > _LONG_LIST:
                # Until it is told that they are alike, Qt measures every choice.
                self._make_lists()
            self._list.setStringList(["", *choices])
            longest = heapq.nlargest(5, choices, key=len)
            self.wanted_width = max((text_width(each, theme.font()) for each in longest), default=0) + px(
                _ARROW
            )
        self._choices = choices
        if self.editor.currentText() != text:
            if self._matches:
                self._matches.view.hide()
            self.editor.setCurrentIndex(choices.index(text) + 1 if text in choices else 0)
            self.editor.setEditText(text)
            if line := self.editor.lineEdit():
                line.setCursorPosition(0)


class NumberField(Field):
    editor: QLineEdit

    def __init__(self, column: Attribute, changed: Changed) -> None:
        super().__init__(column, changed)
        self.editor = QLineEdit()
        self.editor.setAccessibleName(column.name)
        self.editor.textChanged.connect(self._typed)
        self.unit = label(role="muted")
        self.blank = check_box(_("blank"))
        self.blank.setAccessibleName(_("{column} is blank").format(column=column.name))
        self.blank.setToolTip(tooltip(_("A blank cell has points of its own here. No answer scores 0.")))
        self.blank.clicked.connect(self._tick_blank)
        self.editor.textEdited.connect(lambda: self.blank.setChecked(False))
        self.setLayout(row(self.editor, self.unit, self.blank, grow=self.editor, gap=4))

    def _tick_blank(self, is_ticked: bool) -> None:
        self.editor.clear()
        self._typed(None if is_ticked else "")

    def _show(self, snapshot: Snapshot, text: str) -> None:
        scale = snapshot.scales.get(self.column.id, Scale())
        self.blank.setVisible(self._offers_blank)
        self.blank.setChecked(self._is_blank)
        self.unit.setText(scale.unit)
        self.unit.setVisible(bool(scale.unit) and f"({scale.unit})" not in self.column.name)
        if not math.isnan(scale.least):
            span = _("{least} to {greatest}").format(least=plain(scale.least), greatest=plain(scale.greatest))
            self.editor.setPlaceholderText(span)
            beside = sum(each.sizeHint().width() for each in (self.unit, self.blank) if not each.isHidden())
            self.wanted_width = text_width(span, theme.font()) + px(24) + beside
        if self.editor.text() != text:
            self.editor.setText(text)
            self.editor.setCursorPosition(0)

    def show_working(self, working: Working | None) -> None:
        misfits = working.misfits if working else ()
        is_wrong = any(each.args["column"] == self.column.name for each in misfits)
        if bool(self.editor.property("wrong")) != is_wrong:
            self.editor.setProperty("wrong", is_wrong)
            self.editor.style().polish(self.editor)
