from fractions import Fraction

import numpy as np
import pytest

from nbdesk.document.edits.cells import fill
from nbdesk.document.remarks import remarks_on
from nbdesk.model import train
from nbdesk.model.guessing.class_column import rival_class_columns
from nbdesk.model.guessing.column_kind import guess_kind
from nbdesk.table import Column, Reading
from tests.examples import MELONS, codes, document_of, frame, write_csv


@pytest.mark.parametrize(
    ("name", "cells", "kind"),
    [
        ("x", [1, 2, 3, 2, 1, 7], "category"),
        ("x", [3, 9, 4, 1, 12, 8, 20, 5], "number"),
        ("x", [0.5, 1.5, 0.5], "number"),
        ("x", [3.5, 9, 4, "oops", 12], "number"),
        ("x", range(1, 9), "ignore"),
        ("Hours studied", range(1, 9), "number"),
        ("年龄", range(20, 50), "number"),
        ("x", [180, 190, 170, 165, 100, 150, 130, 150], "number"),
        ("x", ["1,3,5", "1,5", "2", "2,5", "3,4,5", "2,4,5", "3,4"], "choices"),
        ("x", ["1,5", "2,5", "2,1", "1,2,5", "5,2", "1,1"], "number"),
        ("序号", [1, 2, 1, 2], "ignore"),
        ("CustomerID", [907, 13, 55, 8], "ignore"),
        ("store_id", [101, 205, 317, 440, 551, 602, 713, 890] * 5, "category"),
        ("x", [13800138000 + 977 * i for i in range(9)], "ignore"),
        ("姓名", ["张三", "李四", "王五"], "ignore"),
        ("when", ["2024-01-05", "2024/1/6", "2024年1月7日"], "ignore"),
        ("code", [f"K{i}x" for i in range(30)], "ignore"),
        ("x", ["the food was cold and very late", "I would gladly order here again"], "text"),
        ("评论", ["很好吃", "送得太慢了", "味道一般"], "text"),
        ("x", ["no savings account that we know of", "a good deal of money in the bank"] * 20, "category"),
        ("x", [3.5, "-", 5.2, "/", 3.9, "—", 2.1, "未测", 3, 2.2], "number"),
        ("x", ["免费领取大奖", "明天下午开会", "今天一起吃饭"], "text"),
        ("colour", ["red", "green", "blue", "pink"], "category"),
        ("Day", [f"D{n}" for n in range(1, 8)], "ignore"),
        ("status", ["train", "train", "test"], "ignore"),
        ("by", ["train", "bus", "train"], "category"),
        ("x", [""] * 30, "ignore"),
        ("x", [""] * 6, "category"),
        ("adult", ["Y"] * 9, "ignore"),
        ("hours", [80] * 30 + [""], "ignore"),
        ("StaffNumber", [(7 * n * n + n) % 100_003 for n in range(40)], "ignore"),
        ("salary", [(7 * n * n + n) % 100_003 for n in range(40)], "number"),
        ("x", [n for n in range(120) if n % 3], "ignore"),
        ("批次", [f"第{n // 3}批" for n in range(12)], "ignore"),
        ("x", [f"L-20{n // 4:02}" for n in range(40)], "ignore"),
        ("x", [f"L-20{n % 8:02}" for n in range(40)], "category"),
        ("lot", ["corner", "inside", "corner", "close", "inside"], "category"),
        (
            "town",
            [town for town in ("Ayr", "Ely", "Rye", "Diss", "Bude", "Tain") for _ in range(3)],
            "category",
        ),
    ],
)
def test_a_column_starts_with_a_sensible_kind(name, cells, kind):
    assert guess_kind(Column.of(name, map(str, cells)), Reading()).kind == kind


def test_a_named_class_column_is_taken_and_any_other_is_asked_about():
    named = document_of([row[::-1] for row in MELONS]).state
    assert (named.class_column.name, named.settings.class_is_guess) == ("类别", False)
    unnamed = document_of([["a", "b", "size"], ["x", "p", "1.5"], ["y", "q", "2.5"]]).state
    assert (unnamed.class_column.name, unnamed.settings.class_is_guess) == ("b", True)


def test_smoothing_starts_only_where_a_count_is_zero():
    assert document_of(MELONS).state.settings.smoothing == 0
    assert document_of(MELONS[:-1]).state.settings.smoothing == 1


def columns(**cells):
    return [list(cells), *map(list, zip(*(text.split() for text in cells.values()), strict=True))]


TOWNS = "Ayr Ely Rye Ely Ayr Rye"
ANSWERS = "yes no no yes no yes"
SIZES = "1.5 2.5 0.5 7.5 2.0 3.0"


@pytest.mark.parametrize(
    ("rows", "chosen", "rivals"),
    [
        (columns(town=TOWNS, size=SIZES, grew=ANSWERS), "grew", []),
        (columns(GuestId="7 9 12 15 20 31", Returned="1 0 0 1 1 0", port="S C ? Q S C"), "Returned", []),
        (columns(Age=SIZES, Attrition=ANSWERS, town=TOWNS, Years=SIZES), "Attrition", []),
        (columns(species="a a b b c c", size=SIZES, sex="m f m f f m"), "species", []),
        (columns(是否复购="是 否 否 是 是 否", 金额=SIZES, 性别="男 女 男 女 女 男"), "是否复购", []),
        (columns(shop=TOWNS, Category="a b c a b c", account="p q r r p q"), "Category", ["account", "shop"]),
        (columns(size=SIZES, shop="a b c c a b", town=TOWNS), "town", ["shop"]),
        (columns(size=SIZES, p=ANSWERS, q=ANSWERS, r=ANSWERS, s=ANSWERS), "s", ["r", "q"]),
        (columns(shop=TOWNS, size=SIZES, town=TOWNS), "town", ["shop"]),
        (columns(Class="a b c a b c", size=SIZES, smokes=ANSWERS), "Class", []),
        (columns(Class="a b c a b c", size=SIZES, Passed=ANSWERS), "Class", ["Passed"]),
        (columns(town=TOWNS, Class="a b c a b c", mood="up up low up low low"), "Class", ["mood", "town"]),
    ],
)
def test_the_class_is_found_by_evidence_and_asked_about_only_beside_a_rival(rows, chosen, rivals):
    state = document_of(rows).state
    assert (state.class_column.name, state.settings.class_is_guess) == (chosen, bool(rivals))
    assert rival_class_columns(state.table, state.settings) == rivals


def test_numbered_classes_at_the_end_are_found():
    rows = [["ink", "edge", "digit"], *([f"{n}.5", str(n % 3), str(n * 7 % 10)] for n in range(60))]
    assert document_of(rows).state.class_column.name == "digit"


@pytest.mark.parametrize("tick", ["1", "✓", "x", "√", "Mashed potatoes"])
def test_in_a_tick_column_blank_is_a_value(tick):
    model = train(frame([["dish", "class"], [tick, "a"], [tick, "a"], ["", "a"], [tick, "b"], ["", "b"]]))
    assert model.explain({"dish": tick}).numerators == {"a": Fraction(2, 5), "b": Fraction(1, 5)}
    assert model.explain({}).numerators == {"a": Fraction(1, 5), "b": Fraction(1, 5)}


def test_ticks_of_different_shapes_are_one_value():
    model = train(frame([["dish", "class"], ["✓", "a"], ["√", "a"], ["", "a"], ["✔️", "b"], ["", "b"]]))
    assert model.explain({"dish": "☑"}).numerators == {"a": Fraction(2, 5), "b": Fraction(1, 5)}


def test_an_ignored_constant_speaks_up_when_it_starts_to_vary():
    document = document_of(columns(site="A A A A A A", town=TOWNS, grew=ANSWERS))
    assert codes(remarks_on(document.state.table, document.state.settings)) == ["ignored_constant"]
    document.do("", fill(np.array([0]), ["site"], "B"))
    assert codes(remarks_on(document.state.table, document.state.settings)) == ["constant_varies"]


def test_an_item_for_an_ignored_column_is_only_remarked_on(cli, tmp_path):
    path = write_csv(tmp_path / "t.csv", columns(hours="8 8 8 8 8 8", town=TOWNS, grew=ANSWERS))
    assert "unused_item" in codes(cli("classify", path, "--item", "hours=many")["notices"])


def test_nan_is_missing_among_categories_too():
    model = train(frame(columns(town="Ayr NaN nan Ely Ayr Ely", grew=ANSWERS)))
    assert model.by_column["town"][0].size == 2


@pytest.mark.parametrize(
    ("cells", "expected"),
    [
        ("NA EU NA EU APAC NA", [("missing_or_value", 3)]),
        ("NA red red blue NA blue", [("missing_word", 2)]),
        ("? EU EU US ? US", []),
        ("NA 1 2 2 1 1", []),
    ],
)
def test_a_missing_word_that_may_be_a_value_is_counted(cells, expected):
    state = document_of(columns(x=cells, grew=ANSWERS)).state
    assert [(each.code, each.args["count"]) for each in remarks_on(state.table, state.settings)] == expected
