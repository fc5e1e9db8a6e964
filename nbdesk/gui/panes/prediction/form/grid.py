"""Where each field stands: beside its name or, if either is long, below it. Groups get a heading."""

from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout, QLayout

from nbdesk.gui.panes.prediction.form.fields import Field
from nbdesk.gui.widgets.theme import px
from nbdesk.gui.widgets.wrapping import Wrapped

_INDENT, _NAME, _EDITOR, _FACTORS = range(4)
_INDENT_WIDTH = 12
_GAP = 8
_TOP = Qt.AlignmentFlag.AlignTop


class FieldGrid(QGridLayout):
    def __init__(self) -> None:
        super().__init__()
        self.setContentsMargins(0, 0, 0, 0)
        self.setHorizontalSpacing(0)
        self.setVerticalSpacing(px(3))
        self.setColumnMinimumWidth(_INDENT, px(_INDENT_WIDTH))
        self.setColumnStretch(_EDITOR, 1)
        self._headings: list[Wrapped] = []
        self._placed: object = None

    def place(self, fields: Sequence[Field], width: int) -> None:
        """`width` is what the names and the editors have between them."""
        most = width * 48 // 100
        # A name may take two lines beside its editor.
        beside = [field for field in fields if _name_width(field) <= 1.7 * most and not field.is_wide]
        name_width = min(max(map(_name_width, beside), default=0), most)
        is_beside = {
            field: field.wanted_width <= width - name_width for field in beside if field.caption.text()
        }
        self.setColumnMinimumWidth(_NAME, max(name_width - px(_INDENT_WIDTH), 0))
        placed = [(field, field.beginning, is_beside.get(field, False)) for field in fields]
        if placed != self._placed:
            self._placed = placed
            # Otherwise each widget that is shown has all the others laid out again.
            whole = self.parent()
            assert isinstance(whole, QLayout)
            whole.setEnabled(False)
            self._lay_out(placed)
            whole.setEnabled(True)
            whole.update()

    def _lay_out(self, placed: list[tuple[Field, str, bool]]) -> None:
        while self.takeAt(0):
            pass
        for heading in self._headings:
            heading.hide()
            heading.deleteLater()
        self._headings = []
        line = 0
        above = ""
        for field, beginning, is_beside in placed:
            if beginning and beginning != above:
                self._add_heading(beginning, line)
                line += 1
            above = beginning
            line = self._add_field(field, line, is_beside)

    def _add_heading(self, text: str, line: int) -> None:
        heading = Wrapped(text, "title").give_way()
        heading.setContentsMargins(0, px(5), 0, 0)
        self._headings.append(heading)
        self.addWidget(heading, line, _INDENT, 1, -1)
        heading.show()

    def _add_field(self, field: Field, line: int, is_beside: bool) -> int:
        """Gives the next free line."""
        first = _NAME if field.beginning else _INDENT
        has_caption = bool(field.caption.text())
        is_new_question = not (is_beside or field.beginning or field.is_wide)
        field.caption.setContentsMargins(0, px(5) if is_new_question else 0, px(_GAP), 0)
        if is_beside:
            self.addWidget(field.caption, line, first, 1, _EDITOR - first)
            self.addWidget(field, line, _EDITOR)
            self.addWidget(field.strip, line, _FACTORS)
        elif field.is_wide:
            self.addWidget(field.caption, line, first, 1, _FACTORS - first)
            self.addWidget(field.strip, line, _FACTORS)
            line += 1
            self.addWidget(field, line, first, 1, -1)
        else:
            if has_caption:
                self.addWidget(field.caption, line, first, 1, -1)
                line += 1
            self.addWidget(field, line, first, 1, _FACTORS - first)
            self.addWidget(field.strip, line, _FACTORS, _TOP)
        field.caption.setVisible(has_caption)
        field.strip.show()
        field.show()
        return line + 1


def _name_width(field: Field) -> int:
    return field.caption.natural_width() + px(_GAP) + (px(_INDENT_WIDTH) if field.beginning else 0)
