"""The user's rulings: they stay, join the table once, and are saved."""

import shutil
from pathlib import Path

import numpy as np
import pytest

from nbdesk.document.batch.reading import own_rows, read_sheet
from nbdesk.document.batch.rereading import with_review_of
from nbdesk.document.batch.results import classify_sheet
from nbdesk.document.batch.reviewing import add_results, rule_on_sheet
from nbdesk.document.batch.verdicts import moved_rows, new_rulings, sheet_verdicts
from nbdesk.document.edits import cells as editing
from nbdesk.document.edits.basic import DeleteRows, Replace
from nbdesk.document.project.file import open_project, save_project
from nbdesk.model.fitting.fit import fit
from nbdesk.sheets import ImportOptions
from tests.document.test_frozen import FROZEN
from tests.document.test_project import rewritten
from tests.examples import MELON, MELONS, cells, crates, document_of, write_csv


class Clerk:
    def __init__(self, document):
        self.document = document

    @property
    def state(self):
        return self.document.state

    @property
    def model(self):
        return fit(self.state.table, self.state.settings)

    @property
    def results(self):
        return classify_sheet(self.model, self.state, self.state.sheet)

    @property
    def verdicts(self):
        return sheet_verdicts(self.results, self.state)

    @property
    def classes(self):
        return list(map(self.verdicts.name, range(len(self.verdicts))))

    def open(self, path):
        self.document.do("", Replace(sheet=read_sheet(self.model, path, ImportOptions())))
        return self

    def rule(self, row, name):
        self.document.do("", rule_on_sheet(self.state, new_rulings(self.verdicts, np.array([row]), [name])))

    def add(self):
        rows = self.verdicts.waiting
        self.document.do(
            "", add_results(self.state, self.results, self.verdicts, rows, self.results.table_rows[rows])
        )


@pytest.fixture
def new_crates(tmp_path):
    return write_csv(tmp_path / "new.csv", crates(99, 3, has_class=False))


@pytest.fixture
def clerk(new_crates):
    return Clerk(document_of(crates(0, 30))).open(new_crates)


def test_a_ruling_is_a_correction_where_the_model_said_otherwise(clerk):
    assert clerk.classes == ["A", "B", "C"]
    clerk.rule(0, "a")
    clerk.rule(1, "rotten")
    assert clerk.classes == ["A", "rotten", "C"]
    assert clerk.verdicts.is_ruled.tolist() == [True, True, False]
    assert clerk.verdicts.is_corrected.tolist() == [False, True, False]


def test_a_ruled_class_stays_while_the_others_move(tmp_path):
    # 未脱, 圆形, 浅绿 is ripe by 2/45 against 3/80, and unripe once there is one more like it.
    new = write_csv(tmp_path / "new.csv", [list(MELON), *[["未脱", "圆形", "浅绿"]] * 3])
    clerk = Clerk(document_of(MELONS)).open(new)
    before = clerk.results
    clerk.rule(0, "瓜熟")
    clerk.document.do("", editing.repeat_rows(clerk.state, np.array([7])))
    assert clerk.classes == ["瓜熟", "瓜生", "瓜生"]
    assert moved_rows(before, clerk.results, clerk.verdicts.is_ruled).tolist() == [1, 2]


def test_a_renamed_class_keeps_its_rulings_and_moves_no_row(clerk):
    clerk.rule(0, "B")
    before = clerk.results
    clerk.document.do("", editing.rename_value(clerk.state, "grade", "B", "second"))
    assert clerk.classes == ["second", "second", "C"]
    assert not len(moved_rows(before, clerk.results, clerk.verdicts.is_ruled))


def test_ruled_rows_join_whole_in_one_step(clerk):
    clerk.rule(2, "C")
    clerk.rule(0, "B")
    clerk.add()
    _header, first, _second, third = crates(99, 3)
    assert cells(clerk.state.table)[31:] == [[*first[:3], "B"], third]
    clerk.document.undo()
    assert (len(clerk.state.table), clerk.verdicts.waiting.tolist()) == (30, [0, 2])


def test_a_row_that_is_corrected_after_joining_is_corrected_in_the_table(clerk):
    for name in ("A", "A", "B"):
        clerk.rule(0, name)
        clerk.add()
    assert [row[::3] for row in cells(clerk.state.table)[31:]] == [["C0099", "B"]]


def test_a_row_does_not_join_again_when_its_sheet_is_opened_again(clerk, new_crates):
    for _day in range(2):
        clerk.open(new_crates).rule(0, "A")
        clerk.add()
    assert len(clerk.state.table) == 31


def test_a_row_that_was_deleted_from_the_table_can_join_again(clerk):
    clerk.rule(0, "A")
    clerk.add()
    clerk.document.do("", DeleteRows(np.array([30])))
    assert clerk.verdicts.waiting.tolist() == [0]


def test_the_tables_own_rows_follow_its_edits_and_get_their_class_in_place():
    clerk = Clerk(document_of([*MELONS[:3], [*MELON.values(), ""], [*MELON.values(), ""], *MELONS[3:]]))
    clerk.document.do("", Replace(sheet=own_rows(clerk.model, clerk.state)))
    clerk.document.do("", editing.paste(np.array([3]), 0, [["未脱", "尖形"]]))
    clerk.document.do("", DeleteRows(np.array([2])))
    assert clerk.classes == ["瓜熟", "瓜生"]
    clerk.rule(1, "瓜熟")
    clerk.add()
    assert (len(clerk.state.table), cells(clerk.state.table)[3]) == (11, ["未脱", "尖形", "青色", "瓜熟"])


def test_a_sheet_that_is_read_again_keeps_the_rulings_of_its_unchanged_rows(clerk, new_crates):
    clerk.rule(1, "C")
    earlier = clerk.state.sheet
    clerk.open(write_csv(new_crates, crates(98, 4, has_class=False)))
    clerk.document.do("", Replace(sheet=with_review_of(earlier, clerk.state.sheet)))
    assert (clerk.classes[2], clerk.verdicts.waiting.tolist()) == ("C", [2])


def test_a_sheet_of_headings_alone_can_be_read_again(clerk, new_crates):
    clerk.open(write_csv(new_crates, crates(0, 0)))
    again = with_review_of(clerk.state.sheet, clerk.state.sheet)
    assert (len(again.table), again.rulings) == (0, {})


def test_the_sheet_and_its_rulings_are_saved_without_its_file(clerk, new_crates, tmp_path):
    clerk.rule(0, "B")
    clerk.add()
    clerk.rule(2, "C")
    save_project(clerk.state, clerk.document.item, tmp_path / "p.nbdesk")
    new_crates.unlink()
    later = Clerk(open_project(tmp_path / "p.nbdesk"))
    assert later.classes == ["B", "B", "C"]
    assert later.verdicts.is_added.tolist() == [True, False, False]
    assert later.verdicts.waiting.tolist() == [2]


def test_an_entry_that_an_older_version_trained_on_has_the_class_of_its_row(tmp_path):
    def as_format_4(manifest, _members):
        manifest["format"] = 4
        del manifest["sheet"]
        for entry in manifest["history"]:
            del entry["ruling"], entry["class_column"]

    path = Path(shutil.copy(FROZEN / "format-5" / "reviewed.nbdesk", tmp_path))
    rulings = [each.ruling for each in open_project(path).state.history]
    assert [each.ruling for each in open_project(rewritten(path, as_format_4)).state.history] == rulings
    assert [each and each.is_correction for each in rulings] == [True, None]


def test_a_row_that_was_mended_in_the_file_does_not_join_twice(clerk, new_crates):
    clerk.rule(0, "A")
    clerk.add()
    earlier = clerk.state.sheet
    rows = crates(99, 3, has_class=False)
    rows[1][1] = "91.1"
    clerk.open(write_csv(new_crates, rows))
    clerk.document.do("", Replace(sheet=with_review_of(earlier, clerk.state.sheet)))
    clerk.rule(0, "A")
    clerk.add()
    assert len(clerk.state.table) == 31


def test_a_sheet_of_the_tables_own_rows_outlasts_every_row_of_the_table():
    clerk = Clerk(document_of([*MELONS, [*MELON.values(), ""]]))
    model = clerk.model
    clerk.document.do("", Replace(sheet=own_rows(model, clerk.state)))
    clerk.document.do("", DeleteRows(np.arange(len(clerk.state.table))))
    assert classify_sheet(model, clerk.state, clerk.state.sheet).predictions.chosen(0) == "瓜熟"
