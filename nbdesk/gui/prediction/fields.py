"""The form's fields, one sort for each kind of column."""

import math
from collections.abc import Callable

from PySide6.QtCore import QStringListModel, Qt
from PySide6.QtWidgets import QCompleter, QLineEdit, QListView, QWidget

from nbdesk.gui.digest import Digest
from nbdesk.gui.widgets.basics import Choice, OneLine, label, row
from nbdesk.model.working import Working
from nbdesk.table.measures import MISFITS
from nbdesk.wording import _
from nbdesk.wording.numbers import plain


class Field(QWidget):
    """An editor, named after its column, with whatever stands beside it."""

    editor: QWidget
    is_wide = False

    def __init__(self, name: str, changed: Callable[[str, str], None]) -> None:
        super().__init__()
        self.name = name
        self.caption = OneLine(name)
        self._changed = changed
        self._is_quiet = False

    def _typed(self, text: str) -> None:
        if not self._is_quiet:
            self._changed(self.name, text)

    def follow(self, digest: Digest, text: str) -> None:
        """Shows the document's values, without reporting them back as typed."""
        self._is_quiet = True
        self._show(digest, text)
        self._is_quiet = False

    def _show(self, digest: Digest, text: str) -> None:
        raise NotImplementedError

    def show_working(self, working: Working | None) -> None:
        """Whatever the field shows of the result."""


class CategoryField(Field):
    editor: Choice

    def __init__(self, name: str, changed: Callable[[str, str], None]) -> None:
        super().__init__(name, changed)
        self._choices: list[str] = []
        self._list = QStringListModel([""], self)
        self.editor = Choice(name, 4)
        self.editor.setEditable(True)
        self.editor.setModel(self._list)
        completer = QCompleter(self._list, self, filterMode=Qt.MatchFlag.MatchContains, maxVisibleItems=12)
        completer.setCaseSensitivity(Qt.CaseSensitivity.CaseInsensitive)
        self.editor.setCompleter(completer)
        for view in (self.editor.view(), completer.popup()):
            if isinstance(view, QListView):
                view.setUniformItemSizes(True)
        self.editor.editTextChanged.connect(self._typed)
        self.setLayout(row(self.editor))

    def _show(self, digest: Digest, text: str) -> None:
        choices = digest.choices[self.name]
        if choices is not self._choices and choices != self._choices:
            self._list.setStringList(["", *choices])
        self._choices = choices
        if self.editor.currentText() != text:
            self.editor.setCurrentIndex(choices.index(text) + 1 if text in choices else 0)
            self.editor.setEditText(text)


class NumberField(Field):
    editor: QLineEdit

    def __init__(self, name: str, changed: Callable[[str, str], None]) -> None:
        super().__init__(name, changed)
        self.editor = QLineEdit()
        self.editor.setAccessibleName(name)
        self.editor.textChanged.connect(self._typed)
        self.unit = label(role="muted")
        self.setLayout(row(self.editor, self.unit, grow=self.editor, gap=4))

    def _show(self, digest: Digest, text: str) -> None:
        scale = digest.scales[self.name]
        self.unit.setText(scale.unit)
        self.unit.setVisible(bool(scale.unit))
        if not math.isnan(scale.least):
            span = _("{least} to {greatest}").format(least=plain(scale.least), greatest=plain(scale.greatest))
            self.editor.setPlaceholderText(span)
        if self.editor.text() != text:
            self.editor.setText(text)

    def show_working(self, working: Working | None) -> None:
        notices = working.notices if working else ()
        is_wrong = any(each.code in MISFITS and each.args["column"] == self.name for each in notices)
        if bool(self.editor.property("wrong")) != is_wrong:
            self.editor.setProperty("wrong", is_wrong)
            self.editor.style().polish(self.editor)
