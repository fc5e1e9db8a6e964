"""The page on how the verdict is decided: by a cut-off where one will do, or else by a table of costs."""

from collections.abc import Callable

import numpy as np
from PySide6.QtWidgets import QStackedWidget

from nbdesk.gui.panes.training.check.controls import reset_button
from nbdesk.gui.panes.training.check.cut_off import CutOffPage, has_one_cut_off
from nbdesk.gui.session.session import Session
from nbdesk.gui.widgets.basics import STRETCH, button, framed, label, row, stack
from nbdesk.gui.widgets.listing import ListedCell, Listing
from nbdesk.language import _
from nbdesk.model.decision import CostRule
from nbdesk.model.evaluation.metrics import Outcome
from nbdesk.wording import checking
from nbdesk.wording.deciding import cost_text


class CostsPage(QStackedWidget):
    def __init__(self, session: Session, edit_costs: Callable[[], object]) -> None:
        super().__init__()
        self._session = session
        self.cut_off = CutOffPage(session, edit_costs)
        self._text = label(wrap=True)
        self._table = Listing(_("Decisions"), "decisions")
        self._rest = framed(stack(STRETCH))
        self._reset = reset_button(session)
        top = row(self._text, self._reset, button(_("Type the costs…"), edit_costs), grow=self._text)
        layout = stack(top, self._table, grow=self._table, gap=4)
        layout.addWidget(self._rest, 1)
        self._by_table = framed(layout)
        self.addWidget(self.cut_off)
        self.addWidget(self._by_table)

    def show_outcome(self, outcome: Outcome | None) -> None:
        """Under the model's rule."""
        model = self._session.model
        if model and outcome is None:
            # The page stays as it is while the check is repeated.
            self.cut_off.show_outcome(None)
            return
        can_chart = bool(outcome and outcome.held_out.rankable == [0, 1] and len(outcome.classes) == 2)
        has_cut_off = bool(model and can_chart and has_one_cut_off(model))
        self.cut_off.show_outcome(outcome if has_cut_off else None)
        self.setCurrentWidget(self.cut_off if has_cut_off else self._by_table)
        costs = model.rule if model and isinstance(model.rule, CostRule) else None
        settings = self._session.settings
        self._reset.setVisible(bool(settings.threshold or settings.costs))
        self._table.setVisible(costs is not None)
        self._rest.setVisible(costs is None)
        if costs and outcome:
            self._text.setText(_("The decision of least expected cost is chosen."))
            self._fill(costs, outcome)
        else:
            self._text.setText(
                _(
                    "Where some mistakes cost more than others, say how much. You can also add a "
                    "decision such as asking a person."
                )
            )

    def _fill(self, costs: CostRule, outcome: Outcome) -> None:
        truths = [_("truly {name}").format(name=name) for name in costs.classes]

        def cell(decision: int, position: int) -> ListedCell:
            answer = outcome.answer_called[costs.names[decision]]
            if position == 0:
                return costs.names[decision], answer if answer < len(outcome.classes) else None
            if position == 1:
                return checking.share_text(outcome.share_answered(answer)), None
            return cost_text(costs.amounts[decision][position - 2]), None

        self._table.fill([_("Decision"), _("Chosen for"), *truths], np.arange(len(costs.names)), cell)
