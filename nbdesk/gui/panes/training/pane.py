"""The training pane."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QStackedWidget

from nbdesk.gui.panes.training.check.page import CheckPage
from nbdesk.gui.panes.training.method.page import MethodPage
from nbdesk.gui.panes.training.priors import ask_priors
from nbdesk.gui.panes.training.rule.page import RulePage
from nbdesk.gui.panes.training.tables_view import TablesView
from nbdesk.gui.panes.training.words import WordsPage
from nbdesk.gui.session.checker import Checker
from nbdesk.gui.session.classes import FEW, LEADERS, picked_classes
from nbdesk.gui.session.picking import ClassPicker
from nbdesk.gui.session.remedies import entries
from nbdesk.gui.session.session import Session
from nbdesk.gui.widgets.basics import (
    OneLine,
    button,
    framed,
    label,
    row,
    search_box,
    stack,
    tab_bar,
)
from nbdesk.gui.widgets.figures.stage import Stage
from nbdesk.gui.widgets.notices.board import Notices, Place
from nbdesk.gui.widgets.pane import Pane
from nbdesk.gui.widgets.theme import px
from nbdesk.language import _
from nbdesk.model.fitting.class_column import labels_of
from nbdesk.model.kinds import Kind
from nbdesk.notices import Refusal
from nbdesk.notices.evaluation import tuning_due
from nbdesk.wording.points import points_heading

TABLES, WORDS, CHECK, RULE, METHOD = range(5)
_SHORT_TABLES = 14
"""So few rows need no search."""


class TrainingPane(Pane):
    def __init__(self, session: Session, checker: Checker) -> None:
        super().__init__(_("Training"))
        self._session = session
        self._checker = checker
        self._had_one_input = True
        self.tables = TablesView(session)
        self.words = WordsPage(session)
        self.check = CheckPage(session, checker)
        self.rule = RulePage(session)
        self.method = MethodPage(session, checker)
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
        for page in (self.words, self.check, self.rule, self.method, self.need):
            self._pages.addWidget(page)
        self.tabs = tab_bar(
            _("Training"), [_("Tables"), _("Words"), _("Check"), _("Bayes' rule"), _("Method")]
        )
        self.tabs.currentChanged.connect(self._turn_page)
        self.search = search_box(_("Search"), 130)
        self.search.textChanged.connect(self.tables.search)
        self.search.textChanged.connect(self.words.search)
        self.classes = button("", self.pick_classes, tip=_("Pick the classes that the tables show"))
        top = row(
            self.title,
            self.tabs,
            self._status,
            self.check.judge,
            self.classes,
            self.search,
            self.more,
            grow=self._status,
        )
        self.setLayout(stack(top, self.notices, self._pages, grow=self._pages, margin=8))
        session.board.settled.connect(self._show_need)
        session.classes_picked.connect(self._show_classes)
        session.reset.connect(self._start_afresh)
        checker.tried.connect(self._show_tuning)
        session.stage_changed.connect(self._turn_page)
        session.trained.connect(self._refresh)
        session.training.busy_changed.connect(self._show_waiting)

    def take_focus(self) -> None:
        self.wanted.emit()
        self.tabs.setFocus()

    def ask_book(self) -> None:
        self.tabs.setCurrentIndex(METHOD)
        self.wanted.emit()
        self.method.book.number.setFocus()
        self.method.book.number.selectAll()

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
        is_classifier = self._session.is_classifier
        has_rule = self._session.settings.is_typed and not is_classifier
        self._had_one_input = True
        self.search.clear()
        self.name.setHidden(is_classifier)
        self.tabs.setTabVisible(WORDS, Kind.TEXT in kinds)
        self.tabs.setTabVisible(CHECK, self._session.has_training_rows)
        self.tabs.setTabVisible(RULE, has_rule)
        self.tabs.setTabVisible(METHOD, not is_classifier)
        if has_rule:
            self.tabs.setCurrentIndex(RULE)
        else:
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
        page = self.tabs.currentIndex()
        is_long = page == WORDS or self.tables.figures.length > _SHORT_TABLES
        self.check.judge.setVisible(is_checking)
        self.search.setVisible(page in (TABLES, WORDS) and (is_long or bool(self.search.text())))
        self._show_classes()
        # Once the columns have changed, a sterner warning stands beside the verdict.
        is_due = snapshot and snapshot.is_tuning_due and not snapshot.state.settings.has_left_scorecard
        notices = [tuning_due()] if is_due else []
        if snapshot and not (model and is_checking):
            notices += snapshot.training_notices
        self.notices.offer([entry for entry in entries(self._session, notices) if model or entry.remedies])
        self._show_need()
        is_shown = page == METHOD or (model and not self._is_kept_back())
        self._pages.setCurrentIndex(page if is_shown else self._pages.indexOf(self.need))

    def _is_kept_back(self) -> bool:
        """While the answer is hidden, the tables would give its factors away."""
        return self._session.stage < Stage.FACTORS and self.tabs.currentIndex() in (TABLES, WORDS)

    def pick_classes(self) -> None:
        ClassPicker(self._session, self.classes)

    def _show_classes(self) -> None:
        model = self._session.model
        count = len(model.classes) if model else 0
        is_matrix = self.tabs.currentIndex() == CHECK
        shown = len(picked_classes(self._session)) or (count if is_matrix else LEADERS)
        self.classes.setText(_("{shown} of {count} classes").format(shown=shown, count=count) + " ▾")
        self.classes.setVisible(count > FEW and self.tabs.currentIndex() != METHOD)

    def _show_need(self) -> None:
        snapshot = self._session.snapshot
        need = str(snapshot.need) if snapshot and snapshot.need else ""
        if self._session.model and self._is_kept_back():
            need = _("The tables are hidden until the factors are shown.")
        self.need.setText("" if self._session.board.is_shown(need) else need)

    def copy_tables(self) -> None:
        shown = self.words.view if self.tabs.currentIndex() == WORDS else self.tables
        shown.copy(everything=True)
        self._session.announced.emit(_("Copied. Paste it into Excel."))

    def _refresh(self) -> None:
        model = self._session.model
        is_scorecard = bool(model and model.is_scorecard)
        self.tabs.setTabText(TABLES, _("Scorecard") if is_scorecard else _("Tables"))
        # Qt does this only for tabs that are in sight.
        self.tabs.updateGeometry()
        self._card_bar.setVisible(is_scorecard)
        self.share_card.setHidden(self._session.is_classifier)
        self._points_heading.setText(points_heading(model.classes, model.for_class) if model else "")
        self.tabs.setTabVisible(WORDS, self._session.settings.has_text)
        self._leave_rule()
        self._turn_page()
        self._show_waiting(self._session.training.is_busy)

    def _leave_rule(self) -> None:
        """A typed model starts with Bayes' rule. Once it has a second column, its tables say more."""
        has_one_input = len(self._session.settings.inputs()) <= 1
        if self._had_one_input and not has_one_input and self.tabs.currentIndex() == RULE:
            self.tabs.setCurrentIndex(TABLES)
        self._had_one_input = has_one_input

    def _show_waiting(self, is_busy: bool) -> None:
        # A method or a cost that is being typed must not lose the focus to the counting that it has set off.
        for page in (self.tables, self.words, self.rule):
            page.setEnabled(not is_busy)
        self._status.setText(_("Counting…") if is_busy else "")
