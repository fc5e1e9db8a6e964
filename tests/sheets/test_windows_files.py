"""Files as Windows, Excel and WPS write them."""

import shutil

import openpyxl
import pytest

from nbdesk.notices import Refusal
from nbdesk.sheets import ImportOptions, read_file
from tests.examples import cells


@pytest.mark.parametrize(
    ("encoding", "data", "text"),
    [
        ("gb18030", b"\x805\xd4\xaa", "€5元"),
        ("gbk", b"\xd4\xaa\x80", "元€"),
        ("cp950", b"\xf9\xd8\xad\xb1", "裏面"),
        ("big5", b"\xf9\xd8\xad\xb1", "裏面"),
        ("cp1254", b"\xfd\xfe\xfdk", "ışık"),
    ],
)
@pytest.mark.parametrize("ending", [b"", b"\r\n"])
def test_a_chosen_code_page_reads_all_that_windows_writes_in_it(tmp_path, encoding, data, text, ending):
    (tmp_path / "t.csv").write_bytes(b"class,x\r\na," + data + ending)
    assert cells(read_file(tmp_path / "t.csv", ImportOptions(encoding=encoding)).table)[-1] == ["a", text]


def test_a_long_number_gains_no_false_digits_and_is_named(tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["number", "card", "text", "class"])
    book.active.append([1.10101199003071e17, 6222021234567891, "110101199003070000", "a"])
    book.save(tmp_path / "t.xlsx")
    imported = read_file(tmp_path / "t.xlsx")
    assert cells(imported.table)[1] == ["110101199003071000", "6222021234567891", "110101199003070000", "a"]
    assert [each.args for each in imported.notices if each.code == "digits_lost"] == [{"columns": ["number"]}]


@pytest.mark.parametrize("sort", ["xlsx", "xls", "ods"])
@pytest.mark.parametrize("name", ["t.XLSX", "t.et"])
def test_a_password_is_named_whatever_the_extension(public_data, tmp_path, sort, name):
    shutil.copyfile(public_data / f"files/password.{sort}", tmp_path / name)
    with pytest.raises(Refusal, match="password-protected"):
        read_file(tmp_path / name)
