"""A reload merges the file's changes with the user's, case by case."""

import numpy as np
import pytest

from nbdesk.document.edits import cells as editing
from nbdesk.document.edits import columns
from nbdesk.document.edits.basic import DeleteRows, Replace
from nbdesk.document.project.file import open_project, save_project
from nbdesk.document.sources.opening import open_document
from nbdesk.document.sources.reloading import reloaded
from nbdesk.document.sources.source import read_source, starting_state
from nbdesk.model.kinds import Kind
from nbdesk.notices import no_progress
from nbdesk.sheets import ImportOptions
from tests.examples import cells, reload, write_csv

HEADER = ["colour", "shape", "stalk", "class"]
ROWS = [
    ["green", "round", "off", "ripe"],
    ["green", "long", "on", "raw"],
    ["pale", "round", "on", "raw"],
    ["dark", "long", "off", "ripe"],
    ["dark", "round", "off", "ripe"],
    ["pale", "long", "on", "raw"],
]
ADDED = ["gold", "square", "off", "raw"]


@pytest.fixture
def path(tmp_path):
    return write_csv(tmp_path / "t.csv", [HEADER, *ROWS])


@pytest.fixture
def document(path):
    return open_document(path)


def edit(document, row, column, text):
    document.do("", editing.fill(np.array([row]), [column], text))


def append(document, row):
    document.do("", editing.paste(np.arange(0), 0, [row]))


def merge(document, rows):
    write_csv(document.state.source.path, rows)
    return list(map(str, reload(document)))


def with_cell(rows, row, column, text):
    return [
        [text if (r, c) == (row, column) else cell for c, cell in enumerate(line)]
        for r, line in enumerate(rows)
    ]


def test_every_sort_of_change_survives_saving_and_two_reloads(document, path):
    append(document, ADDED)
    edit(document, 2, "shape", "flat")
    document.do("", DeleteRows(np.array([0])))
    document.do("", columns.rename_column("colour", "skin"))
    document.do("", columns.delete_columns(["stalk"]))
    document.do("", columns.move_column("class", 0))
    document.do("", columns.insert_columns(1, ["note"]))
    edit(document, 0, "note", "bruised")
    state = document.state
    document.do("", Replace(settings=state.settings.with_kind(state.ids_of(["skin"]), Kind.IGNORE)))
    own = cells(document.state.table)
    save_project(document.state, document.item, path.with_suffix(".nbdesk"))
    document = open_project(path.with_suffix(".nbdesk"))
    for _ in range(2):
        assert merge(document, [HEADER, ["red", "oval", "on", "raw"], *ROWS]) == []
        assert cells(document.state.table) == [own[0], ["raw", "", "red", "oval"], *own[1:]]
    assert document.state.kind_of("skin") is Kind.IGNORE


def test_two_cells_of_one_row_are_both_kept_and_the_row_keeps_its_id(document):
    edit(document, 2, "shape", "flat")
    assert merge(document, [HEADER, *with_cell(ROWS, 2, 0, "red")]) == []
    assert cells(document.state.table)[3] == ["red", "flat", "on", "raw"]
    assert document.state.row_ids.tolist() == [0, 1, 2, 3, 4, 5]


def test_the_same_change_on_both_sides_is_no_loss(document):
    document.do("", editing.paste(np.array([2]), 0, [ADDED]))
    assert merge(document, [HEADER, *ROWS[:2], ADDED, *ROWS[3:]]) == []
    assert len(document.state.table) == 6


def test_an_edited_row_that_has_gone_is_named(document):
    edit(document, 2, "shape", "flat")
    assert merge(document, [HEADER, *ROWS[:2], *ROWS[3:]]) == [
        "Row 3 is no longer in the file, and your “flat” in “shape” goes with it."
    ]


def test_a_deleted_row_that_the_file_changed_comes_back_and_is_named(document):
    document.do("", DeleteRows(np.array([0, 2])))
    changed = with_cell(ROWS, 2, 0, "red")
    assert merge(document, [HEADER, *changed]) == [
        "A row that you deleted has been changed in the file, and comes back as row 2."
    ]
    assert cells(document.state.table)[1:] == changed[1:]


@pytest.mark.parametrize("own", [ADDED, [*ADDED[:2], "", ADDED[3]]])
def test_an_added_row_that_is_now_in_the_file_is_there_once_with_its_id(document, own):
    append(document, own)
    assert merge(document, [HEADER, ADDED, *ROWS]) == []
    assert cells(document.state.table)[1:] == [ADDED, *ROWS]
    assert document.state.row_ids[0] == 6


def test_an_added_copy_of_an_old_row_stays_beside_it(document):
    document.do("", editing.repeat_rows(document.state, np.array([1])))
    merge(document, [HEADER, *ROWS, ADDED])
    assert cells(document.state.table)[1:] == [*ROWS[:2], *ROWS[1:], ADDED]


@pytest.mark.parametrize(
    ("header", "guesses"),
    [
        (["Colour ", "shape", "stalk", "class"], 0),
        (["Farbe", "shape", "stalk", "class"], 1),
        (["shape", "colour", "stalk", "class"], 2),
    ],
)
def test_an_added_rows_cells_stay_in_their_columns_when_the_files_headings_change(document, header, guesses):
    append(document, ADDED)
    assert len(merge(document, [header, *ROWS])) == guesses
    assert cells(document.state.table) == [[name.strip() for name in header], *ROWS, ADDED]


def test_an_added_rows_cells_stay_in_columns_that_swapped_names_here(document):
    append(document, ADDED)
    for old, new in [("colour", "x"), ("shape", "colour"), ("x", "shape")]:
        document.do("", columns.rename_column(old, new))
    assert merge(document, [HEADER, *ROWS]) == []
    assert cells(document.state.table) == [["shape", "colour", "stalk", "class"], *ROWS, ADDED]


def test_a_column_that_has_gone_is_named(document):
    assert merge(document, [row[1:] for row in [HEADER, *ROWS]]) == [
        "Not in the file, and so removed along with any edits there: “colour”."
    ]


def test_a_column_added_on_both_sides_is_one(document):
    document.do("", columns.insert_columns(4, ["note"]))
    edit(document, 0, "note", "mine")
    merge(document, [[*HEADER, "note"], *([*row, "theirs" if row is ROWS[1] else ""] for row in ROWS)])
    assert document.state.table["note"].cells() == ["mine", "theirs", "", "", "", ""]


def test_row_numbers_that_were_filled_down_again_are_not_taken_for_ids(path):
    def numbered(rows):
        return [["no", *HEADER], *([str(number), *row] for number, row in enumerate(rows, 1))]

    document = open_document(write_csv(path, numbered(ROWS)))
    edit(document, 4, "shape", "flat")
    assert merge(document, numbered(ROWS[1:])) == []
    assert cells(document.state.table) == numbered(with_cell(ROWS, 4, 1, "flat")[1:])


def test_a_value_that_was_replaced_throughout_is_named_if_new_rows_have_it(document):
    document.do("", editing.rename_value(document.state, "colour", "pale", "light"))
    assert merge(document, [HEADER, *ROWS, ["pale", "oval", "off", "raw"]]) == [
        "In “colour” you changed “pale” to “light”. The file's new rows still say “pale”."
    ]


def test_correcting_the_decimal_mark_keeps_edits_and_reads_them_by_it(path):
    path.write_text("w;class\n1,200;a\n2,500;b\n3,125;a\n")
    document = open_document(path, ImportOptions(decimal_mark="."))
    edit(document, 1, "w", "2,750")
    fresh = starting_state(*read_source(path, ImportOptions(decimal_mark=","), no_progress))
    merged = reloaded(document.state, fresh, keep_guesses=False)
    document.do("", merged.edit)
    assert merged.losses == []
    assert document.state.table["w"].cells() == ["1,200", "2,750", "3,125"]
    assert document.state.table["w"].decimal_mark == ","


def with_ids(rows, first=1):
    return [["no", *HEADER], *([f"A{number}", *row] for number, row in enumerate(rows, first))]


def test_a_new_id_on_the_cells_of_a_deleted_row_is_not_deleted_with_it(path):
    document = open_document(write_csv(path, with_ids(ROWS)))
    document.do("", DeleteRows(np.array([5])))
    merge(document, [*with_ids(ROWS[:5]), ["A7", *ROWS[5]]])
    assert cells(document.state.table)[-1] == ["A7", *ROWS[5]]


def test_an_edit_does_not_go_silently_to_another_case_with_the_same_number(path):
    document = open_document(write_csv(path, with_ids(ROWS)))
    edit(document, 5, "class", "ripe")
    (named,) = merge(document, with_ids([*ROWS[:5], ["gold", "square", "on", "raw"]]))
    assert "the likeliest, “A6, gold, square, on, raw”" in named


def test_rows_that_both_sides_gave_the_next_number_are_both_kept(path):
    document = open_document(write_csv(path, with_ids(ROWS)))
    append(document, ["A7", *ADDED])
    theirs = with_ids([*ROWS, ["red", "oval", "on", "raw"]])
    assert merge(document, theirs) == [
        "Row 7, which you added, has the same ID as another new row in the file. Both are kept."
    ]
    assert cells(document.state.table) == [*theirs, ["A7", *ADDED]]


def test_messages_whose_classes_were_swapped_in_the_file_are_still_known_by_their_text(path):
    rows = [
        ["text", "class"],
        *([f"message {word} here", name] for word, name in zip("abcdef", "xyxyxy", strict=True)),
    ]
    document = open_document(write_csv(path, rows), ImportOptions(header_row=1))
    edit(document, 0, "text", "edited")
    assert merge(document, with_cell(with_cell(rows, 1, 1, "y"), 4, 1, "x")) == []
    assert cells(document.state.table)[1] == ["edited", "y"]
