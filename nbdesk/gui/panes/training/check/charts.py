"""ROC, gains, lift, precision against recall, and calibration: one chart at a time."""

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QWidget

from nbdesk.gui.panes.training.check.chart_view import ChartView
from nbdesk.gui.panes.training.check.controls import ClassChoice
from nbdesk.gui.session.session import Session
from nbdesk.gui.widgets.basics import STRETCH, framed, label, row, scrolled, stack, tab_bar
from nbdesk.language import _
from nbdesk.model.evaluation.metrics import Outcome
from nbdesk.reports.charts import of_check
from nbdesk.reports.charts.chart import Chart

_MAKERS = list(of_check.OF_A_CLASS.values())


class ChartsPage(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._outcome: Outcome | None = None
        self.tabs = tab_bar(_("Charts"), [*map(_, of_check.OF_A_CLASS), _("Calibration")])
        self.tabs.setUsesScrollButtons(True)
        self.name = ClassChoice(session, _("Class to rank"), 8)
        self.view = ChartView(session, _("Chart"))
        self._reading = label(wrap=True)
        beside = stack(self.name, self._reading, row(self.view.buttons(), STRETCH), STRETCH, gap=4)
        body = row(self.view, scrolled(framed(beside)), gap=10)
        body.setStretch(0, 3)
        body.setStretch(1, 2)
        self.setLayout(stack(self.tabs, body, grow=body, gap=4))
        self.tabs.currentChanged.connect(self._draw)
        self.name.currentTextChanged.connect(self._draw)

    def showEvent(self, _event: QShowEvent) -> None:
        self._draw()

    def show_outcome(self, outcome: Outcome | None) -> None:
        self._outcome = outcome
        if outcome:
            names = [outcome.classes[each] for each in outcome.held_out.rankable]
            usual = "" if (ranked := outcome.class_of_interest) is None else outcome.classes[ranked]
            self.name.offer_classes(names, usual)
        self._draw()

    def _draw(self) -> None:
        """Out of sight, that is put off: it may mean sorting a million rows."""
        chart = self._chart() if self.isVisible() else None
        self.name.setVisible(self.tabs.currentIndex() < len(_MAKERS))
        self.view.show_chart(chart)
        no_chart = _("These rows are all of one class, so there is nothing to rank.") if self._outcome else ""
        self._reading.setText(chart.reading if chart else no_chart)

    def _chart(self) -> Chart | None:
        if (outcome := self._outcome) is None:
            return None
        if self.tabs.currentIndex() == len(_MAKERS):
            return of_check.calibration(outcome)
        if self.name.currentIndex() < 0:
            return None
        return _MAKERS[self.tabs.currentIndex()](outcome, outcome.held_out.rankable[self.name.currentIndex()])
