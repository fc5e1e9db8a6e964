import pickle
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from nbdesk.table import Column, Reading
from nbdesk.table.builder import ColumnBuilder, as_bytes
from nbdesk.table.cells import cell_text
from nbdesk.table.measures import measures_of
from nbdesk.table.numbers import parse_fraction, parse_number
from nbdesk.table.values import values_of


@pytest.mark.parametrize(
    ("text", "value", "unit"),
    [
        ("1,200", 1200, ""),
        ("1,234,567.5", 1234567.5, ""),
        ("1.234.567,5", 1234567.5, ""),
        ("1 200,5", 1200.5, ""),
        ("1\u202f200", 1200, ""),
        ("0,697", 0.697, ""),
        ("１２．５", 12.5, ""),
        ("0。5", 0.5, ""),
        (".5", 0.5, ""),
        ("5.", 5, ""),
        ("−3", -3, ""),
        ("(4.5)", -4.5, ""),
        ("4.5-", -4.5, ""),
        ("1e-3", 0.001, ""),
        ("12 %", 12, "%"),
        ("￥35", 35, "¥"),
        ("-$1,000.25", -1000.25, "$"),
        ("5kg", 5, "kg"),
        ("1.2万元", 12000, "元"),
        ("2千克", 2, "千克"),
        ("36.6℃", 36.6, "°C"),
        ("80 ㎡", 80, "m2"),
    ],
)
def test_numbers_are_read_as_people_write_them(text, value, unit):
    number = parse_number(text)
    assert (number.value, number.unit) == (value, unit)


@pytest.mark.parametrize(
    "text", ["", "nan", "inf", "1e999", "1,2,3", "1.2.3", "1 2", "3-5", "2024-01-02", "<5", "--1", "1_000"]
)
def test_other_texts_are_not_numbers(text):
    assert parse_number(text) is None


def test_the_decimal_mark_settles_only_what_is_ambiguous():
    assert [parse_number(text, ",").value for text in ("1,200", "1.200", "1.5")] == [1.2, 1200, 1.5]


@pytest.mark.parametrize("text", ["0.7", "70 %", "7/10", "0,7", "７０％", "14 / 20"])
def test_a_share_is_read_exactly(text):
    assert parse_fraction(text) == Fraction(7, 10)


def test_spellings_of_a_value_are_one_value_under_the_commonest():
    values = values_of(
        Column.of("c", ["YES", "yes", " yes.", "yes", "Ｙｅｓ", "1", "1.0", "007", "7"]), Reading()
    )
    assert values.ids.tolist() == [1, 1, 1, 1, 1, 2, 2, 3, 4]
    assert values.label(1) == "yes"


def test_case_can_tell_values_apart():
    assert values_of(Column.of("gene", ["AA", "Aa", "aa"]), Reading(fold_case=False)).ids.tolist() == [
        1,
        2,
        3,
    ]


def test_long_ids_that_differ_in_the_last_digit_stay_different():
    assert values_of(
        Column.of("id", ["110101199003070011", "110101199003070012"]), Reading()
    ).ids.tolist() == [1, 2]


def test_none_and_no_are_values_and_the_missing_words_can_change():
    column = Column.of("c", ["", "?", "NA", "N/A", "#DIV/0!", "None", "无", "否"])
    assert (values_of(column, Reading()).ids == 0).tolist() == [True] * 5 + [False] * 3
    assert values_of(column, Reading(missing_words=())).ids[2] != 0


@pytest.mark.parametrize(
    ("name", "cells", "unit", "misfits"),
    [
        ("w", ["5kg", "6 KG", "500g", "7"], "kg", [2]),
        ("w (kg)", ["5", "6", "500g"], "kg", [2]),
        ("w", ["5", "6", "7kg"], "kg", []),
        ("rate", ["0.12", "0.15", "12%"], "", [2]),
        ("n", ["5", "6", "10以上", "many"], "", [2, 3]),
    ],
)
def test_a_cell_in_another_unit_does_not_fit(name, cells, unit, misfits):
    measures = measures_of(Column.of(name, cells), Reading())
    assert (measures.unit, measures.misfit_rows.tolist()) == (unit, misfits)


@given(
    st.lists(
        st.from_regex(r"-?[0-9]{0,11}\.?[0-9]{0,10}", fullmatch=True) | st.floats(-1e6, 1e6).map(repr),
        min_size=1,
    )
)
@pytest.mark.parametrize("mark", ".,")
def test_a_packed_column_says_and_means_what_its_cells_did(mark, cells):
    cells = [cell.replace(".", mark) for cell in cells]
    builder = ColumnBuilder(mark)
    builder.add_bytes(as_bytes(cells))
    packed, coded = builder.column(), Column.of("", cells, mark)
    assert packed.cells() == cells
    np.testing.assert_array_equal(measures_of(packed, Reading()).values, measures_of(coded, Reading()).values)


@given(
    st.lists(st.floats(allow_nan=False, allow_infinity=False) | st.decimals(-1e9, 1e9, places=6).map(float))
)
def test_a_workbooks_packed_numbers_read_as_a_spreadsheet_shows_them(odd_numbers):
    edges = [0.1 + 0.2, -0.0, 1e-4, 9e-5, 999_999_999_999_999.0, 1e15, 1e300, True, 1, "", " n/a "]
    cells = [*edges, *odd_numbers, *(np.arange(4500) / 8 - 100).tolist()]
    builder = ColumnBuilder()
    builder.add_typed(cells, cell_text)
    column = builder.column()
    assert column.packed
    assert column.cells() == [cell_text(cell).strip() for cell in cells]


@pytest.mark.parametrize(
    ("text", "mark", "value"),
    [
        ("1,625", ",", 1.625),
        ("1.625", ",", 1625),
        ("1,625", ".", 1625),
        ("１.６２５ kg", ".", 1.625),
        ("2,5", ",", 2.5),
    ],
)
@pytest.mark.parametrize("new_mark", ".,")
def test_a_cell_means_the_same_in_a_column_with_either_mark(text, mark, value, new_mark):
    column = Column.of("x", [""], new_mark).with_cells(np.array([0]), Column.of("x", [text], mark))
    assert measures_of(column, Reading()).values.tolist() == [value]


def test_a_column_keeps_its_identity_through_edits_and_between_processes():
    column = Column.of("x", "abc")
    edited = column.without_rows(np.array([0])).with_cells(np.array([0]), Column.of("y", "z"))
    assert pickle.loads(pickle.dumps(edited)).id == column.id != Column.of("x", "abc").id
