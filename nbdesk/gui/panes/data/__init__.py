"""The data pane: the table editor."""
