"""Puts a report together, as blocks that any format can show."""

from nbdesk.language import _
from nbdesk.model.model import Model
from nbdesk.notices import Refusal
from nbdesk.reports.blocks import Block, Heading, Paragraph
from nbdesk.reports.model_tables import model_tables
from nbdesk.reports.solution import solution
from nbdesk.table import Item
from nbdesk.wording.method import method_sentences


def report(model: Model, name: str, item: Item, with_tables: bool = False) -> list[Block]:
    """The worked solution for an item or, if that is blank, a report of the model."""
    item = item.only([each.id for each in model.inputs])
    if model.settings.count_column is not None:
        origin = _("Learned from the {count} cases in {name}.")
    elif model.row_count:
        origin = _("Learned from {count} rows of {name}.")
    else:
        origin = _("From the probabilities in {name}.")
    blocks: list[Block] = [
        Heading(_("Naive Bayes: worked solution") if item.cells else _("Naive Bayes: the model"), 1),
        Paragraph([origin.format(name=name, count=f"{model.row_count:,}")]),
    ]
    notices = model.notices
    if item.cells:
        working = model.working_of(item)
        if misfits := working.misfits:
            raise Refusal(misfits[0])
        blocks += solution(model, item, working)
    else:
        blocks += (Paragraph([sentence]) for sentence in method_sentences(model))
        notices += model.cautions
    blocks += (Paragraph([_("Note: {text}").format(text=str(each))]) for each in notices)
    return [*blocks, *(model_tables(model) if with_tables or not item.cells else ())]
