"""Puts a report together, as blocks that any format can show."""

from collections.abc import Iterable, Iterator

from nbdesk.language import _
from nbdesk.language.phrases import quoted
from nbdesk.model.model import Model
from nbdesk.notices import Notice, Refusal
from nbdesk.reports.blocks import Block, Grid, Heading, Paragraph
from nbdesk.reports.card import card, card_by_class
from nbdesk.reports.model_tables import model_tables
from nbdesk.reports.solution import solution
from nbdesk.table import Item
from nbdesk.wording.method import method_sentences
from nbdesk.wording.tuning import tuning_table


def report(model: Model, name: str, item: Item, with_tables: bool = False) -> list[Block]:
    """The worked solution for an item or, if that is blank, the model: its scorecard, or its tables."""
    item = (
        model.settings.answers(item) if model.is_scorecard else item.only([each.id for each in model.inputs])
    )
    origin = Paragraph([_origin(model, name)])
    if item.cells:
        working = model.working_of(item)
        if misfits := working.misfits:
            raise Refusal(misfits[0])
        title = _("Scorecard: worked solution") if model.is_scorecard else _("Naive Bayes: worked solution")
        blocks = [Heading(title, 1), origin, *solution(model, item, working), *_notes(model.notices)]
        return [*blocks, *(_tables(model) if with_tables else ())]

    method = [Paragraph([sentence]) for sentence in method_sentences(model)]
    notes = _notes([*model.notices, *model.cautions])
    if model.is_scorecard:
        title = _("Scorecard for {column}").format(column=quoted(model.class_column.name))
        blocks = [Heading(title, 1), *card(model), origin, *method, *notes]
        return [*blocks, *(_tables(model) if with_tables else ())]
    return [Heading(_("Naive Bayes: the model"), 1), origin, *method, *notes, *_tables(model)]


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
        yield Grid(table.header, [[[text] for text in row] for row in table.rows])
    if model.is_scorecard:
        yield Heading(_("Points, beside the counts that they came from"))
        yield from card_by_class(model, with_counts=True)
    else:
        yield from model_tables(model)
