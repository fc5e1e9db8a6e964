"""Carries what has been typed, ticked and chosen over to a new copy of the same controls."""

from collections.abc import Callable
from functools import partial

from PySide6.QtGui import QTextCursor
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QLineEdit,
    QListWidget,
    QPlainTextEdit,
    QTabBar,
    QWidget,
)

Carried = Callable[[QWidget], None]
"""Gives a widget the state that its predecessor had."""


def carried(widget: QWidget) -> Carried:
    """Reads the state now, so the widget may be deleted before it is given on."""
    if isinstance(widget, QComboBox) and (line := widget.lineEdit()):
        return partial(_to_line_of_box, carried(line))
    if isinstance(widget, QComboBox | QTabBar):
        return partial(_to_choice, widget.currentIndex())
    if isinstance(widget, QListWidget):
        return partial(_to_list, widget.currentRow())
    if isinstance(widget, QCheckBox):
        return partial(_to_check_box, widget.isChecked())
    if isinstance(widget, QLineEdit):
        # A text that the program put there comes again by itself, and perhaps in another language.
        typed = widget.text() if widget.isModified() else None
        return partial(_to_line, typed, _anchor(widget), widget.cursorPosition())
    if isinstance(widget, QPlainTextEdit):
        return partial(_to_text, widget.textCursor().anchor(), widget.textCursor().position())
    return lambda _widget: None


def _anchor(line: QLineEdit) -> int:
    """The end of the selection that the cursor is not at."""
    cursor = line.cursorPosition()
    if not line.hasSelectedText():
        return cursor
    return line.selectionStart() + line.selectionEnd() - cursor


def has_focus(widget: QWidget) -> bool:
    """Also while another program's window is in front."""
    return widget is widget.window().focusWidget()


def _to_line_of_box(to_line: Carried, box: QWidget) -> None:
    if isinstance(box, QComboBox) and (line := box.lineEdit()):
        to_line(line)


def _to_choice(position: int, choice: QWidget) -> None:
    assert isinstance(choice, QComboBox | QTabBar)
    choice.setCurrentIndex(position)


def _to_list(row: int, listing: QWidget) -> None:
    assert isinstance(listing, QListWidget)
    listing.setCurrentRow(row)


def _to_check_box(is_checked: bool, box: QWidget) -> None:
    assert isinstance(box, QCheckBox)
    box.setChecked(is_checked)


def _to_line(typed: str | None, start: int, end: int, line: QWidget) -> None:
    assert isinstance(line, QLineEdit)
    if typed is not None:
        line.setText(typed)
        line.setModified(True)
    line.setCursorPosition(start)
    line.cursorForward(True, end - start)


def _to_text(start: int, end: int, editor: QWidget) -> None:
    assert isinstance(editor, QPlainTextEdit)
    cursor = editor.textCursor()
    cursor.setPosition(start)
    cursor.setPosition(end, QTextCursor.MoveMode.KeepAnchor)
    editor.setTextCursor(cursor)
