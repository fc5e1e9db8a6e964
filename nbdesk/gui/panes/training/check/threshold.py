"""For two classes: how sure the model must be to choose one of them, and what that costs."""

from decimal import Decimal
from fractions import Fraction

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QSlider, QWidget

from nbdesk.gui.session.session import Session
from nbdesk.gui.widgets.basics import STRETCH, Choice, button, label, row, stack
from nbdesk.language import _
from nbdesk.model.decision import ThresholdRule
from nbdesk.model.evaluation.metrics import Outcome
from nbdesk.model.training.options import Options
from nbdesk.wording.checking import trade_off

_PERCENTS = ["0.01", "0.1", "1", "2", *map(str, range(5, 100, 5)), "98", "99", "99.9", "99.99"]
_STOPS = [Decimal(text) / 100 for text in _PERCENTS]
_EVEN = _PERCENTS.index("50")


class ThresholdPage(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._outcome: Outcome | None = None
        self.name = Choice(_("Class"), 10)
        self.slider = QSlider(Qt.Orientation.Horizontal)
        self.slider.setAccessibleName(_("Threshold"))
        self.slider.setRange(0, len(_STOPS) - 1)
        self.slider.setPageStep(2)
        self._least = label(role="title")
        self._trade_off = label(wrap=True)
        self._reset = button(
            _("Let the larger numerator decide"),
            self._drop,
            "link",
        )
        sentence = row(
            label(_("Choose")), self.name, label(_("when its posterior is at least")), self._least, STRETCH
        )
        self.setLayout(stack(sentence, self.slider, self._trade_off, self._reset, STRETCH, gap=8))
        self.name.currentIndexChanged.connect(self._moved)
        self.slider.valueChanged.connect(self._moved)
        self.slider.sliderReleased.connect(self._moved)

    def show_outcome(self, outcome: Outcome | None) -> None:
        self._outcome = outcome if outcome and len(outcome.classes) == 2 else None
        self._reset.setVisible(self._session.settings.threshold is not None)
        if self._outcome is None:
            return
        classes = self._outcome.classes
        threshold = self._session.model.threshold if self._session.model else None
        name = self.name.currentText()
        stop = _EVEN
        if threshold:
            name = threshold.name
            stop = min(range(len(_STOPS)), key=lambda each: abs(Fraction(_STOPS[each]) - threshold.least))
        if name not in classes:
            name = classes[1 - self._outcome.commonest]
        self.name.offer(list(classes), classes.index(name))
        self.slider.blockSignals(True)
        self.slider.setValue(stop)
        self.slider.blockSignals(False)
        self._describe()

    def _describe(self) -> None:
        self._least.setText(f"{_PERCENTS[self.slider.value()]} %")
        if self._outcome:
            least = Fraction(_STOPS[self.slider.value()])
            rule = ThresholdRule(self.name.currentIndex(), self.name.currentText(), least)
            self._trade_off.setText(trade_off(self._outcome, rule))

    def _moved(self) -> None:
        self._describe()
        if self.slider.isSliderDown():
            return
        if (stop := self.slider.value()) == _EVEN:
            self._drop()
        else:
            self._session.choose(
                _("Threshold"), Options(threshold=f"{self.name.currentText()}={_STOPS[stop]}")
            )

    def _drop(self) -> None:
        self._session.choose(_("Threshold"), Options(drop_rule=True))
