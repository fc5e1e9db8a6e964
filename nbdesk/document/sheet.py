"""The rows that are being classified, and what the user has said of them."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

from nbdesk.document.rulings import Rulings
from nbdesk.language import _
from nbdesk.notices import Notice
from nbdesk.paths import printable
from nbdesk.sheets import ImportOptions
from nbdesk.table import ColumnId, Rows, Table

NO_ROW = -1


@dataclass(frozen=True)
class Binding:
    """How a sheet's columns and classes stand to the document's. By identity, so it outlives renames."""

    headings: Mapping[ColumnId, str | None]
    """None where the user has said that the sheet lacks the column."""
    class_renames: int
    """How many renames had been made when the sheet was read. It calls the classes as they were then."""


@dataclass(frozen=True, eq=False)
class Sheet:
    """It holds no verdicts, since those follow the model."""

    origin: Path | str | None
    """A file, pasted text, or None for the training table's own rows without a class."""
    table: Table
    binding: Binding
    row_ids: Rows
    """The training row that each is, or has become; otherwise `NO_ROW`."""
    options: ImportOptions = field(default_factory=ImportOptions)
    sheet_names: tuple[str, ...] = ()
    """The names of all the sheets of its workbook."""
    notices: tuple[Notice, ...] = ()
    """What was skipped or guessed in reading and matching it."""
    rulings: Rulings = field(default_factory=dict)

    @property
    def path(self) -> Path | None:
        return self.origin if isinstance(self.origin, Path) else None

    @property
    def name(self) -> str:
        if self.path is None:
            return _("Pasted rows") if self.origin else _("Rows without a class")
        file = printable(self.path.name)
        return f"{file} · {self.options.sheet}" if len(self.sheet_names) > 1 else file
