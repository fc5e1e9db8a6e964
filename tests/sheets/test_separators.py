"""A mark that stands inside a cell of every row is not the file's separator."""

import pytest

from nbdesk.sheets import read_file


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
