import json
import math
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

from nbdesk.cli import run
from nbdesk.document.edits.cells import paste
from nbdesk.document.project.file import open_project, save_project
from tests.examples import MELON_ITEM, MELONS, PARCELS, codes, loans, write_csv


def test_read_gives_the_cells_kinds_and_class(cli, melons_xlsx):
    assert cli("read", melons_xlsx) == {
        "sheet": "data",
        "class_column": "类别",
        "columns": [{"name": name, "kind": "category"} for name in MELONS[0]],
        "rows": MELONS[1:],
        "notices": [],
    }


def test_read_needs_no_class_column(cli, tmp_path):
    assert cli("read", write_csv(tmp_path / "t.csv", [row[:2] for row in PARCELS]))["class_column"] is None


def test_an_item_comes_with_its_numerators(cli, melons_csv):
    answer = cli("classify", melons_csv, *MELON_ITEM)
    assert (answer["status"], answer["chosen"], answer["notices"]) == ("chosen", "瓜熟", [])
    assert answer["classes"][0] == {
        "name": "瓜熟",
        "numerator": "4/45",
        "log_numerator": pytest.approx(math.log(4 / 45)),
        "posterior": 128 / 137,
    }


def test_people_get_the_working_as_text(melons_csv, capsys):
    assert run(["classify", str(melons_csv), *MELON_ITEM, "--smoothing", "1"]) == 0
    printed = capsys.readouterr().out
    assert "(4+1)/(6+2)" in printed
    assert "because 5/64 > 4/315" in printed


def test_names_and_values_may_hold_equals_signs(cli, tmp_path):
    path = write_csv(
        tmp_path / "t.csv", [["a=b", "class"], [">=7", "x"], [">=7", "x"], ["<0", "y"], ["<0", "y"]]
    )
    assert cli("classify", path, "--item", "a=b=>=7")["chosen"] == "x"


def test_rows_are_matched_by_name_and_a_missing_column_is_named(cli, tmp_path):
    new = write_csv(
        tmp_path / "new.csv",
        [["note", " WRAP", "Weight"], ["a", "box", "2"], ["b", "crate", "7"], ["c", "bag", "heavy"]],
    )
    answer = cli("classify", write_csv(tmp_path / "t.csv", PARCELS), "--rows", new)
    assert [item["chosen"] for item in answer["items"]] == ["keep", "return", "return"]
    assert [codes(item["notices"]) for item in answer["items"]] == [[], ["unseen_value"], ["not_a_number"]]
    assert "“price”" in answer["notices"][0]["message"]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--item", "weight=heavy"], "“weight” needs a number, and “heavy” is not one"),
        (["--item", "wieght=3"], "no column “wieght”"),
        (["--item", "weight"], "an equals sign"),
        (["--item", "weight=3", "--class", "nope"], "no column “nope”"),
        (["--item", "weight=3", "--kind", "wrap=colour"], "“colour” is not a kind"),
        (["--item", "weight=3", "--smoothing", "-1"], "Smoothing must be a number"),
        (["--item", "weight=3", "--encoding", "klingon"], "no encoding called klingon"),
        (["--rows", "absent.csv"], "absent.csv: There is no such file"),
        ([], "--item"),
    ],
)
def test_bad_input_gets_one_line_that_names_the_cause(refused, tmp_path, arguments, cause):
    assert cause in refused("classify", write_csv(tmp_path / "t.csv", PARCELS), *arguments)


def test_rows_with_no_column_in_common_are_refused(refused, melons_csv, tmp_path):
    assert "No column in common" in refused(
        "classify", melons_csv, "--rows", write_csv(tmp_path / "p.csv", PARCELS)
    )


def test_an_exported_project_keeps_its_options(cli, melons_csv, tmp_path):
    cli("export", melons_csv, "-o", tmp_path / "p.nbdesk", "--smoothing", "1", "--kind", "颜色=ignore")
    answer = cli("classify", tmp_path / "p.nbdesk", *MELON_ITEM)
    assert (answer["classes"][0]["numerator"], codes(answer["notices"])) == ("15/64", ["unused_item"])


def test_export_never_writes_over_its_input(refused, melons_csv):
    assert "is one of the files being read" in refused("export", melons_csv, "-o", melons_csv)


def test_new_rows_take_the_decimal_mark_of_the_training_table(cli, tmp_path):
    (tmp_path / "t.csv").write_text("w;class\n1,25;a\n1,5;a\n2,375;b\n2,5;b\n")
    answer = cli(
        "classify",
        tmp_path / "t.csv",
        "--rows",
        write_csv(tmp_path / "new.csv", [["id", "w"], ["x", "2,375"]]),
    )
    assert (answer["items"][0]["chosen"], answer["items"][0]["notices"]) == ("b", [])


@pytest.fixture
def files(cli, melons_csv, melons_xlsx, tmp_path):
    cli("export", melons_xlsx, "-o", tmp_path / "p.nbdesk")
    (tmp_path / "mail" / "spam").mkdir(parents=True)
    (tmp_path / "mail" / "spam" / "1.txt").write_text("win a prize")
    return {
        "csv": melons_csv,
        "xlsx": melons_xlsx,
        "project": tmp_path / "p.nbdesk",
        "mail": tmp_path / "mail",
    }


@pytest.mark.parametrize(
    ("file", "option"),
    [
        ("csv", "--sheet=data"),
        ("xlsx", "--encoding=gb18030"),
        ("xlsx", "--separator=;"),
        ("project", "--sheet=data"),
        ("project", "--last-row=5"),
        ("mail", "--last-row=5"),
        ("mail", "--encoding=big5"),
    ],
)
def test_an_option_that_cannot_apply_gets_a_notice_and_changes_nothing(cli, files, file, option):
    answer = cli("read", files[file], option)
    notice = answer["notices"].pop(0)
    assert notice["message"].startswith(option.partition("=")[0] + " does not apply")
    assert answer == cli("read", files[file])


def test_options_that_apply_get_no_notice(cli, files):
    assert cli("read", files["xlsx"], "--sheet=data", "--last-row=11", "--header-row=1")["notices"] == []


def test_options_for_new_rows_get_a_notice_where_they_cannot_apply(cli, files):
    rows = cli("classify", files["csv"], "--rows", files["xlsx"], "--rows-encoding=big5")
    item = cli("classify", files["csv"], *MELON_ITEM, "--rows-sheet=data")
    assert "unused_option" in codes(rows["notices"])
    assert codes(item["notices"]) == ["option_needs_rows"]


def test_running_out_of_memory_is_one_line(refused, melons_csv, monkeypatch):
    monkeypatch.setattr(Path, "read_bytes", lambda _path: bytes(1 << 62))
    assert "not enough memory" in refused("read", melons_csv)


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="there is no device that is always full")
def test_a_full_output_device_is_one_line(melons_csv):
    with Path("/dev/full").open("w") as full:
        command = [sys.executable, "-m", "nbdesk", "read", melons_csv]
        done = subprocess.run(command, stdout=full, stderr=subprocess.PIPE, text=True)
    assert done.returncode == 2
    assert done.stderr == "nbdesk: The output could not be written (No space left on device).\n"


@pytest.fixture
def tuned_project(cli, tmp_path):
    loans().to_csv(tmp_path / "loans.csv", index=False)
    cli("export", tmp_path / "loans.csv", "--tune", "-o", tmp_path / "p.nbdesk")
    return tmp_path / "p.nbdesk"


def test_the_score_from_tuning_is_used_while_nothing_has_changed(cli, tuned_project, monkeypatch):
    monkeypatch.delattr("nbdesk.model.evaluation.doubts.cross_validate")
    answers = [f"--item={answer}" for answer in ("left=1", "right=0", "hint=1", "size=1.5")]
    assert cli("classify", tuned_project, *answers)["notices"] == []


def test_the_score_from_tuning_is_not_trusted_after_the_settings_change(cli, tuned_project):
    ignored = [f"--kind={name}=ignore" for name in ("right", "hint", "echo", "size")]
    assert "no_better_than_baseline" in codes(
        cli("classify", tuned_project, "--item=left=1", *ignored)["notices"]
    )


def test_the_score_from_tuning_is_not_trusted_after_the_cells_change(cli, tuned_project):
    document = open_project(tuned_project)
    document.do("", paste(np.arange(600), 5, [["good"], ["good"], ["bad"]] * 200))
    save_project(document.state, document.item, tuned_project)
    assert "no_better_than_baseline" in codes(cli("classify", tuned_project, "--item=left=1")["notices"])


def test_json_in_a_pipe_is_ascii(capsys, melons_csv):
    run(["read", str(melons_csv), "--json"])
    printed = capsys.readouterr().out
    assert printed.isascii()
    assert json.loads(printed)["class_column"] == "类别"
