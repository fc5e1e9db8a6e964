"""Questions that cannot wait."""

from collections.abc import Callable, Sequence
from typing import Generic, TypeVar

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QDialog,
    QDialogButtonBox,
    QFormLayout,
    QLineEdit,
    QMessageBox,
    QScrollArea,
    QWidget,
)

from nbdesk.gui.widgets.basics import Choice, OneLine, Part, framed, label, scrolled, stack
from nbdesk.gui.widgets.keyboard import CompletingLine
from nbdesk.gui.widgets.theme import px
from nbdesk.notices import Refusal
from nbdesk.notices.editing import blank_value

T = TypeVar("T")
Role = QMessageBox.ButtonRole
_CHOICES_IN_SIGHT = 10


def ask(parent: QWidget, question: str, detail: str, answers: Sequence[tuple[str, Role]]) -> int | None:
    """The position of the chosen answer, or None for Cancel. The first is the default, unless it destroys."""
    box = QMessageBox(QMessageBox.Icon.Question, "nbdesk", "", QMessageBox.StandardButton.Cancel, parent)
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setText(f"{question}\n\n{detail}".strip())
    buttons = [box.addButton(text, role) for text, role in answers]
    if box.buttonRole(buttons[0]) == Role.DestructiveRole:
        box.setDefaultButton(QMessageBox.StandardButton.Cancel)
    else:
        box.setDefaultButton(buttons[0])
    box.exec()
    box.deleteLater()
    return next((position for position, each in enumerate(buttons) if each is box.clickedButton()), None)


def accepts_loss(parent: QWidget, question: str, detail: str, answer: str) -> bool:
    """Whether the user gives the one answer, which destroys something, and does not cancel."""
    return ask(parent, question, detail, [(answer, Role.DestructiveRole)]) is not None


class FormDialog(QDialog, Generic[T]):
    """Stays open, saying why, for as long as `read` refuses what has been typed."""

    def __init__(
        self, parent: QWidget, title: str, read: Callable[[], T], *parts: Part, grow: Part = None
    ) -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        self.setMinimumWidth(px(400))
        self._read = read
        self._answer: T | None = None
        self.problem = label(role="error", wrap=True)
        self.buttons = QDialogButtonBox(
            QDialogButtonBox.StandardButton.Ok | QDialogButtonBox.StandardButton.Cancel
        )
        self.buttons.accepted.connect(self.accept)
        self.buttons.rejected.connect(self.reject)
        self._layout = stack(*parts, self.problem, self.buttons, grow=grow, margin=14, gap=8)
        self.setLayout(self._layout)
        self.problem.hide()

    def accept(self) -> None:
        try:
            self._answer = self._read()
        except Refusal as refusal:
            self.show_problem(str(refusal))
        else:
            super().accept()

    def show_problem(self, text: str) -> None:
        """An empty text takes the problem away."""
        # Left to its layout, the window would grow as if no text wrapped, and cut the last lines off.
        self._layout.setEnabled(False)
        self.problem.setText(text)
        self.problem.setVisible(bool(text))
        needed = self._layout.totalMinimumHeightForWidth(self.width())
        self.resize(self.width(), max(self.height(), needed))
        self._layout.setEnabled(True)
        self._layout.activate()

    def answer(self) -> T | None:
        self.exec()
        self.deleteLater()
        return self._answer


def ask_text(parent: QWidget, title: str, prompt: str, text: str, read: Callable[[str], T]) -> T | None:
    field = QLineEdit(text)
    field.setAccessibleName(title)
    field.selectAll()
    return FormDialog(parent, title, lambda: read(field.text()), label(prompt, wrap=True), field).answer()


def ask_value(parent: QWidget, title: str, prompt: str, choices: Sequence[str], text: str) -> str | None:
    """One of the choices, or a new value."""
    field = Choice(title, 24)
    line = CompletingLine()
    field.setLineEdit(line)
    field.addItems(list(choices))
    field.setCurrentText(text)
    line.selectAll()

    def read() -> str:
        if not field.currentText().strip():
            raise Refusal(blank_value())
        return field.currentText().strip()

    return FormDialog(parent, title, read, label(prompt, wrap=True), field).answer()


def listed_choices(choices: Sequence[tuple[str, Choice]]) -> QScrollArea:
    """Each beside its name. A long list scrolls."""
    form = QFormLayout()
    for name, choice in choices:
        form.addRow(OneLine(name), choice)
    area = scrolled(framed(form))
    area.setMinimumHeight(min(len(choices), _CHOICES_IN_SIGHT) * px(34) + px(12))
    return area
