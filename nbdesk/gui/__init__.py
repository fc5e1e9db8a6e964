"""The window: three panes around one session."""
