import pytest

from nbdesk.cli import run
from nbdesk.reports.exports import EXPORT_SUFFIXES, TABLE_FORMATS
from nbdesk.table import Table
from tests.examples import MELONS, refusal, write_csv


@pytest.mark.parametrize("suffix", EXPORT_SUFFIXES)
def test_the_command_writes_every_format_of_the_table_in_either_case(qapp, tmp_path, suffix):
    write_csv(tmp_path / "melons.csv", MELONS)
    output = tmp_path / f"out{suffix.upper()}"
    assert run(["export", str(tmp_path / "melons.csv"), "-o", str(output)]) == 0
    assert output.stat().st_size > 100


def test_a_format_for_other_content_is_refused_before_anything_is_written(tmp_path):
    with refusal("unknown_format"):
        TABLE_FORMATS.write(Table.of(MELONS[0], MELONS[1:]), tmp_path / "table.pdf")
    assert not list(tmp_path.iterdir())
