"""The five ideas of Bayes' rule, each with a sentence and the numbers of the moment."""

from PySide6.QtWidgets import QGridLayout, QWidget

from nbdesk.gui.panes.training.rule.area import AreaDiagram
from nbdesk.gui.session.session import Session
from nbdesk.gui.widgets.basics import STRETCH, framed, label, row, scrolled, stack
from nbdesk.gui.widgets.figures.stage import Stage
from nbdesk.gui.widgets.theme import px
from nbdesk.language import N_, _
from nbdesk.model.working import Working
from nbdesk.wording.numerators import numerators_alike
from nbdesk.wording.working import exact_posterior_text, line_text

_IDEAS = (
    (N_("Prior"), N_("How likely each class is before you look at the evidence.")),
    (N_("Conditional"), N_("How likely the evidence is if the class is true.")),
    (N_("Joint"), N_("Prior × conditional: how likely the class and the evidence are together.")),
    (N_("Total"), N_("The sum of the joint probabilities: how likely the evidence is at all.")),
    (N_("Posterior"), N_("Joint ÷ total: how likely each class is now that you have looked.")),
)
_STAGES = (Stage.PRIORS, Stage.FACTORS, Stage.NUMERATORS, Stage.VERDICT, Stage.VERDICT)
"""At which each idea has its numbers shown."""
_MOST_CLASSES = 4
_GAP = "    "


class RulePage(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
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
            ideas.setRowMinimumHeight(3 * number + 2, px(6))
        ideas.setColumnStretch(1, 1)
        self._picture = framed(stack(self.diagram, self._caption, grow=self.diagram))
        body = row(scrolled(framed(stack(ideas, STRETCH))), self._picture, gap=16)
        body.setStretch(0, 6)
        body.setStretch(1, 5)
        self.setLayout(body)
        session.worked.connect(self._refresh)

    def _refresh(self) -> None:
        stage = self._session.stage
        working = self._session.working if self._session.settings.is_typed else None
        texts = _numbers(working) if working else [""] * len(_IDEAS)
        for figures, text, due in zip(self._figures, texts, _STAGES, strict=True):
            figures.setText(text if stage >= due else "?")
        is_revealed = stage is Stage.VERDICT
        is_single = bool(working and len(working.lines) == 2)
        self.diagram.show_working(working if is_single and is_revealed else None)
        # Several fields cannot be drawn as areas, and their products need the width.
        self._picture.setHidden(bool(working and len(working.lines) > 2))
        self._caption.setVisible(working is not None and is_revealed)
        self._caption.setText(
            _("Widths are priors, and shaded heights are conditionals. The bar enlarges what is shaded.")
            if is_single
            else _("Fill in exactly one field to see it as areas.")
        )


def _numbers(working: Working) -> list[str]:
    names = working.classes[:_MOST_CLASSES]
    numerators = numerators_alike(working, [*names, None])
    per_class = [
        [line_text(working.lines[0], class_index) for class_index in range(len(names))],
        [
            " × ".join(line_text(line, class_index) for line in working.lines[1:]) or "–"
            for class_index in range(len(names))
        ],
        [written.text for written in numerators[:-1]],
        [exact_posterior_text(working, name) for name in names],
    ]
    more = f"{_GAP}…" if len(working.classes) > len(names) else ""
    between_products = "\n" if len(working.lines) > 2 else _GAP
    texts = [
        between.join(f"{name}: {text}" for name, text in zip(names, each, strict=True)) + more
        for each, between in zip(per_class, (_GAP, between_products, _GAP, _GAP), strict=True)
    ]
    terms = [*per_class[2], "…"] if more else per_class[2]
    total = f"{' + '.join(terms)} = {numerators[-1].text}"
    return [*texts[:3], total, texts[3]]
