"""Puts a report together, as blocks that any format can show."""

from collections.abc import Iterator

from nbdesk.document.cover import Handover
from nbdesk.language import _
from nbdesk.language.phrases import joined, quoted, run_on
from nbdesk.model.evaluation.check import Check
from nbdesk.model.model import Model
from nbdesk.model.working import Working
from nbdesk.notices import Refusal
from nbdesk.notices.options import needs_item
from nbdesk.reports.card import card, card_by_class
from nbdesk.reports.exercise.question import question
from nbdesk.reports.exercise.solution import solution
from nbdesk.reports.judgement import costs_section, judgement
from nbdesk.reports.parts.blocks import Block, Grid, Heading, Paragraph
from nbdesk.reports.parts.model_tables import model_tables
from nbdesk.reports.parts.typesetting import notes
from nbdesk.table import Item
from nbdesk.wording.method import method_sentences
from nbdesk.wording.tuning import tuning_table


def has_question(model: Model, item: Item) -> bool:
    """Whether there is anything to work out."""
    return bool(_asked(model, item).cells)


def _asked(model: Model, item: Item) -> Item:
    """The item without the cells that the model does not ask for."""
    if model.is_scorecard:
        return model.settings.answers(item)
    return item.only([each.id for each in model.inputs])


def _working(model: Model, item: Item) -> Working:
    working = model.working_of(item)
    working.refuse_misfits()
    return working


def _exercise_item(model: Model, item: Item) -> Item:
    if not has_question(model, item):
        raise Refusal(needs_item())
    return _asked(model, item)


def solution_report(model: Model, name: str, item: Item, with_tables: bool = False) -> list[Block]:
    item = _asked(model, item)
    title = _("Scorecard: worked solution") if model.is_scorecard else _("Naive Bayes: worked solution")
    blocks = [
        Heading(title, 1),
        Paragraph([_origin(model, name)]),
        *solution(model, item, _working(model, item)),
    ]
    return [*blocks, *(_tables(model) if with_tables else ())]


def question_report(model: Model, item: Item) -> list[Block]:
    item = _exercise_item(model, item)
    model.working_of(item).refuse_misfits()
    return [Heading(_("Naive Bayes: exercise"), 1), *question(model, item)]


def key_report(model: Model, item: Item) -> list[Block]:
    item = _exercise_item(model, item)
    return [Heading(_("Naive Bayes: answer key"), 1), *solution(model, item, _working(model, item))]


def model_report(
    model: Model, name: str, check: Check | None, handover: Handover | None = None
) -> list[Block]:
    """How good the model is, and then its tables.

    A model without rows has no `check`. A classifier then shows the verdict that came with it.
    """
    if check is None:
        opening: list[Block] = [Heading(_("Naive Bayes: the model"), 1), Paragraph([_origin(model, name)])]
        opening += [Paragraph([str(each)]) for each in (handover.verdict if handover else ())]
        return [*opening, *notes([*model.notices, *model.cautions]), *costs_section(model), *_tables(model)]
    uses = _("It predicts from {columns}.").format(columns=joined(map(quoted, model.asked)))
    origin = run_on([_origin(model, name), uses if model.asked else ""])
    method = [Heading(_("Method")), *_method(model), *notes(model.notices)]
    return [*judgement(model, check, origin), *method, *_tables(model)]


def card_report(model: Model, name: str) -> list[Block]:
    title = _("Scorecard for {column}").format(column=quoted(model.class_column.name))
    remarks = notes([*model.notices, *model.cautions])
    return [Heading(title, 1), *card(model), Paragraph([_origin(model, name)]), *_method(model), *remarks]


def _method(model: Model) -> list[Block]:
    return [Paragraph([sentence]) for sentence in method_sentences(model)]


def _origin(model: Model, name: str) -> str:
    if model.settings.statistics:
        origin = _("From the classifier {name}, which learned from {count} cases.")
    elif model.settings.count_column is not None:
        origin = _("Learned from the {count} cases in {name}.")
    elif model.row_count:
        origin = _("Learned from {count} rows of {name}.")
    else:
        origin = _("From the probabilities in {name}.")
    return origin.format(name=name, count=f"{model.row_count:,}")


def _tables(model: Model) -> Iterator[Block]:
    if model.settings.tuning:
        table = tuning_table(model)
        yield Heading(_("Tuning"))
        yield Grid.of_texts(table.header, table.rows)
    if model.is_scorecard:
        yield Heading(_("Points, beside the counts that they came from"))
        yield from card_by_class(model, with_counts=True)
    else:
        yield from model_tables(model)
