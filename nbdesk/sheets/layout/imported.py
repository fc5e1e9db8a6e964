"""What goes into reading a file, and what comes out."""

from dataclasses import asdict, dataclass, field

from nbdesk.notices import Notice
from nbdesk.table import Rows, Table


@dataclass(frozen=True)
class ImportOptions:
    """Corrections to what would be guessed; None leaves the guess. Rows count from 1, as in Excel."""

    sheet: str | None = None
    header_row: int | None = None
    """0 for a table without a header."""
    last_row: int | None = None
    encoding: str | None = None
    separator: str | None = None
    decimal_mark: str | None = None

    @property
    def chosen(self) -> list[str]:
        """The names of the options that are set."""
        return [name for name, value in asdict(self).items() if value is not None]

    def applied(self, found: "ImportOptions") -> "ImportOptions":
        """Without those that meant nothing for a file, such as the encoding of a workbook."""
        return ImportOptions(**{name: getattr(self, name) for name in found.chosen})


@dataclass(frozen=True, eq=False)
class Imported:
    table: Table
    notices: tuple[Notice, ...]
    """Whatever was skipped, merged or guessed."""
    found: ImportOptions
    """The options that were in force, chosen or guessed. None where one does not apply."""
    source_rows: Rows
    """Where each row of the table stands in the file, counting from 0."""
    preview: dict[int, list[str]] = field(default_factory=dict)
    """The first and last rows of the file as they are, by their place in it."""
    sheets: tuple[str, ...] = ()
    overflow: tuple[str, ...] = ()
    """Columns that hold only what some rows have beyond the header."""
    is_mail: bool = False
