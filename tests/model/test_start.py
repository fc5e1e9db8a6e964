import pytest

from nbdesk.model.guessing.column_kind import guess_kind
from nbdesk.table import Column, Reading
from tests.examples import MELONS, document_of


@pytest.mark.parametrize(
    ("name", "cells", "kind"),
    [
        ("x", [1, 2, 3, 2, 1, 7], "category"),
        ("x", [3, 9, 4, 1, 12, 8, 20, 5], "number"),
        ("x", [0.5, 1.5, 0.5], "number"),
        ("x", [3.5, 9, 4, "oops", 12], "number"),
        ("x", range(1, 9), "ignore"),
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
