"""The form and the working: one above the other, side by side, or on tabs, as the room allows."""

from enum import Enum, auto

from PySide6.QtCore import QSize, QTimer, Signal
from PySide6.QtWidgets import QBoxLayout, QStackedWidget, QWidget

from nbdesk.gui.panes.prediction.form.advice import MANY_FIELDS
from nbdesk.gui.panes.prediction.form.panel import FormPanel
from nbdesk.gui.panes.prediction.reasons import Reasons
from nbdesk.gui.panes.prediction.working_table import WorkingTable
from nbdesk.gui.session.classes import FEW, classes_of_working
from nbdesk.gui.session.session import Session
from nbdesk.gui.widgets.basics import (
    STRETCH,
    check_box,
    framed,
    row,
    scrolled,
    search_box,
    stack,
    tab_bar,
    tooltip,
)
from nbdesk.gui.widgets.figures.stage import Stage
from nbdesk.gui.widgets.figures.working_rows import WorkingRows
from nbdesk.gui.widgets.theme import px
from nbdesk.language import _
from nbdesk.model.kinds import Kind
from nbdesk.model.working import Working

_WIDE = 880
_REST_OF_PANE = 230
"""The title, the answer and the buttons. Notices are not counted, or each would rearrange the pane."""
_TABS_AND_TOTALS = 152
_PER_FIELD = 54
"""Its editor, and its row of the working."""
_PER_TEXT = 130
_PER_COST = 19
_UNLIMITED = (1 << 24) - 1


class Arrangement(Enum):
    ABOVE = auto()
    BESIDE = auto()
    TABBED = auto()
    """The form then has the factors beside its fields."""


class Body(QWidget):
    traced = Signal(object, int)

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self.arrangement = Arrangement.ABOVE
        self._pane_size = QSize()
        self.panel = FormPanel(session)
        self.form = self.panel.form
        self.working = WorkingTable(session)
        self.reasons = Reasons()
        self._views = QStackedWidget()
        self._views.addWidget(self.working)
        self._views.addWidget(scrolled(self.reasons))
        self.tabs = tab_bar(_("Working"), [_("Working"), _("Why")])
        self.all_tabs = tab_bar(_("Form"), [_("Form"), _("Working"), _("Why")])
        self.search = search_box(_("Find a field"), 150)
        self.order = check_box(_("Most telling first"), self.form.advice.is_by_importance)
        self.order.setToolTip(tooltip(_("Order the fields by how much each says about the class")))
        self._tools = framed(row(self.all_tabs, self.search, self.order, STRETCH))
        self._result = framed(stack(row(self.tabs, STRETCH), self._views, grow=self._views, gap=3))
        self._both = stack(self.panel, self._result)
        self.setLayout(stack(self._tools, self._both, grow=self._both, gap=4))

        self._fitting = QTimer(self, singleShot=True, interval=0)
        self._fitting.timeout.connect(self._fit_form)
        self.form.reshaped.connect(self._fitting.start)
        self.form.wanted.connect(self._show_form)
        self.search.textChanged.connect(self.form.search)
        self.order.toggled.connect(self._choose_order)
        for tabs in (self.tabs, self.all_tabs):
            tabs.currentChanged.connect(self._turn)
        self.panel.traced.connect(self.traced)
        self.working.line_traced.connect(self.traced)
        session.reset.connect(self._start_afresh)
        session.trained.connect(self._arrange)
        self._turn()

    def refresh(self) -> None:
        session = self._session
        snapshot = session.snapshot
        rows = self._rows_of(session.working, session.is_begun)
        self.panel.show_working(rows)
        if session.recorded:
            rows = self._rows_of(session.recorded.working, is_begun=True)
        self.working.show_working(rows, snapshot.split_names if snapshot else {})
        self._show_reasons()

    def _rows_of(self, working: Working | None, is_begun: bool) -> WorkingRows | None:
        model = self._session.model
        if not (model and working and working.classes == model.classes):
            return None
        stage = min(self._session.stage, Stage.VERDICT if is_begun else Stage.PRIORS)
        return WorkingRows(working, classes_of_working(self._session), model, stage)

    def show_waiting(self, is_busy: bool) -> None:
        self._views.setEnabled(not is_busy)
        self.form.dim_factors(is_busy)

    def fit_into(self, pane_size: QSize) -> None:
        self._pane_size = pane_size
        self._arrange()

    def _start_afresh(self) -> None:
        self.search.clear()
        self._show_form()

    def _show_form(self) -> None:
        self.all_tabs.setCurrentIndex(0)

    def _choose_order(self, is_by_importance: bool) -> None:
        self.form.advice.order_by_importance(is_by_importance)
        self.form.verticalScrollBar().setValue(0)

    def _best_arrangement(self) -> Arrangement:
        if self._pane_size.width() >= px(_WIDE):
            return Arrangement.BESIDE
        settings = self._session.settings
        asked = settings.asked()
        texts = sum(own.kind is Kind.TEXT for own in settings.inputs().values())
        needed = _REST_OF_PANE + _TABS_AND_TOTALS + len(asked) * _PER_FIELD + texts * _PER_TEXT
        if costs := self._session.model and self._session.model.costs:
            needed += _PER_COST * (1 + min(len(costs.names), FEW))
        return Arrangement.ABOVE if px(needed) <= self._pane_size.height() else Arrangement.TABBED

    def _arrange(self) -> None:
        self.arrangement = self._best_arrangement()
        is_beside = self.arrangement is Arrangement.BESIDE
        directions = QBoxLayout.Direction
        self._both.setDirection(directions.LeftToRight if is_beside else directions.TopToBottom)
        self._both.setSpacing(px(16 if is_beside else 6))
        self.panel.show_factors(self.arrangement is Arrangement.TABBED)
        self._fit_form()
        self._turn()

    def _fit_form(self) -> None:
        """Above the working, the form takes what it needs, up to half of the room."""
        if self.arrangement is Arrangement.ABOVE:
            half = (self._pane_size.height() - px(_REST_OF_PANE)) * 55 // 100
            self.panel.setMaximumHeight(max(min(self.form.content_height(), half), px(28)))
        else:
            self.panel.setMaximumHeight(_UNLIMITED)
        self._both.setStretch(0, 100 if self.arrangement is Arrangement.ABOVE else 1)
        self._both.setStretch(1, 1)

    def _turn(self) -> None:
        is_tabbed = self.arrangement is Arrangement.TABBED
        view = self.all_tabs.currentIndex() - 1 if is_tabbed else self.tabs.currentIndex()
        shows_form = not is_tabbed or view < 0
        is_long = len(self._session.settings.asked()) > MANY_FIELDS or bool(self.search.text())
        self._views.setCurrentIndex(max(view, 0))
        self.panel.setVisible(shows_form)
        self._result.setVisible(view >= 0)
        self.tabs.setVisible(not is_tabbed)
        self.all_tabs.setVisible(is_tabbed)
        for tool in (self.search, self.order):
            tool.setVisible(is_long and shows_form)
        self._tools.setVisible(is_tabbed or is_long)
        self._show_reasons()

    def _show_reasons(self) -> None:
        self.reasons.show_working(self._session.verdict if self._views.currentIndex() == 1 else None)
