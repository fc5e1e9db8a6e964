"""The answer, which never scrolls away: the chosen class, why, and the leading classes' numerators."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QFontMetrics, QResizeEvent
from PySide6.QtWidgets import QFrame

from nbdesk.gui.panes.prediction.expected_costs import ExpectedCosts
from nbdesk.gui.panes.prediction.numerators import Numerators
from nbdesk.gui.session.classes import standing
from nbdesk.gui.session.picking import ClassPicker
from nbdesk.gui.session.session import Session
from nbdesk.gui.widgets import theme
from nbdesk.gui.widgets.basics import STRETCH, button, label, row, set_role, stack
from nbdesk.gui.widgets.figures.stage import Stage
from nbdesk.gui.widgets.theme import px
from nbdesk.gui.widgets.wrapping import LONGEST_CLASS, Wrapped, text_width, wrapped_height
from nbdesk.language import N_, _
from nbdesk.language.phrases import shortened
from nbdesk.model.working import Working
from nbdesk.table.item import Cell, Item
from nbdesk.wording.working import chosen_share, reason_text, reasons_texts, verdict_text

_NEXT_STEPS = {
    Stage.NOTHING: N_("Show the priors"),
    Stage.PRIORS: N_("Show the factors"),
    Stage.FACTORS: N_("Show the numerators"),
    Stage.NUMERATORS: N_("Show the verdict"),
}
_LINES_OF_REASONS = 2
_SIZES = (1.75, 1.5, 1.3, 1.15)


class Answer(QFrame):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self.setProperty("role", "answer")
        self._session = session
        self.chosen = Wrapped()
        self.chosen.setObjectName("chosenClass")
        self.share = label()
        self.reason = Wrapped(role="muted")
        self._as_blank = button(
            _("Classify it blank"),
            self._take_as_blank,
            "link",
            _("Here a blank is a value, and has a factor"),
        )
        reason_row = row(self.reason, self._as_blank, grow=self.reason)
        self.numerators = Numerators()
        self.numerators.others.clicked.connect(lambda: ClassPicker(session, self.numerators.others))
        self.costs = ExpectedCosts()
        self.why = Wrapped().give_way()
        self.why.setObjectName("strongestReasons")
        self.why.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.why.setFixedHeight(_LINES_OF_REASONS * self.fontMetrics().height() + px(4))
        self.why.setContentsMargins(0, px(4), 0, 0)
        self._next_step = button("", session.reveal_next, "primary")
        self._again = button(_("Hide again"), lambda: session.hide_answers(True), "link")
        headline = row(self.chosen, self.share, STRETCH, self._next_step, self._again, gap=12)
        self.share.setFixedHeight(QFontMetrics(theme.font(_SIZES[0], bold=True)).height())
        # As tall as a link beside the reason would make it, so that nothing moves when one comes.
        reason_row.addStrut(self.numerators.others.sizeHint().height())
        layout = stack(headline, reason_row, self.numerators, self.costs, self.why, gap=0)
        layout.setContentsMargins(px(8), px(2), px(8), px(6))
        self.setLayout(layout)

    def refresh(self) -> None:
        session = self._session
        do_blanks_count = bool(session.working and len(session.working.lines) > 1)
        self._as_blank.setVisible(do_blanks_count and not (session.has_answers or session.recorded))
        is_hidden = session.is_answer_hidden
        self._next_step.setVisible(is_hidden)
        self._again.setVisible(session.hides_answers and not is_hidden)
        if is_hidden:
            self._show_hidden()
        elif session.recorded:
            self._show_verdict(session.recorded.working)
            text = _("Recorded as entry {number}. The form is ready for the next item.")
            self.reason.setText(text.format(number=session.recorded.number))
        elif session.working and session.is_begun:
            self._show_verdict(session.working)
            self.reason.setText(reason_text(session.working))
        else:
            priors = standing(session)
            set_role(self.chosen, "muted")
            self.chosen.setText(_("Fill in the form") if priors else _("No answer yet"))
            self.share.setText("")
            self.reason.setText(_("Until you do, there are only the priors.") if priors else "")
            self.numerators.show_working(priors)
            self.costs.show_working(priors)
        self._size_headline()
        self._show_why()

    def resizeEvent(self, _event: QResizeEvent) -> None:
        self._size_headline()
        self._show_why()

    def _show_why(self) -> None:
        """Whoever was handed the model has not seen its tables, and gets as many reasons as fit."""
        self.why.setVisible(self._session.is_classifier)
        verdict = self._session.verdict if self._session.is_classifier else None
        texts = reasons_texts(verdict) if verdict else []
        shortest = texts[-1] if texts else ""
        self.why.setText(next(filter(self._fits_why, texts), shortest))

    def _fits_why(self, text: str) -> bool:
        return (
            wrapped_height(text, self.why.font(), self.width() - px(18)) <= self.why.contentsRect().height()
        )

    def _size_headline(self) -> None:
        """A long name is set smaller. A second line would move the form under the user's hands."""
        text = self.chosen.text() + self.share.text()
        fitting = (
            size for size in _SIZES if text_width(text, theme.font(size, bold=True)) <= self.width() - px(36)
        )
        size = next(fitting, _SIZES[-1])
        self.chosen.setFont(theme.font(size, bold=True))
        self.share.setFont(theme.font(size))

    def _take_as_blank(self) -> None:
        settings = self._session.settings
        columns = [column for column in settings.asked() if settings.columns[column].blank_is_value]
        self._session.set_item(Item(dict.fromkeys(columns, Cell(""))))

    def _show_hidden(self) -> None:
        stage = self._session.stage
        set_role(self.chosen, "muted")
        self.chosen.setText("?")
        self.share.setText("")
        self.reason.setText(
            _("The answer is hidden. Step {step} of {count} is next.").format(
                step=stage + 1, count=len(_NEXT_STEPS)
            )
        )
        self._next_step.setText(_(_NEXT_STEPS[stage]))
        self.numerators.show_working(None)
        self.costs.show_working(None)

    def _show_verdict(self, working: Working) -> None:
        set_role(self.chosen, "")
        self.chosen.setText(shortened(verdict_text(working), LONGEST_CLASS))
        self.share.setText(chosen_share(working))
        self.costs.show_working(working)
        self.numerators.show_working(working)
