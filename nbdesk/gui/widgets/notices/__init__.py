"""Notices on the screen: each in one place, at its severity, until it is dealt with or dismissed."""
