"""Marks inside cells are not taken for the file's separator, and its quotes are told from stray ones."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from nbdesk.sheets import read_file
from nbdesk.sheets.formats import dialect


def table_of(tmp_path, lines):
    path = tmp_path / "orders.csv"
    path.write_text("\n".join(lines) + "\n", "utf-8")
    return read_file(path).table


@pytest.mark.parametrize("rows", [5, 400])
@pytest.mark.parametrize(
    ("separator", "inside"), [(",", ";"), (",", "|"), (";", ","), ("|", ";"), ("|", ",")]
)
def test_the_header_tells_the_separator_from_a_mark_inside_the_cells(tmp_path, rows, separator, inside):
    cells = [["day", "bought", "paid"]] + [[f"d{n % 3}", f"tea{inside}cake", "cash"] for n in range(rows)]
    table = table_of(tmp_path, map(separator.join, cells))
    assert table.names == ["day", "bought", "paid"]
    assert table["bought"].cells() == [f"tea{inside}cake"] * rows


def test_a_comma_in_the_title_does_not_make_decimal_commas_the_separator(tmp_path):
    table = table_of(tmp_path, ["Apples, May", "grade;weight", *(f"g{n % 2};1,{n}5" for n in range(50))])
    assert table.names == ["grade", "weight"]


@settings(max_examples=500)
@given(st.lists(st.sampled_from(['"', '"', ",", "\n", "a", " ", '"a"']), max_size=10), st.integers(1, 4))
def test_the_quick_look_at_quotes_passes_none_that_are_stray(parts, piece):
    data = "".join(parts).encode()
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(dialect, "_PIECE", piece)
        quickly = dialect.with_stray_quotes_escaped(data, ",")
        patch.setattr(dialect, "_are_quotes_paired", lambda *_arguments: False)
        assert quickly == dialect.with_stray_quotes_escaped(data, ",")
