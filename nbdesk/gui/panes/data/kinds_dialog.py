"""One list of all the columns, in which to set the kind of many at once."""

from functools import partial

import numpy as np
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QHeaderView, QTreeWidget, QTreeWidgetItem, QWidget

from nbdesk.document import State
from nbdesk.gui.widgets import theme
from nbdesk.gui.widgets.basics import STRETCH, button, label, row, search_box, tooltip
from nbdesk.gui.widgets.dialogs import FormDialog
from nbdesk.gui.widgets.theme import px
from nbdesk.language import _
from nbdesk.model.kinds import CHOOSABLE, KINDS, Kind
from nbdesk.table import Column
from nbdesk.table.cells import name_key

_NAME, _KIND, _EXAMPLES = range(3)
_EXAMPLE_ROWS = 200
_MOST_EXAMPLES = 5
_LONGEST_EXAMPLE = 60


class KindsDialog(FormDialog[dict[str, Kind]]):
    """Its answer is the new kind of each column that was changed."""

    def __init__(self, parent: QWidget, state: State) -> None:
        self._before = {name: state.kind_of(name) for name in state.table.names}
        self._kinds = dict(self._before)
        self.search = search_box(_("Find a column"))
        self.list = QTreeWidget()
        self.list.setAccessibleName(_("Columns"))
        self.list.setHeaderLabels([_("Column"), _("Kind"), _("First values")])
        self.list.setRootIsDecorated(False)
        self.list.setUniformRowHeights(True)
        self.list.setSelectionMode(QTreeWidget.SelectionMode.ExtendedSelection)
        self._items = {
            column.name: QTreeWidgetItem(self.list, [column.name, "", _examples(column)])
            for column in state.table.columns
        }
        self._setters = {
            kind: button(_(KINDS[kind].name), partial(self._set, kind), tip=_(KINDS[kind].hint))
            for kind in CHOOSABLE
        }
        setters = row(label(_("Make the selected:")), *self._setters.values(), STRETCH)
        super().__init__(parent, _("Columns"), self._changes, self.search, self.list, setters, grow=self.list)
        for name, item in self._items.items():
            item.setToolTip(_NAME, tooltip(name))
        self.search.textChanged.connect(self._filter)
        self.list.itemSelectionChanged.connect(self._allow)
        self.resize(min(px(780), parent.window().width()), min(px(540), parent.window().height()))
        self.list.resizeColumnToContents(_NAME)
        self.list.setColumnWidth(_NAME, min(self.list.columnWidth(_NAME) + px(16), px(400)))
        self.list.header().setSectionResizeMode(_KIND, QHeaderView.ResizeMode.Fixed)
        self._show_kinds()
        self._allow()

    def _changes(self) -> dict[str, Kind]:
        return {name: kind for name, kind in self._kinds.items() if kind is not self._before[name]}

    def _selected(self) -> list[str]:
        """The class keeps its role, and what the search hides is left alone."""
        names = (item.text(_NAME) for item in self.list.selectedItems() if not item.isHidden())
        return [name for name in names if self._kinds[name] is not Kind.CLASS]

    def _allow(self) -> None:
        count = len(self._selected())
        for kind, setter in self._setters.items():
            setter.setEnabled(count == 1 if kind is Kind.COUNT else count > 0)

    def _set(self, kind: Kind) -> None:
        if kind is Kind.COUNT:
            self._kinds |= {name: Kind.IGNORE for name, own in self._kinds.items() if own is Kind.COUNT}
        self._kinds |= dict.fromkeys(self._selected(), kind)
        self._show_kinds()

    def _show_kinds(self) -> None:
        colours = theme.colours()
        for name, item in self._items.items():
            kind = self._kinds[name]
            item.setText(_KIND, _(KINDS[kind].name))
            item.setFont(_KIND, theme.font(bold=kind is Kind.CLASS or kind is not self._before[name]))
            for position in (_NAME, _KIND):
                item.setForeground(position, QColor(colours.muted if kind is Kind.IGNORE else colours.text))
            item.setForeground(_EXAMPLES, QColor(colours.muted))

    def _filter(self, text: str) -> None:
        for name, item in self._items.items():
            item.setHidden(name_key(text) not in name_key(name))
        self._allow()


def _examples(column: Column) -> str:
    cells = column.cells(np.arange(min(len(column), _EXAMPLE_ROWS)))
    distinct = list(dict.fromkeys(filter(None, cells)))[:_MOST_EXAMPLES]
    return " · ".join(" ".join(text[:_LONGEST_EXAMPLE].split()) for text in distinct)
