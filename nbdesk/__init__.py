"""nbdesk: a naive Bayes workbench that shows its work. The Python API is `nbdesk.model` and `.classifier`."""

from pathlib import Path

__version__ = "0.2.0"
__all__ = ["__version__"]

CHILD_FLAG = "--read-for-parent"
"""Starts the program as the process that reads one file; see `nbdesk.sheets.child`."""

_HERE = Path(__file__).parent
RESOURCES = _HERE / "resources" if (_HERE / "resources").is_dir() else _HERE.parent / "resources"
"""Inside the package once it is installed or frozen, beside it in a checkout."""
