"""Every format that nbdesk writes. The window's dialogs and the command line both read this table."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Generic, NamedTuple, TypeVar

from nbdesk.document.project.file import SUFFIX
from nbdesk.language.catalogue import N_
from nbdesk.model.model import Model
from nbdesk.notices.files import unknown_format
from nbdesk.notices.notice import Refusal
from nbdesk.notices.progress import Progress, no_progress
from nbdesk.reports.handback.content import Handback
from nbdesk.reports.handback.rows_sheet import write_rows
from nbdesk.reports.handback.summary_sheet import write_summary
from nbdesk.reports.html import as_html
from nbdesk.reports.markdown import as_markdown
from nbdesk.reports.parts.blocks import Block
from nbdesk.sheets.files import replacing, write_text
from nbdesk.sheets.writing import check_fits_excel, new_workbook, write_csv, write_xlsx
from nbdesk.table.item import Item

Content = TypeVar("Content")


@dataclass(frozen=True)
class Format(Generic[Content]):
    suffix: str
    name: str
    write: Callable[[Content, Path, Progress], None]


class Formats(Generic[Content]):
    """The formats for one sort of content. A file's extension chooses among them."""

    def __init__(self, *formats: Format[Content]) -> None:
        self._by_suffix = {each.suffix: each for each in formats}
        self.names = {each.suffix: each.name for each in formats}
        """By extension, not yet translated. A dialog proposes the first."""

    def accepts(self, path: Path) -> bool:
        return path.suffix.lower() in self._by_suffix

    def write(self, content: Content, path: Path, progress: Progress = no_progress) -> None:
        if not self.accepts(path):
            raise Refusal(unknown_format(file=path.name, formats=list(self.names)))
        self._by_suffix[path.suffix.lower()].write(content, path, progress)


class LivingWorkbook(NamedTuple):
    model: Model
    item: Item


def _write_workbook(workbook: LivingWorkbook, path: Path, _progress: Progress) -> None:
    # XlsxWriter is slow to import.
    from nbdesk.reports.workbook import write_living_workbook

    write_living_workbook(workbook.model, workbook.item, path)


def _write_handback(handback: Handback, path: Path, progress: Progress) -> None:
    check_fits_excel(handback.table)
    with new_workbook(path, in_order=True) as book:
        write_rows(book, handback, progress)
        write_summary(book, handback.summary)


def _write_handback_rows(handback: Handback, path: Path, progress: Progress) -> None:
    write_csv(handback.table, path, progress)


def _write_pdf(blocks: Sequence[Block], path: Path, _progress: Progress) -> None:
    # No other command needs Qt.
    from nbdesk.reports.pdf import write_pdf

    write_pdf(blocks, path)


def _write_docx(blocks: Sequence[Block], path: Path, _progress: Progress) -> None:
    # python-docx is slow to import.
    from nbdesk.reports.word.document import write_docx

    write_docx(blocks, path)


def _write_html(blocks: Sequence[Block], path: Path, _progress: Progress) -> None:
    write_text(path, as_html(blocks))


def _write_markdown(blocks: Sequence[Block], path: Path, _progress: Progress) -> None:
    write_text(path, as_markdown(blocks))


def _write_bytes(data: bytes, path: Path, _progress: Progress) -> None:
    with replacing(path) as file:
        file.write(data)


PROJECT_NAMES = {SUFFIX: N_("nbdesk project")}
"""Projects have no `Format`: their writers, in `document/project/saving.py`, check what they replace."""
CLASSIFIER_NAMES = {SUFFIX: N_("nbdesk classifier")}
TABLE_FORMATS = Formats(
    Format(".xlsx", N_("Excel workbook"), write_xlsx),
    Format(".csv", N_("CSV"), write_csv),
)
HANDBACK_FORMATS = Formats(
    Format(".xlsx", N_("Excel workbook"), _write_handback),
    Format(".csv", N_("CSV"), _write_handback_rows),
)
WORKBOOK_FORMATS = Formats(Format(".xlsx", N_("Excel workbook"), _write_workbook))
REPORT_FORMATS = Formats(
    Format(".pdf", N_("PDF"), _write_pdf),
    Format(".docx", N_("Word document"), _write_docx),
    Format(".html", N_("Web page"), _write_html),
    Format(".md", N_("Markdown with LaTeX"), _write_markdown),
)
PICTURE_FORMATS = Formats(Format(".png", N_("Picture"), _write_bytes))

EXPORT_SUFFIXES = list(PROJECT_NAMES | TABLE_FORMATS.names | WORKBOOK_FORMATS.names | REPORT_FORMATS.names)
