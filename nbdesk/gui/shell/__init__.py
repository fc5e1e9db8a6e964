"""The window around the panes: menus, appearance, help and the welcome page."""
