"""Reads a table from text: delimited, spaced, ARFF or HTML."""

from dataclasses import replace
from pathlib import Path

from nbdesk.notices import Progress, Refusal
from nbdesk.notices.files import no_data, not_a_table
from nbdesk.notices.layout import seems_sideways
from nbdesk.notices.reading import encoding_guessed
from nbdesk.sheets.formats.arff import Arff, is_arff, read_arff
from nbdesk.sheets.formats.decoding import as_utf8, detect
from nbdesk.sheets.formats.delimited import read_delimited
from nbdesk.sheets.formats.dialect import start_of
from nbdesk.sheets.formats.html import is_markup, read_html
from nbdesk.sheets.layout.finding import find_table
from nbdesk.sheets.layout.grid import Area
from nbdesk.sheets.layout.imported import Declarations, Imported, ImportOptions

_PDF_RTF_OR_JSON = (b"%PDF", b"{\\rtf", b'{"', b"[{", b"{\n", b"[\n")
_SEARCHED_FOR_NULS = 4096
_MOST_NULS = 3


def read_text_file(path: Path, options: ImportOptions, progress: Progress) -> Imported:
    data = path.read_bytes()
    encoding = options.encoding or detect(data)
    # Every encoding agrees on ASCII, and the Unicode forms identify themselves.
    is_guess = not (options.encoding or encoding.lower().startswith("utf") or data.isascii())
    if options.encoding or encoding != "utf-8":
        data = as_utf8(data, encoding, progress)
    try:
        imported = read_text(data, replace(options, sheet=None, encoding=encoding), progress)
    except UnicodeDecodeError:
        # UTF-8 is checked only as its cells are read. This finds the line to name in the refusal.
        as_utf8(data, encoding, progress)
        raise
    guessed = (encoding_guessed(encoding=encoding),) if is_guess else ()
    return replace(imported, notices=guessed + imported.notices)


def read_text(data: bytes, options: ImportOptions, progress: Progress) -> Imported:
    """`data` is UTF-8."""
    if not data or data.isspace():
        raise Refusal(no_data())
    if is_markup(start_of(data)):
        return find_table(read_html(data.decode()), replace(options, separator=None))
    if is_arff(start_of(data)):
        return _from_arff(read_arff(data.decode(), progress), options)
    is_binary = data.count(0, 0, _SEARCHED_FOR_NULS) > _MOST_NULS
    if is_binary or data.startswith(_PDF_RTF_OR_JSON):
        raise Refusal(not_a_table())
    grid, separator, notices = read_delimited(data, options.separator, progress)
    imported = find_table(grid, replace(options, separator=separator))
    return replace(imported, notices=(*imported.notices, *notices))


def _from_arff(arff: Arff, options: ImportOptions) -> Imported:
    """The file says where its table is, so nothing is guessed about that."""
    whole = Area(0, 0, len(arff.grid) - 1, len(arff.grid.columns) - 1)
    settled = ImportOptions(header_row=1, last_row=len(arff.grid), decimal_mark=".", range=str(whole))
    imported = find_table(arff.grid, replace(settled, fill_down=options.fill_down))
    names = imported.table.names
    declared = {name: each for name, each in zip(names, arff.declared, strict=False) if each}
    class_name = None if arff.class_position is None else names[arff.class_position]
    return replace(
        imported,
        notices=tuple(each for each in imported.notices if not each.is_a(seems_sideways)),
        found=ImportOptions(encoding=options.encoding, fill_down=imported.found.fill_down),
        declared=Declarations(declared, class_name, arff.values),
    )
