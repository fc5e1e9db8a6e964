"""Puts a report together, as blocks that any format can show."""

from collections.abc import Iterable, Iterator

from nbdesk.language import _
from nbdesk.language.phrases import joined, quoted, run_on
from nbdesk.model.evaluation.check import Check
from nbdesk.model.model import Model
from nbdesk.notices import Notice, Refusal
from nbdesk.reports.blocks import Block, Grid, Heading, Paragraph
from nbdesk.reports.card import card, card_by_class
from nbdesk.reports.judgement import costs_section, judgement
from nbdesk.reports.model_tables import model_tables
from nbdesk.reports.solution import solution
from nbdesk.table import Item
from nbdesk.wording.method import method_sentences
from nbdesk.wording.tuning import tuning_table


def has_question(model: Model, item: Item) -> bool:
    """Whether there is anything to work out."""
    return bool(_asked(model, item).cells)


def _asked(model: Model, item: Item) -> Item:
    return (
        model.settings.answers(item) if model.is_scorecard else item.only([each.id for each in model.inputs])
    )


def solution_report(model: Model, name: str, item: Item, with_tables: bool = False) -> list[Block]:
    item = _asked(model, item)
    working = model.working_of(item)
    if misfits := working.misfits:
        raise Refusal(misfits[0])
    title = _("Scorecard: worked solution") if model.is_scorecard else _("Naive Bayes: worked solution")
    origin = Paragraph([_origin(model, name)])
    blocks = [Heading(title, 1), origin, *solution(model, item, working), *_notes(model.notices)]
    return [*blocks, *(_tables(model) if with_tables else ())]


def model_report(model: Model, name: str, check: Check | None) -> list[Block]:
    """How good it is, and then its tables. Given probabilities have no check."""
    if check is None:
        opening: list[Block] = [Heading(_("Naive Bayes: the model"), 1), Paragraph([_origin(model, name)])]
        return [*opening, *_notes([*model.notices, *model.cautions]), *costs_section(model), *_tables(model)]
    uses = _("It predicts from {columns}.").format(columns=joined(map(quoted, model.asked)))
    origin = run_on([_origin(model, name), uses if model.asked else ""])
    method = [Heading(_("Method")), *_method(model), *_notes(model.notices)]
    return [*judgement(model, check, origin), *method, *_tables(model)]


def card_report(model: Model, name: str) -> list[Block]:
    title = _("Scorecard for {column}").format(column=quoted(model.class_column.name))
    notes = _notes([*model.notices, *model.cautions])
    return [Heading(title, 1), *card(model), Paragraph([_origin(model, name)]), *_method(model), *notes]


def _method(model: Model) -> list[Block]:
    return [Paragraph([sentence]) for sentence in method_sentences(model)]


def _origin(model: Model, name: str) -> str:
    if model.settings.count_column is not None:
        origin = _("Learned from the {count} cases in {name}.")
    elif model.row_count:
        origin = _("Learned from {count} rows of {name}.")
    else:
        origin = _("From the probabilities in {name}.")
    return origin.format(name=name, count=f"{model.row_count:,}")


def _notes(notices: Iterable[Notice]) -> list[Block]:
    return [Paragraph([_("Note: {text}").format(text=str(each))]) for each in notices]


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
