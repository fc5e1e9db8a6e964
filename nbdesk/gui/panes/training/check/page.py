"""A plain sentence first, then warnings, then the details one at a time."""

from PySide6.QtWidgets import QListWidget, QStackedWidget, QWidget

from nbdesk.gui.panes.training.check.calibration import CalibrationPage
from nbdesk.gui.panes.training.check.confusion import ConfusionView
from nbdesk.gui.panes.training.check.lists import ColumnsPage, DoubtsPage
from nbdesk.gui.panes.training.check.threshold import ThresholdPage
from nbdesk.gui.panes.training.check.tuning import TuningPage
from nbdesk.gui.session.checker import Checker
from nbdesk.gui.session.remedies import entries
from nbdesk.gui.session.session import Session
from nbdesk.gui.widgets import theme
from nbdesk.gui.widgets.basics import button, framed, label, row, scrolled, stack
from nbdesk.gui.widgets.notices.board import Notices, Place
from nbdesk.gui.widgets.theme import px
from nbdesk.gui.widgets.wrapping import Wrapped
from nbdesk.language import _
from nbdesk.language.phrases import run_on
from nbdesk.model.evaluation.metrics import TOO_FEW
from nbdesk.wording.checking import method, summary

CALIBRATION = 1
COLUMNS = 2
THRESHOLD = 4
TUNING = 5


class CheckPage(QWidget):
    def __init__(self, session: Session, checker: Checker) -> None:
        super().__init__()
        self._session = session
        self._checker = checker
        self.summary = label(wrap=True)
        self.warnings = Notices(session.board, Place.TRAINING, self)
        self._method = Wrapped(role="muted")
        self.summary.setFont(theme.font(1.05, bold=True))
        tune = button(
            _("Tune"),
            checker.tune,
            "primary",
            _("Turn the model into a scorecard, whose points are added. It can be undone."),
        )
        self._confusion = ConfusionView(session)
        self._calibration = CalibrationPage()
        self._columns = ColumnsPage(session)
        self._doubts = DoubtsPage(session)
        self.threshold = ThresholdPage(session)
        self._tuning = TuningPage(checker)
        pages = {
            _("Confusion matrix"): framed(stack(self._confusion, self._method, grow=self._confusion, gap=2)),
            _("Calibration"): self._calibration,
            _("Importance"): self._columns,
            _("Doubted rows"): self._doubts,
            _("Threshold"): scrolled(self.threshold),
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
            stack(row(self.summary, tune, grow=self.summary), self.warnings, details, grow=details, gap=4)
        )
        session.reset.connect(self._start_afresh)
        checker.checked.connect(self._refresh)
        checker.tried.connect(self._show_tuning)
        checker.checking.progressed.connect(self._show_progress)

    def _start_afresh(self) -> None:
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
        by_largest = check.outcome if check else None
        outcome = by_largest.under(model.threshold) if by_largest and model else None
        self.summary.setText(summary(outcome)) if outcome else self._show_progress(0)
        self._method.setText(
            run_on([_("Columns are true classes."), method(outcome.held_out)]) if outcome else ""
        )
        shown = [*check.outcome.doubts, *check.warnings] if check else []
        self.warnings.offer(entries(self._session, shown))
        self._confusion.show_outcome(outcome)
        self._columns.show_importances(check.columns if check else [])
        for page in (self._calibration, self._doubts, self.threshold):
            page.show_outcome(by_largest)
        self.threshold.setEnabled(check is not None)
        has_enough = bool(model and model.row_count >= TOO_FEW)
        for topic, applies in {
            CALIBRATION: has_enough,
            COLUMNS: has_enough,
            THRESHOLD: bool(model and has_enough and len(model.classes) == 2)
            or settings.threshold is not None,
        }.items():
            self.topics.setRowHidden(topic, not applies)
        if self.topics.isRowHidden(self.topics.currentRow()):
            self.topics.setCurrentRow(0)
        self._tuning.show_model(model)
