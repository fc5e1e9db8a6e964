"""Exactly at each limit a table opens, and just past it the refusal names the limit."""

import numpy as np
import pytest

from nbdesk.document.edits.cells import insert_blank_rows, paste
from nbdesk.document.edits.columns import insert_columns
from nbdesk.document.project.file import open_project, save_project
from nbdesk.model import train
from nbdesk.notices import no_progress
from nbdesk.sheets import ImportOptions, read_file, read_pasted
from nbdesk.sheets.book import read_workbook
from nbdesk.sheets.formats.workbook import Workbook
from nbdesk.table import Item, limits
from tests.examples import ORDERS, PARCELS, cells, document_of, frame, refusal, write_csv, write_xlsx

HEADER, *BODY = PARCELS
SIZES = [("ROWS", 8, "too_many_rows"), ("COLUMNS", 4, "too_many_columns"), ("CELLS", 32, "too_many_cells")]
DRESSED = [["Parcels in May"], *PARCELS, ["Total", "", "", ""]]


@pytest.fixture(autouse=True)
def _few_spare_rows(monkeypatch):
    """Just those of `DRESSED`."""
    monkeypatch.setattr(limits, "SPARE_ROWS", 3)


def as_text(separator, rows=PARCELS):
    return "\n".join(map(separator.join, rows))


def read_as(path, text, **options):
    path.write_text(text)
    return read_file(path, ImportOptions(**options)).table


def read_here(path, **options):
    """A child process would have the real limits."""
    return read_workbook(Workbook(path), ImportOptions(**options), no_progress).table


def from_arff(folder):
    attributes = "".join(f"@attribute {name} string\n" for name in HEADER)
    return read_as(folder / "t.arff", f"@relation r\n{attributes}@data\n% May\n\n{as_text(',', BODY)}")


def from_page(folder):
    rows = "".join("<tr><td>" + "<td>".join(row) for row in PARCELS)
    return read_as(folder / "t.html", f"<table>{rows}</table>")


def from_two_sheets(folder):
    path = write_xlsx(folder / "t.xlsx", [HEADER, *BODY[5:]], before={"May": [HEADER, *BODY[:5]]})
    return read_here(path, sheet="May", add_sheet=("data",))


def from_project(folder):
    save_project(document_of(PARCELS).state, Item(), folder / "t.nbdesk")
    return open_project(folder / "t.nbdesk").state.table


WAYS = {
    "csv": lambda folder: read_file(write_csv(folder / "t.csv", DRESSED)).table,
    "open range": lambda folder: read_as(folder / "t.csv", as_text(",", DRESSED), range="A2:D"),
    "spaced": lambda folder: read_as(folder / "t.txt", as_text(" ")),
    "pasted": lambda _folder: read_pasted(as_text("\t")).table,
    "arff": from_arff,
    "page": from_page,
    "xlsx": lambda folder: read_here(write_xlsx(folder / "t.xlsx", DRESSED)),
    "added sheets": from_two_sheets,
    "project": from_project,
}


@pytest.mark.parametrize("way", WAYS)
@pytest.mark.parametrize(("limit", "size", "code"), SIZES)
def test_a_table_opens_at_the_limit_and_not_past_it(tmp_path, monkeypatch, way, limit, size, code):
    monkeypatch.setattr(limits, limit, size)
    assert cells(WAYS[way](tmp_path)) == PARCELS
    monkeypatch.setattr(limits, limit, size - 1)
    # A workbook that reaches beyond the spare rows is refused by its farthest cell.
    is_by_cell = way == "xlsx" or (way, limit) == ("added sheets", "COLUMNS")
    with refusal("sheet_too_large" if is_by_cell else code):
        WAYS[way](tmp_path)


@pytest.mark.parametrize(
    ("way", "costly"),
    [("page", "selectolax.lexbor.LexborHTMLParser"), ("arff", "nbdesk.sheets.formats.arff._row")],
)
def test_far_too_many_rows_are_refused_before_they_are_parsed(tmp_path, monkeypatch, way, costly):
    monkeypatch.setattr(limits, "ROWS", 2)
    monkeypatch.setattr(costly, None)
    with refusal("too_many_rows"):
        WAYS[way](tmp_path)


def test_a_sideways_table_is_measured_once_it_is_turned(tmp_path, monkeypatch):
    text = as_text(",", zip(*PARCELS, strict=True))
    monkeypatch.setattr(limits, "ROWS", 8)
    assert cells(read_as(tmp_path / "t.csv", text, transpose=True)) == PARCELS
    monkeypatch.setattr(limits, "ROWS", 7)
    with refusal("too_many_rows"):
        read_as(tmp_path / "t.csv", text, transpose=True)


def test_a_sheet_just_past_the_limit_is_not_passed_over_for_a_smaller_one(tmp_path, monkeypatch):
    path = write_xlsx(tmp_path / "t.xlsx", PARCELS[:7], before={"all": PARCELS})
    monkeypatch.setattr(limits, "ROWS", 7)
    with refusal("too_many_rows"):
        read_here(path)


@pytest.mark.parametrize(
    ("limit", "size", "code", "edit"),
    [
        ("ROWS", 9, "too_many_rows", insert_blank_rows(0, 1)),
        ("COLUMNS", 5, "too_many_columns", insert_columns(0, ["new"])),
        ("CELLS", 40, "too_many_cells", paste(np.array([7]), 3, [["a", "b"]])),
    ],
)
def test_an_edit_may_reach_the_limit_and_not_pass_it(monkeypatch, limit, size, code, edit):
    document = document_of(PARCELS)
    monkeypatch.setattr(limits, limit, size - 1)
    with refusal(code):
        document.do("", edit)
    assert cells(document.state.table) == PARCELS
    monkeypatch.setattr(limits, limit, size)
    document.do("", edit)
    table = document.state.table
    assert size in (len(table), len(table.columns), len(table) * len(table.columns))


def test_a_file_may_be_exactly_as_long_as_the_limit(melons_csv, monkeypatch):
    monkeypatch.setattr(limits, "FILE_BYTES", melons_csv.stat().st_size)
    assert len(read_file(melons_csv).table) == 10
    monkeypatch.setattr(limits, "FILE_BYTES", melons_csv.stat().st_size - 1)
    with refusal("file_too_large"):
        read_file(melons_csv)


@pytest.mark.parametrize(
    ("limit", "size", "code", "rows", "kinds"),
    [
        ("CLASSES", 2, "too_many_classes", PARCELS, {}),
        ("CHOICES", 3, "too_many_choices", ORDERS, {"order": "choices"}),
        ("COUNTS", 3 * 2, "too_many_values", ORDERS, {"order": "text"}),
        ("COUNTS", 2 * 2, "too_many_values", PARCELS, {}),
        ("CASES", 14_220, "too_many_cases", PARCELS, {"price": "count"}),
    ],
)
def test_a_model_may_reach_its_limits_and_not_pass_them(monkeypatch, limit, size, code, rows, kinds):
    monkeypatch.setattr(limits, limit, size)
    assert len(train(frame(rows), "class", kinds=kinds).classes) == 2
    monkeypatch.setattr(limits, limit, size - 1)
    with refusal(code):
        train(frame(rows), "class", kinds=kinds)
