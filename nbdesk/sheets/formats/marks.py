"""A sheet's hidden rows and columns, and its formulas. The library that reads the values has neither."""

import io
import posixpath
import re
import zipfile
from collections.abc import Iterator
from pathlib import Path
from typing import IO
from xml.etree import ElementTree

from nbdesk.sheets.layout.grid import Marks, position_of
from nbdesk.table import limits

_CHUNK = 1 << 22
_LAST_COLUMN = 1 << 14
_HIDDEN = re.compile(rb"""<(?:\w+:)?(row|col) ([^<>]*?\bhidden=["'](?:1|true)["'][^<>]*)>""")
_NUMBERED = re.compile(rb"""(?:^|\s)(r|min|max)=["']([0-9]{1,8})""")
_FORMULA = re.compile(
    rb'<c r="(?P<letters>[A-Z]{1,3})(?P<row>[0-9]{1,7})"(?P<attributes>[^<>/]*)><f(?: [^<>]*/>|[ >][^<]*</f>)'
    rb"(?P<no_result>(?:<v ?/>|<v></v>)?</c>)?"
)
_ODS = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"


def marks_of(path: Path, sheet: str) -> Marks:
    """A part that cannot be made out is passed over: whether a sheet is damaged is judged by its values."""
    try:
        if not zipfile.is_zipfile(path):
            return _of_xls(path, sheet)
        with zipfile.ZipFile(path) as archive:
            return (_of_ods if "content.xml" in archive.namelist() else _of_xlsx)(archive, sheet)
    except Exception:
        return Marks()


def _of_xls(path: Path, name: str) -> Marks:
    import xlrd

    with xlrd.open_workbook(path, io.StringIO(), formatting_info=True, on_demand=True) as book:
        sheet = book.sheet_by_name(name)
        return Marks(
            frozenset(row for row, info in sheet.rowinfo_map.items() if info.hidden),
            frozenset(position for position, info in sheet.colinfo_map.items() if info.hidden),
        )


def _of_xlsx(archive: zipfile.ZipFile, name: str) -> Marks:
    """Formulas are noted only in the first chunk, which has some thousands of rows."""
    rows: set[int] = set()
    columns: set[int] = set()
    formulas: set[tuple[int, int]] = set()
    uncomputed: set[tuple[int, int]] = set()
    with archive.open(_xlsx_part(archive, name)) as part:
        for number, xml in enumerate(_whole_tags(part)):
            for match in _FORMULA.finditer(xml) if number == 0 and b"</f>" in xml else ():
                cell = int(match["row"]) - 1, position_of(match["letters"].decode())
                formulas.add(cell)
                # A formula whose result is the empty text is typed as a string.
                if match["no_result"] and b't="str"' not in match["attributes"]:
                    uncomputed.add(cell)
            for tag, attributes in _HIDDEN.findall(xml) if b"hidden=" in xml else ():
                numbers = {key: int(value) for key, value in _NUMBERED.findall(attributes)}
                if tag == b"row":
                    rows.add(numbers[b"r"] - 1)
                else:
                    columns.update(range(numbers[b"min"] - 1, min(numbers[b"max"], _LAST_COLUMN)))
    return Marks(frozenset(rows), frozenset(columns), frozenset(formulas), frozenset(uncomputed))


def _xlsx_part(archive: zipfile.ZipFile, name: str) -> str:
    sheets = ElementTree.fromstring(archive.read("xl/workbook.xml")).iterfind(".//{*}sheet")
    sheet = next(each for each in sheets if each.get("name") == name)
    link = next(value for key, value in sheet.items() if key.endswith("}id"))
    links = ElementTree.fromstring(archive.read("xl/_rels/workbook.xml.rels"))
    target = next(each.attrib["Target"] for each in links if each.get("Id") == link)
    return posixpath.normpath(posixpath.join("/xl", target)).lstrip("/")


def _whole_tags(part: IO[bytes]) -> Iterator[bytes]:
    """The XML in chunks that end between two tags."""
    rest = b""
    while chunk := part.read(_CHUNK):
        xml, end, rest = (rest + chunk).rpartition(b">")
        yield xml + end


def _of_ods(archive: zipfile.ZipFile, name: str) -> Marks:
    with archive.open("content.xml") as part:
        if not any(b"table:visibility=" in xml for xml in _whole_tags(part)):
            return Marks()
    hidden: dict[str, set[int]] = {"row": set(), "column": set()}
    passed = dict.fromkeys(hidden, 0)
    sheet = None
    with archive.open("content.xml") as part:
        for event, element in ElementTree.iterparse(part, ("start", "end")):
            line = element.tag.removeprefix(f"{_ODS}table-")
            if event == "start" and element.tag == f"{_ODS}table":
                sheet = element.get(f"{_ODS}name")
            elif event == "end" and line in hidden:
                if sheet == name:
                    start = passed[line]
                    passed[line] += int(element.get(f"{_ODS}number-{line}s-repeated", 1))
                    if element.get(f"{_ODS}visibility", "visible") != "visible":
                        hidden[line].update(range(start, min(passed[line], limits.last_file_row())))
                element.clear()
    return Marks(frozenset(hidden["row"]), frozenset(hidden["column"]))
