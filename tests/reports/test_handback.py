"""The file that `-o` hands back, as a program reads it and as a manager sees it."""

import subprocess
import zipfile

import openpyxl
import pytest

from nbdesk.cli import run
from nbdesk.language.catalogue import set_language
from nbdesk.sheets import read_file
from tests.examples import MELON, cells, codes, crates, write_csv

NEWER_COLUMNS = ["Probability", "Runner-up", "Reason 1", "Reason 2", "Reason 3", "Decided by"]


@pytest.mark.parametrize("name", ["r.csv", "r.xlsx"])
def test_the_columns_of_the_first_release_keep_their_names_and_order(cli, melons_csv, tmp_path, name):
    new = [
        ["ID", "Notices", "颜 色", "蒂", "形状", "类别"],
        ["007", "x", "青色", "脱落", "圆形", "瓜熟"],
        ["008", "y", "浅绿", "", "方形", "瓜生"],
    ]
    rows = write_csv(tmp_path / "new.csv", new)
    answer = cli("classify", melons_csv, "--rows", rows, "--match", "瓜蒂=蒂", "-o", tmp_path / name)
    header, ripe, tie = cells(read_file(tmp_path / name).table)
    assert header == [*new[0], "Predicted class", "P(瓜熟)", "P(瓜生)", "Notices 2", *NEWER_COLUMNS]
    assert ripe[:10] == [*new[1], "瓜熟", "0.934307", "0.0656934", ""]
    assert ripe[10:] == ["0.934307", "瓜生", "瓜蒂 = 脱落", "形状 = 圆形", "颜色 = 青色", "model"]
    assert tie[:9] == [*new[2], "", "0.5", "0.5"]
    assert "“方形”" in tie[9]
    assert tie[10:] == [""] * 6
    assert answer["notices"][0]["message"] == "Right on 1 of the 2 rows with a true class (50.0 %)."


@pytest.mark.parametrize(("own", "saved"), [(["", ""], ["瓜熟", "瓜熟"]), (["瓜生", ""], ["瓜生", ""])])
def test_a_command_fills_the_class_column_only_if_it_is_empty(cli, melons_csv, tmp_path, own, saved):
    new = write_csv(tmp_path / "new.csv", [[*MELON, "类别"], *([*MELON.values(), each] for each in own)])
    cli("classify", melons_csv, "--rows", new, "-o", tmp_path / "r.csv")
    assert read_file(tmp_path / "r.csv").table["类别"].cells() == saved


def test_what_holds_for_every_row_is_said_once(cli, capsys, melons_csv, tmp_path):
    new = write_csv(tmp_path / "new.csv", [["瓜蒂", "形状"], *[["脱落", "方形"]] * 3])
    items = cli("classify", melons_csv, "--rows", new, "-o", tmp_path / "r.csv")["items"]
    run(["classify", str(melons_csv), "--rows", str(new)])
    for text in ((tmp_path / "r.csv").read_text("utf-8"), capsys.readouterr().out):
        assert (text.count("has not seen “方形”"), text.count("no column for “颜色”")) == (1, 1)
    assert [item["notices"][0]["code"] for item in items] == ["unseen_value"] * 3


@pytest.fixture
def handed_back(cli, tmp_path):
    new = write_csv(tmp_path / "new.csv", crates(99, 31, has_class=False))
    cli("classify", write_csv(tmp_path / "t.csv", crates(0, 60)), "--rows", new, "-o", tmp_path / "r.xlsx")
    return tmp_path / "r.xlsx"


def test_the_rows_have_a_frozen_header_a_filter_and_percentages(handed_back):
    sheet = openpyxl.load_workbook(handed_back)["Results"]
    assert (sheet.freeze_panes, sheet.auto_filter.ref) == ("B2", "A1:O32")
    assert (sheet["J1"].value, sheet["J2"].data_type) == ("Probability", "n")
    assert sheet["J2"].number_format.endswith("%")
    assert sheet.column_dimensions["L"].width > len("skin = spotted")


def test_the_summary_has_the_counts_a_chart_and_the_checks_own_words(cli, handed_back):
    lines = list(openpyxl.load_workbook(handed_back)["Summary"].values)
    classes = read_file(handed_back).table["grade"].cells()
    first = lines.index(("Class", "Rows", "Share", None, None)) + 1
    assert {line[0]: line[1] for line in lines[first : first + 3]} == {
        each: classes.count(each) for each in "ABC"
    }
    assert cli("evaluate", handed_back.with_name("t.csv"))["summary"] in [line[0] for line in lines]
    with zipfile.ZipFile(handed_back) as archive:
        assert f"Summary!$B${first + 1}:$B${first + 3}" in archive.read("xl/charts/chart1.xml").decode()


@pytest.fixture
def printed(program, tmp_path):
    def pages(path):
        profile = f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}"
        convert = [program("soffice"), profile, "--headless", "--convert-to", "pdf", "--outdir", tmp_path]
        subprocess.run([*convert, path], check=True, capture_output=True)
        command = [program("pdftotext"), "-layout", path.with_suffix(".pdf"), "-"]
        return subprocess.run(command, capture_output=True, text=True).stdout.split("\f")[:-1]

    return pages


def test_calc_prints_thirty_rows_on_one_page_and_the_summary_on_another(printed, handed_back):
    rows, summary = printed(handed_back)
    assert all(text in rows for text in ("C0099", "C0129", "size", "%", "model"))
    assert "###" not in rows
    assert "How reliable the model is" in summary


def test_of_a_very_wide_sheet_calc_prints_the_id_and_the_results(cli, printed, tmp_path):
    header, *rows = crates(99, 5, has_class=False)
    extra = [f"remark {number}" for number in range(30)]
    new = write_csv(tmp_path / "new.csv", [[*extra, *header], *(["unprinted"] * 30 + row for row in rows)])
    cli("classify", write_csv(tmp_path / "t.csv", crates(0, 60)), "--rows", new, "-o", tmp_path / "r.xlsx")
    page, _summary = printed(tmp_path / "r.xlsx")
    assert all(text in page for text in ("C0103", "Reason 1", "other columns are in the file"))
    assert "unprinted" not in page


@pytest.mark.parametrize("language", ["en", "zh_CN"])
def test_a_file_that_was_handed_back_does_not_score_itself(cli, monkeypatch, tmp_path, language):
    monkeypatch.setenv("LANGUAGE", language)
    set_language(language)
    table = write_csv(tmp_path / "t.csv", crates(0, 60))
    new = write_csv(tmp_path / "new.csv", crates(99, 5, has_class=False))
    cli("classify", table, "--rows", new, "-o", tmp_path / "r.csv")
    assert ("Decided by" in (tmp_path / "r.csv").read_text("utf-8")) == (language == "en")
    assert "batch_score" not in codes(cli("classify", table, "--rows", tmp_path / "r.csv")["notices"])


def test_the_summary_says_when_the_probabilities_are_too_high(cli, tmp_path):
    # Nine copies of a column that is right on four rows in five.
    rows = [[*["pq"[row % 2]] * 9, "ab"[(row + (row % 5 == 0)) % 2]] for row in range(200)]
    table = write_csv(tmp_path / "t.csv", [[*"stuvwxyzr", "class"], *rows])
    cli("classify", table, "--rows", table, "-o", tmp_path / "r.xlsx")
    lines = [line[0] for line in openpyxl.load_workbook(tmp_path / "r.xlsx")["Summary"].values]
    assert (
        "Its probabilities are too high: where it was surest, it said > 99.9 % and was right on 80.0 %."
        in lines
    )


def test_the_summary_counts_the_rows_that_have_notices(cli, melons_csv, tmp_path):
    rows = [[*MELON], [*MELON.values()], ["脱落", "方形", "青色"], ["脱落", "圆形", "紫色"]]
    cli("classify", melons_csv, "--rows", write_csv(tmp_path / "new.csv", rows), "-o", tmp_path / "r.xlsx")
    book = openpyxl.load_workbook(tmp_path / "r.xlsx")
    lines = [line[0] for line in book["Summary"].values]
    assert "2 rows have notices. Read those before relying on their classes." in lines


def test_true_classes_in_a_file_that_was_handed_back_stay_true(cli, tmp_path):
    table = write_csv(tmp_path / "t.csv", crates(0, 60))
    rows = crates(99, 3)
    rows[1][3] = "C"
    cli("classify", table, "--rows", write_csv(tmp_path / "new.csv", rows), "-o", tmp_path / "r.csv")
    again = cli("classify", table, "--rows", tmp_path / "r.csv", "-o", tmp_path / "again.csv")
    assert read_file(tmp_path / "again.csv").table["grade"].cells() == ["C", "B", "C"]
    assert "batch_score" in codes(again["notices"])
