"""Reads a table of costs from a spreadsheet."""

from collections.abc import Iterable, Sequence
from pathlib import Path

from nbdesk.model.training.cost_table import CostTable
from nbdesk.notices import Notice, Severity
from nbdesk.notices.layout import seems_sideways
from nbdesk.sheets import ImportOptions, read_file
from nbdesk.table import Reading


def read_costs(path: Path, classes: Sequence[str], reading: Reading) -> tuple[CostTable, list[Notice]]:
    """The table, and notices of whatever was left out of the file. Its header names the classes."""
    imported = read_file(path)
    wanted = set(map(reading.key, classes))

    def names_the_classes(cells: Iterable[str]) -> bool:
        return wanted <= set(map(reading.key, cells))

    if not names_the_classes(imported.table.names):
        # Classes such as 0 and 1 do not look like a header, so the reader may have missed it.
        headers = [row for row, cells in imported.preview.items() if names_the_classes(cells)]
        if headers:
            imported = read_file(path, ImportOptions(header_row=headers[0] + 1))
    weighty = (each for each in imported.notices if each.severity is not Severity.DETAIL)
    return CostTable.of(imported.table), [each for each in weighty if not each.is_a(seems_sideways)]
