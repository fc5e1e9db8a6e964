"""How much nbdesk takes on. Anything larger is refused by name."""

from nbdesk.notices import Refusal
from nbdesk.notices.files import too_many_cells, too_many_columns, too_many_rows

FILE_BYTES = 1 << 30
UNPACKED_BYTES = 2 << 30
ROWS = 5_000_000
COLUMNS = 5_000
CELLS = 60_000_000
SPARE_ROWS = 1_000
"""What a file may have around its table: titles, headings, totals and notes."""
CLASSES = 1_000
OTHER_DECISIONS = 100
"""Those of a table of costs that are no class."""
CHOICES = 1_000
"""In one column of several choices per cell. Each is a line of every working."""
CASES = 10**12
"""The sum of a count column."""
FIGURES = 50_000
"""The cells of a typed table."""
MAIL_FILES = 500_000
COUNTS = 50_000_000
"""Values times classes in the probability table of one column."""


def last_file_row() -> int:
    return ROWS + SPARE_ROWS


def check_grid(rows: int, columns: int) -> None:
    """Stops a reader early, before it is known which of a file's rows are its table's."""
    check_size(max(rows - SPARE_ROWS, 0), columns)


def check_size(rows: int, columns: int) -> None:
    """Of a table, whose header is no row."""
    if rows > ROWS:
        raise Refusal(too_many_rows(limit=ROWS))
    if columns > COLUMNS:
        raise Refusal(too_many_columns(limit=COLUMNS))
    if rows * columns > CELLS:
        raise Refusal(too_many_cells(limit=CELLS))
