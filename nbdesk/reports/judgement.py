"""How good a model is: a page for a manager, and then the figures for an analyst."""

from collections.abc import Iterator, Sequence

import numpy as np

from nbdesk.language import _
from nbdesk.language.phrases import quoted, run_on
from nbdesk.model.evaluation.check import Check
from nbdesk.model.evaluation.importance import Importance
from nbdesk.model.evaluation.metrics import TOO_FEW, Outcome
from nbdesk.model.model import Model
from nbdesk.reports.charts import of_check
from nbdesk.reports.charts.chart import Chart
from nbdesk.reports.parts.blocks import (
    Block,
    Charts,
    EndOfFirstPage,
    Grid,
    Heading,
    Paragraph,
    Pieces,
    Strong,
)
from nbdesk.reports.parts.typesetting import cost_grids
from nbdesk.wording import checking
from nbdesk.wording.checking import share_text

_MOST_ANSWERS = 6
"""A wider matrix leaves the first page for its commonest confusions."""
_ANSWERS_ABREAST = 8
_MOST_IN_MATRIX = 30
_CONFUSIONS_IN_BRIEF = 5
_MOST_CONFUSIONS = 20
_STRONGEST = 4
_LEAST_STRENGTH = 0.005
_CAUTIONS_IN_BRIEF = 4


def judgement(model: Model, check: Check, origin: str) -> Iterator[Block]:
    outcome = check.outcome.under(model.rule, model.costs)
    notices = [*check.outcome.doubts, *outcome.rule_warnings, *check.warnings, *model.cautions]
    cautions = list(dict.fromkeys(map(str, notices)))
    cautions += map(str, checking.overconfidence(outcome.held_out))
    charts = _charts(model, outcome)

    yield Heading(_("Predicting {column}").format(column=quoted(model.class_column.name)), 1)
    yield Paragraph([run_on([origin, checking.method(outcome.held_out)])])
    yield Paragraph([Strong(str(checking.verdict(outcome)))])
    if conditions := list(map(str, checking.conditions(outcome))):
        yield Paragraph([run_on(conditions)])
    yield Paragraph([checking.figures_line(outcome)])
    is_brief = len(checking.answer_names(outcome)) <= _MOST_ANSWERS
    yield from _matrix(outcome) if is_brief else _confusions(outcome, _CONFUSIONS_IN_BRIEF)
    if charts:
        yield Charts(charts[:2])
    if charts and len(outcome.classes) > 2 and (ranked := outcome.class_of_interest) is not None:
        text = _("{name} is among the classes that it ranks best. The others are under “By class”.")
        yield Paragraph([text.format(name=quoted(outcome.classes[ranked]))])
    if cautions:
        yield Heading(_("Cautions"))
        yield from (Paragraph([each]) for each in cautions[:_CAUTIONS_IN_BRIEF])
    if len(outcome) < TOO_FEW:
        yield from costs_section(model)
        return
    if strongest := [each for each in check.columns[:_STRONGEST] if each.share >= _LEAST_STRENGTH]:
        yield Heading(_("The strongest columns"))
        yield _importances(strongest)

    yield EndOfFirstPage()
    if further := cautions[_CAUTIONS_IN_BRIEF:]:
        yield Heading(_("Further cautions"))
        yield from (Paragraph([each]) for each in further)
    yield from _by_class(outcome)
    yield from (Charts(charts[start : start + 2]) for start in range(2, len(charts), 2))
    if not is_brief:
        is_wide = len(outcome.classes) > _MOST_IN_MATRIX
        yield from _confusions(outcome, _MOST_CONFUSIONS) if is_wide else _matrix(outcome)
    yield from costs_section(model)
    if len(check.columns) > len(strongest):
        yield Heading(_("Columns by importance"))
        yield _importances(check.columns)


def _charts(model: Model, outcome: Outcome) -> list[Chart]:
    """Those that say most to a manager come first."""
    if len(outcome) < TOO_FEW:
        return []
    if (ranked := outcome.class_of_interest) is None:
        return [of_check.calibration(outcome)]
    makers = (of_check.gains, of_check.roc, of_check.lift, of_check.precision_and_recall)
    charts = [*(make(outcome, ranked) for make in makers), of_check.calibration(outcome)]
    threshold = model.rule_as_threshold(ranked)
    if threshold and threshold.class_index in outcome.held_out.rankable:
        charts.insert(
            1, of_check.cost_by_cut_off(outcome, threshold.class_index, model.costs, float(threshold.least))
        )
    return charts


def _matrix(outcome: Outcome) -> Iterator[Block]:
    """As in the window, a column is a true class."""

    def cell(truth: int, answer: int) -> Pieces:
        count = f"{outcome.confusion[truth, answer]:,}"
        return [Strong(count) if truth == answer else count]

    yield Heading(_("Confusion matrix"))
    for start in range(0, len(outcome.classes), _ANSWERS_ABREAST):
        truths = range(start, min(start + _ANSWERS_ABREAST, len(outcome.classes)))
        rows = [
            [[name], *(cell(truth, answer) for truth in truths)]
            for answer, name in enumerate(checking.answer_names(outcome))
        ]
        yield Grid([_("predicted \\ true class"), *(outcome.classes[truth] for truth in truths)], rows)


def _confusions(outcome: Outcome, most: int) -> Iterator[Block]:
    if confusions := outcome.commonest_confusions(most):
        yield Heading(_("The commonest confusions"))
        yield Grid.of_texts(
            checking.confusion_headings(), [checking.confusion_cells(outcome, each) for each in confusions]
        )


def _by_class(outcome: Outcome) -> Iterator[Block]:
    commonest_first = np.argsort(-outcome.sizes, kind="stable").tolist()
    rows = [checking.class_cells(outcome, each) for each in commonest_first]
    yield Heading(_("By class"))
    yield Grid.of_texts(checking.class_headings(), rows)


def _importances(importances: Sequence[Importance]) -> Grid:
    rows = [[each.name, checking.whole_percent(each.share), share_text(each.alone)] for each in importances]
    return Grid.of_texts([_("Column"), _("Uncertainty removed"), _("Accuracy alone")], rows)


def costs_section(model: Model) -> Iterator[Block]:
    if model.costs:
        yield Heading(_("Costs"))
        yield from cost_grids(model.costs)
