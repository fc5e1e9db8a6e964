"""Cells go to a real LibreOffice Calc and back, by Ctrl+C and Ctrl+V in both windows."""

import sys

import openpyxl
import pytest
from python_calamine import CalamineWorkbook

from nbdesk.document.project.file import open_project
from tests.examples import cells, write_csv
from tests.installed.screen import wait_until

TEXTS = [
    "007",
    "110101199003070011",
    "Hi Bob, lunch today?",
    "4/6",
    "1-2",
    "1E5",
    "=1+1",
    "＝A1",
    "'=x",
    '"quoted"',
    '"open',
    'close"',
    "<b>a & b</b>",
    "two  spaces",
    "two\nlines",
    "a   b",
    "青色",
]

NO_QUESTIONS = """<?xml version="1.0" encoding="UTF-8"?>
<oor:items xmlns:oor="http://openoffice.org/2001/registry">
<item oor:path="/org.openoffice.Office.Common/Save/Document">
<prop oor:name="WarnAlienFormat"><value>false</value></prop></item>
<item oor:path="/org.openoffice.Office.Common/Misc">
<prop oor:name="ShowTipOfTheDay"><value>false</value></prop></item>
</oor:items>"""


@pytest.fixture
def calc(screen, program, tmp_path):
    (tmp_path / "office" / "user").mkdir(parents=True)
    (tmp_path / "office" / "user" / "registrymodifications.xcu").write_text(NO_QUESTIONS)

    def start(path):
        profile = f"-env:UserInstallation={(tmp_path / 'office').as_uri()}"
        screen.start([program("soffice"), profile, "--norestore", "--nologo", path])
        screen.wait_for(path.name)

    return start


def saved(screen, path):
    before = path.stat().st_mtime_ns
    screen.press("ctrl+s")
    wait_until(lambda: path.exists() and path.stat().st_mtime_ns != before and path.stat().st_size)
    return path


def project_of(cli, rows, folder):
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    for cell in book.active["A"]:
        cell.data_type = "s"
    book.save(folder / "cells.xlsx")
    cli("export", folder / "cells.xlsx", "--header-row", "1", "-o", folder / "p.nbdesk")
    return folder / "p.nbdesk"


def test_cells_arrive_in_calc_unchanged(screen, calc, cli, tmp_path):
    numbers = [number / 4 for number in range(len(TEXTS))]
    project = project_of(cli, [["text", "number"], *zip(TEXTS, numbers, strict=True)], tmp_path)
    openpyxl.Workbook().save(sheet := tmp_path / "empty.xlsx")
    screen.start_nbdesk([sys.executable, "-m", "nbdesk", project])
    screen.wait_for("p.nbdesk")
    screen.press("ctrl+a", "ctrl+c")
    calc(sheet)
    screen.press("ctrl+v")
    screen.wait_for("Import Options")
    screen.press("Return")
    screen.wait_for(sheet.name)
    rows = CalamineWorkbook.from_path(saved(screen, sheet)).get_sheet_by_index(0).to_python()
    assert rows == [list(row) for row in zip(TEXTS, numbers, strict=True)]


def test_cells_arrive_from_calc_unchanged(screen, calc, cli, tmp_path):
    texts = [*TEXTS, "tab\there"]
    project_of(cli, [[text, number] for number, text in enumerate(texts)], tmp_path)
    write_csv(tmp_path / "small.csv", [["text", "number"], ["a", "b"]])
    cli("export", tmp_path / "small.csv", "--header-row", "1", "-o", project := tmp_path / "small.nbdesk")
    calc(tmp_path / "cells.xlsx")
    screen.press("ctrl+shift+End", "ctrl+c")
    screen.start_nbdesk([sys.executable, "-m", "nbdesk", project])
    screen.wait_for(project.name)
    screen.press("ctrl+v")
    pasted = cells(open_project(saved(screen, project)).state.table)[1:]
    assert pasted == [[text, str(number)] for number, text in enumerate(texts)]
