"""A plain sentence first, then warnings, then the details one at a time."""

from PySide6.QtWidgets import QListWidget, QStackedWidget, QWidget

from nbdesk.gui.panes.training.check.charts import ChartsPage
from nbdesk.gui.panes.training.check.costs import CostsPage
from nbdesk.gui.panes.training.check.costs_dialog import CostsDialog
from nbdesk.gui.panes.training.check.judge import Judge
from nbdesk.gui.panes.training.check.lists import ColumnsPage, DoubtsPage
from nbdesk.gui.panes.training.check.mistakes import MistakesPage
from nbdesk.gui.panes.training.check.tuning import TuningPage
from nbdesk.gui.session.checker import Checker
from nbdesk.gui.session.remedies import entries
from nbdesk.gui.session.session import Session
from nbdesk.gui.widgets import theme
from nbdesk.gui.widgets.basics import button, label, row, stack
from nbdesk.gui.widgets.notices.board import Notices, Place
from nbdesk.gui.widgets.theme import px
from nbdesk.language import _
from nbdesk.model.evaluation.metrics import TOO_FEW
from nbdesk.wording.checking import verdict

CHARTS = 1
COLUMNS = 2
COSTS = 4
TUNING = 5


class CheckPage(QWidget):
    def __init__(self, session: Session, checker: Checker) -> None:
        super().__init__()
        self._session = session
        self._checker = checker
        self.summary = label(wrap=True)
        self.warnings = Notices(session.board, Place.TRAINING, self)
        self.judge = Judge(session)
        self.summary.setFont(theme.font(1.05, bold=True))
        self._tune = button(
            _("Tune"),
            checker.tune,
            "primary",
            _("Turn the model into a scorecard, whose points are added. It can be undone."),
        )
        self._mistakes = MistakesPage(session)
        self.charts = ChartsPage(session)
        self._columns = ColumnsPage(session)
        self._doubts = DoubtsPage(session)
        self.costs = CostsPage(session, self.edit_costs)
        self._tuning = TuningPage(checker)
        pages = {
            _("Confusion matrix"): self._mistakes,
            _("Charts"): self.charts,
            _("Importance"): self._columns,
            _("Doubted rows"): self._doubts,
            _("Costs, cut-off"): self.costs,
            _("Tuning"): self._tuning,
        }
        self.topics = QListWidget()
        self._pages = QStackedWidget()
        self.topics.setAccessibleName(_("Check"))
        self.topics.setProperty("role", "topics")
        self.topics.addItems(list(pages))
        self.topics.setFixedWidth(max(map(self.fontMetrics().horizontalAdvance, pages)) + px(34))
        for page in pages.values():
            self._pages.addWidget(page)
        self.topics.currentRowChanged.connect(self._pages.setCurrentIndex)
        self.topics.setCurrentRow(0)
        details = row(self.topics, self._pages, grow=self._pages, gap=8)
        self.setLayout(
            stack(
                row(self.summary, self._tune, grow=self.summary), self.warnings, details, grow=details, gap=4
            )
        )
        session.reset.connect(self._start_afresh)
        session.costs_wanted.connect(self.edit_costs)
        checker.checked.connect(self._refresh)
        checker.tried.connect(self._show_tuning)
        checker.checking.progressed.connect(self._show_progress)

    def edit_costs(self) -> None:
        if (model := self._session.trained_model()) and (
            options := CostsDialog(self.window(), model).answer()
        ):
            self._session.choose(_("Costs"), options)

    def _start_afresh(self) -> None:
        self._mistakes.tabs.setCurrentIndex(0)
        self.topics.setCurrentRow(0)

    def _show_progress(self, share: float) -> None:
        text = _("Checking on rows that the model has not seen…")
        self.summary.setText(f"{text} {100 * share:.0f} %" if share else text)

    def _show_tuning(self) -> None:
        self._refresh()
        self.topics.setCurrentRow(TUNING)

    def _refresh(self) -> None:
        check = self._checker.check
        model = self._session.model
        settings = self._session.settings
        outcome = check.outcome.under(model.rule, model.costs) if check and model else None
        if outcome:
            self.summary.setText(str(verdict(outcome)))
        elif self._checker.refusal:
            self.summary.setText(str(self._checker.refusal))
        else:
            self._show_progress(0)
        shown = [*check.outcome.doubts, *outcome.rule_warnings, *check.warnings] if check and outcome else []
        self.warnings.offer(entries(self._session, shown))
        for page in (self._mistakes, self.charts, self.costs):
            page.show_outcome(outcome)
        self._columns.show_importances(check.columns if check else [])
        self._doubts.show_held_out(outcome.held_out if outcome else None)
        self.costs.setEnabled(check is not None)
        has_enough = bool(model and model.row_count >= TOO_FEW)
        self._tune.setVisible(has_enough and not settings.tuning)
        for topic, applies in {
            CHARTS: has_enough,
            COLUMNS: has_enough,
            COSTS: has_enough or bool(settings.threshold or settings.costs),
        }.items():
            self.topics.setRowHidden(topic, not applies)
        if self.topics.isRowHidden(self.topics.currentRow()):
            self.topics.setCurrentRow(0)
        self._tuning.show_model(model)
