"""Tables, columns and what a cell means: the vocabulary that the rest of nbdesk shares."""

from nbdesk.table.cells import Reading
from nbdesk.table.column import Column, Rows
from nbdesk.table.notice import Notice, Progress, Refusal, no_progress, notice
from nbdesk.table.table import Table

__all__ = ["Column", "Notice", "Progress", "Reading", "Refusal", "Rows", "Table", "no_progress", "notice"]
