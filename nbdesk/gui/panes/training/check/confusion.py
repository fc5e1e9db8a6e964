"""The confusion matrix, with recall and precision. Clicking a count shows its rows."""

from PySide6.QtCore import QObject

from nbdesk.gui.session.session import Session
from nbdesk.gui.widgets.figures.figure import Figure, FigureModel, Heading
from nbdesk.gui.widgets.figures.view import FigureView
from nbdesk.language import _
from nbdesk.language.numbers import percent
from nbdesk.model.evaluation.metrics import Outcome


class _Matrix(FigureModel):
    """A column per true class; a row per answer, then recall and precision."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.outcome: Outcome | None = None

    def show(self, outcome: Outcome | None) -> None:
        self.beginResetModel()
        self.outcome = outcome
        self.classes = []
        self.length = 0
        if outcome:
            self.classes = list(enumerate(outcome.classes))
            self.length = 2 + len(outcome.classes) + bool(outcome.confusion[:, -1].any())
        self.endResetModel()

    def answer(self, chosen: int) -> str:
        return self.classes[chosen][1] if chosen < len(self.classes) else _("no class")

    def heading(self, row: int) -> Heading:
        if row >= self.length - 2:
            return Heading(
                [_("recall"), _("precision")][row - self.length + 2], "", row == self.length - 2, True
            )
        return Heading(_("answered"), self.answer(row))

    def figure(self, row: int, class_index: int) -> Figure:
        outcome = self.outcome
        assert outcome
        if row < self.length - 2:
            count = int(outcome.confusion[class_index, row])
            return Figure(
                f"{count:,}",
                "✓" if row == class_index else "",
                count / outcome.sizes[class_index],
                has_rows=count > 0,
                copied=("", "", str(count)),
            )
        if row == self.length - 2:
            share = outcome.recall(class_index)
            tip = _("Of the rows that are truly this class, the share that it finds.")
        else:
            share = outcome.precision(class_index) or 0
            tip = _("Of the rows that it calls this class, the share that truly are.")
        return Figure(
            percent(share, share in (0, 1))
            if row == self.length - 2 or outcome.precision(class_index) is not None
            else "–",
            tip=tip,
        )


class ConfusionView(FigureView):
    def __init__(self, session: Session) -> None:
        self._matrix = _Matrix(session)
        super().__init__(self._matrix, _("Confusion matrix"), least_bar=24)
        self.setObjectName("confusionMatrix")
        self._session = session
        self.traced.connect(self._show_rows)

    def show_outcome(self, outcome: Outcome | None) -> None:
        self._matrix.show(outcome)
        self.measure()

    def _show_rows(self, chosen: int, truth: int) -> None:
        if (outcome := self._matrix.outcome) and not self._session.training.is_busy:
            text = _("truly {name}, answered {answer}").format(
                name=outcome.classes[truth], answer=self._matrix.answer(chosen)
            )
            self._session.rows_wanted.emit(outcome.rows_in(truth, chosen), text)
