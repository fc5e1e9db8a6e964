"""The prediction pane."""

from PySide6.QtGui import QResizeEvent

from nbdesk.gui.panes.prediction.answer import Answer
from nbdesk.gui.panes.prediction.body import Body
from nbdesk.gui.panes.prediction.labelling import Labeller
from nbdesk.gui.panes.prediction.recording import Recorder
from nbdesk.gui.session.checker import Checker
from nbdesk.gui.session.remedies import entries
from nbdesk.gui.session.session import Session
from nbdesk.gui.session.tracing import show_rows_behind
from nbdesk.gui.widgets.basics import button, keep_room, row, stack
from nbdesk.gui.widgets.notices.board import Notices, Place
from nbdesk.gui.widgets.pane import Pane
from nbdesk.gui.widgets.wrapping import Wrapped
from nbdesk.language import _
from nbdesk.model.factors.line import Line
from nbdesk.notices import Notice, Scope
from nbdesk.notices.training import values_typed_apart
from nbdesk.notices.verdicts import costs_decided, not_evidence, prior_only, unseen_value
from nbdesk.table import Item
from nbdesk.wording.method import method_text
from nbdesk.wording.working import line_label


class PredictionPane(Pane):
    def __init__(self, session: Session, checker: Checker) -> None:
        super().__init__(_("Prediction"))
        self._session = session
        self._checker = checker
        self._wants_focus = False
        self._method = Wrapped(role="muted")
        self.answer = Answer(session)
        self.body = Body(session)
        self.form = self.body.form
        self.notices = Notices(session.board, Place.PREDICTION, self)
        self.offer = Notices(session.board, Place.PREDICTION, self)
        self.labeller = Labeller(session)
        self.recorder = Recorder(session, self.form)
        self.share = button(_("Export"), role="menu", tip=_("Copy, save or print the worked solution"))
        self._clear = button(_("Clear"), self.clear)
        keep_room(self._clear)
        keep_room(self.recorder)
        top = row(self.title, self._method, self._clear, self.more, grow=self._method)
        bottom = row(self.recorder, self.share, grow=self.recorder)
        # The notices stand below the fields, which must not move while they are being filled in.
        parts = self.answer, self.body, self.notices, self.offer, self.labeller
        self.setLayout(stack(top, *parts, bottom, grow=self.body, margin=8, gap=4))

        self.labeller.labelled.connect(self.recorder.start_next)
        self.form.completing_changed.connect(self._show_notices)
        self.form.wanted.connect(self.wanted)
        self.body.traced.connect(self._show_rows)
        checker.checked.connect(self._show_notices)
        checker.offering.changed.connect(self._show_notices)
        session.trained.connect(self._take_awaited_focus)
        for signal in (session.reset, session.changed, session.item_changed, session.worked):
            signal.connect(self._show_tools)
        session.worked.connect(self._refresh)
        session.classes_picked.connect(self.body.refresh)
        session.training.busy_changed.connect(self._show_waiting)
        session.explaining.busy_changed.connect(self._show_waiting)

    def take_focus(self) -> None:
        self.wanted.emit()
        self.form.focus_first()

    def focus_when_ready(self) -> None:
        """The form has its fields only once there is a model."""
        self._wants_focus = True

    def _take_awaited_focus(self) -> None:
        if self._wants_focus and self._session.model:
            self._wants_focus = False
            self.form.focus_first(self._session.document.pinned)

    def clear(self) -> None:
        self._session.set_item(Item())
        self.form.focus_first()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.body.fit_into(event.size())

    def _show_tools(self) -> None:
        """An empty form has nothing to clear or record. Whoever records item after item keeps the tools."""
        session = self._session
        is_filled = session.document.item != Item() or session.has_answers
        is_routine = session.is_classifier or bool(session.state.history)
        self._clear.setVisible(is_filled or is_routine)
        self.recorder.setVisible(is_filled or is_routine or bool(self.recorder.reference.text()))

    def _refresh(self) -> None:
        self.answer.refresh()
        self.body.refresh()
        self._show_notices()
        self._show_waiting()

    def _applying(self) -> list[Notice]:
        """What bears on the verdict that is shown. Without one, only what bears on every verdict."""
        session = self._session
        if session.working is None:
            return []
        if session.is_answer_hidden:
            # Any other notice may give the answer away.
            mistyped = [each for each in session.working.notices if each.is_a(unseen_value)]
            return [] if self.form.is_completing else [*session.working.misfits, *mistyped]
        of_model = [each for each in session.working.notices if each.scope is not Scope.ITEM]
        of_model += [
            each for each in (session.model.notices if session.model else ()) if each.is_a(values_typed_apart)
        ]
        verdict = session.verdict
        of_item = [each for each in verdict.notices if each.scope is Scope.ITEM] if verdict else []
        if self.form.is_completing:
            # Half a value is not yet a wrong one.
            of_item = [each for each in of_item if not each.is_a(unseen_value, not_evidence, prior_only)]
        # The answer shows the expected costs themselves.
        of_item = [each for each in of_item if not each.is_a(costs_decided)]
        return [*of_item, *self._checker.doubts, *of_model]

    def _show_notices(self) -> None:
        self.notices.offer(entries(self._session, self._applying()))
        offer = self._checker.offering.notice
        if not offer and self.offer.isAncestorOf(self.focusWidget()):
            # Qt would pass the focus on to a button of the data pane, where a key could edit the table.
            self.form.focus_first()
        self.offer.offer(entries(self._session, [offer] if self._session.working and offer else []))

    def _show_waiting(self) -> None:
        session = self._session
        is_busy = session.training.is_busy or session.explaining.is_busy
        self.answer.setEnabled(not is_busy)
        self.body.show_waiting(is_busy)
        if is_busy:
            self._method.setText(_("Updating…"))
        else:
            self._method.setText(method_text(session.model) if session.model else "")

    def _show_rows(self, line: object, class_index: int) -> None:
        model = self._session.model
        if isinstance(line, Line) and model:
            likelihood = model.likelihood_of(line)
            show_rows_behind(
                self._session, likelihood, line.slot, class_index, line_label(line) if likelihood else ""
            )
