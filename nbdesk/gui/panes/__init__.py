"""The panes. They send edits to the session and redraw on its signals, and never import each other."""
