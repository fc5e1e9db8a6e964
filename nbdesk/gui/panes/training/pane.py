"""The training pane."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QStackedWidget

from nbdesk.gui.panes.training.check.page import CheckPage
from nbdesk.gui.panes.training.priors import ask_priors
from nbdesk.gui.panes.training.tables_view import TablesView
from nbdesk.gui.panes.training.words import WordsPage
from nbdesk.gui.session.checker import Checker
from nbdesk.gui.session.classes import FEW, LEADERS, picked_classes
from nbdesk.gui.session.picking import ClassPicker
from nbdesk.gui.session.remedies import entries
from nbdesk.gui.session.session import Session
from nbdesk.gui.widgets.basics import (
    Choice,
    OneLine,
    button,
    framed,
    label,
    row,
    search_box,
    stack,
    tab_bar,
    tooltip,
)
from nbdesk.gui.widgets.notices.board import Notices, Place
from nbdesk.gui.widgets.pane import Pane
from nbdesk.gui.widgets.theme import px
from nbdesk.language import _
from nbdesk.model.fitting.class_column import labels_of
from nbdesk.model.kinds import Kind
from nbdesk.model.training.options import Options
from nbdesk.notices import Refusal
from nbdesk.notices.evaluation import tuning_due
from nbdesk.wording.points import points_heading

TABLES, WORDS, CHECK = range(3)
_SHORT_TABLES = 14
"""So few rows need no search."""


class TrainingPane(Pane):
    def __init__(self, session: Session, checker: Checker) -> None:
        super().__init__(_("Training"))
        self._session = session
        self._checker = checker
        self.tables = TablesView(session)
        self.words = WordsPage(session)
        self.check = CheckPage(session, checker)
        self.notices = Notices(session.board, Place.TRAINING, self)
        self.need = label(role="muted", wrap=True)
        self.need.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.need.setMargin(px(24))
        self._status = OneLine(role="muted")
        self._points_heading = OneLine(role="muted")
        self.share_card = button(
            _("Print"), role="menu", tip=_("The scorecard on paper, to classify with a pencil")
        )
        self._card_bar = framed(row(self._points_heading, self.share_card, grow=self._points_heading))
        self._pages = QStackedWidget()
        self._pages.addWidget(framed(stack(self._card_bar, self.tables, grow=self.tables, gap=3)))
        self._pages.addWidget(self.words)
        self._pages.addWidget(self.check)
        self._pages.addWidget(self.need)
        self.tabs = tab_bar(_("Training"), [_("Tables"), _("Words"), _("Check")])
        self.tabs.currentChanged.connect(self._turn_page)
        self.search = search_box(_("Search"), 130)
        self.search.textChanged.connect(self.tables.search)
        self.search.textChanged.connect(self.words.search)
        self.smoothing = self._smoothing_box()
        self._smoothing_label = label(_("Smoothing"))
        self._smoothing_label.setMinimumWidth(px(12))
        self.classes = button("", self.pick_classes, tip=_("Pick the classes that the tables show"))
        top = row(
            self.title,
            self.tabs,
            self._status,
            self.check.judge,
            self.classes,
            self._smoothing_label,
            self.smoothing,
            self.search,
            self.more,
            grow=self._status,
        )
        self.setLayout(stack(top, self.notices, self._pages, grow=self._pages, margin=8))
        session.board.settled.connect(self._show_need)
        session.classes_picked.connect(self._show_classes)
        session.reset.connect(self._start_afresh)
        checker.tried.connect(self._show_tuning)
        session.changed.connect(self._show_smoothing)
        session.settling.connect(self._take_smoothing)
        session.trained.connect(self._refresh)
        session.training.busy_changed.connect(self._show_waiting)

    def take_focus(self) -> None:
        self.wanted.emit()
        self.tabs.setFocus()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._name_smoothing()
        super().resizeEvent(event)

    def _name_smoothing(self) -> None:
        """Where the other controls leave no room for the word, by its letter."""
        controls = (
            self.name,
            self.tabs,
            self.check.judge,
            self.classes,
            self.smoothing,
            self.search,
            self.more,
        )
        taken = sum(
            min(each.sizeHint().width(), each.maximumWidth()) + px(10)
            for each in controls
            if not each.isHidden()
        )
        fits = self.fontMetrics().horizontalAdvance(_("Smoothing")) <= self.width() - taken - px(24)
        self._smoothing_label.setText(_("Smoothing") if fits else "α")

    def _smoothing_box(self) -> Choice:
        box = Choice(_("Smoothing"), 4)
        box.setEditable(True)
        box.setCompleter(None)  # type: ignore[arg-type]
        box.addItems([_("none"), "1", "0.5", "0.1"])
        box.setToolTip(
            tooltip(_("α is added to every count, so that no probability is zero. 1 is Laplace smoothing."))
        )
        box.activated.connect(self._take_smoothing)
        editor = box.lineEdit()
        assert editor
        editor.editingFinished.connect(self._take_smoothing)
        return box

    def _take_smoothing(self) -> None:
        text = self.smoothing.currentText().strip()
        # Merely leaving the box does not make a tuning's smoothing the user's own.
        if text != self._smoothing_text():
            self._session.choose(_("Smoothing"), Options(smoothing="0" if text in (_("none"), "") else text))
        self._show_smoothing()

    def _smoothing_text(self) -> str:
        alpha = self._session.settings.smoothing_in_force
        return f"{alpha:f}" if alpha else _("none")

    def _show_smoothing(self) -> None:
        text = self._smoothing_text()
        self.smoothing.setCurrentIndex(self.smoothing.findText(text))
        self.smoothing.setEditText(text)

    def edit_priors(self) -> None:
        state = self._session.state
        try:
            classes = labels_of(state.table, state.settings)
        except Refusal as refusal:
            self._session.announced.emit(refusal.notice)
            return
        if options := ask_priors(self, state.settings, classes):
            self._session.choose(_("Priors"), options)

    def _start_afresh(self) -> None:
        kinds = {own.kind for own in self._session.settings.inputs().values()}
        self._show_smoothing()
        self.search.clear()
        self.tabs.setTabVisible(WORDS, Kind.TEXT in kinds)
        self.tabs.setCurrentIndex(WORDS if kinds == {Kind.TEXT} else TABLES)

    def _show_tuning(self) -> None:
        """The new scorecard, or why there is none. Whoever is looking at the check stays there."""
        if self.tabs.currentIndex() != CHECK:
            self.tabs.setCurrentIndex(TABLES if self._session.settings.scorecard else CHECK)
        if not self.check.isVisible():
            self._session.announced.emit(str(self._checker.last_trial))

    def _turn_page(self) -> None:
        snapshot = self._session.snapshot
        model = self._session.model
        is_checking = bool(model) and self.tabs.currentIndex() == CHECK
        is_long = self.tabs.currentIndex() == WORDS or self.tables.figures.length > _SHORT_TABLES
        self.check.judge.setVisible(is_checking)
        self.search.setVisible(not is_checking and (is_long or bool(self.search.text())))
        self._show_classes()
        # Once the columns have changed, a sterner warning stands beside the verdict.
        is_due = snapshot and snapshot.is_tuning_due and not snapshot.state.settings.has_left_scorecard
        notices = [tuning_due()] if is_due else []
        if snapshot and not (model and is_checking):
            notices += snapshot.training_notices
        self.notices.offer([entry for entry in entries(self._session, notices) if model or entry.remedies])
        self._show_need()
        self._pages.setCurrentIndex(
            self.tabs.currentIndex() if self._session.model else self._pages.count() - 1
        )

    def pick_classes(self) -> None:
        ClassPicker(self._session, self.classes)

    def _show_classes(self) -> None:
        model = self._session.model
        count = len(model.classes) if model else 0
        is_matrix = self.tabs.currentIndex() == CHECK
        shown = len(picked_classes(self._session)) or (count if is_matrix else LEADERS)
        self.classes.setText(_("{shown} of {count} classes").format(shown=shown, count=count) + " ▾")
        self.classes.setVisible(count > FEW)
        self._name_smoothing()

    def _show_need(self) -> None:
        snapshot = self._session.snapshot
        need = str(snapshot.need) if snapshot and snapshot.need else ""
        self.need.setText("" if self._session.board.is_shown(need) else need)

    def copy_tables(self) -> None:
        (self.words.view if self.tabs.currentIndex() == WORDS else self.tables).copy(everything=True)
        self._session.announced.emit(_("Copied. Paste it into Excel."))

    def _refresh(self) -> None:
        model = self._session.model
        is_scorecard = bool(model and model.is_scorecard)
        self.tabs.setTabText(TABLES, _("Scorecard") if is_scorecard else _("Tables"))
        self._card_bar.setVisible(is_scorecard)
        self._points_heading.setText(points_heading(model.classes, model.for_class) if model else "")
        self.tabs.setTabVisible(WORDS, self._session.settings.has_text)
        self._turn_page()
        self._show_waiting(self._session.training.is_busy)

    def _show_waiting(self, is_busy: bool) -> None:
        self._pages.setEnabled(not is_busy)
        self._status.setText(_("Counting…") if is_busy else "")
