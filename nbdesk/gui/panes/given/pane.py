"""The five ideas of Bayes' rule, each with a sentence and the numbers of the moment."""

from PySide6.QtWidgets import QGridLayout

from nbdesk.gui.panes.given.area import AreaDiagram
from nbdesk.gui.session.remedies import entries
from nbdesk.gui.session.session import Session
from nbdesk.gui.widgets.basics import STRETCH, framed, label, row, scrolled, stack
from nbdesk.gui.widgets.notices.board import Notices, Place
from nbdesk.gui.widgets.pane import Pane
from nbdesk.gui.widgets.theme import px
from nbdesk.language import N_, _
from nbdesk.model.working import Working
from nbdesk.wording.working import exact_posterior_text, line_text, short_numerator

_IDEAS = (
    (N_("Prior"), N_("How likely each class is before you look at the evidence.")),
    (N_("Conditional"), N_("How likely the evidence is if the class is true.")),
    (N_("Joint"), N_("Prior × conditional: how likely the class and the evidence are together.")),
    (N_("Total"), N_("The sum of the joint probabilities: how likely the evidence is at all.")),
    (N_("Posterior"), N_("Joint ÷ total: how likely each class is now that you have looked.")),
)
_MOST_CLASSES = 4


class GivenPane(Pane):
    def __init__(self, session: Session) -> None:
        super().__init__(_("Bayes' rule"))
        self._session = session
        self.notices = Notices(session.board, Place.TRAINING, self)
        self.diagram = AreaDiagram()
        self._caption = label(role="muted", wrap=True)
        self._figures = [label(wrap=True) for _idea in _IDEAS]
        ideas = QGridLayout()
        ideas.setVerticalSpacing(0)
        ideas.setHorizontalSpacing(px(12))
        for number, ((name, sentence), figures) in enumerate(zip(_IDEAS, self._figures, strict=True)):
            ideas.addWidget(label(_(name), "title"), 3 * number, 0)
            ideas.addWidget(figures, 3 * number, 1)
            ideas.addWidget(label(_(sentence), "muted", True), 3 * number + 1, 1)
            ideas.setRowMinimumHeight(3 * number + 2, px(10))
        ideas.setColumnStretch(1, 1)
        body = row(
            scrolled(framed(stack(ideas, STRETCH))),
            stack(self.diagram, self._caption, grow=self.diagram),
            gap=16,
        )
        body.setStretch(0, 6)
        body.setStretch(1, 4)
        self.setLayout(stack(row(self.title, STRETCH, self.more), self.notices, body, grow=body, margin=8))
        session.worked.connect(self._refresh)

    def _refresh(self) -> None:
        snapshot = self._session.snapshot
        if snapshot is None or snapshot.state.settings.has_training_rows:
            return
        working = self._session.working
        self.notices.offer(entries(self._session, snapshot.training_notices))
        for figures, text in zip(
            self._figures, _numbers(working) if working else [""] * len(_IDEAS), strict=True
        ):
            figures.setText(text)
        is_single = bool(working and len(working.lines) == 2)
        self.diagram.show_working(working if is_single else None)
        self._caption.setVisible(working is not None)
        self._caption.setText(
            _(
                "Widths are priors, and shaded heights are conditionals. A posterior is a class's share of "
                "all that is shaded."
            )
            if is_single
            else _("Mark exactly one piece of evidence as observed or absent to see it as areas.")
        )


def _numbers(working: Working) -> list[str]:
    names = working.classes[:_MOST_CLASSES]
    per_class = [
        [line_text(working.lines[0], class_index) for class_index in range(len(names))],
        [
            " × ".join(line_text(line, class_index) for line in working.lines[1:]) or "–"
            for class_index in range(len(names))
        ],
        [short_numerator(working, name) for name in names],
        [exact_posterior_text(working, name) for name in names],
    ]
    more = "    …" if len(working.classes) > len(names) else ""
    texts = [
        "    ".join(f"{name}: {text}" for name, text in zip(names, each, strict=True)) + more
        for each in per_class
    ]
    terms = [*per_class[2], "…"] if more else per_class[2]
    total = f"{' + '.join(terms)} = {short_numerator(working, None)}"
    return [*texts[:3], total, texts[3]]
