"""The prediction pane."""

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QSplitter, QStackedWidget

from nbdesk.gui.panes.prediction.form import Form
from nbdesk.gui.panes.prediction.labelling import Labeller
from nbdesk.gui.panes.prediction.reasons import Reasons
from nbdesk.gui.panes.prediction.recording import Recorder
from nbdesk.gui.panes.prediction.verdict import Verdict
from nbdesk.gui.panes.prediction.working_table import WorkingModel
from nbdesk.gui.session.checker import Checker
from nbdesk.gui.session.remedies import entries
from nbdesk.gui.session.session import Session
from nbdesk.gui.session.tracing import show_rows_behind
from nbdesk.gui.widgets.basics import OneLine, Pane, button, framed, row, scrolled, search_box, stack, tab_bar
from nbdesk.gui.widgets.figures.view import FigureView
from nbdesk.gui.widgets.notices.board import Notices, Place
from nbdesk.gui.widgets.theme import px
from nbdesk.language import _
from nbdesk.model.settings import Settings
from nbdesk.table import Item
from nbdesk.wording.method import method_text
from nbdesk.wording.working import line_label

_MANY_FIELDS = 16


class PredictionPane(Pane):
    def __init__(self, session: Session, checker: Checker) -> None:
        super().__init__(_("Prediction"))
        self._session = session
        self._checker = checker
        self.form = Form(session)
        self.verdict = Verdict()
        self.notices = Notices(session.board, Place.PREDICTION, self)
        self.offer = Notices(session.board, Place.PREDICTION, self)
        self._figures = WorkingModel(self)
        self.working = FigureView(self._figures, _("Working"), least_bar=0)
        self.working.setObjectName("workingTable")
        self.working.traced.connect(self._show_rows)
        self._status = OneLine(role="muted")
        self._method = OneLine(role="muted")
        self._plain = button(
            _("Plain formula"),
            self._use_plain_formula,
            "link",
            _("Use the textbook's formula: no smoothing and no tuning"),
        )
        self._search = search_box(_("Find a field"), 130)
        self._search.textChanged.connect(self.form.search)
        self.labeller = Labeller(session)
        self.recorder = Recorder(session, self.form)
        self.labeller.labelled.connect(self.recorder.start_next)
        self.share = button(_("Export"), role="menu", tip=_("Copy, save or print the worked solution"))
        self._add = button(_("Add to table…"), self.labeller.ask, tip=_("Add this item to the training rows"))
        top = row(
            self.title,
            self._status,
            self._search,
            button(_("Clear"), self.clear),
            self._add,
            grow=self._status,
        )
        self.reasons = Reasons()
        self._views = QStackedWidget()
        self._views.addWidget(self.working)
        self._views.addWidget(scrolled(self.reasons))
        self.tabs = tab_bar(_("Working"), [_("Working"), _("Why")])
        self.tabs.currentChanged.connect(self._views.setCurrentIndex)
        self.tabs.currentChanged.connect(self._show_reasons)
        self._method.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        method = row(self.tabs, self._method, grow=self._method)
        self.verdict.reason_row.addWidget(self._plain)
        self._result = framed(
            stack(self.verdict, self.notices, self.offer, method, self._views, grow=self._views, gap=4)
        )
        self._splitter = QSplitter(Qt.Orientation.Vertical, childrenCollapsible=False, handleWidth=px(10))
        self._splitter.addWidget(self.form)
        self._splitter.addWidget(self._result)
        self._splitter.setStretchFactor(1, 1)
        self.setLayout(
            stack(
                top,
                self._splitter,
                self.labeller,
                row(self.recorder, self.share, grow=self.recorder),
                grow=self._splitter,
                margin=8,
            )
        )
        self._fitting = QTimer(self, singleShot=True, interval=0)
        self._fitting.timeout.connect(self._fit_form)
        self.form.reshaped.connect(self._fitting.start)
        session.reset.connect(self._search.clear)
        checker.checked.connect(self._show_notices)
        checker.offering.changed.connect(self._show_notices)
        session.worked.connect(self._refresh)
        session.training.busy_changed.connect(self._show_waiting)
        session.explaining.busy_changed.connect(self._show_waiting)

    def clear(self) -> None:
        self._session.set_item(Item())
        self.form.focus_first()

    def _fit_form(self) -> None:
        height = self._splitter.height()
        wanted = min(self.form.sizeHint().height(), height * 32 // 100)
        self._splitter.setSizes([wanted, height - wanted - self._splitter.handleWidth()])

    def _use_plain_formula(self) -> None:
        self._session.change_settings(_("Plain formula"), Settings.as_in_textbook)

    def _refresh(self) -> None:
        session = self._session
        working = session.working
        settings = session.settings
        self.verdict.show_working(working)
        scrolled = self.working.verticalScrollBar().value()
        self._figures.show(working, not settings.has_training_rows)
        self._add.setVisible(settings.has_training_rows)
        self.working.measure()
        self.working.verticalScrollBar().setValue(scrolled)
        self._show_reasons()
        self._show_notices()
        self._method.setText(method_text(session.model) if working and session.model else "")
        self._plain.setVisible(bool(working) and settings != settings.as_in_textbook())
        self._search.setVisible(len(settings.asked()) > _MANY_FIELDS or bool(self._search.text()))
        self._show_waiting()

    def _show_reasons(self) -> None:
        self.reasons.show_working(self._session.working if self.tabs.currentIndex() else None)

    def _show_notices(self) -> None:
        working = self._session.working
        self.notices.offer(
            entries(self._session, (*self._checker.doubts, *working.notices) if working else ())
        )
        offer = self._checker.offering.notice
        if not offer and self.offer.isAncestorOf(self.focusWidget()):
            # Qt would pass the focus on to a button of the data pane, where a key could edit the table.
            self.form.focus_first()
        self.offer.offer(entries(self._session, [offer] if working and offer else []))

    def _show_waiting(self) -> None:
        is_busy = self._session.training.is_busy or self._session.explaining.is_busy
        self._result.setEnabled(not is_busy)
        self._status.setText(_("Updating…") if is_busy else "")

    def _show_rows(self, row: int, class_index: int) -> None:
        line = self._figures.line(row)
        model = self._session.model
        if line and model:
            likelihood = model.likelihood_of(line)
            show_rows_behind(
                self._session, likelihood, line.slot, class_index, line_label(line) if likelihood else ""
            )
