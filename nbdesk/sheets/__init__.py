"""Files to tables, and tables to files."""

from nbdesk.sheets.layout.imported import Imported, ImportOptions
from nbdesk.sheets.opening import read_file, read_pasted

__all__ = ["ImportOptions", "Imported", "read_file", "read_pasted"]
