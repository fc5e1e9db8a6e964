"""Several sheets of a workbook are one log."""

import pytest

from nbdesk.document.sources.opening import open_document
from nbdesk.document.sources.source import sheet_offers
from nbdesk.sheets import ImportOptions, read_file
from nbdesk.table import Reading
from nbdesk.table.measures import measures_of
from tests.examples import MELONS, cells, codes, reload, write_months, write_xlsx


def offers(document):
    return [(each.code, *each.args.values()) for each in sheet_offers(document.state)]


def test_sheets_with_the_same_columns_are_offered_for_adding_or_for_classifying(tmp_path):
    document = open_document(write_months(tmp_path / "log.xlsx"))
    assert offers(document) == [("sheets_alike", ["八月"]), ("sheet_without_class", "待判")]


def test_added_sheets_are_matched_by_name_each_with_its_own_titles_and_totals(cli, tmp_path):
    answer = cli(
        "read",
        write_months(tmp_path / "log.xlsx"),
        "--add-sheet",
        "八月",
        "--add-sheet",
        "七月",
        "--add-sheet",
        "八月",
    )
    assert answer["rows"] == MELONS[1:]
    assert "Sheet “八月”: Skipped 1 title row and 1 total row." in [
        each["message"] for each in answer["notices"]
    ]


def test_reload_follows_every_sheet_and_offers_a_new_one(tmp_path):
    path = write_months(tmp_path / "log.xlsx")
    document = open_document(path, ImportOptions(add_sheet=("八月",)))
    write_months(path, 八月=[MELONS[0], *MELONS[7:], MELONS[1]], 九月=MELONS[:4])
    reload(document)
    assert cells(document.state.table) == [*MELONS, MELONS[1]]
    assert offers(document)[0] == ("sheets_alike", ["九月"])


def test_a_column_that_only_some_sheets_have_is_blank_in_the_others_and_said_to_be(tmp_path):
    later = [["产地", *MELONS[0][1:]], ["南", *MELONS[1][1:]], ["北", *MELONS[8][1:]]]
    imported = read_file(write_months(tmp_path / "log.xlsx", 八月=later), ImportOptions(add_sheet=("八月",)))
    assert cells(imported.table)[-3:] == [
        [*MELONS[6], ""],
        ["", *MELONS[1][1:], "南"],
        ["", *MELONS[8][1:], "北"],
    ]
    differing = [each.args for each in imported.notices if each.code == "sheet_differs"]
    assert differing == [{"sheet": "七月", "columns": ["产地"]}, {"sheet": "八月", "columns": ["瓜蒂"]}]


def test_each_sheet_keeps_the_meaning_of_its_decimal_marks_and_its_warnings(tmp_path):
    first = [["x", "y", "class"], *[["1.5", "p", "a"], ["2.25", "q", "b"]] * 3]
    second = [["x", "y", "class"], ["3,5", "p", "a"], ["4,125", "q", "=C2"]]
    path = write_xlsx(tmp_path / "t.xlsx", second, before={"first": first})
    imported = read_file(path, ImportOptions(add_sheet=("data",)))
    assert measures_of(imported.table["x"], Reading()).values[-3:].tolist() == [2.25, 3.5, 4.125]
    assert codes(imported.notices)[-1] == "in_sheet"


@pytest.mark.parametrize(("name", "cause"), [("说明", "cannot be added"), ("十月", "There is no sheet")])
def test_a_sheet_that_cannot_be_added_is_refused_by_name(refused, tmp_path, name, cause):
    message = refused("read", write_months(tmp_path / "log.xlsx"), "--add-sheet", name)
    assert (name in message, cause in message) == (True, True)


def test_a_text_file_has_no_sheets_to_add(cli, melons_csv):
    assert codes(cli("read", melons_csv, "--add-sheet", "八月")["notices"]) == ["unused_option"]


def test_a_new_sheet_is_offered_whatever_columns_the_added_ones_brought(tmp_path):
    wider = [[*MELONS[0], "产地", "重量"], *([*row, "南", "3"] for row in MELONS[7:])]
    path = write_months(tmp_path / "log.xlsx", 八月=wider, 九月=MELONS[:4])
    assert offers(open_document(path, ImportOptions(add_sheet=("八月",))))[0] == ("sheets_alike", ["九月"])


def test_a_copy_of_a_sheet_is_pointed_out_when_it_is_added(tmp_path):
    path = write_months(tmp_path / "log.xlsx", 备份=MELONS)
    notices = read_file(path, ImportOptions(add_sheet=("八月", "备份"))).notices
    assert [each.args for each in notices if each.code == "sheet_repeats"] == [
        {"sheet": "备份", "earlier": "七月"}
    ]
