"""A table of figures with a column per class, as the probability tables and the working are."""

import math
from dataclasses import dataclass, replace
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QObject, Qt

from nbdesk.gui.widgets.basics import ROOT, Index, tooltip
from nbdesk.language import _
from nbdesk.language.numbers import LARGEST_LOG, plain, probability, scientific_parts
from nbdesk.model.factors.factor import Density, Factor, Points, Ratio
from nbdesk.model.factors.line import Line
from nbdesk.model.factors.points import POINTS_PER_LOG
from nbdesk.model.factors.table_row import Statistic, TableRow
from nbdesk.wording.factors import factor_text, powered
from nbdesk.wording.names import SplitName
from nbdesk.wording.points import line_points_text, parts_text
from nbdesk.wording.working import weighed

Role = Qt.ItemDataRole
_LONGEST_WEIGHED = 22
_STATISTIC_DIGITS = 4
_MOST_DIGITS = 15
_POINTS_OF_FULL_BAR = 30


@dataclass(frozen=True)
class Heading:
    """What a row is: a value of a column, say, or a step of the arithmetic."""

    group: str
    text: str = ""
    starts_group: bool = False
    is_strong: bool = False
    weight: float = 1
    sign: str = ""
    """How it joins the rows above: × or +, say."""

    @property
    def tag(self) -> str:
        return weighed("", self.weight)

    def __str__(self) -> str:
        return f"{self.sign} {self.group}{self.tag} {self.text}".strip()


@dataclass(frozen=True)
class Figure:
    text: str = ""
    decimal: str = ""
    share: float | None = None
    """The length of its bar."""
    tip: str = ""
    is_zero: bool = False
    has_rows: bool = False
    """Whether clicking shows the rows behind it."""
    copied: tuple[str, str, str] | None = None
    """Count, total and value. Excel would turn a pasted 4/6 into the sixth of April."""
    spoken: str = ""
    """For a screen reader, where the cell is part of a drawing."""
    is_summed: bool = False
    """Whether it stands in a column of points, which are aligned on the right."""
    lean: float | None = None
    """From −1 to 1: the length of a bar to the left or right of the middle."""
    favoured: int | None = None
    """The class in whose colour that bar is, if not its own."""
    is_mistake: bool = False

    def without_rows(self) -> "Figure":
        return replace(self, has_rows=False)

    @property
    def whole_tip(self) -> str:
        return f"{self.tip}\n{_('Click to see the rows.')}".strip() if self.has_rows else self.tip


def copied_number(log: float) -> str:
    if abs(log) < LARGEST_LOG or log == -math.inf:
        return f"{math.exp(log):.12g}"
    mantissa, exponent = scientific_parts(log, digits=7)
    return f"{mantissa} × 10^{exponent}"


def factor_figure(factor: Factor, tip: str = "", power: float = 1) -> Figure:
    text = powered(factor_text(factor), power)
    log = factor.log * power if power else 0.0
    counts = ("", "")
    if isinstance(factor, Ratio):
        alpha = float(factor.smoothing)
        counts = (f"{factor.count + alpha:.12g}", f"{factor.total + alpha * factor.slots:.12g}")
        if power % 1 and len(text) > _LONGEST_WEIGHED:
            # With the smoothing added in, two classes still fit side by side.
            tip = f"{tip}\n{text}".strip()
            text = powered("/".join(counts), power)
    decimal = probability(log) if "/" in text or power != 1 else ""
    share = None if isinstance(factor, Density) else math.exp(min(log, 0))
    return Figure(
        text,
        decimal,
        share,
        tip,
        is_zero=log == -math.inf,
        has_rows=isinstance(factor, Ratio),
        copied=(*counts, copied_number(log)),
    )


def table_figure(row: TableRow, class_index: int, class_name: str) -> Figure:
    """One cell of a likelihood's table."""
    cell = row.cell(class_index)
    if cell is None:
        return Figure("–")
    if isinstance(cell, Statistic):
        return _statistic_figure(cell)
    figure = factor_figure(cell, f"P({row.event} | {class_name})")
    return replace(figure, share=row.bar(class_index)) if row.bar else figure


def points_figure(line: Line, class_index: int, for_class: int | None) -> Figure:
    """One cell of a scorecard, or of its working: the points, beside the counts that they came from."""
    factor = line.factors[class_index]
    assert isinstance(factor, Points)
    points = POINTS_PER_LOG * factor.log
    text = line_points_text(line, class_index, for_class)
    counts = (str(factor.counts.count), str(factor.counts.total)) if factor.counts else ("", "")
    return Figure(
        text,
        decimal="/".join(counts) if factor.counts else "",
        tip=parts_text(line, class_index),
        is_zero=points == -math.inf,
        has_rows=factor.counts is not None,
        copied=(*counts, f"{points:.12g}" if points > -math.inf else text),
        is_summed=True,
        lean=max(-1, min(points / _POINTS_OF_FULL_BAR, 1)) if text else None,
        # Of two classes, what speaks against one speaks for the other.
        favoured=1 - class_index if points < 0 and len(line.factors) == 2 else None,
    )


def _statistic_figure(statistic: Statistic) -> Figure:
    return Figure(
        text=plain(statistic.value, min(_STATISTIC_DIGITS + statistic.more_digits, _MOST_DIGITS)),
        decimal="" if statistic.rows is None else f"n = {statistic.rows}",
        has_rows=statistic.rows is not None,
        copied=("", "", f"{statistic.value:.12g}"),
    )


class FigureModel(QAbstractTableModel):
    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.classes: list[tuple[int, str]] = []
        """The index and name of the class in each column."""
        self.all_classes: list[tuple[int, str]] = []
        """With those that are not shown, for copying."""
        self.length = 0
        self.split_names: dict[str, SplitName] = {}
        self.is_compact = False
        """Whether the classes are numbered, and their columns as narrow as the figures."""

    @property
    def row_height(self) -> int:
        return 20 if self.is_compact else 24

    def heading(self, row: int) -> Heading:
        raise NotImplementedError

    def figure(self, row: int, class_index: int) -> Figure:
        raise NotImplementedError

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else self.length

    def columnCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.classes)

    def figure_at(self, index: Index) -> Figure:
        return self.figure(index.row(), self.classes[index.column()][0])

    def data(self, index: Index, role: int = Role.DisplayRole) -> Any:
        if not index.isValid() or role not in (Role.DisplayRole, Role.ToolTipRole, Role.AccessibleTextRole):
            return None
        figure = self.figure_at(index)
        if role == Role.AccessibleTextRole:
            return figure.spoken or None
        if role == Role.DisplayRole:
            return f"{figure.text}  {figure.decimal}".strip()
        return tooltip(figure.whole_tip) or None

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = Role.DisplayRole) -> Any:
        is_class = orientation == Qt.Orientation.Horizontal
        count = len(self.classes) if is_class else self.length
        if role not in (Role.DisplayRole, Role.ToolTipRole) or not 0 <= section < count:
            return None
        text = self.classes[section][1] if is_class else str(self.heading(section))
        return text if role == Role.DisplayRole else tooltip(text)

    def as_rows(self, rows: list[int], classes: list[tuple[int, str]]) -> list[list[str]]:
        """For a spreadsheet: the headings, then each class's count, total and value as plain numbers."""
        parts = _("count"), _("out of"), _("value")
        titles = [f"{name}: {part}" for _class_index, name in classes for part in parts]
        lines = [["", "", *titles]]
        for row in rows:
            heading = self.heading(row)
            figures = [self.figure(row, class_index) for class_index, _name in classes]
            if any(figure.text for figure in figures):
                cells = (cell for figure in figures for cell in figure.copied or ("", "", figure.text))
                lines.append([heading.group + heading.tag, heading.text.removeprefix("= "), *cells])
        return lines
