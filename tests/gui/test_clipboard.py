"""What Excel puts on the clipboard, and what it is given. A real Calc is tried in `tests/installed`."""

import pytest
from PySide6.QtCore import QMimeData
from PySide6.QtWidgets import QApplication
from selectolax.lexbor import LexborHTMLParser

from nbdesk.sheets import read_pasted
from tests.examples import cells


def copy_in_excel(column):
    data = QMimeData()
    data.setText("".join(f'"{cell}"\r\n' if "\n" in cell else f"{cell}\r\n" for cell in column))
    data.setHtml("<table>" + "".join(f"<tr><td>{cell}</td></tr>" for cell in column) + "</table>")
    QApplication.clipboard().setMimeData(data)


@pytest.mark.parametrize(
    "column",
    [
        ["from,to", "a,b", "c,d"],
        ["message", '"Hi', "two\nlines", 'bye"', '"quoted"', "'=x"],
    ],
)
def test_one_column_from_a_spreadsheet_opens_as_it_was(user, column):
    copy_in_excel(column)
    user.menu("open_clipboard")
    assert cells(user.window.session.state.table)[-2:] == [[cell] for cell in column[-2:]]
    assert len(user.cells()) >= len(column) - 1


@pytest.mark.parametrize(
    "lines",
    [
        ["message", "Hi Bob, lunch today?", "Yes, at noon", "No, sorry"],
        ["Hi Bob, lunch today?", "Yes, at noon", "No, sorry"],
        ["price", "1,200", "3,400", "950"],
        ["1,200", "3,400", "12,950"],
    ],
)
def test_one_column_of_plain_text_is_not_cut_at_its_commas(lines):
    assert cells(read_pasted("\r\n".join(lines)).table)[-2:] == [[line] for line in lines[-2:]]


@pytest.mark.parametrize("text", ["x,class\n1,a\n2,b", "x;class\n1;a\n2;b", "x, y, class\n0, 1, a\n0, 2, b"])
def test_pasted_csv_is_still_cut(text):
    assert cells(read_pasted(text).table)[-1][-2:] == ["2", "b"]


def test_copied_cells_tell_excel_which_are_text_and_which_are_numbers(user, tmp_path):
    (tmp_path / "t.csv").write_text("code;w;class\n007;1,50;<b>\n008;2,25;b\n")
    user.open(tmp_path / "t.csv")
    user.table.selectAll()
    user.menu("copy")
    code, weight, name = LexborHTMLParser(QApplication.clipboard().mimeData().html()).css("td")[:3]
    assert (code.text(), name.text()) == ("007", "<b>")
    assert "mso-number-format:'\\@'" in code.attributes["style"]
    assert (weight.attributes["x:num"], weight.attributes["style"]) == ("1.5", "mso-number-format:'0.00'")
