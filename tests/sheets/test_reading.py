import datetime
import struct
import subprocess
import sys
import zipfile

import openpyxl
import pytest
import xlwt

from nbdesk.notices import Refusal
from nbdesk.sheets import ImportOptions, read_file, read_pasted
from nbdesk.sheets.layout.imported import Declared
from nbdesk.table import Reading
from nbdesk.table.measures import measures_of
from tests.examples import MELONS, PARCELS, cells, codes, refusal, write_csv, write_xlsx

HEAD, BODY = MELONS[:1], MELONS[1:]
UNTIDY = {
    "titles": ([["抽检记录"], ["日期：7月", "", "", "单位：个"], [], *MELONS], {"titles": 2}),
    "total and notes": (
        [*MELONS, ["合计", "10"], [], ["制表人：王", "", "审核：李"]],
        {"totals": 1, "notes": 1},
    ),
    "a total with words": ([*MELONS, ["合计", "10个", "", "熟6 生4"]], {"totals": 1}),
    "a sign-off": ([*MELONS, [], ["制表人", "张三", "审核人", "李四"]], {"notes": 1}),
    "a summary below": ([*MELONS, [], [], ["类别", "数量"], ["瓜熟", "6"], ["瓜生", "4"]], {"notes": 3}),
    "details above": ([["单位", "一号田", "记录人", "张三"], *MELONS], {"titles": 1}),
    "a translated header": ([*HEAD, ["Stalk", "Shape", "Colour", "Class"], *BODY], {"headers": 1}),
    "subtotal": ([*MELONS[:7], ["小计", "6"], *MELONS[7:]], {"totals": 1}),
    "repeated header": ([*MELONS[:5], [], *HEAD, *MELONS[5:]], {"headers": 1, "blanks": 1}),
    "blank columns": ([["", *row[:2], "", *row[2:]] for row in MELONS], None),
    "two-row header": ([["外观", "", "", "类别"], ["瓜蒂", "形状", "颜色", ""], *BODY], None),
    "stray spaces": ([[f"\u3000{cell}\xa0" for cell in row] for row in MELONS], None),
}


@pytest.mark.parametrize("write", [write_csv, write_xlsx])
@pytest.mark.parametrize("case", UNTIDY)
def test_an_untidy_sheet_gives_its_clean_twin_and_says_what_it_skipped(tmp_path, write, case):
    rows, skipped = UNTIDY[case]
    imported = read_file(write(tmp_path / "file", rows))
    assert cells(imported.table) == MELONS
    assert next((n.args for n in imported.notices if n.code == "skipped_rows"), None) == skipped


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "gbk"])
@pytest.mark.parametrize("separator", [",", ";", "\t"])
def test_encodings_and_separators_are_found(tmp_path, encoding, separator):
    assert (
        cells(read_file(write_csv(tmp_path / "m.csv", MELONS, encoding, delimiter=separator)).table) == MELONS
    )


@pytest.mark.parametrize(
    ("encoding", "words"),
    [
        ("big5", ["顏色與形狀", "這個西瓜已經熟了", "那個還沒有成熟"]),
        ("cp932", ["色と形", "このすいかは熟しています", "まだ青いです"]),
        ("cp949", ["색깔과 모양", "이 수박은 잘 익었습니다", "아직 덜 익었습니다"]),
        ("cp1251", ["Цвет и форма", "Этот арбуз уже спелый", "Ещё совсем зелёный"]),
        ("cp1252", ["Größe und Qualität", "Diese Melone ist schön süß", "Die andere ist noch grün"]),
    ],
)
def test_other_code_pages_are_found_and_named(tmp_path, encoding, words):
    rows = [[words[0], "class"], *[[words[1], "a"], [words[2], "b"]] * 3]
    imported = read_file(write_csv(tmp_path / "t.csv", rows, encoding))
    assert (cells(imported.table), codes(imported.notices)) == (rows, ["encoding_guessed"])


@pytest.mark.parametrize(
    "text",
    [
        "sep=|\n" + "\n".join("|".join(row) for row in MELONS),
        "\r".join("，".join(row) for row in MELONS),
        "<html><table>" + "".join("<tr><td>" + "<td>".join(row) for row in MELONS) + "</table>",
    ],
)
def test_text_is_read_by_its_content_whatever_its_name(tmp_path, text):
    (tmp_path / "m.xls").write_text(text, "utf-8")
    assert cells(read_file(tmp_path / "m.xls").table) == MELONS


def test_an_xlsx_named_xls_opens(tmp_path):
    assert cells(read_file(write_xlsx(tmp_path / "m.xls", MELONS)).table) == MELONS


@pytest.mark.parametrize("rows", [MELONS, PARCELS])
def test_a_table_without_a_header_keeps_its_first_row(rows):
    imported = read_pasted("\n".join("\t".join(row) for row in rows[1:]))
    assert (cells(imported.table), codes(imported.notices)) == ([list("ABCD"), *rows[1:]], ["no_header"])


@pytest.mark.parametrize(
    "rows",
    [
        [
            ["shop", "2021", "2022", "2023", "class"],
            *[[f"s{i}", f"{i}.5", "4", "7", "ab"[i % 2]] for i in range(6)],
        ],
        [
            ["quality", "score", "class"],
            ["Good", "1.5", "1"],
            ["Average", "2.5", "0"],
            ["Good", "3", "1"],
            ["Average", "2", "0"],
        ],
        [*MELONS, ["半脱", "方形", "黄色", "瓜烂"]],
        [*MELONS, ["脱落", "", "", ""]],
        [["颜色", "形状", "瓜蒂"], ["青色", "圆形", "脱落"], ["深绿", "", ""]],
        [["text", "spam"], ["hi", "ham"], ["buy", "spam"], ["win", "spam"]],
        [
            ["Sample", "450", "550", "650", "Class"],
            *[[f"s{i}", "0.1", "0.2", "0.3", "ab"[i % 2]] for i in range(6)],
        ],
        [["code", "size"], ["007", "0.460"], ["None", "110101199003070011"]],
    ],
)
def test_odd_but_real_rows_and_cells_are_kept_as_they_are(tmp_path, rows):
    assert cells(read_file(write_csv(tmp_path / "t.csv", rows)).table) == rows


def test_blank_and_repeated_names_become_names_of_their_own():
    imported = read_pasted("size,,size,class\n1,x,2,a\n3,x,4,b\n5,y,6,a\n")
    assert imported.table.names == ["size", "B", "size 2", "class"]
    assert codes(imported.notices) == ["unnamed_columns", "repeated_names"]


@pytest.mark.parametrize("length", [3, 2000])
def test_a_long_row_is_flagged_and_shifts_no_other(length):
    imported = read_pasted("a,class\n" + "x,1\ny,2\n" * length + "x,oops,1\ny\n")
    assert cells(imported.table)[-3:] == [["y", "2", ""], ["x", "oops", "1"], ["y", "", ""]]
    assert imported.notices[-1].args == {"count": 1, "row": 2 * length, "column": "C"}


def test_long_rows_are_flagged_even_when_most_are_long():
    imported = read_pasted("income,class\n1,200,yes\n800,no\n2,500,yes\n3,100,yes\n")
    assert ("long_rows" in codes(imported.notices), imported.declared.columns) == (
        True,
        {"C": Declared.OVERFLOW},
    )


def test_unbalanced_quotes_swallow_no_rows():
    imported = read_pasted(
        'ham\t"Keep going\nspam\twin now\nham\tshe said "hi"\nham\t"quoted" start\nspam\tend"\n'
    )
    assert imported.table["B"].cells() == [
        '"Keep going',
        "win now",
        'she said "hi"',
        '"quoted" start',
        'end"',
    ]


@pytest.mark.parametrize(
    ("text", "values", "notices"),
    [
        ("x;c\n1,5;a\n1,250;b\n", [1.5, 1.25], ["decimal_comma"]),
        ("x;y\n1.200;0,5\n2.400;1,5\n", [1200, 2400], ["decimal_comma"]),
        ('x,c\n"1,200",a\n"12,000.5",b\n', [1200, 12000.5], []),
        ("x;c\n1,200;a\n2,400;b\n", [1.2, 2.4], ["ambiguous_number"]),
        ('x,c\n"1,200",a\n"2,400",b\n', [1200, 2400], ["ambiguous_number"]),
    ],
)
def test_the_decimal_mark_is_proven_or_else_the_doubt_is_said(text, values, notices):
    imported = read_pasted(text)
    assert measures_of(imported.table["x"], Reading()).values.tolist() == values
    assert codes(imported.notices) == notices


def test_every_guess_can_be_corrected():
    options = ImportOptions(header_row=2, last_row=4, separator=" ", decimal_mark=",")
    table = read_pasted("p q\nx c\n1.200 a\nTotal 5\n9 z\n", options).table
    assert cells(table) == [["x", "c"], ["1.200", "a"], ["Total", "5"]]
    assert measures_of(table["x"], Reading()).values[0] == 1200


def test_a_long_file_keeps_the_very_text_of_its_numbers(tmp_path):
    rows = [["x", "y", "class"], *([f"{i / 7:.8f}", f"{i * 3}.50", "ab"[i % 2]] for i in range(120_000))]
    rows[90_000][0], rows[90_001][0], rows[100_000][1] = (
        "5 公斤",
        "007",
        "a remark that is far longer than any number",
    )
    table = read_file(write_csv(tmp_path / "long.csv", rows)).table
    assert table["x"].packed
    assert cells(table) == rows


def test_a_long_file_is_decoded_by_its_first_letters_wherever_they_come(tmp_path):
    plain = [["word", "class"], *[["plain", "a"], ["ascii", "b"]] * 150_000]
    assert (
        read_file(write_csv(tmp_path / "t.csv", [*plain, *(row[2:] for row in BODY * 9)], "gbk"))
        .table["word"]
        .text(-1)
        == "青色"
    )
    path = write_csv(tmp_path / "t.csv", [plain[0], *[["青色", "a"]] * 400_000])
    path.write_bytes(path.read_bytes() + "青色,b\r\n".encode("gbk"))
    with pytest.raises(Refusal, match="Line 400002"):
        read_file(path)


def test_workbook_cells_read_as_a_spreadsheet_shows_them(tmp_path):
    row = [
        3.0,
        0.1 + 0.2,
        True,
        datetime.date(2024, 2, 29),
        datetime.datetime(2024, 1, 2, 3, 4),
        "#N/A",
        "007",
    ]
    table = read_file(write_xlsx(tmp_path / "t.xlsx", [list("abcdefg"), row])).table
    assert cells(table)[1] == ["3", "0.3", "TRUE", "2024-02-29", "2024-01-02 03:04:00", "", "007"]


def test_formulas_without_results_are_not_silently_blank(tmp_path):
    path = write_xlsx(tmp_path / "t.xlsx", [["a", "b"], [1, "=A2*2"], [2, "=A3*2"]])
    assert "uncomputed_formulas" in codes(read_file(path).notices)


def test_merged_cells_are_filled_down_in_xlsx_and_xls(tmp_path):
    rows = [
        ["外观", "", "", "类别"],
        [*HEAD[0][:3], ""],
        *([*row[:3], row[3] * (i in (0, 6))] for i, row in enumerate(BODY)),
    ]
    xlsx = write_xlsx(tmp_path / "m.xlsx", rows, ["A1:C1", "D1:D2", "D3:D8", "D9:D12"])
    book = xlwt.Workbook()
    sheet = book.add_sheet("data")
    for top, bottom, left, right in [(0, 0, 0, 2), (0, 1, 3, 3), (2, 7, 3, 3), (8, 11, 3, 3)]:
        sheet.write_merge(top, bottom, left, right, rows[top][left])
    for number, row in enumerate(rows[1:], 1):
        for position in range(3):
            sheet.write(number, position, row[position])
    book.save(tmp_path / "m.xls")
    assert cells(read_file(xlsx).table) == cells(read_file(tmp_path / "m.xls").table) == MELONS


def test_the_data_is_found_behind_a_cover_sheet_and_another_can_be_chosen(tmp_path):
    path = write_xlsx(
        tmp_path / "m.xlsx", MELONS, before={"empty": [], "About": [["Author", "Wang"], ["Year", 2026]]}
    )
    assert read_file(path).found.sheet == "data"
    assert read_file(path, ImportOptions(sheet="about")).table.names == ["Author", "Wang"]


@pytest.mark.parametrize(
    ("content", "code"),
    [
        (b"", "no_data"),
        (b" \n,,\n", "no_data"),
        (b"\x89PNG\r\n\x1a\n" + bytes(range(256)), "not_a_table"),
        (b"%PDF-1.4\n1 0 obj\n", "not_a_table"),
        (b"PK\x03\x04 cut short", "damaged"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(900), "damaged"),
        (b"<html><p>Session expired", "page_without_table"),
    ],
)
def test_what_is_no_table_is_refused_by_cause(tmp_path, content, code):
    (tmp_path / "t.xlsx").write_bytes(content)
    with refusal(code):
        read_file(tmp_path / "t.xlsx")


@pytest.mark.skipif(sys.platform != "linux", reason="the memory cap is set with ulimit")
@pytest.mark.parametrize("cell", ["XFD6000", "CQ1048576", "XFD1048576"])
def test_a_stray_value_far_away_is_refused_by_name_within_2_gib(melons_xlsx, cell):
    book = openpyxl.load_workbook(melons_xlsx)
    book.active[cell] = "x"
    book.save(melons_xlsx)
    command = [
        "bash",
        "-c",
        'ulimit -v 2097152; exec "$@"',
        "-",
        sys.executable,
        "-m",
        "nbdesk",
        "read",
        melons_xlsx,
    ]
    done = subprocess.run(command, capture_output=True, encoding="utf-8")
    assert (done.returncode, done.stderr.count("\n")) == (2, 1)
    assert cell in done.stderr


def test_a_workbook_that_claims_to_unpack_to_gigabytes_is_not_unpacked(tmp_path):
    with zipfile.ZipFile(tmp_path / "bomb.xlsx", "w") as archive:
        archive.writestr("xl/workbook.xml", "x")
        archive.filelist[0].file_size = 3 << 30
    with refusal("unpacks_too_large"):
        read_file(tmp_path / "bomb.xlsx")


@pytest.mark.parametrize("write", [write_csv, write_xlsx])
@pytest.mark.parametrize(
    "last", [["Average", "4.69", ""], ["平均", "4.69", "-"], ["Max", "8.25", ""], ["Mean", "", ""]]
)
def test_a_last_row_of_statistics_is_left_out(tmp_path, write, last):
    rows = [[wrap, weight, name] for weight, _price, wrap, name in PARCELS]
    imported = read_file(write(tmp_path / "file", [*rows, last]))
    assert cells(imported.table) == rows
    assert [each.args for each in imported.notices] == [{"totals": 1}]


@pytest.mark.parametrize("encoding", ["utf-8", "gbk", "utf-16"])
@pytest.mark.parametrize("heading", ["BMI", "MZ code", "ID3", "OTTO", "PAR1", "BZh", "GIF89a", "RIFF"])
def test_a_first_heading_that_spells_a_binary_signature_is_text(tmp_path, heading, encoding):
    rows = [[heading, *MELONS[0][1:]], *BODY]
    assert cells(read_file(write_csv(tmp_path / "t.csv", rows, encoding)).table) == rows


def test_a_real_bitmap_is_still_not_a_table(tmp_path):
    (tmp_path / "t.csv").write_bytes(b"BM" + struct.pack("<IIII", 4150, 0, 54, 40) + bytes(range(256)) * 16)
    with pytest.raises(Refusal) as refusal:
        read_file(tmp_path / "t.csv")
    assert refusal.value.notice.code == "not_a_table"
