"""Asks what each decision costs under each true class."""

from collections.abc import Sequence
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QObject, Qt
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QHeaderView, QTableView, QWidget

from nbdesk.document.sources.costs import read_costs
from nbdesk.gui.clipboard import pasted_cells
from nbdesk.gui.files.opener import ask_file
from nbdesk.gui.session.classes import FEW
from nbdesk.gui.widgets import theme
from nbdesk.gui.widgets.basics import ROOT, STRETCH, Index, button, label, row, tooltip
from nbdesk.gui.widgets.dialogs import FormDialog
from nbdesk.gui.widgets.headings import ColumnNames
from nbdesk.gui.widgets.theme import px
from nbdesk.gui.widgets.wrapping import text_width
from nbdesk.language import _
from nbdesk.language.phrases import run_on
from nbdesk.model.costs import Costs
from nbdesk.model.model import Model
from nbdesk.model.training.cost_table import CostTable, parse_costs
from nbdesk.model.training.options import Options
from nbdesk.notices import Refusal
from nbdesk.table.table import unused_name
from nbdesk.wording.deciding import cost_text

Role = Qt.ItemDataRole
_IN_SIGHT = 10


def _lines_of(model: Model, costs: Costs | None) -> list[list[str]]:
    """Each decision's name and cells. Without costs each mistake costs 1; a new class has blanks to fill."""
    classes = model.classes
    if costs is None:
        return [[decision, *("0" if name == decision else "1" for name in classes)] for decision in classes]
    known = costs.as_far_as_known(classes, model.settings.find_class)
    costed = next(iter(known.values()), {})
    known |= {name: {} for name in classes if name not in costed and name not in known}
    return [
        [decision, *(cost_text(own[name]) if name in own else "" for name in classes)]
        for decision, own in known.items()
    ]


class _Cells(QAbstractTableModel):
    """The first column names the decisions."""

    def __init__(self, classes: Sequence[str], parent: QObject) -> None:
        super().__init__(parent)
        self.classes = classes
        self.lines: list[list[str]] = []

    def show(self, lines: list[list[str]]) -> None:
        self.beginResetModel()
        self.lines = lines
        self.endResetModel()

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.lines)

    def columnCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.classes) + 1

    def flags(self, index: Index) -> Qt.ItemFlag:
        return super().flags(index) | Qt.ItemFlag.ItemIsEditable if index.isValid() else super().flags(index)

    def data(self, index: Index, role: int = Role.DisplayRole) -> Any:
        if not index.isValid():
            return None
        line = self.lines[index.row()]
        if role in (Role.DisplayRole, Role.EditRole):
            return line[index.column()]
        if role == Role.FontRole and index.column() == 0:
            return theme.font(bold=True)
        if role == Role.ToolTipRole and index.column():
            text = _("truly {name}, predicted {answer}")
            return tooltip(text.format(name=self.classes[index.column() - 1], answer=line[0]))
        return None

    def setData(self, index: Index, value: Any, _role: int = Role.EditRole) -> bool:
        if index.isValid():
            self.lines[index.row()][index.column()] = str(value)
            self.dataChanged.emit(index, index)
        return index.isValid()

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = Role.DisplayRole) -> Any:
        if (
            orientation != Qt.Orientation.Horizontal
            or role != Role.DisplayRole
            or section >= self.columnCount()
        ):
            return None
        return _("truly {name}").format(name=self.classes[section - 1]) if section > 0 else _("Decision")


class _Table(QTableView):
    def __init__(self, classes: Sequence[str]) -> None:
        super().__init__()
        self.cells = _Cells(classes, self)
        self.setObjectName("costTable")
        self.setAccessibleName(_("Costs"))
        self.setHorizontalHeader(ColumnNames(self))
        self.setModel(self.cells)
        self.verticalHeader().hide()
        self.verticalHeader().setDefaultSectionSize(px(26))
        self.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        self.setSelectionMode(QTableView.SelectionMode.SingleSelection)
        self.setEditTriggers(self.editTriggers() | QTableView.EditTrigger.SelectedClicked)
        longest = _("truly {name}").format(name=max(classes, key=len))
        width = min(max(text_width(longest, theme.font(bold=True)) + px(16), px(110)), px(190))
        self.horizontalHeader().setDefaultSectionSize(width)
        if len(classes) <= FEW:
            self.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        self.setMinimumWidth(min(width * (len(classes) + 1) + px(18), px(820)))
        self.setMinimumHeight(px(26) * (min(len(classes) + 2, _IN_SIGHT) + 1))

    def typed(self) -> CostTable:
        """With the cell that is still being typed."""
        if editor := self.indexWidget(self.currentIndex()):
            self.commitData(editor)
        lines = self.cells.lines
        return CostTable(self.cells.classes, [line[0] for line in lines], [line[1:] for line in lines])

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.matches(QKeySequence.StandardKey.Paste):
            self._paste()
        else:
            super().keyPressEvent(event)

    def _paste(self) -> None:
        """From the present cell on, as far as the table goes."""
        start = self.currentIndex()
        block, _marks = pasted_cells()
        for down, line in enumerate(block):
            for across, text in enumerate(line):
                self.cells.setData(start.sibling(start.row() + down, start.column() + across), text)

    def add_decision(self) -> None:
        lines = self.cells.lines
        name = unused_name(_("ask a person"), {line[0] for line in lines})
        self.cells.show([*lines, [name, *[""] * len(self.cells.classes)]])
        self.setFocus()
        self.setCurrentIndex(self.cells.index(len(lines), 0))
        self.edit(self.currentIndex())

    def remove_decision(self) -> None:
        gone = self.currentIndex().row()
        self.cells.show([line for position, line in enumerate(self.cells.lines) if position != gone])


class CostsDialog(FormDialog[Options]):
    def __init__(self, parent: QWidget, model: Model) -> None:
        table = _Table(model.classes)
        drop = button(_("Use no costs"), self._drop, "link")
        tools = row(
            button(
                _("Add a decision"),
                table.add_decision,
                tip=_("One that is no class, such as asking a person"),
            ),
            button(_("Remove it"), table.remove_decision, tip=_("The decision of the present row")),
            button(_("Open a file…"), self._open),
            STRETCH,
            drop,
        )
        hint = _(
            "Type what each decision costs, by the true class. A gain is a negative cost. The decision "
            "of least expected cost is chosen."
        )
        super().__init__(parent, _("Costs"), self._options, label(hint, wrap=True), table, tools, grow=table)
        self._model = model
        self._table = table
        self._is_dropped = False
        drop.setVisible(model.settings.costs is not None)
        table.cells.show(_lines_of(model, model.settings.costs))
        table.setCurrentIndex(table.cells.index(0, min(2, len(model.classes))))

    def _options(self) -> Options:
        if self._is_dropped:
            return Options(drop_rule=True)
        typed = self._table.typed()
        parse_costs(typed, self._model.settings, self._model.classes)
        return Options(costs=typed)

    def _drop(self) -> None:
        self._is_dropped = True
        self.accept()

    def _open(self) -> None:
        if not (path := ask_file(self, _("Costs"))):
            return
        model = self._model
        try:
            typed, notices = read_costs(path, model.classes, model.settings.reading)
            self._table.cells.show(_lines_of(model, parse_costs(typed, model.settings, model.classes)))
        except Refusal as refusal:
            notices = [refusal.notice]
        self.show_problem(run_on(map(str, notices)))
