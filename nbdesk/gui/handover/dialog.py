"""Asks for a classifier's title and note, and shows what its file would reveal."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from PySide6.QtWidgets import QDialogButtonBox, QFormLayout, QLineEdit, QPlainTextEdit, QWidget

from nbdesk.document.cover import Cover
from nbdesk.gui.jobs import Job
from nbdesk.gui.widgets.basics import check_box, label
from nbdesk.gui.widgets.dialogs import FormDialog
from nbdesk.gui.widgets.listing import ListedCell, Listing
from nbdesk.gui.widgets.theme import px
from nbdesk.language import N_, _
from nbdesk.language.numbers import plain
from nbdesk.language.phrases import run_on
from nbdesk.model.evaluation.metrics import TOO_FEW, Outcome
from nbdesk.model.handover.listed import RARE_BELOW
from nbdesk.model.handover.revealed import Revealed, Sort
from nbdesk.model.model import Model
from nbdesk.notices import Notice, Progress
from nbdesk.wording.checking import share_text

_LONGEST_TITLE = 200
_COST_DIGITS = 3
_SORTS = {
    Sort.VALUE: N_("value"),
    Sort.WORD: N_("word"),
    Sort.WORD_PAIR: N_("word pair"),
    Sort.EXTREME: N_("extreme"),
}


class Contents(NamedTuple):
    """What the classifier of a model with rows would reveal, and how good it would be."""

    revealed: Revealed
    outcome: Outcome
    judge_without_rare: Callable[[Progress], Outcome]


class Answer(NamedTuple):
    cover: Cover
    least_rows: int
    outcome: Outcome | None


class HandoverDialog(FormDialog[Answer]):
    def __init__(self, parent: QWidget, model: Model, cover: Cover, contents: Contents | None) -> None:
        self._model = model
        self._contents = contents
        self._without_rare: Outcome | None = None
        self.title = QLineEdit(cover.title, maxLength=_LONGEST_TITLE)
        self.title.setAccessibleName(_("Title"))
        self.note = QPlainTextEdit(cover.note, tabChangesFocus=True)
        self.note.setAccessibleName(_("Note"))
        self.note.setPlaceholderText(_("For whoever fills in the form: what it is for, and whom to ask"))
        self.note.setFixedHeight(px(62))
        fields = QFormLayout()
        fields.addRow(_("Title"), self.title)
        fields.addRow(_("Note"), self.note)
        self._reveals = label(_("The file holds the typed figures, and nothing else."), wrap=True)
        self.listing = Listing(_("What the file reveals"), "revealedTable")
        self.listing.verticalHeader().hide()
        self.listing.horizontalHeader().setStretchLastSection(True)
        self.listing.setMinimumHeight(px(110))
        self.leave_out = check_box(_("Leave out what is in fewer than {least} rows").format(least=RARE_BELOW))
        self._cost = label(role="muted", wrap=True)
        heading = label(_("What the file reveals"), "title")
        parts = fields, heading, self._reveals, self.listing, self.leave_out, self._cost
        grow = self.listing if contents else None
        super().__init__(parent, _("Export a classifier"), self._answer_given, *parts, grow=grow)
        self._export = self.buttons.button(QDialogButtonBox.StandardButton.Ok)
        self._export.setText(_("Export…"))
        self.title.selectAll()
        self.resize(px(560), px(540) if contents else 0)

        self.measuring = Job(self)
        self.listing.setVisible(contents is not None)
        self.leave_out.toggled.connect(self._refresh)
        self.finished.connect(self.measuring.cancel)
        has_rare = bool(contents and contents.revealed.rare)
        self.leave_out.setVisible(has_rare)
        self.leave_out.setChecked(has_rare and cover.leaves_out_rare)
        self._was_leaving_out = cover.leaves_out_rare
        self._cost.setVisible(has_rare)
        if contents and has_rare:
            self._show_progress(0)
            self.measuring.progressed.connect(self._show_progress)
            self.measuring.start(contents.judge_without_rare, self._take_cost, self._refuse)
        self._refresh()

    def _refresh(self) -> None:
        if self._contents is None:
            return
        leaves_out = self.leave_out.isChecked()
        whole = self._contents.revealed
        revealed = whole.without_rare() if leaves_out else whole
        sentences = list(map(str, revealed.notices))
        if leaves_out and Sort.EXTREME in whole.sorts[: whole.rare]:
            sentences.append(_("Rare extremes are rounded outwards, unless they are round already."))
        self._reveals.setText(run_on(sentences))
        # The file carries the verdict of the classifier as it is written.
        self._export.setEnabled(not leaves_out or self._without_rare is not None)

        def cell(line: int, position: int) -> ListedCell:
            sort = _(_SORTS[revealed.sorts[line]])
            texts = f"{revealed.rows[line]:,}", revealed.columns[line], sort, revealed.labels[line]
            return texts[position], None

        titles = [_("Rows"), _("Column"), _("What"), _("In the file")]
        self.listing.fill(titles, np.arange(len(revealed.rows)), cell)

    def _show_progress(self, share: float) -> None:
        self._cost.setText(
            _("Measuring what that would cost ({percent} % done)…").format(percent=int(100 * share))
        )

    def _take_cost(self, outcome: Outcome) -> None:
        assert self._contents
        self._without_rare = outcome
        self._cost.setText(_cost_text(self._model, self._contents.outcome, outcome))
        self._refresh()

    def _refuse(self, refusal: Notice) -> None:
        self._cost.setText(str(refusal))

    def _answer_given(self) -> Answer:
        # While nothing is rare the box is hidden, and the earlier choice is kept for the next export.
        leaves_out_rare = self._was_leaving_out if self.leave_out.isHidden() else self.leave_out.isChecked()
        cover = Cover(self.title.text(), self.note.toPlainText(), leaves_out_rare)
        if self.leave_out.isChecked():
            return Answer(cover, RARE_BELOW, self._without_rare)
        return Answer(cover, 1, self._contents.outcome if self._contents else None)


def _cost_text(model: Model, whole: Outcome, without_rare: Outcome) -> str:
    before = whole.under(model.rule, model.costs)
    after = without_rare.under(model.rule, model.costs)
    text = _("Without them it is right on {after} of new rows, against {before} with them.")
    sentences = [text.format(after=share_text(after.accuracy), before=share_text(before.accuracy))]
    if model.costs:
        text = _("Its decisions cost {after} a row, against {before}.")
        cost_before = plain(before.mean_costs(model.costs).own, _COST_DIGITS)
        cost_after = plain(after.mean_costs(model.costs).own, _COST_DIGITS)
        sentences.append(text.format(before=cost_before, after=cost_after))
    if len(before) < TOO_FEW:
        sentences += map(str, before.notices)
    return run_on(sentences)
