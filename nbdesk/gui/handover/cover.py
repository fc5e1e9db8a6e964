"""What a classifier's window says of it: its title, its author's note, and how good it is."""

from collections.abc import Callable

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QFrame

from nbdesk.document.cover import Handover
from nbdesk.document.handover.reviewed import reviewed_in
from nbdesk.gui.session.session import Session
from nbdesk.gui.widgets import theme
from nbdesk.gui.widgets.basics import STRETCH, button, framed, label, row, scrolled, stack
from nbdesk.gui.widgets.theme import px
from nbdesk.gui.widgets.wrapping import Wrapped
from nbdesk.language import _
from nbdesk.language.phrases import joined, quoted, run_on, shortened
from nbdesk.model.model import Model

_LONGEST_TITLE = 100
_NAMED_CLASSES = 3
_TALLEST_NOTE = 90
"""A longer note scrolls."""


class CoverCard(QFrame):
    def __init__(
        self, session: Session, classify_sheet: Callable[[], object], export_reviewed: Callable[[], object]
    ) -> None:
        super().__init__()
        self.setProperty("role", "pane")
        self._session = session
        self._title = Wrapped().give_way()
        self._title.setFont(theme.font(1.45, bold=True))
        self._note = label(wrap=True)
        self._note.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self._origin = label(role="muted", wrap=True)
        self._verdict = label(role="muted", wrap=True)
        self._scroller = scrolled(framed(stack(self._note, STRETCH, gap=0)))
        self._scroller.setFrameShape(QFrame.Shape.NoFrame)
        self.tables = button(_("Tables"), tip=_("The counts and points that the verdicts come from"))
        self.tables.setCheckable(True)
        tip = _("The items that you have confirmed or corrected, as a sheet for the classifier's author")
        self._export = button("", export_reviewed, tip=tip)
        self._classify_sheet = button(_("Classify a sheet…"), classify_sheet, "primary")
        self.classify_many = button(_("Classify many"), role="menu")
        """Stands in for "Classify a sheet" where the model has texts, which can also come as mail."""
        buttons = row(self._classify_sheet, self.classify_many, self.tables, STRETCH, self._export)
        self.setLayout(stack(self._title, self._scroller, self._origin, self._verdict, buttons, margin=10))
        session.changed.connect(self._count_reviewed)
        session.trained.connect(self._refresh)

    def minimumSizeHint(self) -> QSize:
        return QSize(px(300), super().minimumSizeHint().height())

    def resizeEvent(self, _event: QResizeEvent) -> None:
        self._fit_note()

    def _fit_note(self) -> None:
        needed = self._note.heightForWidth(self._scroller.width())
        self._scroller.setFixedHeight(min(max(needed, 0), px(_TALLEST_NOTE)))

    def _refresh(self) -> None:
        state = self._session.state
        model = self._session.model
        self.setVisible(state.is_classifier)
        if state.handover:
            self._title.setText(shortened(state.cover.title, _LONGEST_TITLE))
            self._note.setText(state.cover.note)
            self._scroller.setVisible(bool(state.cover.note))
            self._origin.setText(_origin(model, state.handover) if model else "")
            # A number stays on one line with its percent sign.
            self._verdict.setText(run_on(map(str, state.handover.verdict)).replace(" %", "\xa0%"))
            self._verdict.setVisible(bool(state.handover.verdict))
            self._classify_sheet.setHidden(state.settings.has_text)
            self.classify_many.setVisible(state.settings.has_text)
            self._fit_note()

    def _count_reviewed(self) -> None:
        count = reviewed_in(self._session.state).new if self._session.is_classifier else 0
        text = _("Export {count} reviewed…").format(count=f"{count:,}")
        self._export.setText(text)
        self._export.setVisible(count > 0)


def _origin(model: Model, handover: Handover) -> str:
    text = _("Predicts {column}. Made on {day}.")
    if model.row_count:
        text = _("Predicts {column}. Made on {day}, from {count} cases.")
    classes = joined(map(quoted, model.classes), _NAMED_CLASSES)
    column = _("{column} ({classes})").format(column=quoted(model.class_column.name), classes=classes)
    made = text.format(column=column, day=handover.day, count=f"{model.row_count:,}")
    left_out = _("It does not know values and words that fewer than {least} of those had.")
    return run_on([made, left_out.format(least=handover.least_rows)]) if handover.least_rows > 1 else made
