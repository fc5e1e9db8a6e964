"""The headings of a table of figures. They wrap and are never cut, so a row is as tall as its heading."""

from dataclasses import dataclass

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QColor, QFontMetrics, QPainter

from nbdesk.gui.widgets import theme
from nbdesk.gui.widgets.figures.cells import MARGIN
from nbdesk.gui.widgets.figures.figure import FigureModel, Heading
from nbdesk.gui.widgets.theme import px
from nbdesk.gui.widgets.wrapping import draw_wrapped, text_width, widest_word, wrapped_height
from nbdesk.language.phrases import shortened
from nbdesk.wording.names import SplitName

_TOP_LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignTop
_WIDEST_NAME = 230
"""A wider name stands above its rows, across the whole table."""
_WIDEST_VALUE = 220
_LONGEST_VALUE = 200
_GAP = 8
_PERCENT_FOR_NAMES = 55
"""Of the spare width, where names and values both have to wrap."""
_EQUALS = "=\N{NO-BREAK SPACE}"


@dataclass(frozen=True)
class RowPlan:
    heading: Heading
    has_rule: bool
    caption: str
    """Above the row, and across the whole table."""
    caption_height: int
    name: str
    value: str
    is_repeat: bool
    """Whether the row above has the same name."""
    value_left: int
    height: int


class RowHeadings:
    def __init__(self, figures: FigureModel) -> None:
        self._figures = figures
        self._name_width = 0
        self._value_width = 0
        self._name_word_width = 0
        self.least_width = 0
        """At which no word has to be broken."""
        self.natural_width = 0
        self.width = 0
        self._table_width = 0
        self._plans: dict[int, RowPlan] = {}

    def measure(self, rows: list[int]) -> None:
        names = [0]
        values = [0]
        alone = [0]
        headings = list(map(self._figures.heading, rows))
        for heading in headings:
            name_width = min(text_width(self._name(heading), theme.font(bold=True)), px(_WIDEST_NAME))
            if heading.text:
                names.append(name_width)
            else:
                alone.append(name_width)
            values.append(min(text_width(heading.text, theme.font()), px(_WIDEST_VALUE)))
        self._name_width = max(names) + px(_GAP)
        self._value_width = max(values)
        paired = [heading for heading in headings if heading.text]
        self._name_word_width = self._widest_name_word(paired) + px(_GAP)
        value_word_width = widest_word((heading.text for heading in paired), theme.font())
        least = max(self._name_word_width + value_word_width, self._widest_name_word(headings))
        self.least_width = least + 2 * px(MARGIN)
        self.natural_width = max(self._name_width + self._value_width, *alone) + 2 * px(MARGIN)

    def _widest_name_word(self, headings: list[Heading]) -> int:
        bold = theme.font(bold=True)
        signs = {heading.sign for heading in headings if heading.sign}
        for_sign = max((text_width(f"{sign} ", bold) for sign in signs), default=0)
        return for_sign + widest_word(map(self._name, headings), bold)

    def fit(self, width: int, table_width: int) -> None:
        self.width = width
        self._table_width = table_width
        self.forget()

    def forget(self) -> None:
        self._plans.clear()

    def _split(self, heading: Heading) -> SplitName:
        split = self._figures.split_names.get(heading.group)
        if split and split.beginning:
            return split
        if heading.text and text_width(heading.group, theme.font(bold=True)) > px(_WIDEST_NAME):
            return SplitName(heading.group, "")
        return SplitName("", heading.group)

    def _name(self, heading: Heading) -> str:
        """The sign keeps to the name's first word."""
        return f"{heading.sign}\N{NO-BREAK SPACE}{self._split(heading).ending}{heading.tag}".strip()

    def plan(self, row: int) -> RowPlan:
        if row not in self._plans:
            self._plans[row] = self._planned(row)
        return self._plans[row]

    def _planned(self, row: int) -> RowPlan:
        heading = self._figures.heading(row)
        above = self._figures.heading(row - 1) if row else Heading("")
        beginning, ending = self._split(heading)
        bold = theme.font(bold=True)
        padding = self._padding()

        is_same_beginning = beginning == self._split(above).beginning
        has_rule = row > 0 and (heading.starts_group or not is_same_beginning)
        caption = "" if is_same_beginning else beginning
        caption_height = 0
        if caption:
            caption_height = wrapped_height(caption, bold, self._table_width - 2 * px(MARGIN)) + padding // 2

        name = self._name(heading)
        spare = max(self.width - self.least_width, 0)
        for_equals = text_width(_EQUALS, theme.font())
        value = heading.text.removeprefix("= ")
        # Where room is short, the sign is left out, or it would stand on a line of its own.
        has_room_for_equals = spare >= for_equals or self.width >= self.natural_width
        if ending and value != heading.text and has_room_for_equals:
            value = _EQUALS + value
            spare = max(spare - for_equals, 0)
        value = shortened(value, _LONGEST_VALUE)
        is_repeat = above.group == heading.group
        room = self.width - 2 * px(MARGIN)
        if not heading.text:
            value_left = room + px(_GAP)
        elif not ending:
            value_left = text_width(name, bold) + px(_GAP)
        else:
            name_share = self._name_word_width + spare * _PERCENT_FOR_NAMES // 100
            value_left = min(self._name_width, max(name_share, room - self._value_width))
        heights = [QFontMetrics(theme.font()).height()]
        if not is_repeat:
            heights.append(wrapped_height(name, bold, value_left - px(_GAP)))
        if heading.text:
            heights.append(wrapped_height(value, theme.font(), room - value_left))
        height = caption_height + max(heights) + padding
        return RowPlan(heading, has_rule, caption, caption_height, name, value, is_repeat, value_left, height)

    def paint(self, painter: QPainter, rect: QRect, row: int) -> None:
        plan = self.plan(row)
        colours = theme.colours()
        bold = theme.font(bold=True)
        painter.fillRect(rect, QColor(colours.raised))
        self.paint_top(painter, rect, row, left=0)
        inner = rect.adjusted(px(MARGIN), plan.caption_height + self._padding() // 2, -px(MARGIN), 0)
        name_box = QRect(inner.x(), inner.y(), plan.value_left - px(_GAP), inner.height())
        # The topmost row in sight says again whose it is, if there is room.
        is_reminder = rect.top() <= 0 and wrapped_height(plan.name, bold, name_box.width()) <= inner.height()
        if is_reminder or not plan.is_repeat:
            draw_wrapped(painter, name_box, plan.name, colours.text, bold, _TOP_LEFT)
        if plan.value:
            inner.setLeft(inner.left() + plan.value_left)
            draw_wrapped(painter, inner, plan.value, colours.text, theme.font(), _TOP_LEFT)

    def paint_top(self, painter: QPainter, rect: QRect, row: int, left: int) -> None:
        """The rule and the caption above a row. The headings and the figures each paint their part.

        `left` is where the table's left edge lies for this painter.
        """
        plan = self.plan(row)
        colours = theme.colours()
        if plan.caption:
            painter.fillRect(rect.x(), rect.y(), rect.width(), plan.caption_height, QColor(colours.raised))
            width = self._table_width - 2 * px(MARGIN)
            box = QRect(left + px(MARGIN), rect.y() + self._padding() // 2, width, plan.caption_height)
            draw_wrapped(painter, box, plan.caption, colours.text, theme.font(bold=True), _TOP_LEFT)
        if plan.has_rule:
            painter.setPen(QColor(colours.border))
            painter.drawLine(rect.topLeft(), rect.topRight())

    def _padding(self) -> int:
        """Above and below a row's text together."""
        return max(px(self._figures.row_height) - QFontMetrics(theme.font()).height(), 2)
