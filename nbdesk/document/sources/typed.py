"""Makes a document of a book's figures: from a file, from cells, or from nothing."""

from dataclasses import replace
from pathlib import Path

from nbdesk.document.document import Document
from nbdesk.document.edits.typed import with_figures
from nbdesk.document.state import State
from nbdesk.language import _
from nbdesk.model.settings import ColumnSettings, Settings
from nbdesk.model.statistics.typed import observed
from nbdesk.model.typed.arranging import Arranged, arranged, check_size
from nbdesk.model.typed.layout import layout_of
from nbdesk.notices import Notice
from nbdesk.notices.layout import hidden_read
from nbdesk.notices.reading import ambiguous_number, encoding_guessed, sheet_chosen
from nbdesk.sheets import ImportOptions, read_file, read_pasted
from nbdesk.table import Column, Item, Table, limits
from nbdesk.table.numbers import respelled

_EVERY_COLUMN = "A{top}:XFD"
_SPARE_ROWS = 3


def _read_block(origin: Path | str, options: ImportOptions) -> tuple[list[list[str]], list[Notice]]:
    """Every cell of a file or pasted text: a row of means is no footer here, and no header is guessed."""
    whole = replace(
        options,
        header_row=0,
        last_row=options.last_row or limits.ROWS,
        range=options.range or _EVERY_COLUMN.format(top=options.header_row or 1),
        transpose=None,
        fill_down=None,
        add_sheet=None,
    )
    imported = read_file(origin, whole) if isinstance(origin, Path) else read_pasted(origin, whole)
    table = imported.table
    check_size(len(table), len(table.columns))
    columns = [[respelled(text, each.decimal_mark, ".") for text in each.cells()] for each in table.columns]
    notices = [
        each
        for each in imported.notices
        if each.is_a(encoding_guessed, sheet_chosen, hidden_read, ambiguous_number)
    ]
    return [list(row) for row in zip(*columns, strict=True)], notices


def read_typed_document(
    origin: Path | str, name: str, options: ImportOptions, class_heading: str | None = None
) -> tuple[Document, list[Notice]]:
    block, notices = _read_block(origin, options)
    figures = arranged(block, options.transpose or None)
    if class_heading:
        figures = replace(figures, class_heading=class_heading)
    return typed_document(name, figures), notices


def as_typed_document(state: State, name: str) -> Document:
    """Reads a table of rows as a book's figures.

    It goes back to the source if there is one, since the means may have been dropped as a footer.
    """
    if (source := state.source) is None:
        return typed_document(name, arranged([state.table.names, *state.table.rows()]))
    known = source.options
    options = ImportOptions(sheet=known.sheet, encoding=known.encoding, separator=known.separator)
    document, _notices = read_typed_document(source.origin, name, options)
    return document


def new_typed_document(name: str) -> Document:
    """Bayes' rule for one piece of evidence, with its four numbers still to be typed."""
    rows = [[_("prior"), "", "", ""], [_("Evidence"), "", "", ""], *[[""] * 4] * _SPARE_ROWS]
    return typed_document(name, Arranged(Table.of([_("Column"), _("Value"), "A", "B"], rows), _("Class")))


def typed_document(name: str, figures: Arranged) -> Document:
    class_column = Column.blank(figures.class_heading, 0)
    settings = Settings({class_column.id: ColumnSettings()}, class_column.id)
    state = with_figures(State.of(Table((class_column,)), settings), figures)
    return Document(state, name, item=starting_item(state))


def starting_item(state: State) -> Item:
    """With only one piece of evidence, the question is what follows if it is observed."""
    sections = layout_of(state.in_grid.table).sections
    if len(sections) == 1 and (sections[0].is_evidence or not sections[0].rows):
        return Item.typed(state.table.attributes, {sections[0].name: observed()})
    return Item()
