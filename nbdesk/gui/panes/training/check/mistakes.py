"""The confusion matrix and, for several classes, two lists that tell it more briefly."""

import math
from collections.abc import Sequence

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QStackedWidget, QWidget

from nbdesk.gui.panes.training.check.confusion import ConfusionView
from nbdesk.gui.session.classes import FEW
from nbdesk.gui.session.session import Session
from nbdesk.gui.session.tracing import show_checked_rows
from nbdesk.gui.widgets.basics import OneLine, row, stack, tab_bar, tooltip
from nbdesk.gui.widgets.listing import ListedCell, Listing
from nbdesk.gui.widgets.wrapping import Wrapped
from nbdesk.language import _
from nbdesk.language.phrases import run_on
from nbdesk.model.evaluation.metrics import Confusion, Outcome
from nbdesk.table import Rows
from nbdesk.table.cells import name_key
from nbdesk.wording import checking

_MOST_CONFUSIONS = 100
_NAME, _ROWS = range(2)


class ClassTable(Listing):
    """A click on a heading sorts by it, and so does the space bar in its column."""

    def __init__(self, session: Session) -> None:
        super().__init__(_("By class"), "classFigures", link=_ROWS)
        self._session = session
        self._outcome: Outcome | None = None
        self._sorted_by = _ROWS
        self._descends = True
        self.horizontalHeader().setSectionsClickable(True)
        self.horizontalHeader().sectionClicked.connect(self._sort)
        self.followed.connect(self._show_rows)

    def show_outcome(self, outcome: Outcome | None) -> None:
        self._outcome = outcome
        headings = checking.class_headings()
        headings[self._sorted_by] += " ▾" if self._descends else " ▴"
        order = self._order(outcome) if outcome else np.zeros(0, np.intp)

        def cell(class_index: int, position: int) -> ListedCell:
            assert outcome
            return checking.class_cells(outcome, class_index)[position], None if position else class_index

        self.fill(headings, order, cell, np.arange(len(order)) + 1)

    def _order(self, outcome: Outcome) -> Rows:
        """A class without that figure comes last."""
        classes = range(len(outcome.classes))
        if self._sorted_by == _NAME:
            return np.array(
                sorted(classes, key=lambda each: name_key(outcome.classes[each]), reverse=self._descends)
            )
        figures = (outcome.sizes.item, outcome.recall, outcome.precision, outcome.f1, outcome.held_out.auc_of)
        keys = np.array(
            [math.nan if each is None else each for each in map(figures[self._sorted_by - 1], classes)]
        )
        return np.argsort(-keys if self._descends else keys, kind="stable")

    def _sort(self, position: int) -> None:
        """The weakest classes come first, and then the strongest."""
        current = self.currentIndex()
        self._descends = not self._descends if position == self._sorted_by else position == _ROWS
        self._sorted_by = position
        self.show_outcome(self._outcome)
        self.setCurrentIndex(self.model().index(0, position) if current.isValid() else current)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Space and self.currentIndex().isValid():
            self._sort(self.currentIndex().column())
        else:
            super().keyPressEvent(event)

    def _show_rows(self, class_index: int) -> None:
        if outcome := self._outcome:
            description = _("truly {name}").format(name=outcome.classes[class_index])
            show_checked_rows(self._session, outcome.held_out, outcome.rows_in(class_index), description)


class ConfusionList(Listing):
    def __init__(self, session: Session) -> None:
        super().__init__(_("The commonest confusions"), "commonestConfusions", link=2)
        self._session = session
        self._outcome: Outcome | None = None
        self._confusions: Sequence[Confusion] = ()
        self.followed.connect(self._show_rows)

    def show_outcome(self, outcome: Outcome | None) -> None:
        self._outcome = outcome
        confusions = outcome.commonest_confusions(_MOST_CONFUSIONS) if outcome else []
        self._confusions = confusions

        def cell(line: int, position: int) -> ListedCell:
            assert outcome
            confusion = confusions[line]
            class_index = (confusion.truth, confusion.answer, None, None)[position]
            return checking.confusion_cells(outcome, confusion)[position], class_index

        self.fill(checking.confusion_headings(), np.arange(len(confusions)), cell)

    def _show_rows(self, line: int) -> None:
        if outcome := self._outcome:
            truth, answer, _rows = self._confusions[line]
            text = _("truly {name}, predicted {answer}")
            description = text.format(name=outcome.classes[truth], answer=outcome.classes[answer])
            show_checked_rows(self._session, outcome.held_out, outcome.rows_in(truth, answer), description)


class MistakesPage(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._views = (ConfusionView(session), ClassTable(session), ConfusionList(session))
        self._pages = QStackedWidget()
        for view in self._views:
            self._pages.addWidget(view)
        self.tabs = tab_bar(_("Confusion matrix"), [_("Matrix"), _("By class"), _("Confusions")])
        self.tabs.currentChanged.connect(self._pages.setCurrentIndex)
        self.tabs.currentChanged.connect(self._describe)
        self._outcome: Outcome | None = None
        self._figures = OneLine()
        self._remarks = Wrapped(role="muted")
        foot = row(self._figures, self.tabs, grow=self._figures)
        self.setLayout(stack(self._pages, foot, self._remarks, grow=self._pages, gap=2))

    def show_outcome(self, outcome: Outcome | None) -> None:
        self._outcome = outcome
        for view in self._views:
            view.show_outcome(outcome)
        if outcome:
            self.tabs.setVisible(len(outcome.classes) > 2)
        if outcome and len(outcome.classes) == 2:
            self.tabs.setCurrentIndex(0)
        self._describe()

    def _describe(self) -> None:
        """The more classes, the less is said: their matrix needs the room."""
        if (outcome := self._outcome) is None:
            self._figures.setText("")
            self._remarks.setText("")
            return
        accuracy, baseline, auc, kappa = checking.figures(outcome)
        layout = _("Columns are true classes.") if self.tabs.currentIndex() == 0 else ""
        method = checking.method(outcome.held_out)
        remarks = list(map(str, checking.conditions(outcome)))
        if len(outcome.classes) > FEW:
            figures = run_on([layout, " · ".join([auc, kappa] if layout else [accuracy, auc, kappa])])
        else:
            figures = " · ".join(
                [accuracy, auc, kappa] if self.tabs.isVisibleTo(self) else [accuracy, baseline, auc, kappa]
            )
            remarks += [layout, method]
        self._figures.setText(figures)
        self._figures.setToolTip(tooltip(f"{checking.figures_line(outcome)}\n{method}"))
        self._remarks.setText(run_on(remarks))
        self._remarks.setVisible(bool(remarks))
