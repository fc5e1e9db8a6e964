"""The living workbook is given new inputs, recomputed by LibreOffice, and compared with the app."""

import math
import subprocess
from dataclasses import replace
from decimal import Decimal
from pathlib import Path

import openpyxl
import pandas as pd
import pytest

from nbdesk.document.project.file import open_project
from nbdesk.document.sources.typed import typed_document
from nbdesk.model import Status, train
from nbdesk.model.fitting.fit import fit
from nbdesk.model.kinds import KINDS, Kind
from nbdesk.model.typed.arranging import arranged
from nbdesk.reports.workbook import write_living_workbook
from nbdesk.reports.workbook.columns import has_formulas
from nbdesk.table import Item, Reading
from nbdesk.table.frames import item_from_values
from tests.examples import (
    MELON,
    MELON_COSTS,
    MELON_ITEM,
    MELONS,
    ORDERS,
    PARCELS,
    applicants,
    frame,
    loans,
    tuned_applicants,
    with_choices,
    with_columns,
)

UNKNOWN = "(unknown)"
BLANK = "(blank)"
AWKWARD = ["<0", ">=7", "a*", "abc", "a?c", "=cmd", "1", "007", "TRUE", "$x_1$", "|", "<script>"]


def shown(path, classes):
    sheet = openpyxl.load_workbook(path, data_only=True)["Predict"]
    rows = {row[0]: row for row in sheet.iter_rows(values_only=True)}
    if "total points" in rows:
        rows["ln(numerator)"] = [
            *rows["total points"][:3],
            *(each and each * math.log(2) / 10 for each in rows["total points"][3:]),
        ]
    return (rows.get("Class") or rows["Decision"])[1], *(
        dict(zip(classes, rows[name][3:], strict=False)) for name in ("posterior", "ln(numerator)")
    )


def agrees(path, working):
    chosen, posteriors, logs = shown(path, working.classes)
    assert chosen == (
        working.chosen or {Status.TIE: "Tie", Status.ALL_ZERO: "No class is possible"}[working.status]
    )
    if working.expected_costs:
        rows = openpyxl.load_workbook(path, data_only=True)["Costs"].iter_rows(min_row=4, values_only=True)
        assert {row[0]: row[1] for row in rows} == pytest.approx(working.expected_costs, abs=1e-9)
    if working.posteriors:
        assert posteriors == pytest.approx(working.posteriors, abs=1e-9)
    assert {name: -math.inf if log in (None, "") else log for name, log in logs.items()} == pytest.approx(
        working.log_numerators, abs=1e-9
    )


def as_item(model, typed):
    known = {name: "" if value == BLANK else value for name, value in typed.items() if value != UNKNOWN}
    unknown = [model.attributes[name].id for name in typed.keys() - known.keys()]
    return replace(item_from_values(known, model.attributes), unknown=frozenset(unknown))


@pytest.fixture
def recomputed(program, tmp_path):
    def check(model, items):
        write_living_workbook(model, as_item(model, items[0]), tmp_path / "model.xlsx")
        agrees(tmp_path / "model.xlsx", model.working_of(as_item(model, items[0])))
        for number, item in enumerate(items):
            # openpyxl drops the stored results, so whatever is read afterwards has been computed.
            book = openpyxl.load_workbook(tmp_path / "model.xlsx")
            for label, value, *_ in book["Predict"].iter_rows(min_row=11):
                if label.value in model.by_column:
                    value.value = item.get(label.value)
                    value.data_type = "s" if isinstance(value.value, str) else "n"
            book.save(tmp_path / f"{number}.xlsx")
        profile = f"-env:UserInstallation={(tmp_path.parent / 'office').as_uri()}"
        files = [tmp_path / f"{number}.xlsx" for number in range(len(items))]
        command = [
            program("soffice"),
            profile,
            "--headless",
            "--convert-to",
            "xlsx",
            "--outdir",
            tmp_path / "out",
            *files,
        ]
        subprocess.run(command, check=True, capture_output=True)
        for path, item in zip(files, items, strict=True):
            agrees(tmp_path / "out" / path.name, model.working_of(as_item(model, item)))

    return check


def test_categories_with_blanks_unseen_values_and_a_tie(recomputed):
    items = [MELON, {"瓜蒂": " 未脱\u3000", "颜色": "黄色"}, {"颜色": "浅绿"}, {}, {"形状": "?"}]
    recomputed(train(frame(MELONS)), items)


@pytest.mark.parametrize(("smoothing", "blank_is_value"), [(0, False), (1, True)])
def test_choices(recomputed, smoothing, blank_is_value):
    model = train(frame([*ORDERS, ["soup;tea", "maybe"]]), smoothing=smoothing)
    orders = ["tea;cake", "Soup ；TEA", "pie; tea", "teacake", ""]
    recomputed(
        with_columns(model, ["order"], blank_is_value=blank_is_value), [{"order": each} for each in orders]
    )


def test_values_are_never_patterns_and_zeros_rule_classes_out(recomputed):
    table = pd.DataFrame({"=v|": AWKWARD, "w": list("pq") * 6, "class": ["=A1", "<b>"] * 6})
    items = [*({"=v|": value} for value in [*AWKWARD, "ABC", 1, "a", "*"]), {"=v|": "<0", "w": "q"}]
    recomputed(train(table, kinds={"=v|": "category"}, smoothing=0), items)


def test_numbers_ranges_typed_priors_and_counted_blanks(recomputed):
    rows = [*PARCELS, ["", "", "", "return"]]
    model = train(frame(rows), kinds={"price": "ranges"}, smoothing=0.5, priors={"keep": 0.9, "return": 0.1})
    model = with_columns(model, ["weight", "wrap"], blank_is_value=True)
    recomputed(
        model,
        [
            {"weight": 4.1, "price": 1350, "wrap": "bag"},
            {"weight": 900, "price": 1350.5},
            {"price": "dear", "wrap": "NA"},
        ],
    )


def test_a_missing_word_is_missing_only_as_it_is_spelled(recomputed):
    table = pd.DataFrame({"metal": ["Na", "Na", "K", "K", "K", "Na"], "class": list("aaabbb")})
    model = train(table)
    assert len(model.explain({"metal": "NA"}).lines) == 1
    recomputed(model, [{"metal": metal} for metal in ["NA", "Na", "na", "N/A"]])


def test_a_missing_number_is_missing_however_it_is_written(recomputed):
    table = pd.DataFrame({"x": [1.5, 2.5, -999, 6.5, 7.5, 9], "grade": [1, 2, -999, 2, 2, 1]})
    plain = train(table.assign(outcome=list("aaabbb")), "outcome", kinds={"x": "number"})
    words = (*(f"word {number}" for number in range(30)), "-999.0")
    model = with_columns(
        fit(plain.table, replace(plain.settings, reading=Reading(words))), ["grade"], blank_is_value=True
    )
    recomputed(model, [{"x": -999, "grade": "-999.000"}, {"x": "word 29", "grade": "word 29"}])


def test_a_column_that_is_unknown_is_not_taken_for_a_blank(recomputed):
    rows = [*PARCELS, ["", "", "", "return"], ["", "", "", "return"]]
    model = train(frame(rows), kinds={"price": "ranges"}, smoothing=1)
    model = with_columns(model, ["weight", "price", "wrap"], blank_is_value=True)
    unknown = dict.fromkeys(["weight", "price", "wrap"], UNKNOWN)
    assert len(model.working_of(as_item(model, unknown)).lines) == 1
    assert len(model.explain({}).lines) == 4
    recomputed(model, [unknown, {}, {"weight": UNKNOWN, "wrap": "bag"}])


def test_a_wide_table_does_not_underflow(recomputed):
    table = pd.DataFrame({f"c{i}": list("xyyxxy") for i in range(1100)} | {"class": list("aaabbb")})
    recomputed(train(table), [{f"c{i}": "xy"[i > 550] for i in range(1100)}])


@pytest.mark.parametrize("smoothing", [0, 1])
def test_typed_figures(recomputed, smoothing):
    block = [
        ["column", "value", "a", "b"],
        ["prior", "", "7", "3"],
        ["e", "", "0.8", "2/5"],
        ["sky", "sun", "4", "1"],
        ["", "rain", "3", "2"],
        ["size", "mean", "10", "12"],
        ["", "variance", "4", "9"],
    ]
    state = typed_document("", arranged(block)).state
    model = fit(state.table, state.settings.with_smoothing(Decimal(smoothing)))
    recomputed(model, [{"e": "observed", "sky": "sun"}, {"e": "absent", "size": 11}, {"e": "unknown"}])


def test_soybean(recomputed, public_data):
    table = pd.read_csv(public_data / "tables/soybean.csv", dtype=str)
    recomputed(train(table), [row.to_dict() for _, row in table.iloc[[0, 31, 300, 680]].iterrows()])


def test_the_command_fills_in_the_item_and_offers_drop_downs(cli, melons_csv, tmp_path):
    cli("export", melons_csv, "-o", tmp_path / "m.xlsx", *MELON_ITEM)
    sheet = openpyxl.load_workbook(tmp_path / "m.xlsx")["Predict"]
    assert {row[0]: row[1] for row in sheet.iter_rows(min_row=11, values_only=True)} == MELON
    assert [rule.type for rule in sheet.data_validations.dataValidation] == ["list"] * 3


def test_a_text_column_is_declined_with_a_reason(refused, melons_csv, tmp_path):
    assert "cannot cut a text into words" in refused(
        "export", melons_csv, "--kind", "颜色=text", "-o", tmp_path / "m.xlsx"
    )


def test_a_tuning_of_the_first_release_with_a_join(recomputed):
    state = open_project(Path(__file__).parents[1] / "document/frozen/format-1/tuned-table.nbdesk").state
    model = fit(state.table, state.settings)
    assert model.joined
    items = [row.to_dict() for _, row in loans(4).drop(columns="class").iterrows()]
    recomputed(model, [*items, {"left": 1, "size": 2.5}, {"left": 7, "right": 0}])


@pytest.mark.parametrize("classes", [("refused", "granted"), ("refused", "referred", "granted")])
def test_a_scorecard(recomputed, classes):
    model = tuned_applicants(classes)
    if len(classes) == 2:
        model = with_choices(model, threshold="refused=0.9")
    rows = applicants(seed=1).drop(columns=["counter", "class"]).replace("", BLANK)
    rows["income"] = [text if text == BLANK else float(text) for text in rows["income"]]
    recomputed(
        model,
        [
            *(row.to_dict() for _, row in rows[:4].iterrows()),
            {"income": BLANK, "referee": BLANK},
            {"income": 5000, "home": "owns"},
            {"income": 50, "home": "squats", "town": "Aston"},
            {"income": "lots", "referee": "NA"},
            {},
        ],
    )


@pytest.mark.parametrize("kind", [kind for kind, entry in KINDS.items() if entry.learner])
def test_every_kind_but_text_has_formulas(kind):
    model = train(pd.DataFrame({"x": [1, 2, 4, 7], "class": list("aabb")}), kinds={"x": kind})
    assert all(map(has_formulas, model.tables)) == (kind is not Kind.TEXT)


def test_costs_decide_in_the_workbook_too(recomputed, tmp_path):
    items = [{}, {"瓜蒂": "未脱", "形状": "尖形"}, MELON]
    model = train(frame(MELONS), costs=MELON_COSTS | {"瓜熟": {"瓜生": 10}})
    assert {model.explain(item).chosen for item in items} == {"瓜熟", "瓜生", "切开"}
    recomputed(model, items)
    shares = [
        openpyxl.load_workbook(tmp_path / f"out/{n}.xlsx", data_only=True)["Predict"]["B4"].value
        for n in (0, 1)
    ]
    assert shares == [None, pytest.approx(model.explain(items[1]).posteriors["瓜生"])]


def test_the_workbook_names_what_it_predicts_and_only_its_yellow_cells_can_be_typed_in(tmp_path):
    write_living_workbook(train(frame(MELONS), costs=MELON_COSTS), Item(), tmp_path / "w.xlsx")
    book = openpyxl.load_workbook(tmp_path / "w.xlsx")
    assert book["Predict"]["A1"].value.startswith("To predict “类别”")
    assert [(sheet.protection.sheet, sheet.protection.password) for sheet in book] == [(True, None)] * 5
    unlocked = [cell for sheet in book for row in sheet.rows for cell in row if not cell.protection.locked]
    assert [cell.coordinate for cell in unlocked if cell.parent.title == "Predict"] == ["B11", "B12", "B13"]
    assert [cell for cell in unlocked if cell.data_type == "f"] == []
