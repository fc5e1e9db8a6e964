"""The form's fields, one sort for each kind of column."""

import math
from collections.abc import Callable

from PySide6.QtCore import QEvent, QObject, QStringListModel, Qt
from PySide6.QtWidgets import QLineEdit, QListView, QWidget

from nbdesk.gui.session.snapshot import Scale, Snapshot
from nbdesk.gui.widgets.basics import Choice, OneLine, label, row
from nbdesk.gui.widgets.keyboard import ENTER, CompletingLine, Matches, is_press_of
from nbdesk.language import _
from nbdesk.language.numbers import plain
from nbdesk.model.factors.table_row import evidence_label
from nbdesk.model.statistics.probabilities import ABSENT, ANSWERS, OBSERVED
from nbdesk.model.working import Working
from nbdesk.table import Attribute, Reading


class Field(QWidget):
    """An editor, named after its column, with whatever stands beside it."""

    editor: QWidget
    is_wide = False

    def __init__(self, column: Attribute, changed: Callable[[Attribute, str], None]) -> None:
        super().__init__()
        self.column = column
        self.caption = OneLine(column.name)
        self._changed = changed
        self._is_quiet = False

    def _typed(self, text: str) -> None:
        if not self._is_quiet:
            self._changed(self.column, text)

    def follow(self, snapshot: Snapshot, text: str, is_pinned: bool) -> None:
        """Shows the document's values, without reporting them back as typed."""
        self.caption.setText(f"◆ {self.column.name}" if is_pinned else self.column.name)
        self._is_quiet = True
        self._show(snapshot, text)
        self._is_quiet = False

    def _show(self, snapshot: Snapshot, text: str) -> None:
        raise NotImplementedError

    def show_working(self, working: Working | None) -> None:
        """Whatever the field shows of the result."""


class CategoryField(Field):
    editor: Choice

    def __init__(self, column: Attribute, changed: Callable[[Attribute, str], None]) -> None:
        super().__init__(column, changed)
        self._choices: list[str] = []
        self._list = QStringListModel([""], self)
        self.editor = Choice(column.name, 4)
        self.editor.setLineEdit(CompletingLine())
        self.editor.setModel(self._list)
        self._matches = Matches(self._list, self.editor)
        self._matches.completer.setMaxVisibleItems(12)
        self.editor.setCompleter(self._matches.completer)
        if isinstance(view := self.editor.view(), QListView):
            view.setUniformItemSizes(True)
        self.editor.editTextChanged.connect(self._typed)
        self.setLayout(row(self.editor))
        self.editor.installEventFilter(self)

    def eventFilter(self, _watched: QObject, event: QEvent) -> bool:
        """With the list of matches open, Tab or Enter takes the only match and then does its usual job."""
        if not (is_press_of(event, (*ENTER, Qt.Key.Key_Tab)) and self._matches.view.isVisible()):
            return False
        completer, view = self._matches.completer, self._matches.view
        if event.key() in ENTER and view.currentIndex().isValid():
            # On a match that the arrow keys have reached, Enter only picks it.
            self._matches.take(event)
            return True
        if completer.completionCount() == 1:
            self.editor.setEditText(completer.currentCompletion())
        view.hide()
        return False

    def _show(self, snapshot: Snapshot, text: str) -> None:
        choices = snapshot.choices.get(self.column.id, [])
        if choices is not self._choices and choices != self._choices:
            self._list.setStringList(["", *choices])
        self._choices = choices
        if self.editor.currentText() != text:
            self.editor.setCurrentIndex(choices.index(text) + 1 if text in choices else 0)
            self.editor.setEditText(text)
            if line := self.editor.lineEdit():
                line.setCursorPosition(0)


class NumberField(Field):
    editor: QLineEdit

    def __init__(self, column: Attribute, changed: Callable[[Attribute, str], None]) -> None:
        super().__init__(column, changed)
        self.editor = QLineEdit()
        self.editor.setAccessibleName(column.name)
        self.editor.textChanged.connect(self._typed)
        self.unit = label(role="muted")
        self.setLayout(row(self.editor, self.unit, grow=self.editor, gap=4))

    def _show(self, snapshot: Snapshot, text: str) -> None:
        scale = snapshot.scales.get(self.column.id, Scale())
        self.unit.setText(scale.unit)
        self.unit.setVisible(bool(scale.unit) and f"({scale.unit})" not in self.column.name)
        if not math.isnan(scale.least):
            span = _("{least} to {greatest}").format(least=plain(scale.least), greatest=plain(scale.greatest))
            self.editor.setPlaceholderText(span)
        if self.editor.text() != text:
            self.editor.setText(text)
            self.editor.setCursorPosition(0)

    def show_working(self, working: Working | None) -> None:
        misfits = working.misfits if working else ()
        is_wrong = any(each.args["column"] == self.column.name for each in misfits)
        if bool(self.editor.property("wrong")) != is_wrong:
            self.editor.setProperty("wrong", is_wrong)
            self.editor.style().polish(self.editor)


class EvidenceField(Field):
    editor: Choice

    def __init__(self, column: Attribute, changed: Callable[[Attribute, str], None]) -> None:
        super().__init__(column, changed)
        self.editor = Choice(column.name)
        for answer in ("", OBSERVED, ABSENT):
            self.editor.addItem(evidence_label(answer), answer)
        self.editor.currentIndexChanged.connect(lambda: self._typed(self.editor.currentData()))
        self.setLayout(row(self.editor))

    def _show(self, snapshot: Snapshot, text: str) -> None:
        self.editor.setCurrentIndex(ANSWERS.get(Reading().key(text), 0))
