"""The confusion matrix, with recall, precision and F1. Clicking a count shows its rows."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QObject

from nbdesk.gui.session.classes import picked_classes
from nbdesk.gui.session.session import Session
from nbdesk.gui.session.tracing import show_checked_rows
from nbdesk.gui.widgets.figures.figure import Figure, FigureModel, Heading
from nbdesk.gui.widgets.figures.view import FigureView
from nbdesk.language import N_, _
from nbdesk.language.numbers import percent, rounded
from nbdesk.model.evaluation.metrics import Outcome

_MOST_NAMED = 6
"""More classes than this are numbered, so that their columns can be narrow."""


class _Rate(NamedTuple):
    name: str
    of: Callable[[Outcome, int], float | None]
    tip: str


_RATES = (
    _Rate(
        N_("recall"), Outcome.recall, N_("Of the rows that are truly this class, the share that it finds.")
    ),
    _Rate(
        N_("precision"),
        Outcome.precision,
        N_("Of the rows that it calls this class, the share that truly are."),
    ),
    _Rate(N_("F1"), Outcome.f1, N_("The harmonic mean of recall and precision.")),
)


class _Answer(NamedTuple):
    name: str
    positions: list[int]
    """Columns of `Outcome.confusion`."""


class _Matrix(FigureModel):
    """A column per true class; a row per predicted class, then the rates."""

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
            self.answers += [_Answer(name, [position]) for position, name in enumerate(outcome.others, count)]
            if outcome.confusion[:, -1].any():
                self.answers.append(_Answer(_("no class"), [count + len(outcome.others)]))
        self.all_classes = self.classes
        self.is_compact = len(self.classes) > _MOST_NAMED
        self.length = len(self.answers) + len(_RATES) if outcome else 0
        self.endResetModel()

    def heading(self, row: int) -> Heading:
        if row >= len(self.answers):
            name = _(_RATES[row - len(self.answers)].name)
            is_first = row == len(self.answers)
            return Heading(f"{name} %" if self.is_compact else name, starts_group=is_first, is_strong=True)
        if self.is_compact:
            return Heading(str(row + 1) if row < len(self.classes) else "", self.answers[row].name)
        return Heading(_("predicted"), self.answers[row].name)

    def figure(self, row: int, class_index: int) -> Figure:
        outcome = self.outcome
        assert outcome
        if row < len(self.answers):
            answer = self.answers[row]
            count = int(outcome.confusion[class_index, answer.positions].sum())
            is_right = answer.positions == [class_index]
            return Figure(
                f"{count:,}",
                "✓" if is_right and count else "",
                count / max(outcome.sizes[class_index], 1),
                tip=self.describe(row, class_index),
                has_rows=count > 0,
                copied=("", "", str(count)),
                is_mistake=not is_right,
            )
        rate = _RATES[row - len(self.answers)]
        return self._rate(rate.of(outcome, class_index), _(rate.tip))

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
        if outcome := self._matrix.outcome:
            parts = [outcome.rows_in(truth, chosen) for chosen in self._matrix.answers[row].positions]
            show_checked_rows(
                self._session, outcome.held_out, np.concatenate(parts), self._matrix.describe(row, truth)
            )
