"""The table is found among the other things that people put on a sheet."""

import subprocess

import openpyxl
import pytest
import xlsxwriter
from hypothesis import given
from hypothesis import strategies as st

from nbdesk.sheets import ImportOptions, read_file, read_pasted
from nbdesk.sheets.layout.grid import letters, position_of
from tests.examples import MELONS, PARCELS, cells, codes, refusal, write_csv, write_xlsx

TALLY = [["瓜蒂", "瓜熟", "瓜生"], ["脱落", "4", "1"], ["未脱", "2", "3"]]
WORKING = [["P(瓜熟)", "0.6"], ["P(瓜生)", "0.4"]]
LONG_WORKING = [
    *TALLY,
    [],
    ["形状", "瓜熟", "瓜生"],
    ["圆形", "4", "1"],
    ["尖形", "2", "3"],
    [],
    *WORKING,
] * 2
MEANS = [["Mean", "weight", "price"], ["keep", "2.44", "1157.5"], ["return", "6.94", "2397.5"]]
SPREADS = [["sd keep", "0.83", "156", ""], ["sd return", "1.2", "466", ""]]


def sheet(*blocks):
    """Each block is a corner such as "E2", and its rows."""
    placed = {}
    for corner, rows in blocks:
        for down, row in enumerate(rows):
            for across, cell in enumerate(row):
                placed[int(corner[1:]) - 1 + down, position_of(corner[0]) + across] = cell
    height, width = (max(places) + 1 for places in zip(*placed, strict=True))
    return [[placed.get((row, position), "") for position in range(width)] for row in range(height)]


HOMEWORK = {
    "beside": (MELONS, "A1", [("F2", TALLY), ("F7", WORKING)]),
    "beside, from the same row": (MELONS, "A1", [("F1", LONG_WORKING)]),
    "stacked tallies of the table's height": (MELONS, "A1", [("F1", LONG_WORKING[:10])]),
    "on the left": (MELONS, "E2", [("A1", TALLY), ("A6", WORKING)]),
    "touching": (MELONS, "A1", [("E3", WORKING)]),
    "touching, with headings": (MELONS, "A1", [("E1", [["P(x|瓜熟)", "P(x|瓜生)"], *[["0.2", "0.1"]] * 10])]),
    "below": (MELONS, "A1", [("A13", LONG_WORKING)]),
    "below, with no blank row": (MELONS, "A1", [("A12", TALLY)]),
    "beside and below, past each other": (
        MELONS,
        "A1",
        [("G1", LONG_WORKING[:12]), ("A14", [[*row, *row] for row in TALLY])],
    ),
    "above and beside": (MELONS, "B6", [("A1", TALLY), ("H8", WORKING)]),
    "a copy in numbers beside": (MELONS, "A1", [("F1", [MELONS[0], *[["1", "0", "2", "1"]] * 10])]),
    "a note beside": (MELONS, "B3", [("A1", [["作业一"]]), ("H5", [["第 3 行请复核"]])]),
    "means below": (PARCELS, "A1", [("A11", MEANS)]),
    "spreads under the numbers": (PARCELS, "A1", [("A11", SPREADS)]),
    "means below, under a shared heading": (
        [row[::-1] for row in PARCELS],
        "A1",
        [
            (
                "A11",
                [
                    [PARCELS[0][-1], "", "mean price", "mean weight"],
                    *([row[0], "", *row[:0:-1]] for row in MEANS[1:]),
                ],
            )
        ],
    ),
    "statistics of each class, touching": (
        [row[::-1] for row in PARCELS],
        "A1",
        [("A10", [["keep 均值", "", "1157.5", "2.44"], ["variance of keep", "", "24336", "0.69"]])],
    ),
    "each class's rows copied below": (
        MELONS,
        "A1",
        [("A13", [["熟的"], *MELONS[:7], [], ["生的"], MELONS[0], *MELONS[7:]])],
    ),
    "above, with a shared heading": (MELONS, "A6", [("A1", TALLY)]),
    "touching, with a shared heading": (MELONS, "A1", [("E1", TALLY)]),
    "a second table below": (PARCELS, "A1", [("A11", MELONS)]),
}


@pytest.mark.parametrize("write", [write_csv, write_xlsx])
@pytest.mark.parametrize("case", HOMEWORK)
def test_working_is_left_out_and_said_to_be(tmp_path, write, case):
    table, corner, others = HOMEWORK[case]
    imported = read_file(write(tmp_path / "file", sheet((corner, table), *others)))
    assert cells(imported.table) == table
    assert {"cells_left_out", "skipped_rows"} & set(codes(imported.notices))
    assert str(imported.area).startswith(corner)


@given(st.integers(0, 3), st.integers(0, 3), st.integers(1, 3), st.integers(0, 14), st.integers(1, 3))
def test_wherever_the_blocks_stand(top, left, gap, down, below):
    rows = sheet(
        (f"{letters(left)}{top + 1}", MELONS),
        (f"{letters(left + 4 + gap)}{down + 1}", LONG_WORKING),
        (f"{letters(left)}{top + 12 + below}", TALLY),
    )
    assert cells(read_pasted("\n".join(map("\t".join, rows))).table) == MELONS


def test_formulas_tell_working_from_data_that_it_resembles(tmp_path):
    with xlsxwriter.Workbook(tmp_path / "t.xlsx") as book:
        page = book.add_worksheet()
        for number, row in enumerate(PARCELS):
            page.write_row(number, 0, row)
            page.write_formula(number, 5, "=A1*2", None, 0.5 if number else "likelihood")
        for number, name in ((10, "keep"), (11, "return")):
            page.write_row(number, 2, ["box", name])
            for position in (0, 1):
                page.write_formula(number, position, "=AVERAGE(A2:A5)", None, 2.4)
            page.write_formula(number, 2, "=C2", None, "box")
    assert cells(read_file(tmp_path / "t.xlsx").table) == PARCELS


WIDE_MELONS = [[*row, "蒂" + row[0]] for row in MELONS]
PARTIAL = ["脱落", "", "", "瓜熟", ""]
TICKS = [["甲", "乙"], ["√", ""], ["", ""], ["", "√"], ["", ""], ["√", "√"], *[["", ""]] * 5]


@pytest.mark.parametrize(
    ("rows", "expected"),
    [
        ([*MELONS[:3], [], *MELONS[3:8], [], [], *MELONS[8:]], MELONS),
        ([MELONS[0], [], *MELONS[1:]], MELONS),
        ([line for row in MELONS for line in (row, [])], MELONS),
        ([*MELONS[:8], [], ["测试集"], MELONS[0], *MELONS[8:]], MELONS),
        ([*MELONS[:8], [], *TALLY, [], MELONS[0], *MELONS[8:]], MELONS),
        ([*MELONS, [], ["脱落", "圆形", "青色", ""]], [*MELONS, ["脱落", "圆形", "青色", ""]]),
        ([*WIDE_MELONS, [], PARTIAL], [*WIDE_MELONS, PARTIAL]),
        ([*MELONS, [], *MELONS[1:4]], [*MELONS, *MELONS[1:4]]),
        ([*PARCELS, ["heavy", "1200", "box", "keep"], ["heavy", "900", "bag", "keep"]], None),
        (
            sheet(("A1", MELONS), ("F1", TICKS)),
            [[*row, *more] for row, more in zip(MELONS, TICKS, strict=True)],
        ),
    ],
    ids=[
        "gaps",
        "a gap under the header",
        "double-spaced",
        "a titled part",
        "a tally between",
        "a row to classify",
        "a case that is mostly unknown",
        "cases that happen to recur",
        "slips",
        "ticks",
    ],
)
def test_what_belongs_to_the_table_stays(tmp_path, rows, expected):
    assert cells(read_file(write_xlsx(tmp_path / "t.xlsx", rows)).table) == (expected or rows)


def test_signs_that_are_values_are_not_working():
    rows = [[first, second, "=", name] for first in "=+" for second in "-=" for name in "ab"]
    assert list(map(list, read_pasted("\n".join(map(",".join, rows))).table.rows())) == rows


def test_a_range_chooses_any_block(cli, refused, tmp_path):
    path = write_xlsx(tmp_path / "t.xlsx", sheet(("B2", MELONS), ("H3", TALLY), ("H9", WORKING)))
    assert cli("read", path, "--range", "$h$3:J5")["rows"] == TALLY[1:]
    assert cli("read", path, "--range", "C2:E")["rows"] == [row[1:] for row in MELONS[1:]]
    part = cli("read", path, "--range", "B2:E7")
    assert (part["rows"], "cells_left_out" in codes(part["notices"])) == (MELONS[1:6], True)
    assert "not a range" in refused("read", path, "--range", "B2-E7")
    assert "nothing in the range" in refused("read", path, "--range", "X1:Z9")


@pytest.mark.parametrize("write", [write_csv, write_xlsx])
@pytest.mark.parametrize("table", [MELONS, PARCELS])
@pytest.mark.parametrize("title", [[], [["Table 4.1"]], [["Table 4.1"], []]])
def test_a_sideways_table_is_pointed_out_and_can_be_turned(tmp_path, write, table, title):
    path = write(tmp_path / "file", [*title, *zip(*table, strict=True)])
    assert "seems_sideways" in codes(read_file(path).notices)
    turned = read_file(path, ImportOptions(transpose=True))
    assert (cells(turned.table), "seems_sideways" in codes(turned.notices)) == (table, False)


def test_a_note_below_a_sideways_table_is_not_turned_with_it(tmp_path):
    path = write_xlsx(tmp_path / "t.xlsx", [*zip(*MELONS, strict=True), [], WORKING[0]])
    imported = read_file(path, ImportOptions(transpose=True))
    assert (cells(imported.table), codes(imported.notices)) == (MELONS, ["cells_left_out"])


def test_a_range_may_end_above_a_total(tmp_path):
    path = write_xlsx(tmp_path / "t.xlsx", [*PARCELS, ["Total", "9"]])
    assert cells(read_file(path, ImportOptions(range="A1:D9")).table) == PARCELS


def test_a_short_wide_table_is_not_taken_for_sideways():
    rows = [
        [f"gene {n}" for n in range(20)] + ["class"],
        *([f"{n * m}.5" for n in range(20)] + ["ab"[m % 2]] for m in range(6)),
    ]
    assert codes(read_pasted("\n".join(map(",".join, rows))).notices) == []


@pytest.mark.parametrize("suffix", ["xlsx", "xls", "ods"])
def test_hidden_rows_and_columns_are_read_and_counted(tmp_path, program, suffix):
    path = write_xlsx(tmp_path / "t.xlsx", MELONS, before={"cover": [["about"]]})
    book = openpyxl.load_workbook(path)
    for row in (3, 4, 9, 30):
        book["data"].row_dimensions[row].hidden = True
    for name in "BH":
        book["data"].column_dimensions[name].hidden = True
    book.save(path)
    if suffix != "xlsx":
        profile = f"-env:UserInstallation={(tmp_path.parent / 'office').as_uri()}"
        command = [
            program("soffice"),
            profile,
            "--headless",
            "--convert-to",
            suffix,
            "--outdir",
            tmp_path,
            path,
        ]
        subprocess.run(command, check=True, capture_output=True)
    imported = read_file(path.with_suffix(f".{suffix}"))
    assert cells(imported.table) == MELONS
    assert str(imported.notices[-1]) == "The table includes 3 hidden rows and 1 hidden column."


def test_a_formula_without_a_result_matters_only_in_the_table(tmp_path):
    path = write_xlsx(
        tmp_path / "t.xlsx", sheet(("A1", [*PARCELS, ["Total", "=SUM(B2:B9)"]]), ("G2", [["=A2"]]))
    )
    assert codes(read_file(path).notices) == ["skipped_rows"]


def test_a_label_written_once_per_group_can_be_filled_down(tmp_path):
    rows = [[*row[:3], row[3] * (number in (0, 1, 7))] for number, row in enumerate(MELONS)]
    path = write_csv(tmp_path / "t.csv", rows)
    assert [(each.code, each.args) for each in read_file(path).notices] == [
        ("group_labels", {"column": "类别"})
    ]
    filled = read_file(path, ImportOptions(fill_down=("类别",)))
    assert (cells(filled.table), filled.notices[0].args["count"]) == (MELONS, 8)
    with refusal("no_such_column"):
        read_file(path, ImportOptions(fill_down=("产地",)))
