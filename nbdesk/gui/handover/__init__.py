"""Handing a classifier over, and the parts of the window that only its user sees."""
