"""What goes into reading a file, and what comes out."""

from dataclasses import asdict, dataclass, field
from enum import Enum, auto

from nbdesk.notices import Notice
from nbdesk.sheets.layout.grid import Area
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
    range: str | None = None
    """Such as B3:F40, or B3:F for all the rows from the third."""
    transpose: bool | None = None
    add_sheet: tuple[str, ...] | None = None
    fill_down: tuple[str, ...] | None = None
    """The columns in which a blank repeats the cell above it."""

    @property
    def chosen(self) -> list[str]:
        """The names of the options that are set."""
        return [name for name, value in asdict(self).items() if value is not None]

    def for_other_sheet(self, name: str) -> "ImportOptions":
        """Each sheet has titles and totals of its own, so where its table stands is found afresh."""
        header_row = 0 if self.header_row == 0 else None
        return ImportOptions(name, header_row, decimal_mark=self.decimal_mark, transpose=self.transpose)

    def applied(self, found: "ImportOptions") -> "ImportOptions":
        """These options, without those that meant nothing for the file, such as a workbook's encoding."""
        return ImportOptions(**{name: getattr(self, name) for name in found.chosen})


class Declared(Enum):
    """What a file says of a column, by its format or by its shape."""

    CATEGORY = auto()
    NUMBER = auto()
    WEIGHTS = auto()
    TEXT = auto()
    TEXT_OR_IGNORED = auto()
    """A note on each row, which is of use only if it holds sentences."""
    IGNORED = auto()
    ROW_NAMES = auto()
    OVERFLOW = auto()
    """It holds only what some rows have beyond the header."""


@dataclass(frozen=True)
class Declarations:
    columns: dict[str, Declared] = field(default_factory=dict)
    class_column: str | None = None
    values: frozenset[str] = frozenset()
    """The values that the file lists for any column. None of them means "missing"."""


@dataclass(frozen=True)
class LikeSheet:
    """Another sheet of the workbook that has the table's columns."""

    name: str
    lacks: tuple[str, ...]
    """The table's columns that are blank or absent there."""


@dataclass(frozen=True, eq=False)
class Imported:
    table: Table
    notices: tuple[Notice, ...]
    """Whatever was skipped, merged or guessed."""
    found: ImportOptions
    """The options that were in force, chosen or guessed. None where one does not apply."""
    source_rows: Rows
    """The rows of the file, or of its first sheet, that the table's cells are from. They count from 0."""
    area: Area | None = None
    """Where the table stands there, with its header."""
    preview: dict[int, list[str]] = field(default_factory=dict)
    """The first and last rows of the file as they are, from column A on, by their place in it."""
    sheets: tuple[str, ...] = ()
    like_sheets: tuple[LikeSheet, ...] = ()
    declared: Declarations = field(default_factory=Declarations)
