"""What the data pane has to say about the table and its file, in as little room as the pane can spare."""

from dataclasses import replace
from functools import partial

import numpy as np
from PySide6.QtCore import QEvent, QObject, Qt, Signal
from PySide6.QtWidgets import QWidget

from nbdesk.document.sources.source import sheet_offers
from nbdesk.gui.session.classes import odd_classes
from nbdesk.gui.session.remedies import entries
from nbdesk.gui.session.session import Session
from nbdesk.gui.widgets.notices.board import Notices, Place
from nbdesk.gui.widgets.notices.entry import Entry, Remedy
from nbdesk.gui.widgets.theme import px
from nbdesk.gui.widgets.wrapping import text_width
from nbdesk.language import _
from nbdesk.language.phrases import run_on
from nbdesk.notices import Notice, Severity
from nbdesk.notices.cells import class_guessed
from nbdesk.notices.layout import seems_sideways
from nbdesk.notices.training import seems_typed

_BESIDE_ANSWERS = 250
_AROUND_ANSWER = 14
_BESIDE_DETAILS = 270
_TALL = 290
"""In a lower pane, more than one notice would leave too few rows."""


class Remarks(QObject):
    class_chosen = Signal(str)
    other_class_wanted = Signal()

    def __init__(self, session: Session, pane: QWidget) -> None:
        super().__init__(pane)
        self._session = session
        self._pane = pane
        self._entries: list[Entry] = []
        self._details: list[Notice] = []
        self._likeliest_classes: list[str] = []
        self._before_question = 0
        """How many notices come before the question of which column is the class."""
        self.details = Notices(session.board, Place.DATA, pane)
        self.notices = Notices(session.board, Place.DATA, pane)
        pane.installEventFilter(self)
        session.trained.connect(self._refresh)

    def eventFilter(self, _watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize:
            self._show()
        return False

    def _refresh(self) -> None:
        notices: list[Notice] = []
        if snapshot := self._session.snapshot:
            state = snapshot.state
            if snapshot.model and not state.settings.class_is_guess:
                notices += odd_classes(snapshot.model)
            if state.source:
                notices += filter(None, map(self._as_now, state.source.notices))
            notices += sheet_offers(state)
            notices += snapshot.remarks
        self._details = [each for each in notices if each.severity is Severity.DETAIL]
        self._entries = entries(
            self._session, [each for each in notices if each.severity is not Severity.DETAIL]
        )
        self._likeliest_classes = []
        if snapshot and snapshot.state.settings.class_is_guess and (guess := snapshot.state.class_column):
            self._likeliest_classes = [guess.name, *snapshot.rival_classes]
        # In a table that lies sideways, or holds probabilities, no column is the class.
        self._before_question = sum(each.is_a(seems_sideways, seems_typed) for each in notices)
        self._show()

    def _show(self) -> None:
        is_tall = self._pane.height() >= px(_TALL)
        details = self._run_together(lines=2 if is_tall else 1)
        # While the whole table may be misread, what is said of its columns can wait.
        self.notices.keep_in_sight(2 if is_tall and not self._before_question else 1)
        shown = list(self._entries)
        if self._likeliest_classes:
            shown.insert(self._before_question, self._class_question())
        self.notices.offer(shown if is_tall else [*shown, *details])
        self.details.offer(details if is_tall else [])

    def _run_together(self, lines: int) -> list[Entry]:
        """The details that fit those lines come first, as one entry. Dismissing any dismisses them all."""
        subject = " ".join(Entry.of(each).subject for each in self._details)
        room = lines * (self._pane.width() - px(_BESIDE_DETAILS))
        together: list[str] = []
        apart: list[str] = []
        for sentence in map(str, self._details):
            if text_width(run_on([*together, sentence]), self._pane.font()) <= room:
                together.append(sentence)
            else:
                apart.append(sentence)
        texts = [run_on(together), *apart] if together else apart
        options = (Remedy(_("Import options…"), self._session.options_wanted.emit),)
        return [
            Entry(text, Severity.DETAIL, () if number else options, subject)
            for number, text in enumerate(texts)
        ]

    def _class_question(self) -> Entry:
        """The guess is always offered, and its rivals if their whole names fit."""
        room = self._pane.width() - px(_BESIDE_ANSWERS)
        answers: list[Remedy] = []
        for name in self._likeliest_classes:
            text = self._pane.fontMetrics().elidedText(name, Qt.TextElideMode.ElideMiddle, room)
            if text == name or not answers:
                answers.append(Remedy(text, partial(self.class_chosen.emit, name), name))
                room -= text_width(text, self._pane.font()) + px(_AROUND_ANSWER)
        another = Remedy(_("Another…"), self.other_class_wanted.emit)
        question = _("Which column is to be predicted?")
        return Entry(question, class_guessed.severity, (*answers, another), class_guessed.code)

    def _as_now(self, remark: Notice) -> Notice | None:
        """A notice about a row of the file, following that row to where it is now, if it still applies."""
        if "row" not in remark.args:
            return remark
        state = self._session.state
        column = remark.args.get("column", "")
        if column not in state.table:
            return None
        rows = np.flatnonzero(state.table[column].codes)
        if not len(rows):
            return None
        return replace(remark, args=remark.args | {"row": int(rows[0]), "count": len(rows)})
