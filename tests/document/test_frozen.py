"""Projects that released versions saved open whole, and answer as they did then.

Beside each project lies what its own version said of it. Neither file is ever changed.
"""

import json
import zipfile
from dataclasses import asdict
from pathlib import Path
from typing import get_args

import msgspec
import pytest

from nbdesk.document.project import schema
from nbdesk.document.project.file import open_project, save_project
from nbdesk.document.project.migrations import FORMAT
from nbdesk.model.fitting.fit import fit
from nbdesk.model.kinds import CHOOSABLE
from nbdesk.model.statistics.method import TextModel
from tests.examples import cells, codes, texts_of

FROZEN = Path(__file__).parent / "frozen"
PROJECTS = sorted(FROZEN.glob("*/*.nbdesk"))
FIRST_OPTIONS = ("sheet", "header_row", "last_row", "encoding", "separator", "decimal_mark")
LATER_NOTICES = ("labelled_before", "labelled_otherwise", "rows_trained_on", "all_rows_trained_on")
"""An answer may gain notices that its version did not have."""
each_project = pytest.mark.parametrize("path", PROJECTS, ids=lambda path: f"{path.parent.name}/{path.stem}")


def plain(value):
    return json.loads(json.dumps(value, default=str))


def described_table(table):
    return {
        "cells": cells(table),
        "marks": [column.decimal_mark for column in table.columns],
        "packed": [column.name for column in table.columns if column.packed],
    }


def described_tuning(settings, names):
    tuning = settings.tuning
    return {
        **{
            key: {names[column]: value for column, value in getattr(tuning, key).items()}
            for key in ("kinds", "cuts", "weights", "term_weights")
        },
        "plain_smoothing": settings.smoothing if tuning.overrides_smoothing else tuning.smoothing,
        "plain_text_model": settings.text_model if tuning.overrides_text_model else tuning.text_model,
        "joins": [[names[column] for column in join] for join in tuning.joins],
        "adjustments": {settings.class_name(each): value for each, value in tuning.adjustments.items()},
        "before": tuning.before and asdict(tuning.before),
        "after": tuning.after and asdict(tuning.after),
        "rows": tuning.rows,
        "witnesses": tuning.witnesses,
    }


def described_scorecard(settings, names):
    scorecard = settings.scorecard
    return {
        "classes": [settings.class_name(each) for each in scorecard.classes],
        "smallest_class": settings.class_name(scorecard.smallest_class),
        "prior_shift": scorecard.prior_shift,
        "blanks": sorted(names[column] for column in scorecard.blanks),
        "left_out": sorted(names[column] for column in scorecard.left_out),
        "entries": [
            {
                "columns": [names[column] for column in entry.columns],
                "strength": entry.strength,
                "shift": entry.shift,
                "adjustments": list(entry.adjustments.items()),
                "slope": entry.slope and asdict(entry.slope),
                "cuts": {names[column]: cuts for column, cuts in entry.cuts.items()},
            }
            for entry in scorecard.entries
        ],
    }


def described_settings(settings, names):
    threshold = settings.threshold
    return {
        "columns": {names[column]: asdict(own) for column, own in settings.columns.items()},
        "class_column": names.get(settings.class_column),
        "class_is_guess": settings.class_is_guess,
        "prior_column": None,
        "smoothing": settings.smoothing_in_force,
        "smooth_prior": settings.smooth_prior,
        "priors": settings.priors
        and {settings.class_name(each): share for each, share in settings.priors.items()},
        "reading": asdict(settings.reading),
        "text_model": settings.text_model_in_force,
        "words": {key: getattr(settings.words, key) for key in ("phrases", "stop_words", "least_count")},
        "threshold": threshold
        and {"name": settings.class_name(threshold.class_id), "least": threshold.least},
        "tuning": settings.tuning and described_tuning(settings, names),
    }


def described_record(record, settings, names):
    kept = ("time", "reference", "status", "posterior", "is_certain", "by_threshold", "row_id")
    return {key: getattr(record, key) for key in kept} | {
        "inputs": {(record.names | names)[column]: cell.text for column, cell in record.item.cells.items()},
        "chosen": record.chosen and settings.class_name(record.chosen),
    }


def described_source(source, names):
    return {
        "file": source.path and source.path.name,
        "stamp": source.stamp,
        "options": {key: getattr(source.options, key) for key in FIRST_OPTIONS},
        "notices": [[each.code, each.args] for each in source.notices],
        "table": described_table(source.table),
        "renamed": {
            names[each.id]: each.name
            for each in source.table.columns
            if names.get(each.id, each.name) != each.name
        },
        "pasted": source.pasted,
    }


def described_ruling(ruling, settings, names):
    return [names[ruling.column], settings.class_name(ruling.class_id), ruling.is_correction, ruling.is_added]


def described_sheet(sheet, settings, names):
    return {
        "origin": sheet.path.name if sheet.path else sheet.origin,
        "table": described_table(sheet.table),
        "headings": {names[column]: heading for column, heading in sheet.binding.headings.items()},
        "class_renames": sheet.binding.class_renames,
        "row_ids": sheet.row_ids.tolist(),
        "options": asdict(sheet.options),
        "sheet_names": sheet.sheet_names,
        "notices": [[each.code, each.args] for each in sheet.notices],
        "rulings": [
            [*described_ruling(ruling, settings, names), sorted(rows.tolist())]
            for ruling, rows in sheet.rulings.items()
        ],
    }


def described_costs(settings):
    costs = settings.costs
    return {
        "classes": [settings.class_name(each) for each in costs.classes],
        "decisions": [
            each if isinstance(each, str) else [settings.class_name(each)] for each in costs.decisions
        ],
        "amounts": costs.amounts,
    }


def described_statistics(state):
    """As the tables that they give."""
    model = fit(state.table, state.settings)
    return {
        "sizes": dict(zip(model.classes, model.class_sizes.tolist(), strict=True)),
        "doubts": codes(model.doubts),
        "tables": [
            {
                "name": table.name,
                "rows": sorted(table.table_row(slot).label for slot in table.slots.tolist()),
                "totals": table.totals.tolist(),
                "blanks": table.blanks.tolist(),
                "extremes": table.extremes,
            }
            for table in model.tables
        ],
    }


def described(document):
    """Everything that a document holds. When the classes change, this follows; its result does not."""
    state = document.state
    names = {column.id: column.name for column in state.table.columns}
    items = [document.item, *(record.item for record in state.history)]
    tuning = state.settings.tuning
    return plain(
        {
            "table": described_table(state.table),
            "settings": described_settings(state.settings, names),
            "form": texts_of(state.table, document.item),
            "pinned": sorted(names[column] for column in document.pinned),
            "history": [described_record(record, state.settings, names) for record in state.history],
            "row_ids": state.row_ids.tolist(),
            "source": state.source and described_source(state.source, names),
            "since format 2": {
                "marks": [[cell.decimal_mark for cell in item.cells.values()] for item in items],
                "unknown": [sorted(names[column] for column in item.unknown) for item in items],
                "class_renames": state.settings.class_renames,
                "source_row_ids": state.source and state.source.row_ids.tolist(),
                "checksums": tuning and [tuning.settings_checksum, tuning.cells_checksum],
                "has_left_tuning": state.settings.has_left_tuning,
            },
            "since format 3": state.source
            and {
                "options": asdict(state.source.options),
                "like_sheets": [asdict(each) for each in state.source.like_sheets],
            },
            "since format 4": state.settings.scorecard and described_scorecard(state.settings, names),
            "since format 5": {
                "sheet": state.sheet and described_sheet(state.sheet, state.settings, names),
                "predicted": [names.get(each.class_column) for each in state.history],
                "rulings": [
                    each.ruling and described_ruling(each.ruling, state.settings, names)
                    for each in state.history
                ],
            },
            "since format 6": {
                "costs": state.settings.costs and described_costs(state.settings),
                "judging": asdict(state.judging),
                "test": state.test and described_sheet(state.test, state.settings, names),
                "decisions": [[each.decision, each.expected_cost] for each in state.history],
            },
            "since format 7": {
                "typed": None if state.settings.typed is None else cells(state.settings.typed),
                "is_m_estimate": state.settings.is_m_estimate,
                "divisor": state.settings.divisor,
                "is_pre_cut": state.settings.words.is_pre_cut,
            },
            "since format 8": {
                "cover": asdict(state.cover),
                "handover": state.handover and asdict(state.handover),
                "statistics": state.settings.statistics and described_statistics(state),
            },
        }
    )


def assert_whole(document, path):
    then = frozen(path)["document"]
    tuning = then["settings"]["tuning"]
    if tuning and tuning["plain_smoothing"] == "0" and then["settings"]["smoothing"] != "1":
        # The user has since replaced their 0. What still counts is that tuning learned with 1.
        tuning["plain_smoothing"] = "1"
    now = described(document)
    if prior_column := then["settings"]["prior_column"]:
        # Given probabilities were rows then. They are typed figures now, with the same cells.
        assert cells(document.state.as_rows) == [row for row in then["table"]["cells"] if any(row)]
        del then["table"], then["row_ids"], then["settings"]["columns"][prior_column]
        then["settings"]["prior_column"] = None
    assert {key: now[key] for key in then} == then


def answers(cli, path, form):
    """What the commands say, without the sentences, which may be reworded."""

    def unworded(answer):
        return answer | {"notices": [code for code in codes(answer["notices"]) if code not in LATER_NOTICES]}

    read = cli("read", path)
    # A classifier has no rows of its own, so some lie beside it.
    sheet = path.with_suffix(".csv")
    rows = cli("classify", path, "--rows", sheet if sheet.exists() else path)
    return {
        "read": unworded({key: value for key, value in read.items() if key != "rows"}),
        "item": unworded(cli("classify", path, *(f"--item={name}={text}" for name, text in form.items()))),
        "rows": unworded(rows | {"items": [unworded(item) for item in rows["items"][:12]]}),
    }


def approximately(value):
    if isinstance(value, dict):
        return {key: approximately(each) for key, each in value.items()}
    if isinstance(value, list):
        return [approximately(each) for each in value]
    return pytest.approx(value, rel=1e-9) if isinstance(value, float) else value


def only_keys_of(then, now):
    """An answer may gain keys."""
    if isinstance(then, dict) and isinstance(now, dict):
        return {key: only_keys_of(then[key], each) for key, each in now.items() if key in then}
    if isinstance(then, list) and isinstance(now, list) and len(then) == len(now):
        return [only_keys_of(*pair) for pair in zip(then, now, strict=True)]
    return now


def frozen(path):
    return json.loads(path.with_suffix(".json").read_text("utf-8"))


def test_every_format_has_frozen_projects():
    formats = set()
    for path in PROJECTS:
        with zipfile.ZipFile(path) as archive:
            formats.add(json.loads(archive.read("project.json"))["format"])
    assert formats == set(range(1, FORMAT + 1))


def present_schema():
    """Without the docstrings, which are no part of the format."""
    text = json.dumps(msgspec.json.schema(schema.Project))
    return json.loads(text, object_hook=lambda node: {key: node[key] for key in node if key != "description"})


def test_the_schema_changes_only_with_the_format():
    assert present_schema() == json.loads((FROZEN / f"format-{FORMAT}" / "schema.json").read_text("utf-8"))


def test_the_schema_can_hold_every_choice():
    assert set(get_args(schema.Kind)) == set(CHOOSABLE)
    assert set(get_args(schema.TextModel)) == set(TextModel)


@each_project
def test_a_frozen_project_opens_whole(path):
    assert_whole(open_project(path), path)


@each_project
def test_a_frozen_project_is_still_whole_when_saved_again(path, tmp_path):
    document = open_project(path)
    save_project(document.state, document.item, tmp_path / "again.nbdesk", pinned=document.pinned)
    assert_whole(open_project(tmp_path / "again.nbdesk"), path)


@each_project
def test_a_frozen_project_answers_as_it_did(cli, path):
    then = frozen(path)
    now = answers(cli, path, then["document"]["form"])
    if then["document"]["settings"]["prior_column"]:
        # A blank line between two classes is not kept, and so is no longer a row to classify.
        rows = zip(then["answers"]["rows"]["items"], then["document"]["table"]["cells"][1:], strict=True)
        then["answers"]["rows"]["items"] = [item for item, row in rows if any(row)]
    assert only_keys_of(then["answers"], now) == approximately(then["answers"])
