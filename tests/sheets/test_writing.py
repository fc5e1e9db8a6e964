import subprocess
import sys

import openpyxl
import pytest

from nbdesk.notices import Refusal
from nbdesk.reports.exports import TABLE_FORMATS
from nbdesk.sheets import read_file
from nbdesk.table import Table
from tests.examples import MELONS, cells

AWKWARD = [
    "=1+1",
    "@SUM(A1)",
    "+cmd|x",
    "-x",
    "＝1+1",
    "'=quoted",
    "-5",
    "-",
    "007",
    "110101199003070011",
    'a "b",\nc',
    "<r>x</r>",
    "中文",
]
TABLE = Table.of(["=name", "class"], [[text, "ab"[number % 2]] for number, text in enumerate(AWKWARD)])


@pytest.mark.parametrize("name", ["t.csv", "t.xlsx"])
def test_what_is_written_reads_back_the_same(tmp_path, name):
    TABLE_FORMATS.write(TABLE, tmp_path / name)
    assert cells(read_file(tmp_path / name).table) == cells(TABLE)


def test_xlsx_has_numbers_as_numbers_and_never_a_formula(tmp_path):
    TABLE_FORMATS.write(TABLE, tmp_path / "t.xlsx")
    column = openpyxl.load_workbook(tmp_path / "t.xlsx").active["A"]
    assert [cell.value for cell in column if cell.data_type != "s"] == [-5]


def test_csv_is_marked_as_utf_8_and_starts_no_cell_like_a_formula(tmp_path):
    TABLE_FORMATS.write(TABLE, tmp_path / "t.csv")
    assert (
        (tmp_path / "t.csv")
        .read_bytes()
        .startswith(b"\xef\xbb\xbf'=name,class\r\n'=1+1,a\r\n'@SUM(A1),b\r\n'+cmd|x,a")
    )


@pytest.mark.skipif(sys.platform != "linux", reason="the disk is made to seem full with ulimit")
@pytest.mark.parametrize("name", ["old.csv", "old.xlsx", "old.nbdesk"])
def test_a_full_disk_leaves_the_old_file_whole_and_says_why(melons_csv, tmp_path, name):
    (tmp_path / name).write_bytes(b"precious")
    command = [
        "bash",
        "-c",
        'ulimit -f 0; exec "$@"',
        "-",
        sys.executable,
        "-m",
        "nbdesk",
        "export",
        melons_csv,
        "-o",
        tmp_path / name,
    ]
    done = subprocess.run(command, capture_output=True, encoding="utf-8")
    assert (done.returncode, done.stderr.count("\n")) == (2, 1)
    assert "was not written" in done.stderr
    assert (tmp_path / name).read_bytes() == b"precious"
    assert {path.name for path in tmp_path.iterdir()} == {"melons.csv", name}


def test_a_target_that_excel_has_locked_is_left_whole(tmp_path, monkeypatch):
    def locked(*_paths):
        raise PermissionError(13, "Access is denied")

    (tmp_path / "old.xlsx").write_bytes(b"precious")
    monkeypatch.setattr("os.replace", locked)
    with pytest.raises(Refusal, match="read-only"):
        TABLE_FORMATS.write(Table.of(MELONS[0], MELONS[1:]), tmp_path / "old.xlsx")
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [b"precious"]


@pytest.mark.parametrize("sign", "＝＋－＠")
def test_csv_guards_the_full_width_signs_that_east_asian_excel_also_runs(tmp_path, sign):
    TABLE_FORMATS.write(Table.of(["x"], [[f"{sign}A1"]]), tmp_path / "t.csv")
    assert (tmp_path / "t.csv").read_text("utf-8-sig").splitlines() == ["x", f"'{sign}A1"]
