"""The confusion matrix, with recall and precision. Clicking a count shows its rows."""

from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QObject

from nbdesk.gui.session.classes import picked_classes
from nbdesk.gui.session.session import Session
from nbdesk.gui.widgets.figures.figure import Figure, FigureModel, Heading
from nbdesk.gui.widgets.figures.view import FigureView
from nbdesk.language import _
from nbdesk.language.numbers import percent, rounded
from nbdesk.model.evaluation.metrics import Outcome

_MOST_NAMED = 6
"""More classes than this are numbered, so that their columns can be narrow."""


class _Answer(NamedTuple):
    name: str
    class_indices: list[int]


class _Matrix(FigureModel):
    """A column per true class; a row per predicted class, then recall and precision."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.outcome: Outcome | None = None
        self.answers: list[_Answer] = []

    def show(self, outcome: Outcome | None, picked: list[int]) -> None:
        self.beginResetModel()
        self.outcome = outcome
        self.classes = []
        self.answers = []
        if outcome:
            count = len(outcome.classes)
            commonest_first = np.argsort(-outcome.sizes, kind="stable").tolist()
            shown = picked or (commonest_first if count > _MOST_NAMED else list(range(count)))
            self.classes = [(class_index, outcome.classes[class_index]) for class_index in shown]
            self.answers = [_Answer(name, [class_index]) for class_index, name in self.classes]
            if others := sorted(set(range(count)) - set(shown)):
                self.answers.append(_Answer(_("another class"), others))
            if outcome.confusion[:, count].any():
                self.answers.append(_Answer(_("no class"), [count]))
        self.all_classes = self.classes
        self.is_compact = len(self.classes) > _MOST_NAMED
        self.length = len(self.answers) + 2 if outcome else 0
        self.endResetModel()

    def heading(self, row: int) -> Heading:
        if row >= len(self.answers):
            is_recall = row == len(self.answers)
            name = _("recall") if is_recall else _("precision")
            return Heading(f"{name} %" if self.is_compact else name, starts_group=is_recall, is_strong=True)
        if self.is_compact:
            return Heading(str(row + 1) if row < len(self.classes) else "", self.answers[row].name)
        return Heading(_("predicted"), self.answers[row].name)

    def figure(self, row: int, class_index: int) -> Figure:
        outcome = self.outcome
        assert outcome
        if row < len(self.answers):
            answer = self.answers[row]
            count = int(outcome.confusion[class_index, answer.class_indices].sum())
            is_right = answer.class_indices == [class_index]
            return Figure(
                f"{count:,}",
                "✓" if is_right and count else "",
                count / outcome.sizes[class_index],
                tip=self.describe(row, class_index),
                has_rows=count > 0,
                copied=("", "", str(count)),
                is_mistake=not is_right,
            )
        if row == len(self.answers):
            tip = _("Of the rows that are truly this class, the share that it finds.")
            return self._rate(outcome.recall(class_index), tip)
        tip = _("Of the rows that it calls this class, the share that truly are.")
        return self._rate(outcome.precision(class_index), tip)

    def _rate(self, share: float | None, tip: str) -> Figure:
        if share is None:
            return Figure("–", tip=tip)
        text = percent(share, share in (0, 1))
        if self.is_compact:
            return Figure(rounded(100 * share, 0), tip=f"{text}\n{tip}", copied=("", "", text))
        return Figure(text, tip=tip)

    def describe(self, row: int, truth: int) -> str:
        assert self.outcome
        text = _("truly {name}, predicted {answer}")
        return text.format(name=self.outcome.classes[truth], answer=self.answers[row].name)


class ConfusionView(FigureView):
    def __init__(self, session: Session) -> None:
        self._matrix = _Matrix(session)
        super().__init__(self._matrix, _("Confusion matrix"))
        self.setObjectName("confusionMatrix")
        self._session = session
        self.traced.connect(self._show_rows)
        session.classes_picked.connect(self._follow_picking)

    def show_outcome(self, outcome: Outcome | None) -> None:
        self._matrix.show(outcome, picked_classes(self._session))
        self.measure()

    def _follow_picking(self) -> None:
        self.show_outcome(self._matrix.outcome)

    def _show_rows(self, row: int, truth: int) -> None:
        if (outcome := self._matrix.outcome) and not self._session.training.is_busy:
            parts = [outcome.rows_in(truth, chosen) for chosen in self._matrix.answers[row].class_indices]
            self._session.rows_wanted.emit(np.concatenate(parts), self._matrix.describe(row, truth))
