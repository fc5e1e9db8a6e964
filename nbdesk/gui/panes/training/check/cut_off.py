"""For two classes: costs, a cut-off and "the top so many" are three ways to set one rule."""

from collections.abc import Callable
from decimal import Decimal
from fractions import Fraction

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent, QShowEvent
from PySide6.QtWidgets import QBoxLayout, QGridLayout, QLineEdit, QWidget

from nbdesk.document.batch.results import Results
from nbdesk.gui.panes.training.check.chart_view import ChartView
from nbdesk.gui.panes.training.check.controls import ClassChoice, reset_button
from nbdesk.gui.session.session import Session
from nbdesk.gui.widgets.basics import STRETCH, Choice, button, framed, label, row, scrolled, stack, tooltip
from nbdesk.gui.widgets.theme import px
from nbdesk.language import _
from nbdesk.model.evaluation.metrics import Outcome
from nbdesk.model.evaluation.ranking import Ranking
from nbdesk.model.model import Model
from nbdesk.model.training.cost_table import two_class_costs
from nbdesk.model.training.options import Options
from nbdesk.model.training.parsing import parse_cut_off, parse_top
from nbdesk.notices import Refusal
from nbdesk.reports.charts import of_check
from nbdesk.wording.deciding import cost_text, threshold_number, threshold_text

Direction = QBoxLayout.Direction
_RESULTS = 1
_CONTROLS = 350
_LEAST_CHART = 200
_SCROLL_BAR = 12


def has_one_cut_off(model: Model) -> bool:
    return len(model.classes) == 2 and bool(model.threshold or not model.costs or model.costs.mistakes(0))


def _cut_off(model: Model, class_index: int) -> Fraction:
    threshold = model.rule_as_threshold(class_index)
    if threshold is None:
        return Fraction(1, 2)
    return threshold.least if threshold.class_index == class_index else 1 - threshold.least


class CutOffPage(QWidget):
    def __init__(self, session: Session, edit_costs: Callable[[], object]) -> None:
        super().__init__()
        self._session = session
        self._outcome: Outcome | None = None
        self._cheapest = Decimal("0.5")
        self.name = ClassChoice(session, _("Class to flag"), 6)
        self.miss = self._field(_("A miss costs"), self._take_costs, "1")
        self.false_alarm = self._field(_("A false alarm costs"), self._take_costs, "1")
        self.cut_off = self._field(_("Cut-off, in %"), self._take_cut_off)
        self.top = self._field(_("Or flag the top"), self._take_top)
        self.among = Choice(_("Rows to take the top of"), 6)
        self.view = ChartView(session, _("Cost against cut-off"))
        self.view.setCursor(Qt.CursorShape.CrossCursor)
        self.view.setToolTip(
            tooltip(_("Click to set the cut-off. The dashed line is the cost without a model."))
        )
        self._catch = label(wrap=True)
        self._cheapest_link = button(
            "", self._take_cheapest, "link", _("The cut-off that cost least on the checked rows")
        )
        self._reset = reset_button(session)
        self._lay_out(
            button(_("More costs…"), edit_costs, "link", _("Gains, and decisions such as asking a person"))
        )
        self.name.currentTextChanged.connect(self._draw)
        self.among.currentIndexChanged.connect(self._draw)
        self.view.picked.connect(self._take_clicked)
        session.classified.connect(self._draw)

    def _field(self, name: str, take: Callable[[], None], placeholder: str = "") -> QLineEdit:
        field = QLineEdit(placeholderText=placeholder)
        field.setAccessibleName(name)
        field.setFixedWidth(px(70))

        def take_if_typed() -> None:
            if field.isModified() and self._outcome:
                field.setModified(False)
                try:
                    take()
                except Refusal as refusal:
                    self._session.announced.emit(refusal.notice)
                self._draw()

        field.editingFinished.connect(take_if_typed)
        return field

    def _lay_out(self, more_costs: QWidget) -> None:
        form = QGridLayout()
        form.setContentsMargins(0, 0, 0, 0)
        form.setSpacing(px(3))
        form.setColumnStretch(2, 1)
        form.addWidget(label(_("Flag")), 0, 0)
        form.addWidget(self.name, 0, 1, 1, 2)
        lines = (
            (self.miss, self._reset),
            (self.false_alarm, more_costs),
            (self.cut_off, self._cheapest_link),
            (self.top, self.among),
        )
        for number, (field, beside) in enumerate(lines, 1):
            for column, part in enumerate((label(field.accessibleName()), field, beside)):
                form.addWidget(part, number, column)
        self._controls = framed(stack(form, self._catch, row(self.view.buttons(), STRETCH), STRETCH, gap=4))
        self._both = row(self._controls, self.view, grow=self.view, gap=8)
        self._both.setAlignment(self.view, Qt.AlignmentFlag.AlignTop)
        self.setLayout(stack(scrolled(framed(self._both))))

    def resizeEvent(self, _event: QResizeEvent) -> None:
        """The chart is as tall as the page: beside the controls, or below them where that is narrow."""
        is_wide = self.width() >= px(_CONTROLS + _LEAST_CHART)
        self._both.setDirection(Direction.LeftToRight if is_wide else Direction.TopToBottom)
        self._controls.setFixedWidth(min(px(_CONTROLS), self.width() - px(_SCROLL_BAR)))
        self.view.setFixedHeight(max(self.height(), self.view.minimumSizeHint().height()))

    def showEvent(self, _event: QShowEvent) -> None:
        self._draw()

    def show_outcome(self, outcome: Outcome | None) -> None:
        self._outcome = outcome
        if outcome and (model := self._session.model):
            usual = model.threshold.name if model.threshold else model.classes[outcome.class_of_interest or 0]
            self.name.offer_classes(list(model.classes), usual)
        self._draw()

    def _draw(self) -> None:
        """Out of sight, that is put off: it may mean sorting a million rows."""
        if self._session.training.is_busy:
            # The model does not yet have what was just typed, and would put the old figure back.
            return
        model = self._session.model
        if not (self._outcome and model and self.isVisible()):
            self.view.show_chart(None)
            self._catch.setText("")
            return
        class_index = self.name.currentIndex()
        cut_off = _cut_off(model, class_index)
        chart = of_check.cost_by_cut_off(self._outcome, class_index, model.costs, float(cut_off))
        self.view.show_chart(chart)
        self._catch.setText(chart.reading)
        self._reset.setEnabled(bool(model.threshold or model.costs))

        checked = self._outcome.held_out.ranking(class_index)
        # No cut-off flags nothing at all.
        self._cheapest = checked.cut_off_of(
            1 + int(of_check.costs_by_step(checked, class_index, model.costs)[1:].argmin())
        )
        self._cheapest_link.setText(
            _("Cheapest: {cut_off}").format(cut_off=threshold_text(Fraction(self._cheapest)))
        )
        self._offer_sources()
        ranking = self._ranking()
        mistakes = model.costs and model.costs.mistakes(class_index)
        miss, false_alarm = map(cost_text, mistakes) if mistakes else ("", "")
        for field, text in (
            (self.miss, miss),
            (self.false_alarm, false_alarm),
            (self.cut_off, threshold_number(cut_off)),
            (self.top, str(round(ranking.flagged[ranking.step_at(float(cut_off))]))),
        ):
            if not field.isModified():
                field.setText(text)
                field.setCursorPosition(len(text) if field.hasFocus() else 0)

    def _offer_sources(self) -> None:
        """Whoever has classified a sheet most likely means its rows."""
        sources = [_("checked rows")]
        if self._results() is not None:
            sources.append(_("of Results"))
        if len(sources) != self.among.count():
            self.among.offer(sources, len(sources) - 1)

    def _results(self) -> Results | None:
        """If they have rows, and the model's present classes."""
        results = self._session.results
        model = self._session.model
        if not (results and model and len(results.rows) and results.model.classes == model.classes):
            return None
        return results

    def _ranking(self) -> Ranking:
        """Of the rows whose top is meant."""
        assert self._outcome
        if self.among.currentIndex() == _RESULTS and (results := self._results()) is not None:
            posteriors = np.nan_to_num(results.predictions.posteriors[:, self.name.currentIndex()])
            return Ranking.of(posteriors, np.zeros(len(posteriors), bool))
        return self._outcome.held_out.counted_ranking(self.name.currentIndex())

    def _take_costs(self) -> None:
        if model := self._session.model:
            typed = self.miss.text().strip() or "1", self.false_alarm.text().strip() or "1"
            costs = two_class_costs(model.classes, self.name.currentIndex(), *typed, model.costs)
            self._session.choose(_("Costs"), Options(costs=costs))

    def _take_cut_off(self) -> None:
        self._set(parse_cut_off(self.cut_off.text()))

    def _take_top(self) -> None:
        ranking = self._ranking()
        wanted = parse_top(self.top.text(), round(ranking.flagged[-1]))
        cut_off = ranking.cut_off_of(ranking.step_of_top(wanted))
        self._set(cut_off)
        if (flagged := round(ranking.flagged[ranking.step_at(float(cut_off))])) != wanted:
            text = _("Rows with equal posteriors cannot be parted, so the cut-off flags {count}.")
            self._session.announced.emit(text.format(count=f"{flagged:,}"))

    def _take_clicked(self, share: float) -> None:
        self._set(Decimal(min(max(round(100 * share), 1), 99)) / 100)

    def _take_cheapest(self) -> None:
        self._set(self._cheapest)

    def _set(self, cut_off: Decimal | Fraction) -> None:
        self._session.choose(
            _("Threshold"), Options(threshold=f"{self.name.currentText()}={Fraction(cut_off)}")
        )
