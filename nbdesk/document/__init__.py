"""The open table with its settings; edits and undo; the project file."""

from nbdesk.document.document import Document
from nbdesk.document.state import Source, State

__all__ = ["Document", "Source", "State"]
