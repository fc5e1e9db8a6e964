"""Puts a report together, and writes it in the format that a file's extension names."""

from pathlib import Path

from nbdesk.language import _
from nbdesk.model.model import Model
from nbdesk.notices import Refusal
from nbdesk.reports.blocks import Block, Heading, Paragraph
from nbdesk.reports.html import as_html
from nbdesk.reports.markdown import as_markdown
from nbdesk.reports.model_tables import model_tables
from nbdesk.reports.solution import solution
from nbdesk.sheets.files import write_text
from nbdesk.table import Item
from nbdesk.wording.method import method_sentences

SUFFIXES = (".pdf", ".html", ".md")


def report(model: Model, name: str, item: Item, with_tables: bool = False) -> list[Block]:
    """The worked solution for an item or, if that is blank, a report of the model."""
    item = item.only([each.id for each in model.inputs])
    if model.settings.has_training_rows:
        origin = _("Learned from {count} rows of {name}.")
    else:
        origin = _("From the probabilities in {name}.")
    blocks: list[Block] = [
        Heading(_("Naive Bayes: worked solution") if item.cells else _("Naive Bayes: the model"), 1),
        Paragraph([origin.format(name=name, count=f"{model.labels.trained:,}")]),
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


def write_report(blocks: list[Block], path: Path) -> None:
    if path.suffix.lower() == ".pdf":
        from nbdesk.reports.pdf import write_pdf

        write_pdf(blocks, path)
    else:
        write_text(path, as_markdown(blocks) if path.suffix.lower() == ".md" else as_html(blocks))
