"""What stands above and below the fields while they have factors: the classes, the prior and the totals."""

from PySide6.QtCore import QRect, Qt, Signal
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QFrame, QWidget

from nbdesk.gui.panes.prediction.form.factors import Columns, FactorStrip
from nbdesk.gui.widgets import theme
from nbdesk.gui.widgets.basics import framed, row, set_role, stack
from nbdesk.gui.widgets.figures.cells import MARGIN
from nbdesk.gui.widgets.figures.figure import Figure, Heading
from nbdesk.gui.widgets.figures.working_rows import Row
from nbdesk.gui.widgets.theme import px
from nbdesk.gui.widgets.wrapping import LONGEST_CLASS, Wrapped, draw_wrapped, wrapped_height
from nbdesk.language.phrases import shortened

_RULE = 3


class ClassNames(QWidget):
    """Each name stands on a rule of its class's colour."""

    def __init__(self) -> None:
        super().__init__()
        self._columns = Columns()

    def show_columns(self, columns: Columns, all_names: tuple[str, ...]) -> None:
        """It is tall enough for any of the names, so that the fields stay in place as the leaders change."""
        self._columns = columns
        names = [*sorted(all_names, key=len)[-3:], *(name for _class_index, name in columns.classes)]
        heights = (
            wrapped_height(
                shortened(name, LONGEST_CLASS), theme.font(0.95, bold=True), columns.each - px(MARGIN)
            )
            for name in names
        )
        self.setFixedSize(columns.whole, max(heights, default=0) + px(_RULE + 2))
        self.setAccessibleDescription(", ".join(name for _class_index, name in columns.classes))
        self.update()

    def paintEvent(self, _event: QPaintEvent) -> None:
        font = theme.font(0.95, bold=True)
        width = self._columns.each - px(MARGIN)
        rule = self.height() - px(_RULE)
        with QPainter(self) as painter:
            for position, (class_index, whole_name) in enumerate(self._columns.classes):
                name = shortened(whole_name, LONGEST_CLASS)
                left = position * self._columns.each + px(MARGIN)
                height = wrapped_height(name, font, width)
                draw_wrapped(
                    painter,
                    QRect(left, rule - px(2) - height, width, height),
                    name,
                    theme.colours().text,
                    font,
                )
                painter.fillRect(left, rule, width, px(_RULE), theme.class_colour(class_index))


class OtherRows(QWidget):
    """Rows of the working that belong to no one field."""

    traced = Signal(object, int)

    def __init__(self) -> None:
        super().__init__()
        self._made: list[tuple[QFrame, Wrapped, FactorStrip]] = []
        self._rows = stack(gap=0)
        self.setLayout(self._rows)

    def show_rows(self, columns: Columns, rows: list[tuple[Row, Heading, list[Figure]]]) -> None:
        while len(self._made) < len(rows):
            caption = Wrapped()
            strip = FactorStrip()
            strip.traced.connect(self.traced)
            caption.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
            line = framed(row(caption, strip, grow=caption, gap=0))
            self._rows.addWidget(line)
            line.show()
            self._made.append((line, caption, strip))
        while len(self._made) > len(rows):
            spare, _caption, _strip = self._made.pop()
            spare.hide()
            spare.deleteLater()
        for (_line, caption, strip), (own, heading, figures) in zip(self._made, rows, strict=True):
            caption.setText(str(heading))
            set_role(caption, "title" if heading.is_strong else "muted")
            strip.show_figures(columns, figures, own, heading.is_strong)
        self.setVisible(bool(rows))
